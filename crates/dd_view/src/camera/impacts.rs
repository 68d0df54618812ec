//! The camera's shake and the flash round the picture, each of which can be switched off.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use dd_game::{Happened, Seats, What, palette};
use dd_physics::Fall;

use super::sight::Sight;
use crate::{
    frame::ViewSystems,
    render::{Canvases, Graphics, Pane},
    shapes::Paint,
};

/// The furthest a shake moves the camera, in cells.
const SHAKE_REACH: f32 = 0.3;

/// The seconds that the strongest shake or flash lasts.
const DURATION: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, react_to_impacts.before(ViewSystems::Aim))
        .add_systems(PostUpdate, draw_flash.in_set(ViewSystems::Draw));
}

#[derive(Component, Default)]
pub(crate) struct Impact {
    /// From 0 to 1, like `flash`.
    shake: f32,
    flash: f32,
    colour: [u8; 3],
    seconds: f32,
}

impl Impact {
    /// The camera's offset across the picture.
    pub fn shake(&self) -> Vec2 {
        let wobble = Vec2::new((self.seconds * 47.0).sin(), (self.seconds * 59.0).cos());
        wobble * self.shake.powi(2) * SHAKE_REACH
    }
}

fn react_to_impacts(
    mut panes: Query<(&Pane, &mut Impact)>,
    mut happenings: MessageReader<Happened>,
    seats: Res<Seats>,
    graphics: Res<Graphics>,
    time: Res<Time<Real>>,
) {
    let fade = time.delta_secs() / DURATION;
    let happenings = Vec::from_iter(happenings.read());
    for (pane, mut impact) in &mut panes {
        let (mut shake, mut flash) = (impact.shake - fade, impact.flash - fade);
        for happened in happenings.iter().filter(|it| seats.get(pane.seat) == Some(it.body)) {
            match happened.what {
                What::Fell(fall) => {
                    (shake, impact.colour) = match fall {
                        Fall::Wall | Fall::Hit => (1.0, palette::DANGER),
                        Fall::Water => (0.5, palette::BOOST),
                        _ => (0.8, palette::DANGER),
                    };
                    flash = 1.0;
                }
                What::Rebound { strength } | What::Bounce { strength } => {
                    shake = shake.max((strength * 0.2).min(0.7));
                }
                What::Delivered { .. } => {
                    flash = 0.8;
                    impact.colour = palette::GRIND;
                }
                _ => {}
            }
        }
        impact.shake = if graphics.shake { shake.max(0.0) } else { 0.0 };
        impact.flash = if graphics.flashes { flash.max(0.0) } else { 0.0 };
        impact.seconds = time.elapsed_secs_wrapped();
    }
}

/// A frame of colour just in front of the eye, which leaves the middle of the picture clear.
fn draw_flash(panes: Query<(&Pane, &Impact, &Sight)>, mut canvases: Canvases) {
    for (pane, impact, sight) in panes.iter().filter(|it| it.1.flash > 0.0) {
        let paint = Paint::from(impact.colour).glowing().faded(impact.flash * 0.4);
        let upright = Transform::from_xyz(0.0, 0.0, -1.0)
            .with_rotation(Quat::from_rotation_x(FRAC_PI_2))
            .with_scale(sight.spread().extend(1.0).xzy());
        canvases.of(pane).guides.within(sight.eye * upright, |model| {
            model.ring(Vec3::ZERO, 16, (0.95, paint.faded(0.0)), (1.5, paint));
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_fall_shakes_and_flashes_only_if_the_settings_allow() {
        for (shake, flashes) in [(true, false), (false, true)] {
            let mut app = App::new();
            let world = app.add_plugins(dd_game::GamePlugin).world_mut();
            world.insert_resource(Graphics { shake, flashes, ..default() });
            let camera = world.spawn((Pane::default(), Impact::default())).id();
            world.init_resource::<Time<Real>>();

            let body = world.spawn(dd_game::Player).id();
            world.write_message(Happened { body, at: default(), what: What::Fell(Fall::Wall) });
            world.run_system_once(react_to_impacts).unwrap();
            let impact = world.get::<Impact>(camera).unwrap();
            assert_eq!((impact.shake() != Vec2::ZERO, impact.flash > 0.0), (shake, flashes));
        }
    }
}
