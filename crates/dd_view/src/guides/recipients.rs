//! The people who wait for parcels: what each is doing, and how they take what arrives.

use dd_game::{
    BySeat, ParcelKind, Progress, RunStarted, Waypoint, WaypointKind,
    shift::{News, Shift},
};
use dd_physics::MoverKind;

use crate::{
    figures::{Act, Pen, Recipient},
    prelude::*,
    town::Town,
};

/// Within so many cells of their parcel, a recipient reaches for it.
const NEAR: f32 = 4.5;

/// How far they turn from the camera to watch it come, as a share of the way.
const WATCHING: f32 = 0.8;

/// The seconds for which they stay after it has come or been ruined, and those in which they then go.
const STAY: f32 = 2.6;
const LEAVING: f32 = 0.25;

/// How high above the street a parcel is thrown from.
const THROWN_FROM: f32 = 1.4;

/// The cells that they leave a courier who has finished, and how quickly, as a rate of decay a second.
const ROOM: f32 = 1.4;
const STEPPING: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reactions>()
        .add_observer(|_: On<RunStarted>, mut reactions: ResMut<Reactions>| *reactions = default())
        .add_systems(PostUpdate, (react, draw_recipients).chain().in_set(ViewSystems::Draw));
}

/// A recipient whose waypoint has gone, or no longer counts.
struct Reaction {
    waypoint: Waypoint,
    act: Act,
    thrown_from: Option<Vec3>,
    /// The tram that they ride on, as a place among the movers.
    tram: Option<usize>,
    /// Where they stand, unless they are on one.
    at: Vec2,
    tick: u32,
    seconds: f32,
}

#[derive(Resource, Default)]
struct Reactions {
    going_on: BySeat<Vec<Reaction>>,
    /// Who was waiting for a parcel on its way, in the frame before.
    expecting: BySeat<Vec<Waypoint>>,
}

fn react(
    mut reactions: ResMut<Reactions>,
    mut happenings: MessageReader<Happened>,
    couriers: Query<(&Seat, Option<&Shift>)>,
    waypoints: Res<Waypoints>,
    ground: Res<Ground>,
    run: Res<Run>,
    time: PlayTime,
) {
    let Reactions { going_on, expecting } = &mut *reactions;
    for &Happened { body, at, what } in happenings.read() {
        let Ok((&seat, shift)) = couriers.get(body) else { continue };
        let act = match (what, shift.and_then(Shift::news)) {
            (What::Fell(_), _) => Act::Despairing,
            (What::Delivered { .. }, Some((News::Paid { pay, .. }, _))) if pay.damage > 0 => {
                Act::Grieving
            }
            (What::Delivered { .. }, Some((News::Paid { pay, .. }, _))) if pay.late > 0 => {
                Act::Scolding
            }
            (What::Delivered { .. }, _) => Act::Cheering,
            _ => continue,
        };
        let is_delivery = act != Act::Despairing;
        let concerned = expecting[seat].extract_if(.., |it| {
            let mut waiting = recipients(&waypoints[seat]).filter(|now| now.active);
            let has_left = waiting.all(|now| (now.address, now.parcel) != (it.address, it.parcel));
            let is_here = it.position.at.distance(at.at) < NEAR;
            has_left && if is_delivery { is_here } else { it.parcel.kind == ParcelKind::Fragile }
        });
        going_on[seat].extend(concerned.map(|waypoint| Reaction {
            waypoint,
            act,
            thrown_from:
                is_delivery.then(|| to_world(at.at, at.height as f32) + Vec3::Y * THROWN_FROM),
            tram: tram_under(&waypoint, &ground, run.tick),
            at: waypoint.position.at,
            tick: run.tick,
            seconds: 0.0,
        }));
    }
    for seat in Seat::ALL {
        // A rewind undoes a reaction.
        going_on[seat].retain(|it| it.tick <= run.tick);
        going_on[seat].iter_mut().for_each(|it| it.seconds += time.delta());
        expecting[seat].clear();
        expecting[seat].extend(recipients(&waypoints[seat]).filter(|it| it.active));
    }
}

fn recipients(waypoints: &[Waypoint]) -> impl Iterator<Item = &Waypoint> {
    waypoints.iter().filter(|it| it.kind == WaypointKind::HandOver)
}

fn tram_under(waypoint: &Waypoint, terrain: &Terrain, tick: u32) -> Option<usize> {
    let dd_physics::Position { at, height } = waypoint.position;
    terrain.ground(cell_of(at)).filter(|street| *street < height)?;
    terrain.movers().iter().position(|mover| {
        mover.kind() == MoverKind::Tram && mover.distance(&mover.pose(tick, 0.0), at) <= 0.0
    })
}

/// What someone does whose parcel has yet to come from a courier so many cells away.
fn act_of(waypoint: &Waypoint, distance: f32, shift: Option<&Shift>) -> Act {
    let mut jobs = shift.into_iter().flat_map(Shift::jobs);
    if jobs.any(|job| job.parcel() == waypoint.parcel && job.seconds_left() < 0.0) {
        Act::Tapping
    } else if !waypoint.active {
        Act::Waiting
    } else if distance < NEAR {
        Act::Reaching
    } else {
        Act::Waving
    }
}

