use bevy::time::TimeUpdateStrategy;
use dd_game::{Crash, Parcel, TickPose, rewind, state_hash};
use dd_physics::{Fall, Feature, TICK, TerrainBuilder, Tuning};

use super::*;
use crate::{
    figures::body::{Costume, Posture},
    prelude::*,
};

fn tumble(crash: Crash, terrain: &Terrain) -> Tumble {
    let costume = Costume::player();
    Tumble::new(crash, costume.size(), costume.wheels, terrain, &Tuning::default())
}

fn crash(cause: Fall, speed: Vec2) -> Crash {
    let stack = [Parcel::default(); 3].into_iter().collect();
    Crash { cause, speed, stack, ..Crash::at(Vec2::splat(10.0), 0.0, 64) }
}

fn plain() -> Terrain {
    Terrain::flat(IVec2::splat(21))
}

/// The middle of everything that tumbles.
fn points(posture: &Posture) -> impl Iterator<Item = Vec3> + use<> {
    let Posture { skeleton, board, helmet, parcels, .. } = *posture;
    let limbs = skeleton.arms.into_iter().chain(skeleton.legs).map(|limb| limb.end);
    let board = board * Transform::from_xyz(0.0, 0.12, 0.0);
    [skeleton.torso, helmet, board].into_iter().chain(parcels).map(|it| it.translation).chain(limbs)
}

#[test]
fn it_sets_off_at_the_couriers_velocity_and_scatters_what_it_had() {
    for (way, speed) in Direction::ALL.into_iter().flat_map(|way| [(way, 1.5), (way, 3.5)]) {
        let tumble = tumble(crash(Fall::Balance, way.unit() * speed), &plain());
        let chest = |seconds| flatten(tumble.at(seconds).skeleton.torso * (Vec3::Y * 0.4));
        let velocity = (chest(4.0 * TICK) - chest(0.0)) / (4.0 * TICK);
        let real = way.unit() * speed * Tuning::default().pace;
        assert!(velocity.distance(real) < 1.2, "{velocity} for {real}");

        let Posture { skeleton, board, parcels, .. } = tumble.at(1.0);
        assert!(skeleton.neck().y < 0.6, "it lies down");
        let far = |it: &Transform| it.translation.distance(skeleton.torso.translation) > 0.8;
        assert!(parcels[..3].iter().chain([&board]).filter(|it| far(it)).count() >= 2);
    }
}

#[test]
fn nothing_goes_into_a_wall_or_under_the_street() {
    let terrain = rubble(21, 3);
    let mut dice = CellDice::default();
    for cell in terrain.cells().step_by(3) {
        let Some(level) = street(&terrain, cell) else { continue };
        let cause = dice.pick([Fall::Balance, Fall::RailBalance, Fall::Hit]);
        let (at, height) = (cell.as_vec2() + dice.scatter(0.2), level as f32);
        let (jolt, balance) = (dice.scatter(3.0), dice.scatter(1.5));
        let crash = Crash { at, height, jolt, balance, ..crash(cause, dice.scatter(3.5)) };
        let tumble = tumble(crash, &terrain);
        for point in (0..64).flat_map(|tick| points(&tumble.at(tick as f32 * TICK))) {
            // The hips and the helmet lie between balls, and so may graze a corner.
            let around = Direction::ALL.map(|way| flatten(point) + way.unit() * 0.2);
            let mut floors = around.into_iter().filter_map(|at| height_at(&terrain, at));
            assert!(floors.any(|floor| point.y > floor - 0.1), "{point} in {crash:?}");
        }
    }
}

#[test]
fn it_falls_from_a_ledge_but_not_over_a_parapet() {
    let [behind_a_parapet, off_a_ledge] = [false, true].map(|is_ledge| {
        let mut builder = TerrainBuilder::new(IVec2::splat(21));
        for cell in plain().cells() {
            builder.platform(cell, if cell.x <= 11 { 3 } else { 0 });
            if is_ledge && cell.x == 11 {
                builder.ledge(cell);
            }
        }
        let crash = Crash { height: 3.0, ..crash(Fall::Balance, Vec2::X * 2.5) };
        tumble(crash, &builder.build()).at(1.0).skeleton.torso.translation.y
    });
    assert!(behind_a_parapet > 3.0 * LEVEL && off_a_ledge < 2.0 * LEVEL);
}

