//! The camera that is ridden by. It looks north and never turns, because a turning camera would
//! change what a held key means, and here an unintended turn is a fall.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
};
use dd_game::{
    ActiveRules, Ground, Pose, RunStarted, Seats,
    hindsight::{RideLoop, Trace},
    palette,
};

use super::{
    covered::Covered,
    impacts::Impact,
    sight::{FIELD_OF_VIEW, Sight, Summit, projection},
    vantage::Vantage,
};
use crate::{
    frame::ViewSystems,
    render::{Graphics, Pane},
    shapes::{LEVEL, PITCH, flatten, lift, to_world},
};

/// How far it stands from a point or a map at a zoom of 1, in cells.
const DISTANCE: f32 = 23.0;

/// How far it stands from a courier, who is then about 12% of the picture's height. From any nearer,
/// a sprinter heading south would not see a second and a half ahead.
pub(crate) const RIDING_DISTANCE: f32 = 20.5;

/// The seconds of travel by which it looks ahead of the courier, without and with a sprint.
const LEAD: f32 = 0.4;
const SPRINT_LEAD: f32 = 0.72;

/// The share of the lead that it takes northwards, where the picture reaches twice as far anyway.
const NORTHWARD_LEAD: f32 = 0.4;

/// How far the courier may stray east and north of the picture's middle, as shares of the distance.
const LEASH: Vec2 = Vec2::new(0.36, 0.22);

/// The same for the way of a tuning loop.
const LOOP_ROOM: Vec2 = Vec2::new(0.19, 0.16);

/// The picture's shape for which the leash is given, and the narrowest that shows enough from the usual distance.
const WIDE: f32 = 16.0 / 9.0;
const NARROW: f32 = 1.1;

/// It stands no further back for a picture that is narrower than this.
const NARROWEST: f32 = 0.4;

/// How quickly it closes on its subject, as a rate of decay a second.
const EASING: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Pane, Following>()
        .register_type::<ViewCamera>()
        .init_resource::<CameraRig>()
        .init_resource::<ShowMap>()
        .init_resource::<Covered>()
        .add_observer(cut_to_the_new_run)
        .add_systems(PreStartup, spawn_camera)
        .configure_sets(PostUpdate, Directing.in_set(ViewSystems::Aim).after(follow).before(place))
        .add_systems(PostUpdate, (follow, place).chain().in_set(ViewSystems::Aim));
}

/// Each pane's [`Vantage`] is the rig's before this set, and its camera goes there after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Directing;

/// Marks the camera that [`ViewPlugin`](crate::ViewPlugin) spawns.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(Pane)]
pub struct ViewCamera;

/// While this is set, the camera shows the whole map, whatever its [`CameraRig`] says.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShowMap(pub bool);

/// What the camera looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    /// The player, or the whole map while there is none.
    #[default]
    Player,
    /// A point of the map.
    Point(Vec2),
    /// All of the map.
    WholeMap,
}

/// Aims the camera, which looks north. For one that turns, see [`Director`](crate::Director).
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct CameraRig {
    /// Its subject.
    pub focus: Focus,
    /// Above 1 it is nearer. The player's own zoom comes on top, while it follows the player.
    pub zoom: f32,
    /// Whether it looks straight down, as on a map.
    pub from_above: bool,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self { focus: Focus::Player, zoom: 1.0, from_above: false }
    }
}

/// Where the camera has got to.
#[derive(Component)]
#[require(Sight, Impact, Vantage)]
struct Following {
    subject: Vec3,
    distance: f32,
    lead: Vec2,
    /// Where in the picture the subject shows, between -1 and 1.
    place: Vec2,
    /// Jump to the subject on the next frame.
    cut: bool,
}

impl Default for Following {
    fn default() -> Self {
        Self {
            subject: Vec3::ZERO,
            distance: DISTANCE,
            lead: Vec2::ZERO,
            place: Vec2::ZERO,
            cut: true,
        }
    }
}

/// What every camera of the town has. Those of a higher `order` draw later.
pub(crate) fn town_camera(order: isize) -> impl Bundle {
    (
        Camera3d::default(),
        Camera { order, clear_color: background(), ..default() },
        Projection::Perspective(projection()),
        // The colours are chosen as they are to show, and there are no lamps to cluster.
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::None, Msaa::Off),
    )
}

pub(crate) fn background() -> ClearColorConfig {
    let [red, green, blue] = palette::INK;
    Color::srgb_u8(red, green, blue).into()
}

