//! Race, Rush and Crew.

use bevy::prelude::*;
use dd_client::campaign::Campaign;
use dd_game::{shift::Scoring, *};
use dd_level::{Delivery, Dice, Level, generate};
use dd_physics::{Build, Direction, Key};
use dd_solver::ModelRider;
use rayon::prelude::*;

use crate::rig::contest_of;

pub fn scoring() -> Scoring {
    dangerous_deliveries::bundled().load("scoring.ron", Scoring::parse).unwrap()
}

/// So many players, and rivals in the other seats.
pub fn contest(format: Format, level: Level, players: usize, seats: usize, seed: u64) -> Setup {
    let field = Entrant::field((0..players).map(|_| Entrant::new("Player", 0)), seats);
    Setup::new(level).with_contest(Contest::new(format, field, seed), scoring())
}

pub fn city(seed: u64) -> Level {
    generate::city(seed, IVec2::new(64, 48), 0).unwrap()
}

pub fn avenue() -> Level {
    let mut level = Level::new("Avenue", IVec2::new(30, 9));
    level.start = IVec2::new(2, 4);
    level.deliveries.push(Delivery { from: IVec2::new(8, 4), to: IVec2::new(18, 4) });
    level
}

fn ride_out(simulation: &mut Simulation) -> Vec<Happened> {
    let mut log = Vec::new();
    while simulation.run().finished.is_none() && simulation.run().seconds() < 600.0 {
        log.extend(simulation.step(Inputs::default()));
    }
    log
}

fn races() -> Vec<Level> {
    let bundled = dangerous_deliveries::bundled();
    Campaign::load(&bundled)
        .unwrap()
        .races()
        .iter()
        .map(|name| bundled.level(name).unwrap().unwrap())
        .collect()
}

#[test]
fn a_race_ends_at_the_last_call_and_verifies() {
    let mut simulation = Simulation::new(contest(Format::Race, avenue(), 1, 2, 0));
    ride_out(&mut simulation);
    let replay = Replay::parse(&simulation.replay().to_text()).unwrap();
    let [idle, rival] = [0, 1].map(|seat| replay.seat_results()[seat].finished);
    assert_eq!((idle, rival.unwrap() + LAST_CALL), (None, replay.ticks()));
    assert_eq!(Seat::ALL.map(|seat| replay.place(seat)), [Some(2), Some(1), None, None]);
    assert_eq!((replay.verify(), &replay), (Ok(()), &simulation.replay()));
    let forged = replay.to_text().replacen("build: Middle", "build: Heavy", 1);
    assert!(Replay::parse(&forged).unwrap().verify().is_err());
}

#[test]
fn rivals_start_abreast_and_finish_every_route_that_is_raced() {
    assert!(races().len() >= 8);
    races().into_par_iter().for_each(|level| {
        let mut simulation = Simulation::new(contest(Format::Race, level.clone(), 0, 4, 0));
        let middle = Seat::ALL
            .map(|seat| simulation.courier(seat).unwrap().position.at)
            .iter()
            .sum::<Vec2>()
            / 4.0;
        assert!(middle.distance(level.start.as_vec2()) < 1e-3, "{}", level.name);
        ride_out(&mut simulation);
        let finishers =
            simulation.replay().seat_results().iter().filter(|it| it.finished.is_some()).count();
        assert!(finishers >= 3, "{finishers} finish {}", level.name);
    });
}

#[test]
fn a_heavy_build_wins_a_bounce_and_a_light_one_a_corner() {
    let pair = |build| {
        let mut setup = contest(Format::Race, avenue(), 2, 2, 0);
        contest_of(&mut setup).entrants[0].build = build;
        Simulation::new(setup)
    };
    let knocks = Build::ALL.map(|build| {
        let mut simulation = pair(build);
        let towards =
            simulation.courier(Seat::ALL[1]).unwrap().position.at - simulation.player().position.at;
        let key = Key::Push(Direction::nearest(towards).unwrap());
        (0..64)
            .find(|_| {
                simulation.step(key.into()).iter().any(|it| matches!(it.what, What::Bounce { .. }))
            })
            .unwrap();
        simulation.courier(Seat::ALL[1]).unwrap().speed.length()
    });
    let leans = Build::ALL.map(|build| {
        let mut simulation = pair(build);
        let leans = crate::rig::keys("E*150 N*25").into_iter().map(|key| {
            simulation.step(key.into());
            simulation.player().balance.length()
        });
        leans.skip(150).fold(0.0, f32::max)
    });
    assert!(
        knocks.is_sorted_by(|a, b| a < b) && leans.is_sorted_by(|a, b| a < b),
        "{knocks:?} {leans:?}"
    );
}

