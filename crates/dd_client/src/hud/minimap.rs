//! The streets around the player from above, with the route, the jobs and the rivals.

use bevy_egui::egui::{ColorImage, Rect, Shape, TextureHandle, TextureOptions, pos2};
use dd_level::Tile;
use dd_physics::Feature;
use dd_view::MapMark;

use super::{destinations, draw};
use crate::{prelude::*, view::Viewed};

/// The most cells shown: the whole of the usual city. On a larger map it follows the player.
const SPAN: Vec2 = Vec2::new(96.0, 64.0);

/// A map this small is all in sight anyway.
const TOO_SMALL: IVec2 = IVec2::new(28, 18);

/// The minimap's greatest width as a share of the window's, and its points for each cell at most.
const WIDTH_SHARE: f32 = 0.18;
const LARGEST_CELL: f32 = 4.0;

/// The width that it may take in any window, in points.
const LEAST_WIDTH: f32 = 96.0;

const BORDER: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>().add_systems(Update, renew.run_if(resource_changed::<Ground>));
}

fn renew(world: &mut World) {
    let (size, marks) = (world.resource::<Ground>().size(), Looks::marks_in_world(world));
    world.insert_resource(Minimap { size, marks, picture: None });
}

/// The ground as a picture, one pixel a cell, made when it is first shown.
#[derive(Resource, Default)]
pub(super) struct Minimap {
    size: IVec2,
    marks: Vec<MapMark>,
    picture: Option<TextureHandle>,
}

impl Minimap {
    fn span(&self) -> Vec2 {
        self.size.as_vec2().min(SPAN)
    }

    /// Its size in a window of this width, unless this map needs none.
    fn size_in(&self, width: f32) -> Option<egui::Vec2> {
        let cell =
            ((width * WIDTH_SHARE).max(LEAST_WIDTH) * SPAN / SPAN.x / self.span()).min_element();
        let size = self.span() * cell.min(LARGEST_CELL) + 2.0 * BORDER;
        self.size.cmpgt(TOO_SMALL).any().then_some(vec2(size.x, size.y))
    }
}

pub(super) fn show(
    mut gui: Gui,
    mut minimap: ResMut<Minimap>,
    ground: Res<Ground>,
    waypoints: Res<Waypoints>,
    hint: Res<RouteHint>,
    moment: Res<Moment>,
    viewed: Viewed,
    setup: Option<Res<Setup>>,
    seats: Query<(&Seat, &Pose)>,
    rivals: Query<(&BodyId, &Pose), With<Rival>>,
) {
    let seat = viewed.viewers.foremost();
    // Of a split screen, only one of three panes leaves it room.
    let has_room = matches!(viewed.viewers.len(), 1 | 3);
    let Some(player) = viewed.pose(seat).filter(|_| has_room) else { return };
    let waypoints = &waypoints[seat];
    let painter = gui.painter();
    let room = minimap.size_in(painter.clip_rect().width());
    // The foot of the window may be for thumbs, or for a replay's controls.
    let corner = match gui.layout.is_compact() || fingers::in_use(painter.ctx()) {
        false => Align2::RIGHT_BOTTOM,
        true if gui.layout.is_narrow() => Align2::LEFT_TOP,
        true => Align2::RIGHT_TOP,
    };
    let room = room.and_then(|size| gui.layout.claim_corner(corner, size));
    let Some(frame) = room.map(|room| room.shrink(BORDER)) else { return };
    let (size, span) = (minimap.size.as_vec2(), minimap.span());
    // Measured from the map's south-west corner, which is half a cell from its first cell's middle.
    let low = (player.at + 0.5 - span / 2.0).clamp(Vec2::ZERO, size - span);
    let to_frame = |at: Vec2| {
        let share = (at + 0.5 - low) / span;
        frame.lerp_inside(vec2(share.x, 1.0 - share.y))
    };

    let Minimap { marks, picture: texture, .. } = &mut *minimap;
    let is_lawn =
        |cell| setup.as_ref().is_some_and(|it| it.level.map.get(cell) == Some(Tile::Lawn));
    let image = || picture(&ground, marks, is_lawn);
    let load = || painter.ctx().load_texture("minimap", image(), TextureOptions::NEAREST);
    let (from, to) = (low / size, (low + span) / size);
    // The picture's first row is the south one.
    let shown = Rect { min: pos2(from.x, to.y), max: pos2(to.x, from.y) };
    painter.image(texture.get_or_insert_with(load).id(), frame, shown, Color32::WHITE);
    draw::rim(&painter, frame.expand(BORDER), BORDER);

    let inside = painter.with_clip_rect(frame);
    let route = bends(hint.cells(seat)).map(|cell| to_frame(cell.as_vec2())).collect();
    inside.add(Shape::line(route, (2.0, CREAM)));
    for mover in ground.movers().iter().filter(|mover| mover.timetable().is_none()) {
        let pose = moment.pose(mover);
        let half = pose.heading * mover.half_size().x.max(0.5);
        let ends = [pose.at - half, pose.at + half].map(to_frame);
        if frame.contains(ends[0]) {
            inside.add(draw::dash(ends, 3.0, if mover.kind().is_deck() { CREAM } else { TRAFFIC }));
        }
    }
    for (id, pose) in &rivals {
        let at = to_frame(pose.at);
        if let Some(offer) = waypoints.iter().find(|waypoint| waypoint.rival == Some(*id)) {
            let line = [at, to_frame(offer.position.at)];
            inside.extend(Shape::dashed_line(&line, (1.0, RIVAL), 4.0, 3.0));
        }
        if frame.contains(at) {
            inside.circle(at, 2.8, RIVAL, (1.0, INK));
        }
    }
    destinations::paint(&inside, waypoints, 1.0, |place| Some(to_frame(place.at)));
    for waypoint in waypoints.iter().rev() {
        let radius = if waypoint.active { 7.5 } else { 5.0 };
        draw::sign(&painter, frame.clamp(to_frame(waypoint.position.at)), radius, waypoint);
    }
    for (seat, pose) in &seats {
        let heading = pose.speed.try_normalize().unwrap_or(Vec2::Y);
        let entrant = setup.as_ref().and_then(|it| it.entrant(*seat));
        let jacket = entrant.map_or(dd_game::palette::SEATS[seat.index()], |it| it.colour());
        let at = frame.clamp(to_frame(pose.at));
        painter.add(draw::arrowhead(at, vec2(heading.x, -heading.y), 7.5, colour(jacket)));
    }
}

