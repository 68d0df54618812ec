//! Draws each courier, ghost and prop that is in sight.

use dd_game::{Prop, Stack};

use super::{
    body::{Pen, Rim},
    figure::{Figure, REACH},
    props::prop,
    riding::Rider,
    seat_styles::{SeatStyles, Wearer},
    spills::{Spills, stack_of},
};
use crate::{prelude::*, render::Graphics, town::Town};

/// A ghost's opacity.
const GHOST: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (draw_props, draw_couriers).in_set(ViewSystems::Draw));
}

fn draw_props(
    props: Query<(&Figure, &dd_game::Mass), With<Prop>>,
    sights: Sights,
    mut canvas: ResMut<Canvas>,
) {
    for (figure, mass) in &props {
        let Some(foot) = figure.foot.filter(|foot| !sights.is_far(*foot)) else { continue };
        shadow(&mut canvas.decals, foot - Vec3::Y * figure.rise, 0.45);
        canvas.figures.at(foot, figure.motion.yaw, |model| prop(model, mass.0, figure.travelled));
    }
}

fn draw_couriers(
    couriers: Query<(&Pose, &Figure, Wearer, Option<&Stack>), Without<Prop>>,
    players: Query<&Pose, With<Player>>,
    sights: Sights,
    ground: Res<Ground>,
    town: Res<Town>,
    time: Res<Time<Real>>,
    styles: SeatStyles,
    spills: Spills,
    graphics: Res<Graphics>,
    mut canvas: ResMut<Canvas>,
) {
    for (pose, figure, wearer, stack) in &couriers {
        let Some(foot) = figure.foot else { continue };
        let Some(sight) = sights.showing(foot, REACH) else { continue };
        let (costume, is_solid) = (styles.costume(&wearer), wearer.ghost.is_none());
        let scale = sight.scale_at(foot);
        if sight.is_far(foot) {
            if is_solid {
                pin(&mut canvas.guides, foot, 1.0 / scale, costume.jacket, costume.is_player);
            }
            continue;
        }

        let stack = stack.copied().unwrap_or_else(|| stack_of(pose));
        let rider = Rider {
            motion: figure.motion,
            foot,
            size: costume.size(),
            wheels: costume.wheels,
            is_loaded: stack.load() > 0,
            eye: sight.eye,
            seconds: time.elapsed_secs_wrapped(),
        };
        let mut posture = rider.posture();
        let fall = figure.tumble.as_ref().zip(pose.fallen);
        if let Some((tumble, share)) = fall {
            posture =
                tumble.posture(share, &posture, spills.fates(&tumble.crash, stack, wearer.seat));
        }

        let style = match wearer.ghost {
            Some(ghost) => {
                // It fades as it nears a player, so that it never veils them.
                let clearance =
                    players.iter().map(|it| it.at.distance(pose.at) - 0.2).fold(1.0, f32::min);
                PartStyle::Ghost(Paint::from(ghost.tint.with_alpha(GHOST * clearance.max(0.0))))
            }
            None => town.style_at(foot, 0.5, costume.jacket),
        };
        let mut pen = Pen::new(&mut canvas.figures, style, scale);
        if let Some((tumble, share)) = fall {
            tumble.draw_trimmings(&mut pen, &posture, share);
            costume.draw(&mut pen, &posture, tumble.crash.stack, share * tumble.duration());
            if is_solid {
                tumble.draw_ripples(&mut canvas.decals, share);
                tumble.draw_shadow(&mut canvas.decals, &ground, &posture);
            }
            if is_solid && graphics.flashes {
                tumble.draw_blow(&mut canvas.guides, share);
            }
        } else {
            pen.rim = warning(&rider);
            costume.draw(&mut pen, &posture, stack, rider.seconds);
        }

        let street = foot - Vec3::Y * figure.rise;
        if is_solid && fall.is_none() {
            // One under the head too, so that a lean lies on the ground, where no camera foreshortens it.
            shadow(&mut canvas.decals, street, 0.6);
            shadow(&mut canvas.decals, posture.helmet.translation.with_y(street.y), 0.45);
        }
        if wearer.seat.is_some() && town.sky() == Sky::Night {
            // A pool of light, so that the street round a player can be read.
            let lamp = Paint::hex(0xFF_E0_B0).lamp();
            let (middle, rim) = ((0.5, lamp.faded(0.12)), (2.6, lamp.faded(0.0)));
            canvas.decals.ring(street + Vec3::Y * 0.045, 12, middle, rim);
        }
    }
}

/// A rim round the rider, which reddens as a fall comes nearer, as the Balance arrow does.
fn warning(rider: &Rider) -> Option<Rim> {
    let [risky, danger] = [0xFF_C8_18, 0xF0_10_30].map(Paint::hex);
    let away = (rider.foot + Vec3::Y - rider.eye.translation).normalize_or_zero();
    (rider.alarm() > 0.5).then(|| Rim { paint: risky.mix(danger, rider.panic().sqrt()), away })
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
