//! Everything that keeps to a path or a timetable. It is drawn from the terrain's movers, so another
//! crate's obstacle that is made of them needs no look of its own.

mod crossings;
mod lanes;
mod traffic;

use bevy::prelude::*;
use dd_game::{Ground, palette};
use dd_physics::{Mover, MoverKind, MoverPose, Terrain, cell_of};

use crate::{
    Moment, ViewSystems, canvas::Canvas, figures::Figure, paint::Paint, relief::underfoot,
    sight::Sight,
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
}

fn on_ground(terrain: &Terrain, at: Vec2) -> Vec3 {
    let cell = cell_of(at);
    underfoot(terrain, at, terrain.ground(cell).or(terrain.deck_level(cell)).unwrap_or(0) as f32)
}

fn draw_movers(
    (ground, moment, sight): (Res<Ground>, Res<Moment>, Single<&Sight>),
    figures: Query<&Figure>,
    mut canvas: ResMut<Canvas>,
) {
    let is_far = sight.scale_at(on_ground(&ground, sight.cells.as_rect().center())) < SPECK;
    if !is_far {
        lanes::draw(&mut canvas.decals, &ground, sight.cells);
    }
    for (number, mover) in ground.movers().iter().enumerate() {
        let pose = moment.pose(mover);
        let foot = on_ground(&ground, pose.at);
        if !sight.shows(foot, mover.half_size().length() + OVERHANG) {
            continue;
        }
        let shown = Shown { mover, number, pose, foot, terrain: &ground, moment: *moment };
        match mover.kind() {
            MoverKind::Ferry => crossings::ferry(&mut canvas, &shown),
            MoverKind::Drawbridge => crossings::drawbridge(&mut canvas, &shown),
            MoverKind::Barrier => crossings::barrier(&mut canvas, &shown),
            _ if is_far => canvas.guides.at(foot, pose.heading.to_angle(), |model| {
                let half = mover.half_size();
                model.stroke(
                    Vec3::X * -half.x,
                    Vec3::X * half.x,
                    2.0 * half.y,
                    Paint::from(palette::TRAFFIC).glowing(),
                );
            }),
            MoverKind::Tram => traffic::tram(&mut canvas, &shown),
            MoverKind::CraneLoad => traffic::crane_load(&mut canvas, &shown),
            MoverKind::Person => {
                let nearest = figures.iter().filter_map(|it| it.foot).map(|it| it.distance(foot));
                traffic::person(&mut canvas, &shown, nearest.fold(f32::MAX, f32::min));
            }
            _ => traffic::van(&mut canvas, &shown),
        }
    }
}
