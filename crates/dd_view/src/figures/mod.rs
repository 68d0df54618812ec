//! Couriers, ghosts and props: each is posed from its `Pose` and drawn while it is in sight.

pub(super) mod finery;
mod rider;
mod things;

use std::f32::consts::{PI, TAU};

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_game::{
    ActiveRules, Cargo, Entrant, Ground, Happened, Mass, Player, Pose, Prop, Seat, Setup, What,
};
use dd_level::Sky;
use dd_physics::{COURIER_MASS, Key, RailMode, Terrain, balance::ground_lean, cell_of};

use self::rider::{Mount, Rider};
pub(super) use self::{
    rider::{DENIM, SKIN},
    things::{INK, badge, parcel},
};
use super::{
    Outfit, ViewSystems, Viewers,
    canvas::Canvas,
    kit::Manner,
    model::Model,
    paint::Paint,
    relief::STRIP_TOP,
    relief::{LEVEL, RAIL_TOP, WATER, height_at, kicker_rise, lift, to_world, underfoot},
    sight::Sights,
    town::Town,
};
use dd_game::palette;

/// Players are drawn a little larger than rivals, to be found at a glance.
const PLAYER_SIZE: f32 = 1.15;

/// The cells that one push of the foot covers.
const STRIDE: f32 = 2.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outfit>().register_required_components::<Pose, Figure>().add_systems(
        PostUpdate,
        (animate.in_set(ViewSystems::Pose), draw_figures.in_set(ViewSystems::Draw)),
    );
}

/// Draws an entity that has a `Pose` as a see-through courier.
#[derive(Component, Clone, Copy, Debug)]
pub struct Ghost {
    /// Its colour.
    pub tint: Color,
}

/// What animating a body has to remember from frame to frame.
#[derive(Component, Default)]
pub(super) struct Figure {
    /// Where it stands, while it is in sight.
    pub foot: Option<Vec3>,
    /// The cells it has moved since the last frame.
    pub moved: f32,
    /// How far it is above the street, eased so that it hops on to a rail.
    rise: f32,
    yaw: f32,
    lean: Vec2,
    sway: Vec2,
    sway_speed: Vec2,
    effort: f32,
    crouch: f32,
    travelled: f32,
    /// Whether it has just been fished out, and so is down without having tumbled.
    is_soaked: bool,
}

impl Figure {
    fn step(&mut self, pose: &Pose, terrain: &Terrain, threshold: f32, seconds: f32) {
        // A body that has just come into sight has no past to ease from.
        let ease = |rate: f32| self.foot.map_or(1.0, |_| 1.0 - (-rate * seconds).exp());
        let (quickly, gently) = (ease(24.0), ease(11.0));

        let standing = underfoot(terrain, pose.at, pose.height);
        let street = height_at(terrain, pose.at).unwrap_or(if pose.climb.is_some() {
            WATER
        } else {
            standing.y
        });
        let on_strip =
            terrain.rails_at(cell_of(pose.at)).any(|rail| rail.mode() == RailMode::Boost);
        let rail = if pose.grinding { RAIL_TOP } else { f32::from(on_strip) * STRIP_TOP };
        let before =
            self.foot.filter(|_| self.rise > RAIL_TOP).map_or(self.rise, |foot| foot.y - street);
        let last = self.foot.map_or(f32::MIN, |foot| foot.y);
        self.rise = match pose.climb {
            // A flight starts from the street's level, and is drawn from the kicker's lip.
            Some(0.0..) => (pose.height * LEVEL).max(last) - street,
            Some(_) => pose.height * LEVEL - street,
            None if terrain.is_water(cell_of(pose.at)) => rail,
            None => {
                before.lerp(standing.y + rail - street, quickly).max(kicker_rise(terrain, pose.at))
            }
        }
        .max(0.0);
        let foot = standing.with_y(street + self.rise);
        self.moved = self.foot.map_or(0.0, |last| last.xz().distance(foot.xz()));
        self.travelled += self.moved;
        self.foot = Some(foot);

        // A fall clears the Balance, but the body goes on the way that it was leaning.
        if pose.fallen.is_some() {
            self.effort = 0.0;
            return;
        }
        self.is_soaked = false;
        let heading = pose.speed + pose.key.heading() * 0.6;
        if heading.length() > 0.05 {
            self.yaw += ((heading.to_angle() - self.yaw + PI).rem_euclid(TAU) - PI) * gently;
        }
        let lean = (ground_lean(pose.balance) / threshold).clamp_length_max(1.0);
        self.lean = self.lean.lerp(lean, quickly);
        let pushing = matches!(pose.key, Key::Push(_)) && !pose.grinding && pose.climb.is_none();
        self.effort = self.effort.lerp(f32::from(pushing), gently);
        let is_low = pose.grinding || pose.key == Key::Brake || pose.climb.is_some();
        self.crouch = self.crouch.lerp(f32::from(is_low).max(f32::from(pose.sprint) * 0.6), gently);

        // The load hangs on a spring, which a long frame must not wind up.
        let seconds = seconds.min(0.05);
        self.sway_speed += ((self.lean - self.sway) * 110.0 - self.sway_speed * 7.0) * seconds;
        self.sway += self.sway_speed * seconds;
    }

