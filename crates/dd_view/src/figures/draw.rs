//! Draws each courier, ghost and prop that is in sight.

use dd_game::{Mass, Prop, Stack};
use dd_physics::COURIER_MASS;

use super::{courier::Posture, figure::Figure, props::prop, seat_styles::SeatStyles};
use crate::{prelude::*, town::Town};

/// Players are drawn a little larger than rivals, to be found at a glance.
const PLAYER_SIZE: f32 = 1.15;

/// The cells that one push of the foot covers.
const STRIDE: f32 = 2.6;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Ghost, Jacket)>()
        .add_systems(PostUpdate, draw_figures.in_set(ViewSystems::Draw));
}

/// Draws an entity that has a `Pose` as a see-through courier.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Ghost {
    /// Its colour.
    pub tint: Color,
}

/// Draws an entity that has a `Pose` as a solid courier of a player's size, in this colour.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Jacket(pub Color);

fn draw_figures(
    bodies: Query<(
        &Pose,
        &Figure,
        Option<&Mass>,
        Option<&Stack>,
        Option<&Ghost>,
        Option<&Jacket>,
        Option<&Seat>,
        Has<Prop>,
    )>,
    players: Query<&Pose, With<Player>>,
    sights: Sights,
    town: Res<Town>,
    time: Res<Time<Real>>,
    styles: SeatStyles,
    mut canvas: ResMut<Canvas>,
) {
    for (pose, figure, mass, stack, ghost, jacket, seat, is_prop) in &bodies {
        let Some(foot) = figure.foot else { continue };
        let mass = mass.map_or(COURIER_MASS, |mass| mass.0);
        let is_player = seat.is_some() || jacket.is_some();
        let jacket = jacket.map_or_else(|| styles.jacket(seat), |it| it.0.into());
        if let Some(sight) = sights.showing(foot, 2.0).filter(|sight| sight.is_far(foot)) {
            if !is_prop && ghost.is_none() {
                pin(&mut canvas.guides, foot, 1.0 / sight.scale_at(foot), jacket, is_player);
            }
            continue;
        }
        let street = foot - Vec3::Y * figure.rise;
        if ghost.is_none() {
            shadow(&mut canvas.decals, street, if is_prop { 0.45 } else { 0.6 });
        }
        if is_player && town.sky() == Sky::Night {
            // A pool of light, so that the street round a player can be read.
            let lamp = Paint::hex(0xFF_E0_B0).lamp();
            let (middle, rim) = ((0.5, lamp.faded(0.12)), (2.6, lamp.faded(0.0)));
            canvas.decals.ring(street + Vec3::Y * 0.045, 12, middle, rim);
        }
        let style = match ghost {
            Some(ghost) => {
                // It fades as it nears a player, so that it never veils them.
                let clearance =
                    players.iter().map(|it| it.at.distance(pose.at) - 0.2).fold(1.0, f32::min);
                PartStyle::Ghost(Paint::from(ghost.tint.with_alpha(0.4 * clearance.max(0.0))))
            }
            None if is_prop => PartStyle::Solid,
            None => town.style_at(foot, 0.5, jacket),
        };
        let draw = |model: &mut Model| {
            if is_prop {
                return prop(model, mass, figure.travelled);
            }
            let posture = Posture {
                wheels: styles.wheels(seat, mass),
                outfit: styles.outfit(seat),
                jacket,
                lean: figure.own(figure.lean),
                sway: figure.own(figure.sway),
                effort: figure.effort,
                strides: figure.travelled / STRIDE,
                crouch: figure.crouch,
                fallen: pose.fallen.map(|it| if figure.is_soaked { it.max(0.6) } else { it }),
                stack: stack.copied().unwrap_or_default(),
                seconds: time.elapsed_secs_wrapped(),
            };
            let size = if is_player { PLAYER_SIZE } else { 1.0 };
            model.within(Transform::from_scale(Vec3::splat(size)), |model| posture.draw(model));
        };
        canvas.figures.styled(style, |model| model.at(foot, figure.yaw, draw));
    }
}

/// A dot that marks a courier on the map. `picture` is the picture's height there, in cells.
fn pin(model: &mut Model, foot: Vec3, picture: f32, paint: Paint, is_player: bool) {
    model.facing_camera(foot, |model| {
        if is_player {
            model.disc(Vec3::ZERO, 16, picture * 0.018, Paint::WHITE.glowing());
            model.disc(Vec3::ZERO, 16, picture * 0.013, paint.glowing());
        } else {
            model.disc(Vec3::ZERO, 4, (picture * 0.003).max(0.6), paint.glowing());
        }
    });
}