/// Where to stand so as not to be in a courier's way, who mostly stops on the very spot: beside it as the
/// camera sees it, or else behind. `right` is the picture's, on the map.
fn aside(reaction: &Reaction, courier: Vec2, right: Vec2, terrain: &Terrain) -> Vec2 {
    let dd_physics::Position { at: home, height } = reaction.waypoint.position;
    let (near_side, far) = (right * (reaction.at - courier).dot(right).signum(), right.perp());
    let ways = [near_side + far * 0.3, -near_side + far * 0.3, far];
    let is_free = |spot: &Vec2| street(terrain, cell_of(*spot)) == Some(height);
    let spot = ways.into_iter().map(|way| courier + way.normalize() * ROOM).find(is_free);
    spot.filter(|_| home.distance(courier) < ROOM * 1.5).unwrap_or(home)
}

fn draw_recipients(
    mut reactions: ResMut<Reactions>,
    waypoints: Res<Waypoints>,
    panes: Query<(&Pane, &Sight)>,
    seats: Res<Seats>,
    couriers: Query<(&Pose, &Progress, Option<&Shift>)>,
    ground: Res<Ground>,
    town: Res<Town>,
    moment: Res<Moment>,
    time: Res<Time<Real>>,
    mut canvases: Canvases,
) {
    for (pane, sight) in &panes {
        let Some(Ok((pose, progress, shift))) = seats.get(pane.seat).map(|it| couriers.get(it))
        else {
            continue;
        };
        let canvas = canvases.of(pane);
        let mut draw = |waypoint: &Waypoint, at: Vec2, size: f32, act, seconds, thrown_from| {
            let foot = underfoot(&ground, at, waypoint.position.height as f32);
            if !sight.shows(foot, 2.0) || sight.is_far(foot) {
                return;
            }
            let watching = (pose.at - at).clamp_length_max(1.0) * WATCHING;
            let facing = watching * f32::from(waypoint.active) - flatten(*sight.eye.right()).perp();
            let place = Transform {
                translation: foot,
                rotation: Quat::from_rotation_y(facing.to_angle()),
                scale: Vec3::splat(size),
            };
            shadow(&mut canvas.decals, foot, 0.45 * size);
            let style = town.style_at(foot, 0.4, palette::CREAM.into());
            let pen = &mut Pen::new(&mut canvas.figures, style, sight.scale_at(foot));
            Recipient { parcel: waypoint.parcel, place, act, seconds, thrown_from }.draw(pen);
        };

        // The last of a run stay for the finish.
        let (going_on, is_over) = (&mut reactions.going_on[pane.seat], progress.finished);
        let stays = |it: &Reaction| is_over.is_some_and(|tick| it.tick >= tick);
        going_on.retain(|it| it.seconds < STAY + LEAVING || stays(it));
        for it in going_on.iter_mut() {
            if pose.finished {
                let spot = aside(it, pose.at, flatten(*sight.eye.right()), &ground);
                it.at = it.at.lerp(spot, 1.0 - (-STEPPING * time.delta_secs()).exp());
            }
            let tram = it.tram.and_then(|index| ground.movers().get(index));
            let at = tram.map_or(it.at, |tram| moment.pose(tram).at);
            let size =
                if stays(it) { 1.0 } else { ((STAY + LEAVING - it.seconds) / LEAVING).min(1.0) };
            draw(&it.waypoint, at, size, it.act, it.seconds, it.thrown_from);
        }
        for waypoint in recipients(&waypoints[pane.seat]) {
            if going_on.iter().all(|it| it.waypoint.address != waypoint.address) {
                let at = waypoint.position.at;
                let seconds = time.elapsed_secs_wrapped() + f32::from(waypoint.parcel.badge as u8);
                draw(
                    waypoint,
                    at,
                    1.0,
                    act_of(waypoint, at.distance(pose.at), shift),
                    seconds,
                    None,
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::time::TimeUpdateStrategy;
    use dd_level::{Delivery, Twist};

    use super::*;

    /// The reactions to a parcel that is carried east for so many ticks, and then west.
    fn reactions_to(is_fragile: bool, eastwards: u32) -> Vec<Act> {
        let mut level = Level::new("", IVec2::new(30, 5));
        level.start = IVec2::new(1, 2);
        level.deliveries = vec![Delivery { from: IVec2::new(4, 2), to: IVec2::new(25, 2) }];
        level.twists.extend(is_fragile.then_some(Twist::Fragile(1)));
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, GamePlugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Reactions>()
            .add_systems(PostUpdate, react);
        start_run(app.world_mut(), Setup::new(level));
        for tick in 0..eastwards + 40 {
            let way = if tick < eastwards { Direction::E } else { Direction::W };
            app.world_mut().resource_mut::<Controls>().hold(Key::Push(way));
            app.update();
        }
        app.world().resource::<Reactions>().going_on.iter().map(|it| it.act).collect()
    }

    #[test]
    fn a_recipient_steps_aside_for_the_finish_but_not_off_the_street() {
        let (terrain, home) = (Terrain::flat(IVec2::splat(9)), IVec2::new(8, 4));
        let waypoint = Waypoint::new(terrain.position(home), WaypointKind::HandOver, default());
        let (act, at) = (Act::Cheering, home.as_vec2());
        let reaction =
            Reaction { waypoint, act, thrown_from: None, tram: None, at, tick: 0, seconds: 0.0 };
        assert!(aside(&reaction, at - Vec2::X * 0.1, Vec2::X, &terrain).x < at.x - 1.0);
        assert_eq!(aside(&reaction, at - Vec2::X * 4.0, Vec2::X, &terrain), at);
    }

    #[test]
    fn a_recipient_cheers_at_a_delivery_and_despairs_only_of_a_ruined_parcel() {
        assert_eq!(reactions_to(false, 380), [Act::Cheering]);
        assert_eq!(reactions_to(true, 190), [Act::Despairing]);
        assert_eq!(reactions_to(false, 190), []);
    }
}
