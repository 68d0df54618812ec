//! The high lines of generated cities and routes, and the rivals who ride them.

use bevy::prelude::*;
use dd_game::*;
use dd_level::{
    Delivery, Level, RivalStart,
    generate::{self, USUAL_RIVALS, USUAL_SIZE},
    obstacles::RailPath,
    route::Atlas,
};
use dd_physics::{Clock, Direction, Key, RailMode, TICK, TICKS_PER_SECOND};

const CLOCKS: [Clock; 2] = [Clock::Real, Clock::Turn];

fn city(seed: u64, rivals: usize) -> Level {
    generate::city(seed, USUAL_SIZE, rivals).unwrap()
}

#[test]
fn every_line_bends_and_spans_and_no_city_or_route_has_a_trap() {
    for seed in 100..120 {
        let odd_size = IVec2::new(17 + (seed as i32 * 37) % 110, 17 + (seed as i32 * 23) % 110);
        let odd = generate::city(seed, odd_size, 2).unwrap();
        for (level, fewest) in [(city(seed, 2), 3), (generate::route(seed), 1), (odd, 0)] {
            let (name, terrain) = ((&level.name, level.map.size()), level.terrain());
            assert_eq!((level.problems(), level.warnings()), (vec![], vec![]), "{name:?}");
            assert!(level.all::<RailPath>().count() >= fewest, "{name:?}");
            for legs in level.all::<RailPath>().map(|path| path.legs().unwrap()) {
                assert!(legs.iter().any(|leg| leg.direction() != legs[0].direction()), "{name:?}");
                assert!(legs.iter().any(|leg| leg.cells().any(|it| terrain.is_span(leg, it))));
            }
        }
    }
}

#[test]
fn no_span_is_low_enough_for_anything_that_moves_to_hit_its_rider() {
    let mut over_trams = 0;
    for seed in 100..110 {
        let terrain = city(seed, 0).terrain();
        let spans = terrain.cells().flat_map(|at| terrain.spans_at(at).map(move |it| (at, it)));
        for ((cell, rail), tick) in spans.flat_map(|it| (0..2048).step_by(8).map(move |t| (it, t)))
        {
            let (at, above) = (cell.as_vec2(), rail.level_at(cell) - terrain.ground(cell).unwrap());
            for (_, mover) in terrain.movers_near(at, at, tick) {
                if mover.distance(&mover.pose(tick, 0.0), at) < dd_physics::RADIUS {
                    assert!(above >= mover.kind().height(), "seed {seed}, {cell}");
                    over_trams += u32::from(mover.kind() == dd_physics::MoverKind::Tram);
                }
            }
        }
    }
    assert!(over_trams > 0);
}

/// The seconds in which the autopilot rides a level.
fn on_autopilot(level: Level, clock: Clock) -> f32 {
    let mut game = Simulation::new(Setup::new(level).with_clock(clock));
    let world = game.world();
    let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
    world.entity_mut(player).insert(Autopilot::default());
    while game.run().finished.is_none() && game.run().seconds() < 90.0 {
        game.step(default());
    }
    game.run().seconds()
}

/// For jobs that the hint leads over a high line, a rider's time as a share of its time with no rails, in order.
fn shares_of_the_street_time(ride: impl Fn(Level) -> f32) -> Vec<f32> {
    let mut shares = Vec::new();
    for seed in 100..108 {
        // With a rival about, the autopilot goes by the rivals' routes, as it does in a shift.
        let mut high = city(seed, 1);
        let atlas = Atlas::new(&high.terrain(), &high.stops);
        let jobs = Vec::from_iter(atlas.stops().iter().flat_map(|from| {
            let links = from.onward.iter().filter(|it| it.is_by_rail && it.length <= 75.0);
            links.map(|link| Delivery { from: from.cell, to: atlas.stops()[link.to].cell })
        }));
        for job in jobs.iter().step_by(jobs.len().div_ceil(3).max(1)) {
            (high.start, high.deliveries) = (job.from, vec![*job]);
            let mut low = high.clone();
            low.obstacles.retain(|it| !it.is::<RailPath>());
            shares.push(ride(high.clone()) / ride(low));
        }
    }
    shares.sort_by(f32::total_cmp);
    shares
}

/// With `--nocapture` this prints what it measures.
#[test]
fn a_high_line_saves_a_good_rider_time_between_stops_and_costs_a_rival_little() {
    let median = |who: &str, ride: &dyn Fn(Level) -> f32| {
        let shares = shares_of_the_street_time(ride);
        let (median, quicker) = (shares[shares.len() / 2], shares.partition_point(|it| *it < 1.0));
        println!("{who}: a median of {median:.2}, and {quicker} of {} are quicker", shares.len());
        median
    };
    let bold = |level| {
        let alone = Setup::new(Level { rivals: Vec::new(), ..level });
        dd_solver::ModelRider::Bold.ride(&alone, 0, 40.0).run.seconds()
    };
    let bold = median("bold", &bold);
    let pilots = CLOCKS.map(|it| median(&format!("{it:?}"), &|level| on_autopilot(level, it)));
    assert!(bold < 0.95 && pilots.iter().all(|share| *share < 1.25));
}

