//! A lesson asks for nothing, and its coach speaks of nothing, that a later lesson teaches.

use std::{collections::BTreeSet, ops::ControlFlow::Continue};

use bevy::prelude::*;
use dangerous_deliveries::bundled;
use dd_client::{Screen, campaign::Campaign};
use dd_game::{Replay, Setup, Simulation};
use dd_level::Level;
use dd_physics::Clock;
use dd_solver::{Lesson, Technique, coach, coach_without, solve_without};

use crate::{client::Client, rewards::ride_like, rig::ride};

/// Each lesson's name and level, and what it has not taught.
fn lessons() -> Vec<(String, Level, BTreeSet<Technique>)> {
    let campaign = Campaign::load(&bundled()).unwrap();
    let lesson = |name: &str| {
        let untaught = campaign.untaught(name)?;
        Some((name.to_owned(), bundled().level(name)?.unwrap(), untaught))
    };
    campaign.names().filter_map(lesson).collect()
}

fn bronze_run(name: &str) -> Replay {
    bundled().load(&format!("runs/{name}-bronze.ron"), Replay::parse).unwrap()
}

#[test]
fn every_bronze_is_won_on_both_clocks_with_what_has_been_taught() {
    let lessons = lessons();
    assert!(lessons[0].2.is_superset(&[Technique::Brake, Technique::Sprint].into()));
    for (name, level, untaught) in lessons {
        let by_turns = Setup::new(level.clone()).with_clock(Clock::Turn);
        let by_turns = solve_without(&untaught, &by_turns, |_| Continue(())).unwrap();
        for (run, slack) in [(bronze_run(&name), 1.0), (by_turns, 1.2)] {
            let clock = run.setup().clock;
            let bronze = level.medals_on(clock).unwrap().bronze;
            assert!(run.finished() && run.seconds() * slack <= bronze, "{name} {clock:?}");
            assert_eq!(&Technique::used_in(&run) & &untaught, [].into(), "{name} {clock:?}");
        }
    }
}

#[test]
fn first_days_bronze_forgives_square_corners() {
    let level = bundled().level("first-day").unwrap().unwrap();
    let run = ride(Setup::new(level.clone()), "E*180 N*145 E*165 N*140 W*210 N*115 W*400");
    assert!(run.finished() && run.seconds() <= level.medals_on(Clock::Real).unwrap().bronze);
}

#[test]
fn no_released_lesson_has_a_harder_bronze_than_it_had() {
    for (name, released) in [
        ("first-day", [14.0, 17.1]),
        ("dead-end", [16.3, 27.9]),
        ("mind-the-gap", [15.2, 19.9]),
        ("full-tilt", [17.2, 29.1]),
        ("look-both-ways", [13.9, 23.7]),
        ("piled-high", [16.5, 25.8]),
    ] {
        let medals = bundled().level(name).unwrap().unwrap().medals;
        assert!(medals.iter().zip(released).all(|(now, then)| now.bronze >= then), "{name}");
    }
}

#[test]
fn a_lessons_coach_shows_no_line_that_needs_what_is_untaught() {
    let mut lines = 0;
    for (name, _, untaught) in lessons() {
        let run = bronze_run(&name);
        for advice in coach_without(&untaught, &run, |_| Continue(())) {
            let mut simulation = Simulation::new(run.setup().clone());
            let run_up = run.first_seats_inputs().take(advice.from_tick as usize);
            run_up.chain(advice.inputs).for_each(|input| _ = simulation.step(input.into()));
            assert_eq!(&Technique::used_in(&simulation.replay()) & &untaught, [].into(), "{name}");
            lines += 1;
        }
    }
    assert!(lines >= 6);
    let free = coach(&bronze_run("first-day"), |_| Continue(()));
    assert!(free.iter().any(|it| matches!(it.lesson, Lesson::Sprint | Lesson::SprintOutOfCorner)));
}

#[test]
fn first_days_coach_and_drill_speak_of_steering_alone() {
    let mut client = Client::new();
    ride_like(client.click("Start"), "first-day-bronze", |_| {});
    client.until_drawn("gains at least").click("Coach").until_drawn("3  ");
    assert!(!client.shows("Sprinting") && client.shows("Drill it"), "{:?}", client.texts());
    assert_eq!(client.tap(KeyCode::KeyP).frames(20).screen(), Screen::Playing);
    assert!(client.shows("Follow the line: steer as its arrows point."), "{:?}", client.texts());
}
