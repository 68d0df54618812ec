//! A tag on each job in sight, a marker at the window's edge for each that is not, and a
//! badge over each rival who wants one.

use bevy_egui::egui::{Pos2, Rect};
use dd_game::WaypointKind;

use super::{draw, of_seat, tag::Tag};
use crate::prelude::*;

const RADIUS: f32 = 17.0;

/// Beyond so many, the furthest offers get no marker.
const MOST_AT_THE_EDGE: f32 = 5.0;

/// The room that a marker needs around its centre, its arrow included.
pub(super) const CLEARANCE: f32 = 50.0;

/// From a waypoint's foot to the middle of its sign.
const SIGN: Vec3 = Vec3::new(0.0, 2.7, 0.0);

/// From a rival's feet to the badge of the offer that it wants.
const OVERHEAD: Vec3 = Vec3::new(0.0, 2.4, 0.0);

pub(super) fn show(
    mut gui: Gui,
    lens: Lens,
    waypoints: Res<Waypoints>,
    shifts: Query<(&Seat, &Shift)>,
    bodies: Query<&Pose>,
    ground: Res<Ground>,
    moment: Res<Moment>,
    rivals: Query<(&BodyId, &Pose), With<Rival>>,
) {
    for pane in draw::panes(gui.painter(), &lens) {
        let waypoints = &waypoints[pane.seat];
        let (painter, window) = (&pane.painter, pane.painter.clip_rect());
        let shift = of_seat(&shifts, pane.seat);
        let mut taken: Vec<_> = gui.layout.taken().collect();

        for (id, pose) in &rivals {
            let wanted = waypoints.iter().find(|waypoint| waypoint.rival == Some(*id));
            let overhead = pane.project(to_world(pose.at, pose.height) + OVERHEAD);
            if let Some((offer, at)) = wanted.zip(overhead) {
                painter.circle(at, 11.0, RIVAL, (1.5, INK));
                draw::badge(painter, at, 6.0, offer.parcel.badge, INK);
            }
        }

        let active = waypoints.iter().filter(|waypoint| waypoint.active);
        let targets =
            active.filter_map(|it| Some((it, pane.project_place(it.position, Vec3::ZERO)?)));
        let (in_sight, mut hidden): (Vec<_>, Vec<_>) = targets.partition(|(_, at)| {
            window.shrink(EDGE).contains(*at) && !taken.iter().any(|rect| rect.contains(*at))
        });
        let cells = ground.movers().iter().map(|mover| cell_of(moment.pose(mover).at));
        let movers = cells.map(|cell| ground.position(cell)).map(|it| (it.at, it.height as f32));
        let figures = bodies.iter().map(|pose| (pose.at, pose.height)).chain(movers);
        let figures = figures.filter_map(|(at, height)| pane.project_figure(at, height));
        for (waypoint, at) in in_sight {
            taken.push(Rect::from_center_size(at, vec2(40.0, 130.0)));
            let sign = pane.project_place(waypoint.position, SIGN);
            let Some((tag, sign)) = Tag::new(&pane, waypoint, waypoints, shift).zip(sign) else {
                continue;
            };
            // Above its sign, it is over the roofs more often than over the street.
            let room = tag.around(sign - vec2(0.0, 32.0 * pane.scale));
            let is_clear = window.contains_rect(room) && !gui.layout.covers(room);
            let room = if is_clear { room } else { tag.around(at + vec2(0.0, 30.0)) };
            tag.paint(&draw::hiding_none(painter, room, figures.clone()), room.center());
        }
        hidden.sort_by_key(|(waypoint, at)| {
            let is_offer = waypoint.kind == WaypointKind::PickUp && waypoint.seconds_left.is_none();
            (is_offer, at.distance(window.center()) as u32)
        });
        hidden.truncate((MOST_AT_THE_EDGE * pane.scale) as usize);
        for (waypoint, target) in hidden {
            let way = (target - window.center()).normalized();
            let tag = Tag::new(&pane, waypoint, waypoints, shift);
            // On the side away from the arrow.
            let offset =
                vec2(0.0, (RADIUS + 15.0) * pane.scale * if way.y > 0.3 { -1.0 } else { 1.0 });
            let room =
                Rect::from_center_size(Pos2::ZERO, egui::Vec2::splat(1.5 * CLEARANCE * pane.scale));
            let width = tag.as_ref().map_or(0.0, |tag| tag.around(Pos2::ZERO).width() + 12.0);
            let room = room.expand2(vec2((width - room.width()).max(0.0) / 2.0, 0.0));
            let at = place(window.expand(CLEARANCE * (1.0 - pane.scale)), target, room, &taken);
            taken.push(room.translate(at.to_vec2()).shrink(10.0));
            let beside = at + way * (RADIUS + 11.0) * pane.scale;
            painter.add(draw::arrowhead(beside, way, 14.0 * pane.scale, CREAM));
            draw::sign(painter, at, RADIUS * pane.scale, waypoint);
            if let Some(tag) = tag {
                let middle = kept_within(window, tag.around(at + offset));
                tag.paint(painter, middle);
            }
        }
    }
}