fn spawn_camera(mut commands: Commands) {
    commands.spawn((Name::new("View camera"), ViewCamera, town_camera(0)));
}

fn cut_to_the_new_run(_: On<RunStarted>, mut cameras: Query<&mut Following>) {
    for mut following in &mut cameras {
        following.cut = true;
    }
}

fn follow(
    mut cameras: Query<(&Pane, &mut Following, &mut Vantage, &Sight)>,
    rig: Res<CameraRig>,
    graphics: Res<Graphics>,
    show_map: Res<ShowMap>,
    covered: Res<Covered>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    seats: Res<Seats>,
    poses: Query<&Pose>,
    ride_loop: Res<RideLoop>,
    time: Res<Time<Real>>,
) {
    for (pane, mut following, mut vantage, sight) in &mut cameras {
        let room = covered.room_in(sight.picture);
        let aspect = if sight.picture.is_empty() { WIDE } else { sight.aspect() };
        let (further, leash) = framing(aspect * room.half_size().x);
        let size = ground.size().as_vec2();
        // The editor starts a run at every stroke, and its picture must hold still meanwhile.
        let cut = following.cut && !matches!(rig.focus, Focus::Point(_));
        let share = if cut { 1.0 } else { 1.0 - (-EASING * time.delta_secs()).exp() };
        let focus = if show_map.0 { Focus::WholeMap } else { rig.focus };
        let distance = DISTANCE / rig.zoom.max(0.01);
        let courier = seats.get(pane.seat).filter(|_| focus == Focus::Player);
        let followed = courier.and_then(|it| poses.get(it).ok());
        let (subject, distance) = match (focus, &followed) {
            (Focus::Point(at), _) => (lift(at, 0.0), distance),
            (_, Some(_)) if ride_loop.is_on_show() => {
                let (subject, distance) = whole_loop(ride_loop.as_ridden());
                (subject, distance * further / graphics.zoom)
            }
            (_, Some(pose)) => {
                let distance = distance * RIDING_DISTANCE / DISTANCE / graphics.zoom * further;
                let lead = lead(pose.speed * rules.tuning().pace, rules.ruleset().can_sprint);
                // The lead eases too, or the picture would jerk at every bounce.
                following.lead = following.lead.lerp(lead, share / 2.0);
                // Near an edge, town is more use than sea.
                let margin = (leash * distance).min(size / 2.0);
                let at = (pose.at + following.lead).min(size - margin - 0.5).max(margin - 0.5);
                // It stays with the ground, so that a jump shows as one.
                let ground = pose.height.min(following.subject.y / LEVEL).max(0.0);
                let level = if pose.climb.is_some() { ground } else { pose.height };
                (to_world(at, level), distance)
            }
            _ => whole_map(size, sight.aspect()),
        };
        following.subject = following.subject.lerp(subject, share);
        following.distance = following.distance.lerp(distance, share);
        following.place = following.place.lerp(room.center(), share);
        if let Some(pose) = followed {
            let range = range_of_courier(leash, following.place.y * sight.spread().y);
            let [least, most] = [range.max, range.min].map(|it| pose.at - it * following.distance);
            let at = flatten(following.subject).min(most).max(least);
            following.subject = lift(at, following.subject.y);
        }
        // A new pane learns its shape a frame late.
        following.cut &= pane.place.is_some() && sight.picture.is_empty();
        let pitch = if rig.from_above { std::f32::consts::FRAC_PI_2 } else { PITCH };
        *vantage = Vantage { pitch, ..Vantage::northwards(following.subject, following.distance) }
            .with_subject_at(following.place * sight.spread());
    }
}

/// How many times as far it stands from a courier in a picture of this shape, and its leash there.
fn framing(aspect: f32) -> (f32, Vec2) {
    let aspect = aspect.clamp(NARROWEST, WIDE);
    let further = (NARROW / aspect).max(1.0);
    (further, LEASH * Vec2::new(aspect / WIDE, 1.0 / further))
}

/// Where a courier may be from the subject, in shares of the distance. If a panel at the bottom has
/// `raised` the subject, that comes off the way north, or the courier would ride under the gauges.
fn range_of_courier(leash: Vec2, raised: f32) -> Rect {
    let northwards = (leash.y - raised.max(0.0) / PITCH.sin()).max(0.0);
    Rect { min: -leash, max: leash.with_y(northwards) }
}

/// How far it looks ahead of a courier who covers `velocity` cells a second.
fn lead(velocity: Vec2, can_sprint: bool) -> Vec2 {
    let lead = velocity * if can_sprint { SPRINT_LEAD } else { LEAD };
    lead.with_y(lead.y.min(lead.y * NORTHWARD_LEAD))
}

