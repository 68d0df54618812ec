//! Zones.

use approx::assert_relative_eq;
use dd_physics::*;
use rand::{RngExt, seq::SliceRandom};

use crate::scene::*;

const SIZE: IVec2 = IVec2::new(200, 9);

fn street() -> TerrainBuilder {
    let mut builder = TerrainBuilder::new(SIZE);
    for cell in Terrain::flat(SIZE).cells() {
        builder.platform(cell, 0);
    }
    builder
}

fn all_over(zone: Zone) -> TerrainBuilder {
    let mut builder = street();
    builder.zone(IVec2::ZERO, SIZE, zone);
    builder
}

fn states(terrain: &Terrain, rules: &Rules, keys: impl IntoIterator<Item = Key>) -> Vec<Courier> {
    let mut courier = Courier::standing(IVec2::new(1, 4), terrain);
    let after = |key| {
        courier.play(key, terrain, rules, |_, _| {});
        courier
    };
    keys.into_iter().map(after).collect()
}

#[test]
fn a_zone_over_everything_rides_like_its_constants_bit_for_bit() {
    let mut rng = rng(1);
    for constant in Constant::ALL.iter().filter(|it| !["step_time", "pace"].contains(&it.name)) {
        for clock in [Clock::Real, Clock::Turn] {
            let value = rng.random_range(constant.sensible.clone());
            let zone = Zone::default().with_constant(constant.name, value).unwrap();
            let keys: Vec<_> =
                (0..12).flat_map(|_| [Key::ALL[rng.random_range(0..10)]; 20]).collect();
            let (standard, tuned) =
                (rules_with(clock, &[]), rules_with(clock, &[(constant.name, value)]));
            assert_eq!(*standard.within(Some(&zone)), tuned);
            let zoned = states(&all_over(zone).build(), &standard, keys.clone());
            assert!(zoned == states(&street().build(), &tuned, keys), "{}", constant.name);
        }
    }
}

#[test]
fn a_zone_refuses_what_a_tuning_would_and_what_every_body_shares() {
    for (name, value) in [("speed_damp", 1.0), ("push", f32::NAN), ("grip", 0.5), ("pace", 2.0)] {
        assert!(Zone::default().with_constant(name, value).unwrap_err().to_string().contains(name));
    }
    assert_eq!(Zone::default().with_push(Vec2::NAN).with_route_cost(f32::NAN), Zone::default());
}

#[test]
fn a_push_and_a_lean_settle_where_the_equations_say_on_both_clocks() {
    let wind = all_over(Zone::default().with_push(Vec2::X * 0.08).with_lean(Vec2::Y * 0.3)).build();
    for (clock, words) in [(Clock::Real, 640), (Clock::Turn, 64)] {
        let last = *states(&wind, &rules_with(clock, &[]), vec![Key::Wait; words]).last().unwrap();
        assert_relative_eq!(last.speed, Vec2::X * 0.08 / (1.0 - 0.84), epsilon = 1e-3);
        assert_relative_eq!(
            balance::ground_lean(last.balance),
            Vec2::Y * 0.3 / 0.5,
            epsilon = 1e-3
        );
    }
}

#[test]
fn a_timetable_switches_a_zone_on_and_off() {
    let gusts = Zone::default().with_push(Vec2::X * 0.1).with_timetable(Timetable::new(0.5, 1.0));
    let ride = states(&all_over(gusts).build(), &Rules::default(), [Key::Wait; 200]);
    for pair in ride.windows(2) {
        assert_eq!(pair[1].speed.x > pair[0].speed.x, pair[1].tick % 96 < 32, "{}", pair[1].tick);
    }
}

#[test]
fn a_rail_lifts_its_rider_clear() {
    let tar = Zone::default().with_constant("push", 0.01).unwrap();
    let [clean, tarred] = [None, Some(tar)].map(|zone| {
        let mut builder = street();
        builder.rail(rail((4, 4), (99, 4), 0, RailMode::Grind));
        builder.zone(IVec2::new(6, 0), SIZE, zone.unwrap_or_default());
        states(&builder.build(), &Rules::default(), [Key::Push(Direction::E); 160])
    });
    assert!(clean == tarred && clean[159].position.at.x > 9.0);
}

#[test]
fn the_smaller_of_two_zones_counts_in_whatever_order_they_are_laid() {
    let mut zones = [(0, 99, 2.0), (3, 5, 3.0), (4, 6, 4.0), (4, 6, 5.0), (-9, 0, 6.0)];
    let mut rng = rng(2);
    let mut build = || {
        zones.shuffle(&mut rng);
        let mut builder = street();
        for (from, to, cost) in zones {
            builder.zone(
                IVec2::new(to, 0),
                IVec2::new(from, 0),
                Zone::default().with_route_cost(cost),
            );
        }
        builder.build()
    };
    let first = build();
    assert!((0..20).all(|_| build() == first));
    let cost = |x| first.zone_at(IVec2::new(x, 0)).map(Zone::route_cost);
    assert_eq!([0, 1, 3, 100].map(cost), [Some(6.0), Some(2.0), Some(3.0), None]);
}
