//! Everything that keeps to a path or a timetable. It is drawn from the terrain's movers, so another
//! crate's obstacle that is made of them needs no look of its own.

mod crossings;
mod lanes;
mod traffic;

use bevy::prelude::*;
use dd_game::{Ground, palette};
use dd_level::Sky;
use dd_physics::{Mover, MoverKind, MoverPose, Terrain, cell_of};

use crate::{
    Moment, ViewSystems, canvas::Canvas, figures::Figure, kit::Manner, model::Model, paint::Paint,
    relief::underfoot, sight::Sights, town::Town,
};

/// The most that a mover's drawing reaches beyond its outline, in cells.
const OVERHANG: f32 = 4.0;

/// Where a cell is less than this share of the picture's height, a mark stands for a vehicle.
const SPECK: f32 = 0.008;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_movers.in_set(ViewSystems::Draw));
}

/// One mover in this frame.
struct Shown<'a> {
    mover: &'a Mover,
    /// Its place among the terrain's movers, which picks its colours.
    number: usize,
    pose: MoverPose,
    /// The point of the street, or of the deck, at its centre.
    foot: Vec3,
    terrain: &'a Terrain,
    moment: Moment,
    manner: Manner,
    has_headlights: bool,
    /// The distance to the nearest courier or prop.
    nearest_body: f32,
}

fn on_ground(terrain: &Terrain, at: Vec2) -> Vec3 {
    let cell = cell_of(at);
    underfoot(terrain, at, terrain.ground(cell).or(terrain.deck_level(cell)).unwrap_or(0) as f32)
}

fn draw_movers(
    (ground, moment): (Res<Ground>, Res<Moment>),
    (sights, town): (Sights, Res<Town>),
    figures: Query<&Figure>,
    mut canvas: ResMut<Canvas>,
) {
    let is_far = sights
        .iter()
        .any(|sight| sight.scale_at(on_ground(&ground, sight.cells.as_rect().center())) < SPECK);
    if !is_far {
        let bounds =
            sights.iter().map(|sight| sight.cells).fold(IRect::EMPTY, |all, it| all.union(it));
        lanes::draw(&mut canvas.decals, &ground, bounds, |point| sights.show(point, 1.5));
    }
    for mut shown in Shown::all(&ground, *moment) {
        let (foot, half) = (shown.foot, shown.mover.half_size());
        if !sights.show(foot, half.length() + OVERHANG) {
            continue;
        }
        if town.may_hide(foot, half.x) {
            shown.manner = Manner::Screened(palette::TRAFFIC.into());
        }
        shown.has_headlights = town.sky() == Sky::Night;
        let feet = figures.iter().filter_map(|figure| figure.foot);
        shown.nearest_body = feet.map(|other| other.distance(foot)).fold(f32::MAX, f32::min);
        shown.draw(&mut canvas, is_far);
    }
}

/// Draws the movers within an area, as they are at the start.
pub(crate) fn draw_still(canvas: &mut Canvas, terrain: &Terrain, area: IRect) {
    lanes::draw(&mut canvas.decals, terrain, area, |_| true);
    for shown in
        Shown::all(terrain, default()).filter(|shown| area.contains(cell_of(shown.pose.at)))
    {
        shown.draw(canvas, false);
    }
}

impl<'a> Shown<'a> {
    fn all(terrain: &'a Terrain, moment: Moment) -> impl Iterator<Item = Self> {
        terrain.movers().iter().enumerate().map(move |(number, mover)| {
            let pose = moment.pose(mover);
            Self {
                mover,
                number,
                pose,
                foot: on_ground(terrain, pose.at),
                terrain,
                moment,
                manner: Manner::Solid,
                has_headlights: false,
                nearest_body: f32::MAX,
            }
        })
    }

    fn draw(&self, canvas: &mut Canvas, is_far: bool) {
        match self.mover.kind() {
            MoverKind::Ferry => crossings::ferry(canvas, self),
            MoverKind::Drawbridge => crossings::drawbridge(canvas, self),
            MoverKind::Barrier => crossings::barrier(canvas, self),
            _ if is_far => canvas.guides.at(self.foot, self.pose.heading.to_angle(), |model| {
                let half = self.mover.half_size();
                model.stroke(
                    Vec3::X * -half.x,
                    Vec3::X * half.x,
                    2.0 * half.y,
                    Paint::from(palette::TRAFFIC).glowing(),
                );
            }),
            MoverKind::Tram => traffic::tram(canvas, self),
            MoverKind::CraneLoad => traffic::crane_load(canvas, self),
            MoverKind::Person => traffic::person(canvas, self),
            _ => traffic::van(canvas, self),
        }
    }

    /// Draws its parts round its foot.
    fn stand(&self, canvas: &mut Canvas, yaw: f32, draw: impl FnOnce(&mut Model)) {
        canvas.figures.shown(self.manner, |model| model.at(self.foot, yaw, draw));
    }
}