#[test]
fn in_a_rush_jobs_are_shared_and_a_spilled_parcel_is_anyones() {
    let stolen = (0..4).into_par_iter().map(|seed| {
        let mut simulation = Simulation::new(contest(Format::Rush, city(seed), 0, 4, seed));
        let log = ride_out(&mut simulation);
        let replay = simulation.replay();
        assert_eq!((replay.ticks(), replay.verify()), (120 * 64, Ok(())));
        let paid: u32 = log
            .iter()
            .map(|it| if let What::Delivered { cash } = it.what { cash } else { 0 })
            .sum();
        assert!(
            replay.seat_results().iter().all(|seat| seat.score > 0),
            "{:?}",
            replay.seat_results()
        );
        assert_eq!(replay.seat_results().iter().map(|seat| seat.score).sum::<u32>(), paid);
        let takes = |spill: &Happened, later: &Happened| {
            later.what == What::PickedUp
                && later.body != spill.body
                && later.at.at.distance(spill.at.at) < 4.0
        };
        (0..log.len())
            .filter(|&it| {
                log[it].what == What::Spilled
                    && log[it..].iter().take(12).any(|later| takes(&log[it], later))
            })
            .count()
    });
    assert!(stolen.sum::<usize>() > 0);
}

#[test]
fn a_crew_has_one_purse_and_one_clock_that_deliveries_refill() {
    let mut simulation = Simulation::new(contest(Format::Crew, city(1), 0, 3, 1));
    ride_out(&mut simulation);
    let replay = simulation.replay();
    assert!(replay.finished() && replay.seconds() > 75.0, "{}", replay.seconds());
    assert_eq!(replay.score(), replay.seat_results().iter().map(|seat| seat.score).sum::<u32>());
    assert_eq!(replay.verify(), Ok(()));
}

#[test]
fn a_name_stays_one_short_line_and_no_two_wear_one_jacket() {
    let name = |text: &str| Nickname::from(text.to_owned()).to_string();
    assert_eq!(
        [name(" A\u{202e}b\n\u{1b}[0m "), name("\n"), name(&"é".repeat(99))],
        ["Ab[0m".to_owned(), "Courier".to_owned(), "é".repeat(14)]
    );
    let field = Entrant::field([255, 3, 255].map(|jacket| Entrant::new("", jacket)), 9);
    assert_eq!(std::collections::BTreeSet::from_iter(field.iter().map(Entrant::colour)).len(), 4);
}

#[test]
fn namesakes_are_told_apart() {
    let names_of = |names: [&str; 3]| {
        let contest = Contest::new(Format::Race, names.map(|name| Entrant::new(name, 0)), 0);
        Vec::from_iter(contest.entrants.iter().map(|it| it.name.to_string()))
    };
    assert_eq!(names_of(["", "Courier 2", ""]), ["Courier", "Courier 2", "Courier 3"]);
    let long = "Wolfgangamadeu";
    assert_eq!(names_of([long, "Ada", long]), [long, "Ada", "Wolfgangamad 2"]);
}

#[test]
#[ignore = "it rides some hundreds of races"]
fn no_seat_has_an_advantage() {
    let tempers = [ModelRider::Keen, ModelRider::Bold, ModelRider::Keen, ModelRider::Bold];
    let (levels, mut wins) = (races(), [0_u32; 4]);
    let lots = Vec::from_iter((0..240_u64).map(|lot| (lot / 4, lot as usize % 4)));
    let race = |(seed, turn): (u64, usize)| {
        let mut riders = Vec::from_iter(tempers.into_iter().zip(seed * 4..));
        riders.rotate_left(turn);
        // The game draws the lanes afresh for each race.
        let lanes = Dice::new(seed * 4 + turn as u64).below(1000) as u64;
        let run = ModelRider::race(
            &riders,
            &contest(Format::Race, levels[seed as usize % levels.len()].clone(), 4, 4, lanes),
            120.0,
        );
        Seat::ALL.into_iter().position(|seat| run.place(seat) == Some(1)).unwrap()
    };
    for winner in lots.into_par_iter().map(race).collect::<Vec<_>>() {
        wins[winner] += 1;
    }
    let rush = |seed| {
        let mut simulation = Simulation::new(contest(Format::Rush, city(seed), 0, 4, seed));
        ride_out(&mut simulation);
        Seat::ALL.map(|seat| u32::from(simulation.replay().place(seat) == Some(1)))
    };
    let rushes = (0..120)
        .into_par_iter()
        .map(rush)
        .reduce(default, |a, b| std::array::from_fn(|it| a[it] + b[it]));
    println!("wins by seat: {wins:?} in races, {rushes:?} in rushes");
    for wins in [wins, rushes] {
        let even = wins.iter().sum::<u32>() as f32 / 4.0;
        // Chi-squared with three degrees of freedom, which fair seats pass 99 times in 100.
        assert!(wins.iter().map(|it| (*it as f32 - even).powi(2) / even).sum::<f32>() < 11.34);
    }
}