/// What a city's rivals did on its high lines.
#[derive(Debug, Default)]
struct Tally {
    deliveries: u32,
    falls: u32,
    /// The visits to a line that got as far as a span.
    rides: u32,
    /// The falls during those, or just after.
    falls_on_rides: u32,
    /// In seconds.
    longest_visit: f32,
}

/// One rival's time on a line, which lasts until it has been off rails and roofs for a second and a half.
#[derive(Clone, Copy)]
struct Visit {
    began: u32,
    last_up: u32,
    is_a_ride: bool,
}

impl Tally {
    fn watch(&mut self, seed: u64, clock: Clock, seconds: u32) {
        let level = city(seed, USUAL_RIVALS);
        let (terrain, streets) =
            (level.terrain(), generate::low_city(seed, USUAL_SIZE, 0).unwrap());
        let streets = streets.terrain();
        let mut game = Simulation::new(Setup::new(level).with_clock(clock));
        let world = game.world();
        let mut rivals = world.query_filtered::<(Entity, &Position, &Stance), With<Rival>>();
        let mut visits = bevy::ecs::entity::EntityHashMap::<Visit>::default();
        for tick in 0..seconds * TICKS_PER_SECOND {
            world.run_schedule(SimTick);
            visits.retain(|_, visit| tick - visit.last_up < 3 * TICKS_PER_SECOND / 2);
            for (rival, position, stance) in rivals.iter(world) {
                let (rail, cell) = (stance.rail(), dd_physics::cell_of(position.at));
                let rail = rail.filter(|rail| rail.is_open());
                if rail.is_some() || position.height > streets.position(cell).height + 2 {
                    let new = Visit { began: tick, last_up: tick, is_a_ride: false };
                    let visit = visits.entry(rival).or_insert(new);
                    let is_on_a_span = rail.is_some_and(|rail| terrain.is_span(&rail, cell));
                    self.rides += u32::from(is_on_a_span && !visit.is_a_ride);
                    self.longest_visit = self.longest_visit.max((tick - visit.began) as f32 * TICK);
                    (visit.last_up, visit.is_a_ride) = (tick, visit.is_a_ride || is_on_a_span);
                }
            }
            let log = world.resource::<TickLog>().iter();
            for happened in log.filter(|it| world.get::<Rival>(it.body).is_some()) {
                let fell = matches!(happened.what, What::Fell(_));
                let is_riding = visits.get(&happened.body).is_some_and(|visit| visit.is_a_ride);
                self.deliveries += u32::from(matches!(happened.what, What::Delivered { .. }));
                self.falls += u32::from(fell);
                self.falls_on_rides += u32::from(fell && is_riding);
            }
        }
    }
}

/// With `--nocapture` this prints what it measures.
#[test]
fn rivals_ride_the_high_lines_and_neither_linger_nor_keep_falling() {
    for clock in CLOCKS {
        let mut tally = Tally::default();
        (100..108).for_each(|seed| tally.watch(seed, clock, 120));
        println!("{clock:?}: {tally:?}");
        assert!(tally.rides * 20 > tally.deliveries && tally.falls_on_rides * 4 < tally.rides);
        assert!(tally.longest_visit < 40.0);
    }
}

#[test]
fn a_rival_gets_off_a_span_for_a_player_who_is_coming_the_other_way() {
    for clock in CLOCKS {
        let mut level = Level::new("Flyover", IVec2::new(70, 21));
        let points = [((8, 10), 0), ((18, 10), 4), ((50, 10), 4), ((60, 10), 0)];
        level.add(RailPath::new(points, RailMode::Grind).unwrap());
        (level.start, level.stops) = (ivec2(1, 10), vec![ivec2(2, 10), ivec2(67, 10)]);
        level.rivals.push(RivalStart { at: ivec2(65, 10), mass: 70.0 });
        let setup = Setup::new(level).with_clock(clock);
        let (rules, mut game) = (setup.rules(), Simulation::new(setup));
        let mut highest = 0;
        while game.player().position.at.x < 55.0 {
            let key = game.player().key_along_rail(&rules).unwrap_or(Key::Push(Direction::E));
            let is_hit = |it: &What| matches!(it, What::Bounce { .. } | What::Fell(_));
            assert!(!game.play(key).iter().any(is_hit), "{clock:?}");
            let world = game.world();
            let rival = world.query_filtered::<&Position, With<Rival>>().single(world).unwrap();
            highest = highest.max(rival.height);
        }
        assert!(highest >= 3, "{clock:?}: the rival never took the rail");
    }
}
