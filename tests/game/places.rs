//! Places go by progress: by waypoints, and then by the way that is left to the next.

use bevy::prelude::*;
use dd_game::{shift::Scoring, *};
use dd_level::{Delivery, Level, RivalStart, Tile, Twist};
use dd_physics::{COURIER_MASS, Direction, Key};

fn avenue() -> Level {
    let mut level = Level::new("Avenue", IVec2::new(60, 21));
    level.start = IVec2::new(10, 10);
    level.deliveries.push(Delivery { from: IVec2::new(40, 10), to: IVec2::new(50, 10) });
    level
}

/// Two players, and rivals in the other seats.
fn contest(format: Format, level: Level, seats: usize) -> Simulation {
    let scoring = Scoring::parse(include_str!("../../assets/scoring.ron")).unwrap();
    let field = Entrant::field([0, 1].map(|colour| Entrant::new("Player", colour)), seats);
    Simulation::new(Setup::new(level).with_contest(Contest::new(format, field, 0), scoring))
}

/// Each seat's, after so many ticks in which the first holds a key.
fn places_after(simulation: &mut Simulation, key: Key, ticks: u32) -> Vec<usize> {
    (0..ticks).for_each(|_| _ = simulation.step(dd_physics::Input::from(key).into()));
    let hash = simulation.hash();
    simulation.world().init_resource::<Places>();
    simulation.world().run_schedule(Update);
    assert_eq!(simulation.hash(), hash);
    let world = simulation.world();
    let place = |(_, courier)| world.resource::<Places>().of(courier).unwrap();
    world.resource::<Seats>().iter().map(place).collect()
}

#[test]
fn rivals_who_lead_to_the_first_parcel_are_placed_ahead() {
    let mut race = contest(Format::Race, avenue(), 4);
    assert_eq!(places_after(&mut race, Key::Wait, 0), [1; 4]);
    assert_eq!(places_after(&mut race, Key::Push(Direction::W), 60)[..2], [4, 3]);
    assert!(
        Seat::ALL.iter().all(|it| race.of_seat::<Progress>(*it).unwrap().waypoints_reached == 0)
    );
}

#[test]
fn the_way_is_measured_along_the_streets() {
    let mut level = avenue();
    // The only way to the parcel begins away from it.
    for cell in (4..=20).flat_map(|x| [(x, 4), (x, 16)]).chain((4..=16).map(|y| (20, y))) {
        level.map.set(cell.into(), Tile::Wall);
    }
    let mut race = contest(Format::Race, level, 2);
    assert_eq!(places_after(&mut race, Key::Push(Direction::E), 50), [2, 1]);
}

#[test]
fn a_spill_gains_no_place() {
    let mut level = avenue();
    level.carry = 2;
    level.deliveries = vec![Delivery { from: IVec2::new(12, 10), to: IVec2::new(58, 10) }];
    let mut race = contest(Format::Race, level, 2);
    let mut ride = |first: Direction, ticks| {
        let keys = Inputs::from(Key::Push(first)).with(Seat::ALL[1], Key::Push(Direction::E));
        (0..ticks).for_each(|_| _ = race.step(keys));
        let reached = Seat::ALL[..2].iter().map(|it| race.of_seat::<Itinerary>(*it).unwrap());
        assert!(reached.map(Itinerary::waypoints_reached).eq([1, 1]));
        (places_after(&mut race, Key::Wait, 0), race.player().handling.load)
    };
    assert_eq!(ride(Direction::E, 130).1, 1);
    assert_eq!(ride(Direction::W, 40), (vec![2, 1], 0), "a U-turn spills the parcel");
}

#[test]
fn at_the_end_they_are_those_of_the_result() {
    let mut race = contest(Format::Race, avenue(), 4);
    let places = places_after(&mut race, Key::Wait, 1200);
    let result = [2, 3].map(|seat| race.replay().place(Seat::ALL[seat]).unwrap());
    assert!(places[2..] == result && result.contains(&1), "{places:?}");
}

#[test]
fn a_player_alone_is_placed_among_the_levels_racers() {
    let mut level = avenue();
    level.rivals.push(RivalStart { at: IVec2::new(10, 14), mass: COURIER_MASS });
    level.twists.push(Twist::Race);
    let mut race = Simulation::new(Setup::new(level));
    assert_eq!(places_after(&mut race, Key::Wait, 0), [1]);
    assert_eq!(places_after(&mut race, Key::Wait, 60), [2]);
    let world = race.world();
    assert_eq!(world.query::<&Racer>().single(world).unwrap().waypoints_reached(), 0);
    assert_eq!(world.resource::<Places>().field(), 2);
}

#[test]
fn only_cash_counts_in_a_rush() {
    let city = dd_level::generate::city(1, IVec2::new(64, 48), 0).unwrap();
    assert_eq!(places_after(&mut contest(Format::Rush, city, 4), Key::Wait, 30), [1; 4]);
}
