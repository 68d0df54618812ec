//! Shift mode through the real plugin, under the scoring that ships.

use bevy::prelude::*;
use dd_game::{
    Autopilot,
    shift::{News, Scoring, Shift},
    *,
};
use dd_level::{
    Level,
    generate::{USUAL_RIVALS, USUAL_SIZE, quiet_city},
};
use dd_physics::{COURIER_MASS, Clock, Direction, Key, RailMode, TICK, TICKS_PER_SECOND};

const SCORING: &str = include_str!("../../assets/scoring.ron");
const EAST: Key = Key::Push(Direction::E);

fn mode(seed: u64, scoring: &str) -> Mode {
    Mode::Shift { seed, scoring: Scoring::parse(scoring).unwrap() }
}

pub fn quiet_shift(seed: u64, clock: Clock) -> Simulation {
    let level = quiet_city(seed, USUAL_SIZE, USUAL_RIVALS).unwrap();
    Simulation::new(Setup::new(level).with_mode(mode(seed, SCORING)).with_clock(clock))
}

/// A straight road with two stops 40 cells apart. Every job has the one `twist`, if it names one.
fn road(twist: &str) -> Simulation {
    let mut level = Level::new("Road", IVec2::new(60, 15));
    (level.start, level.stops) = (IVec2::new(1, 7), vec![IVec2::new(8, 7), IVec2::new(48, 7)]);
    let line = |line: &str| match line.trim().split_once(": (chance:") {
        Some((name, rest)) => {
            format!(
                "{name}: (chance: {},{}",
                u8::from(name == twist),
                rest.split_once(',').unwrap().1
            )
        }
        None => line.to_owned(),
    };
    let scoring = SCORING.lines().map(line).collect::<Vec<_>>().join("\n");
    Simulation::new(Setup::new(level).with_mode(mode(1, &scoring)))
}

fn shift(simulation: &mut Simulation) -> Shift {
    simulation.of_seat::<Shift>(Seat::FIRST).unwrap().clone()
}

fn waypoints(simulation: &mut Simulation) -> Vec<Waypoint> {
    simulation.world().resource::<Waypoints>().to_vec()
}

fn player(simulation: &mut Simulation) -> EntityWorldMut<'_> {
    let world = simulation.world();
    let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
    world.entity_mut(player)
}

/// Holds a key until something happens that `is_it`, and returns everything that happened.
fn hold_until(simulation: &mut Simulation, key: Key, is_it: fn(&What) -> bool) -> Vec<What> {
    let mut happened = Vec::new();
    while !happened.iter().any(is_it) {
        assert!(simulation.run().finished.is_none(), "the shift ended after {happened:?}");
        happened.extend(simulation.play(key));
    }
    happened
}

fn hold(simulation: &mut Simulation, key: Key, ticks: u32) -> Vec<What> {
    (0..ticks).flat_map(|_| simulation.play(key).to_vec()).collect()
}

fn pick_up(simulation: &mut Simulation) -> Vec<What> {
    hold_until(simulation, EAST, |what| *what == What::PickedUp)
}

fn deliver(simulation: &mut Simulation) -> Vec<What> {
    hold_until(simulation, EAST, |what| matches!(what, What::Delivered { .. }))
}

fn trip(simulation: &mut Simulation) {
    player(simulation).insert(Balance(Vec2::splat(9.0)));
    assert!(matches!(simulation.play(EAST), [What::Fell(_)]));
}

fn tips(happened: &[What]) -> Vec<(&'static str, u32, u32)> {
    let tip = |what: &What| match *what {
        What::Tip { label, cash, multiplier } => Some((label, cash, multiplier)),
        _ => None,
    };
    happened.iter().filter_map(tip).collect()
}

fn lay_rail(simulation: &mut Simulation, from: i32, to: i32) {
    let rail = Rail::new((from, 7), (to, 7), 0, RailMode::Grind);
    simulation.world().spawn(rail.unwrap());
}

#[test]
fn three_offers_of_rising_length_wait_near_the_player() {
    for seed in 1..=10 {
        let mut simulation = quiet_shift(seed, Clock::Real);
        let (shift, player) = (shift(&mut simulation), simulation.player());
        for (badge, wanted) in Badge::ALL.into_iter().zip([20.0, 35.0, 60.0]) {
            let cells = shift.terms(badge).unwrap().cells;
            assert!(
                (cells - wanted).abs() < 5.0 + wanted / 4.0,
                "seed {seed}: {cells} cells for {wanted}"
            );
        }
        let distance = |it: &Waypoint| it.position.at.distance(player.position.at);
        let offers = waypoints(&mut simulation);
        assert_eq!(offers.iter().filter(|it| it.active && distance(it) < 35.0).count(), 3);
    }
}