    /// A direction on the map, in the body's own frame.
    fn own(&self, direction: Vec2) -> Vec3 {
        lift(Vec2::from_angle(-self.yaw).rotate(direction), 0.0)
    }
}

fn animate(
    mut bodies: Query<(&Pose, &mut Figure)>,
    (ground, rules, sights): (Res<Ground>, Res<ActiveRules>, Sights),
    time: Res<Time<Real>>,
    mut happenings: MessageReader<Happened>,
) {
    for happened in happenings.read().filter(|it| matches!(it.what, What::Splash(_))) {
        if let Ok((_, mut figure)) = bodies.get_mut(happened.body) {
            figure.is_soaked = true;
        }
    }
    for (pose, mut figure) in &mut bodies {
        if sights.show(to_world(pose.at, pose.height), 2.0) {
            figure.step(pose, &ground, rules.tuning().fall_threshold, time.delta_secs());
        } else {
            figure.foot = None;
        }
    }
}

fn draw_figures(
    bodies: Query<(
        &Pose,
        &Figure,
        Option<&Mass>,
        Option<&Cargo>,
        Option<&Ghost>,
        Option<&Seat>,
        Has<Prop>,
    )>,
    players: Query<&Pose, With<Player>>,
    (sights, town, time, liveries): (Sights, Res<Town>, Res<Time<Real>>, Liveries),
    mut canvas: ResMut<Canvas>,
) {
    for (pose, figure, mass, cargo, ghost, seat, is_prop) in &bodies {
        let Some(foot) = figure.foot else { continue };
        let mass = mass.map_or(COURIER_MASS, |mass| mass.0);
        let (jacket, is_player) = (liveries.jacket(seat), seat.is_some());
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
            canvas.decals.ring(
                street + Vec3::Y * 0.045,
                12,
                (0.5, lamp.faded(0.12)),
                (2.6, lamp.faded(0.0)),
            );
        }
        let manner = match ghost {
            Some(ghost) => {
                // It fades as it nears a player, so that it never veils them.
                let clearance =
                    players.iter().map(|it| it.at.distance(pose.at) - 0.2).fold(1.0, f32::min);
                Manner::Ghost(Paint::from(ghost.tint.with_alpha(0.4 * clearance.max(0.0))))
            }
            None if !is_prop && town.may_hide(foot, 0.5) => Manner::Screened(jacket),
            None => Manner::Solid,
        };
        let draw = |model: &mut Model| {
            if is_prop {
                return things::prop(model, mass, figure.travelled);
            }
            let rider = Rider {
                mount: liveries.mount(seat, mass),
                outfit: liveries.outfit(seat),
                jacket,
                lean: figure.own(figure.lean),
                sway: figure.own(figure.sway),
                effort: figure.effort,
                strides: figure.travelled / STRIDE,
                crouch: figure.crouch,
                fallen: pose
                    .fallen
                    .map(|share| if figure.is_soaked { share.max(0.6) } else { share }),
                load: pose.load,
                cargo: cargo.and_then(|cargo| cargo.0),
                seconds: time.elapsed_secs_wrapped(),
            };
            let size = if is_player { PLAYER_SIZE } else { 1.0 };
            model.within(Transform::from_scale(Vec3::splat(size)), |model| rider.draw(model));
        };
        canvas.figures.shown(manner, |model| model.at(foot, figure.yaw, draw));
    }
}

/// What the courier in a seat, or in none, wears and rides.
#[derive(SystemParam)]
pub(super) struct Liveries<'w> {
    outfit: Res<'w, Outfit>,
    viewers: Res<'w, Viewers>,
    setup: Option<Res<'w, Setup>>,
}

impl Liveries<'_> {
    pub fn outfit(&self, seat: Option<&Seat>) -> Outfit {
        if seat == Some(&self.viewers.foremost()) { *self.outfit } else { default() }
    }

    pub fn jacket(&self, seat: Option<&Seat>) -> Paint {
        let usual = seat.map_or(palette::RIVAL, |seat| palette::SEATS[seat.index()]);
        self.entrant(seat).map_or(usual, Entrant::colour).into()
    }

    /// A player's shows their build, whatever they carry.
    fn mount(&self, seat: Option<&Seat>, mass: f32) -> Mount {
        let own = self.entrant(seat).map(|it| it.build).unwrap_or_default().mass();
        Mount::for_mass(if seat.is_some() { own } else { mass } / COURIER_MASS)
    }

    fn entrant(&self, seat: Option<&Seat>) -> Option<&Entrant> {
        self.setup.as_ref()?.entrant(*seat?)
    }
}

/// A soft shadow straight below a thing, which shows where it is even in flight or in the dark.
pub(super) fn shadow(model: &mut Model, foot: Vec3, radius: f32) {
    let dark = Paint::hex(0x0C_08_24).glowing().faded(0.5);
    let place = Transform::from_translation(foot + Vec3::Y * 0.04);
    model.within(place, |model| {
        model.disc(Vec3::ZERO, 10, radius * 0.5, dark);
        model.ring(Vec3::ZERO, 10, (radius * 0.5, dark), (radius, dark.faded(0.0)));
    });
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