/// The subject and the distance that fit a map of this size into the picture.
fn whole_map(size: Vec2, aspect: f32) -> (Vec3, f32) {
    let (half, spread) = (size / 2.0 + 2.0, (FIELD_OF_VIEW / 2.0).tan());
    // The south edge is the nearest, so it is what fills the picture first.
    let to_fit = (half.x / aspect.max(NARROWEST)).max(half.y * PITCH.sin()) / spread;
    (lift(size / 2.0 - 0.5, 0.0), (to_fit + half.y * PITCH.cos()).max(DISTANCE))
}

/// The same for a tuning loop, between the panels. It holds still, so that rides can be compared, unless
/// the leash pulls it.
fn whole_loop(ride: &Trace) -> (Vec3, f32) {
    let way = ride.iter().fold(Rect::EMPTY, |way, point| way.union_point(point.position.at));
    let to_fit = (way.half_size() / LOOP_ROOM).max_element();
    let distance = to_fit.clamp(RIDING_DISTANCE, 2.5 * RIDING_DISTANCE);
    (to_world(way.center(), ride.end().height as f32), distance)
}

fn place(
    mut cameras: Query<(&Camera, &Vantage, &Impact, &mut Transform, &mut Sight), With<Pane>>,
    summit: Res<Summit>,
) {
    for (camera, vantage, impact, mut transform, mut sight) in &mut cameras {
        let rotation = vantage.rotation();
        // From close up, the same shake would fill more of the picture.
        let shake = impact.shake() * (vantage.distance / RIDING_DISTANCE).min(1.0);
        let eye = vantage.eye() + rotation * shake.extend(0.0);
        *transform = Transform::from_translation(eye).with_rotation(rotation);
        if let Some(mut seen) = Sight::new(camera, *transform, summit.0) {
            seen.height = vantage.distance * vantage.pitch.sin();
            seen.is_directed = sight.is_directed;
            *sight = seen;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprinter_sees_a_second_and_a_half_ahead_in_every_direction() {
        let tuning = dd_physics::Tuning::default();
        for aspect in [844.0 / 390.0, WIDE, NARROW, 360.0 / 640.0, 390.0 / 844.0] {
            let window = Vec2::new(aspect, 1.0) * 720.0;
            let (further, leash) = framing(aspect);
            let distance = RIDING_DISTANCE * further;
            let leash = leash * distance;
            for way in dd_physics::Direction::ALL {
                let velocity = way.unit() * tuning.max_speed * tuning.pace;
                // Easing leaves the camera a little behind where it aims.
                let subject = (lead(velocity, true) - velocity / EASING).clamp(-leash, leash);
                let sight = crate::camera::sight_of(lift(subject, 0.0), distance, window);
                let pixel = sight.to_screen(lift(velocity * 1.5, 0.0)).unwrap();
                assert_eq!(pixel, pixel.clamp(Vec2::ZERO, window), "{way:?} in {window}");
            }
        }
    }

    #[test]
    fn a_panel_at_the_bottom_hardly_lifts_the_top_of_the_couriers_range() {
        let (_, leash) = framing(WIDE);
        let highest = |raised: f32| {
            let vantage = Vantage::northwards(Vec3::ZERO, 1.0).with_subject_at(Vec2::Y * raised);
            let courier = lift(Vec2::Y * range_of_courier(leash, raised).max.y, 0.0);
            let seen = vantage.rotation().inverse() * (courier - vantage.eye());
            seen.y / -seen.z
        };
        for raised in [0.03, 0.06, 0.1] {
            assert!((raised..highest(0.0) + 0.025).contains(&highest(raised)), "{raised}");
        }
    }

    #[test]
    fn the_whole_map_fits_the_picture() {
        for window in [Vec2::new(1280.0, 720.0), Vec2::new(800.0, 1000.0), Vec2::new(390.0, 844.0)]
        {
            for size in
                [Vec2::ONE, Vec2::new(96.0, 64.0), Vec2::new(5.0, 300.0), Vec2::splat(2048.0)]
            {
                let (subject, distance) = whole_map(size, window.x / window.y);
                let sight = crate::camera::sight_of(subject, distance, window);
                for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                    let pixel = sight.to_screen(lift(corner * size - 0.5, 0.0)).unwrap();
                    assert_eq!(pixel, pixel.clamp(Vec2::ZERO, window), "{size} in {window}");
                }
            }
        }
    }
}