/// The middle of `room` once it is moved into the window. Where it cannot fit, it is centred.
fn kept_within(window: Rect, room: Rect) -> Pos2 {
    let leeway = (window.size() - room.size() - vec2(4.0, 4.0)).max(egui::Vec2::ZERO);
    Rect::from_center_size(window.center(), leeway).clamp(room.center())
}

/// The point on or beside the line from the window's middle to `target` that is as far out as it can be, while
/// clear of the edge, and with the `room` around it clear of what is `taken`.
pub(super) fn place(window: Rect, target: Pos2, room: Rect, taken: &[Rect]) -> Pos2 {
    const STEP: f32 = 4.0;
    let (centre, way) = (window.center(), (target - window.center()).normalized());
    let reach = (window.size() / 2.0 - egui::Vec2::splat(CLEARANCE)).max(egui::Vec2::ZERO);
    let farthest = (reach / way.abs().max(egui::Vec2::splat(1e-6))).min_elem();
    let inwards =
        (0..(farthest / STEP) as u32).map(|n| centre + way * (farthest - n as f32 * STEP));
    // It would rather move along the edge than in towards the courier.
    let edge = Rect::from_center_size(centre, 2.0 * reach);
    let aside = |at: Pos2| {
        [0.0, 1.0, -1.0, 2.0, -2.0]
            .map(|steps| edge.clamp(at + way.rot90() * steps * 0.8 * room.width()))
    };
    inwards
        .flat_map(aside)
        .find(|at| !taken.iter().any(|rect| rect.intersects(room.translate(at.to_vec2()))))
        .unwrap_or(centre)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_keeps_its_bearing_and_stays_in_the_clear() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1024.0, 600.0));
        let minimap = Rect::from_min_max(window.max - vec2(240.0, 170.0), window.max);
        let room = Rect::ZERO.expand(80.0);
        for degrees in (0..360_u16).step_by(5) {
            let way = egui::Vec2::angled(f32::from(degrees).to_radians());
            let at = place(window, window.center() + way * 5000.0, room, &[minimap]);
            assert!(
                window.shrink(CLEARANCE - 0.1).contains(at) && !minimap.expand(80.0).contains(at)
            );
            // It only steps aside for the minimap, and then by less than an eighth of a turn.
            let least = if way.x > 0.0 && way.y > 0.0 { 0.71 } else { 0.999 };
            assert!((at - window.center()).normalized().dot(way) > least, "{degrees}: {at}");
        }
    }

    #[test]
    fn a_window_of_one_pixel_still_has_a_place() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
        assert_eq!(place(window, window.center(), Rect::ZERO, &[]), window.center());
        assert_eq!(kept_within(window, Rect::ZERO.expand(40.0)), window.center());
    }
}