#[test]
fn a_delivery_pays_by_length_and_time_and_refills_the_clock() {
    let mut simulation = road("");
    pick_up(&mut simulation);
    let picked_up = simulation.run().seconds();
    assert!(player(&mut simulation).get::<Stack>().unwrap().top().is_some());
    let happened = deliver(&mut simulation);

    let (run, shift) = (simulation.run(), shift(&mut simulation));
    let (pay, par) = (shift.summary().pay, 40.0 * 0.28 + 2.0);
    let early = (1.5 * par - (run.seconds() - picked_up)) * 5.0;
    assert_eq!((pay.fare, pay.early, pay.tips), (120, early as u32, 0));
    assert_eq!((happened, run.score), (vec![What::Delivered { cash: pay.total() }], pay.total()));
    assert!((shift.seconds_left() - (60.0 + par - run.seconds())).abs() <= TICK);
    assert!(player(&mut simulation).get::<Stack>().unwrap().top().is_none());
}

#[test]
fn a_late_parcel_pays_half_and_a_fall_costs_a_fifth_and_the_tips() {
    let mut simulation = road("");
    lay_rail(&mut simulation, 10, 16);
    pick_up(&mut simulation);
    hold_until(&mut simulation, EAST, |what| matches!(what, What::Tip { .. }));
    trip(&mut simulation);
    hold(&mut simulation, Key::Wait, 20 * TICKS_PER_SECOND);
    deliver(&mut simulation);
    let pay = shift(&mut simulation).summary().pay;
    assert_eq!((pay.late, pay.damage, pay.tips, pay.early, pay.total()), (60, 24, 0, 0, 36));
}

#[test]
fn one_fall_ruins_a_fragile_parcel() {
    let mut simulation = road("fragile");
    assert_eq!(waypoints(&mut simulation)[0].fare, Some(192));
    pick_up(&mut simulation);
    hold(&mut simulation, EAST, 128);
    trip(&mut simulation);
    let shift = shift(&mut simulation);
    assert!(shift.job().is_none() && matches!(shift.news(), Some((News::Ruined, _))));
    assert!(waypoints(&mut simulation).iter().any(|offer| offer.active));
}

#[test]
fn a_heavy_parcel_adds_mass_while_it_is_carried() {
    let mut simulation = road("heavy");
    pick_up(&mut simulation);
    assert_eq!(player(&mut simulation).get(), Some(&Mass(2.0 * COURIER_MASS)));
    deliver(&mut simulation);
    assert_eq!(player(&mut simulation).get(), Some(&Mass(COURIER_MASS)));
    assert_eq!(shift(&mut simulation).summary().pay.fare, 168);
}

#[test]
fn a_walking_recipient_moves_and_can_be_caught() {
    let mut simulation = road("walking");
    pick_up(&mut simulation);
    let before = waypoints(&mut simulation)[0];
    hold(&mut simulation, EAST, 32);
    let after = waypoints(&mut simulation)[0];
    assert!(before.position.at.distance(after.position.at) > 0.1 && after.fare == Some(156));
    player(&mut simulation).insert(Autopilot::default());
    deliver(&mut simulation);
}

#[test]
fn tips_come_only_while_carrying_and_multiply_by_their_kinds() {
    let mut simulation = road("");
    lay_rail(&mut simulation, 2, 5);
    lay_rail(&mut simulation, 12, 21);
    simulation.world().spawn((Prop, Position::on((30, 7)))).get_mut::<Position>().unwrap().at.y +=
        0.8;
    assert_eq!(tips(&pick_up(&mut simulation)), []);
    let earned = tips(&deliver(&mut simulation));
    let [("Grind", grind @ 18..=20, 1), ("Near miss", 5, 2)] = earned[..] else {
        panic!("{earned:?}")
    };
    assert_eq!(shift(&mut simulation).summary().pay.tips, (grind + 5) * 2);
}

#[test]
fn the_same_stunt_pays_full_then_half_then_nothing() {
    let mut simulation = road("");
    pick_up(&mut simulation);
    let mut save = || {
        player(&mut simulation).insert(Balance(Vec2::X * 1.5));
        tips(&hold(&mut simulation, EAST, 32))
    };
    assert_eq!([save(), save(), save()], [vec![("Save", 10, 1)], vec![("Save", 5, 1)], vec![]]);
}