/// A route's ends, and the cells at which it turns.
fn bends(route: &[IVec2]) -> impl Iterator<Item = IVec2> {
    let turns = route.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]).map(|it| it[1]);
    route.first().copied().into_iter().chain(turns).chain(route.iter().skip(1).last().copied())
}

fn picture(terrain: &Terrain, marks: &[MapMark], is_lawn: impl Fn(IVec2) -> bool) -> ColorImage {
    const HOUSE: Color32 = Color32::from_rgb(0x8E, 0x7C, 0x7C);
    const LOWEST: Color32 = Color32::from_rgb(0x22, 0x27, 0x3E);
    const HIGHEST: Color32 = Color32::from_rgb(0x56, 0x60, 0x84);
    let summit = terrain.cells().filter_map(|cell| terrain.ground(cell)).max().unwrap_or(0);
    let pixel = |cell| match terrain.ground(cell) {
        _ if terrain.feature(cell) == Some(Feature::Wall) => HOUSE,
        _ if is_lawn(cell) => colour(dd_game::palette::LAWN),
        Some(height) => LOWEST.lerp_to_gamma(HIGHEST, (height + 1) as f32 / (summit + 2) as f32),
        None if terrain.is_water(cell) => colour(dd_game::palette::WATER),
        None => PANEL,
    };
    let mut pixels: Vec<_> = terrain.cells().map(pixel).collect();
    let map = IRect::from_corners(IVec2::ZERO, terrain.size());
    for mark in marks {
        let open = mark.cells_within(map).filter(|it| terrain.feature(*it) != Some(Feature::Wall));
        for index in open.filter_map(|cell| terrain.index(cell)) {
            pixels[index] = colour(mark.colour);
        }
    }
    ColorImage::new(terrain.size().to_array().map(|side| side as usize), pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_keeps_its_ends_and_its_turns() {
        let route = [(0, 0), (1, 0), (2, 0), (3, 1), (4, 2), (4, 3)].map(IVec2::from);
        assert_eq!(Vec::from_iter(bends(&route)), [0, 2, 4, 5].map(|step| route[step]));
        for length in 0..=2 {
            assert_eq!(Vec::from_iter(bends(&route[..length])), route[..length]);
        }
    }
}
