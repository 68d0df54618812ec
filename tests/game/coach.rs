//! The coach's claims hold, and lead from the results to a drill.

use std::ops::ControlFlow::Continue;

use bevy::prelude::*;
use dangerous_deliveries::bundled;
use dd_client::{Screen, flow::Watch};
use dd_game::*;
use dd_level::Level;
use dd_physics::Clock;
use dd_solver::{Lesson, coach};

use crate::{client::Client, rig::*};

fn stored(name: &str) -> Replay {
    bundled().load(&format!("runs/{name}.ron"), Replay::parse).unwrap()
}

fn street() -> Level {
    let map = vec!["0".repeat(40); 5];
    Level::parse(&format!(r#"(version: 2, name: "Street", map: {map:?}, start: (0, 2), deliveries: [(from: (3, 2), to: (38, 2))])"#)).unwrap()
}

#[test]
fn every_claim_holds_when_its_line_is_ridden() {
    let by_turns = ride(Setup::new(street()).with_clock(Clock::Turn), "E*10 .*12 E*40");
    for run in [
        stored("rush-hour-bronze"),
        stored("fish-run-silver"),
        stored("canal-hop-silver"),
        by_turns,
    ] {
        let advice = coach(&run, |_| Continue(()));
        assert!(
            advice.len() == 3 && advice.is_sorted_by_key(|it| it.from_tick),
            "{}",
            run.setup().level.name
        );
        for advice in advice {
            let mut simulation = Simulation::new(run.setup().clone());
            run.first_seats_inputs()
                .take(advice.from_tick as usize)
                .for_each(|it| _ = simulation.step(it.into()));
            for input in &advice.inputs {
                simulation.step((*input).into());
                assert!(!simulation.player().stance.is_fallen());
            }
            assert!(
                simulation.of_seat::<Itinerary>(Seat::FIRST).unwrap().waypoints_reached()
                    >= advice.waypoints_reached
            );
            assert_eq!(run.path().splits()[advice.waypoints_reached - 1], advice.until_tick);
            assert!(simulation.run().tick + advice.gain <= advice.until_tick, "{advice}");
        }
    }
}

#[test]
fn it_names_the_fault_and_has_nothing_to_add_to_a_perfect_run() {
    let advice = |script| coach(&ride(Setup::new(street()), script), |_| Continue(()));
    assert_eq!(advice("E+*500"), []);
    assert!(advice("E*700").iter().map(|it| it.lesson).eq([Lesson::Sprint; 3]));
    let worst = advice("E+*150 W*40 .*40 E+*500").into_iter().max_by_key(|it| it.gain).unwrap();
    assert_eq!((worst.lesson, worst.from_tick), (Lesson::StayUp, 96));
    assert_eq!(advice("E*100"), [], "an unfinished run");
}

#[test]
fn the_results_lead_to_the_advice_and_one_key_drills_it_from_a_running_start() {
    let mut client = Client::new();
    client.ride(street()).finish();
    let record = client.last_run().unwrap();
    assert_eq!(client.until_drawn("gains at least").click("Coach").screen(), Screen::Watch);
    assert!(client.shows("1  Sprinting here gains at least"));

    client.until_drawn("3  Sprinting").tap(KeyCode::Digit2).tap(KeyCode::KeyP).frames(20);
    let start = client.run().tick;
    assert!(
        client.screen() == Screen::Playing && start >= 96 && player(&mut client.app).speed.x > 1.5
    );
    assert_eq!(client.frames(20).run().tick, start, "it waits for a key");

    client.key(KeyCode::KeyF, true).key(KeyCode::KeyD, true);
    assert!((0..600).any(|_| client.frames(1).shows("quicker than in your run")));
    client.key(KeyCode::KeyD, false).frames(4);
    assert!(client.run().tick < start + 10);

    // The other tips are still there, and lead to drills of their own.
    assert_eq!(client.key(KeyCode::KeyF, false).tap(KeyCode::Escape).screen(), Screen::Watch);
    client.tap(KeyCode::Digit3).tap(KeyCode::KeyP);
    assert!(client.screen() == Screen::Playing && client.run().tick > start);
    // With no tip chosen, as after a jump along the timeline, the key drills the best.
    assert!(!client.tap(KeyCode::Escape).tap(KeyCode::ArrowRight).settle().shows("Drill it"));
    assert_eq!(client.tap(KeyCode::KeyP).screen(), Screen::Playing);
    assert_eq!(client.tap(KeyCode::Escape).tap(KeyCode::Escape).screen(), Screen::Routes);
    assert_eq!(client.last_run().unwrap(), record);
    assert!(!client.apply(Watch::checked(record, Screen::Routes).unwrap()).shows("Sprinting"));
}