#[test]
fn a_bumper_and_a_toppled_rival_pay_and_tips_stop_at_the_fare() {
    let mut simulation = road("");
    lay_rail(&mut simulation, 9, 22);
    // Nothing steers a bare courier, and one so light is thrown hard against the wall.
    simulation.world().spawn((Courier, Position::on((30, 7)), Mass(10.0)));
    let wall = simulation.world().spawn(Wall::at((32, 7))).id();
    pick_up(&mut simulation);
    hold_until(&mut simulation, EAST, |what| matches!(what, What::Tip { label: "Toppled", .. }));
    simulation.world().despawn(wall);
    let bumper = simulation.world().spawn(Bumper::at((40, 7))).id();
    hold_until(&mut simulation, EAST, |what| matches!(what, What::Tip { label: "Bumper", .. }));
    simulation.world().despawn(bumper);
    let (pay, multiplier) = shift(&mut simulation).pay_now().unwrap();
    assert!(multiplier >= 3 && pay.tips == pay.fare, "{pay:?} x{multiplier}");
}

#[test]
fn an_idle_player_loses_offers_to_rivals_but_always_has_one_to_itself() {
    let (mut simulation, mut contested) = (quiet_shift(2, Clock::Real), 0);
    while simulation.run().tick < 59 * TICKS_PER_SECOND {
        simulation.play(Key::Wait);
        let offers = waypoints(&mut simulation);
        assert!(offers.iter().any(|offer| offer.active && offer.rival.is_none()));
        contested += offers.iter().filter(|offer| offer.rival.is_some()).count();
    }
    assert!(contested > 0 && shift(&mut simulation).summary().snatched > 0);
    hold_until(&mut simulation, Key::Wait, |what| *what == What::Finished);
    assert_eq!(simulation.run().finished, Some(60 * TICKS_PER_SECOND));
    assert_eq!(waypoints(&mut simulation), []);
}

/// With `--nocapture` this prints what it measures.
#[test]
fn the_autopilot_works_whole_shifts_that_replay() {
    for clock in [Clock::Real, Clock::Turn] {
        let (mut seconds, mut cash, mut deliveries) = (0.0, 0, 0);
        for seed in 1..=5 {
            let mut simulation = quiet_shift(seed, clock);
            player(&mut simulation).insert(Autopilot::default());
            hold_until(&mut simulation, Key::Wait, |what| *what == What::Finished);
            let (run, shift) = (simulation.run(), shift(&mut simulation));
            assert!(shift.summary().deliveries >= 3 && run.score == shift.cash());
            assert!(shift.rank().unwrap().cash <= run.score);
            assert!(shift.next_rank().unwrap().cash > run.score);
            Replay::parse(&simulation.replay().to_text()).unwrap().verify().unwrap();
            (seconds, cash) = (seconds + run.seconds(), cash + run.score);
            deliveries += shift.summary().deliveries;
        }
        let deliveries = deliveries as f32 / 5.0;
        println!(
            "{clock:?}: {:.0} s, {deliveries} deliveries, ${} a shift",
            seconds / 5.0,
            cash / 5
        );
    }
}

#[test]
fn a_rewind_takes_back_the_cash_and_the_jobs() {
    let mut simulation = road("");
    pick_up(&mut simulation);
    let (tick, hash) = (simulation.run().tick, simulation.hash());
    deliver(&mut simulation);
    let (now, paid) = (simulation.run().tick, simulation.hash());
    rewind(simulation.world(), now - tick);
    assert_eq!((simulation.hash(), shift(&mut simulation).cash()), (hash, 0));
    deliver(&mut simulation);
    assert_eq!(simulation.hash(), paid);
}

#[test]
fn a_level_with_nowhere_to_go_just_runs_out_the_clock() {
    let level = Level::new("Cell", IVec2::ONE);
    let mut simulation = Simulation::new(Setup::new(level).with_mode(mode(1, SCORING)));
    assert_eq!(hold_until(&mut simulation, Key::Wait, |_| true), [What::Finished]);
}

#[test]
fn bad_scoring_is_refused_with_its_line_and_cause() {
    for (good, bad, cause) in [
        ("start: 60.0", "start: NaN", "finite number from 0 to 100000, not NaN"),
        ("late_share: 0.5", "late_share: 1.5", "from 0 to 1, not 1.5"),
        ("bumper: 5.0", "bumpers: 5.0", "bumpers"),
        ("version: 1", "version: 2", "newer"),
    ] {
        let line = 1 + SCORING.lines().position(|line| line.contains(good)).unwrap();
        let error = Scoring::parse(&SCORING.replace(good, bad)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{line}:")) && error.contains(cause), "{error}");
    }
    let from_notepad = format!("\u{feff}{}", SCORING.replace('\n', "\r\n").replace("    ", "\t"));
    assert_eq!(Scoring::parse(&from_notepad), Scoring::parse(SCORING));
}