#[test]
fn each_cause_throws_the_body_its_own_way() {
    let mut builder = TerrainBuilder::new(IVec2::splat(21));
    for cell in plain().cells() {
        if cell.y < 5 {
            builder.water(cell);
        } else {
            builder.platform(cell, 0);
        }
    }
    builder.feature(IVec2::new(11, 16), Feature::Wall);
    let (terrain, east) = (builder.build(), Vec2::X * 2.2);
    let hips = |crash: Crash| {
        let tumble = tumble(crash, &terrain);
        [0.25, 0.65]
            .map(|seconds| tumble.at(seconds).skeleton.torso.translation - lift(crash.at, 0.0))
    };
    let balance = hips(crash(Fall::Balance, east));
    let wall =
        hips(Crash { at: Vec2::new(10.2, 16.0), jolt: east * -2.0, ..crash(Fall::Wall, east) });
    let rail = hips(Crash { balance: Vec2::X, ..crash(Fall::RailBalance, east) });
    let water = hips(Crash { at: Vec2::new(10.0, 2.0), ..crash(Fall::Water, east) });
    let hit = hips(Crash { jolt: Vec2::Y * -3.0, ..crash(Fall::Hit, Vec2::ZERO) });
    assert!(balance[1].x > 1.0 && wall[1].x < -0.3, "on, and back: {balance:?} {wall:?}");
    assert!(rail[1].z < -0.5 && rail[0].y > balance[0].y + 0.3, "off the side: {rail:?}");
    assert!(water[1].y < WATER + 0.2, "afloat: {water:?}");
    assert!(hit[1].z > 1.5 && hit[0].y > balance[0].y + 0.5, "up and away: {hit:?}");
}

#[test]
fn it_gets_up_where_the_rules_have_the_courier() {
    for cause in [Fall::Balance, Fall::Hit, Fall::Water] {
        let tumble = tumble(crash(cause, Vec2::ONE), &plain());
        let mut standing = tumble.at(0.0).moved(Transform::from_xyz(-3.0, 0.5, 2.0));
        standing.helmet = standing.skeleton.head_place();
        let last = tumble.posture(1.0, &standing, std::array::from_fn(Fate::Kept));
        assert!(
            points(&last).zip(points(&standing)).all(|(a, b)| a.distance(b) < 1e-3),
            "{cause:?}"
        );
    }
}

#[test]
fn a_rewind_into_a_fall_finds_the_same_one_and_the_same_hash() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let mut level = Level::new("", IVec2::splat(21));
    level.start = IVec2::new(2, 10);
    start_run(app.world_mut(), Setup::new(level));
    let look = |world: &mut World| {
        let rules = *world.resource::<ActiveRules>();
        let pose = world.query::<TickPose>().single(world).unwrap().get(&rules);
        let posture = pose.crash.zip(pose.fallen).map(|(it, share)| tumble(it, &plain()).at(share));
        (world.resource::<Run>().tick, posture, state_hash(world))
    };
    // Two about-turns at speed, so that the second fall overwrites the first.
    let keys = [Direction::E, Direction::W, Direction::E].map(|way| [Key::Push(way); 220]);
    let live = Vec::from_iter(keys.as_flattened().iter().map(|key| {
        app.world_mut().resource_mut::<Controls>().hold(*key);
        app.update();
        look(app.world_mut())
    }));
    assert_eq!(live.windows(2).filter(|it| it[0].1.is_none() && it[1].1.is_some()).count(), 2);
    for earlier in live.iter().rev().step_by(23).skip(1) {
        rewind(app.world_mut(), 23);
        assert_eq!(look(app.world_mut()), *earlier);
    }
}
