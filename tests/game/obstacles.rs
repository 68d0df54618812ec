//! The real plugin, headless, through each obstacle on both clocks.

use bevy::prelude::*;
use dd_game::*;
use dd_physics::{Clock, Direction, Fall, Key, RailMode};

use crate::rig::*;

/// Rides east from (1, 2) along a 60 x 5 street for six seconds.
fn ride_past<B: Bundle>(obstacle: impl Fn() -> B, check: impl Fn(&[What], &[dd_physics::Courier])) {
    for clock in [Clock::Real, Clock::Turn] {
        let mut app = street();
        app.world_mut().spawn(obstacle());
        app.world_mut().resource_mut::<ActiveRules>().set_clock(clock);
        let (mut happened, mut states) = (Vec::new(), Vec::new());
        while tick(&app) < 384 {
            happened.extend(press(&mut app, [Key::Push(Direction::E)]));
            states.push(player(&mut app));
        }
        println!("{clock:?}: {happened:?}");
        check(&happened, &states);
    }
}

fn street() -> App {
    let mut app = app();
    app.world_mut().spawn(Platform::area((0, 0), (59, 4), 0));
    app.world_mut().spawn((Player, Position::on((1, 2))));
    app
}

fn fastest(states: &[dd_physics::Courier]) -> f32 {
    states.iter().map(|state| state.speed.x).fold(0.0, f32::max)
}

fn furthest(states: &[dd_physics::Courier]) -> f32 {
    states.iter().map(|state| state.position.at.x).fold(0.0, f32::max)
}

#[test]
fn a_platform_one_level_up_is_climbed_at_a_cost() {
    ride_past(
        || Platform::area((8, 0), (59, 4), 1),
        |happened, states| {
            let climb = states.windows(2).find(|pair| pair[1].position.height == 1).unwrap();
            assert!(happened.is_empty() && climb[1].speed.x < 0.75 * climb[0].speed.x);
        },
    );
}

#[test]
fn a_wall_and_a_high_platform_fell_the_courier() {
    let check = |happened: &[What], states: &[dd_physics::Courier]| {
        assert_eq!(happened[0], What::Fell(Fall::Wall));
        assert!(furthest(states) <= 7.2);
    };
    ride_past(|| Wall::at((8, 2)), check);
    ride_past(|| Platform::area((8, 0), (9, 4), 2), check);
}

#[test]
fn both_rails_are_faster_than_running_and_only_one_is_ground() {
    for mode in [RailMode::Grind, RailMode::Boost] {
        ride_past(
            || Rail::new((4, 2), (14, 2), 0, mode).unwrap(),
            |happened, states| {
                assert_eq!(happened, [What::Mounted, What::Dismounted]);
                assert!(fastest(states) > 3.3);
                assert_eq!(
                    states.iter().any(|state| state.stance.is_grinding()),
                    mode == RailMode::Grind
                );
            },
        );
    }
}

#[test]
fn a_gate_passes_or_rebounds_by_its_direction() {
    ride_past(
        || OneWay::at((8, 2), Direction::E),
        |happened, states| assert!(happened.is_empty() && furthest(states) > 10.0),
    );
    ride_past(
        || OneWay::at((8, 2), Direction::W),
        |happened, states| {
            assert!(matches!(happened[0], What::Rebound { .. }) && furthest(states) <= 7.2);
        },
    );
}

#[test]
fn a_bumper_bounces_without_felling() {
    ride_past(
        || (Bumper::at((8, 2)), ReportsTouches),
        |happened, states| {
            assert!(
                matches!(happened[..], [What::Bounce { .. }, What::Touched(_), ..])
                    && furthest(states) <= 7.25
            );
            assert!(!happened.iter().any(|what| matches!(what, What::Fell(_))));
        },
    );
}

#[test]
fn only_a_heavy_prop_sends_the_courier_back() {
    for mass in [10.0, 1000.0] {
        ride_past(
            || (Prop, Mass(mass), Position::on((8, 2))),
            |happened, states| {
                assert!(matches!(happened[0], What::Bounce { .. }));
                assert_eq!(states.iter().any(|state| state.speed.x < 0.0), mass > 70.0);
            },
        );
    }
}

#[test]
fn spawning_and_despawning_change_the_world_even_between_ticks() {
    let mut app = street();
    press(&mut app, keys("E*20"));
    let wall = app.world_mut().spawn(Wall::area((6, 0), (6, 4))).id();
    assert!(press(&mut app, keys("E*120")).contains(&What::Fell(Fall::Wall)));

    app.world_mut().resource_mut::<TimeControls>().paused = true;
    app.world_mut().despawn(wall);
    (0..5).for_each(|_| app.update());
    app.world_mut().resource_mut::<TimeControls>().paused = false;
    press(&mut app, keys("E*200"));
    assert!(player(&mut app).position.at.x > 8.0);
}

#[test]
fn a_wall_spawned_on_a_courier_moves_it_aside() {
    let mut app = street();
    app.world_mut().spawn(Wall::at((1, 2)));
    press(&mut app, keys("."));
    assert_eq!(player(&mut app).position.at, Vec2::new(1.0, 1.0));
}

/// Whether this is what the scene with a title is there to show.
fn shows(title: &str, what: &What) -> bool {
    match title {
        "Walls" => *what == What::Fell(Fall::Wall),
        "Water" => *what == What::Fell(Fall::Water),
        "Grind rails" | "Boost rails" | "Ledges" => *what == What::Dismounted,
        "Bumpers" => matches!(what, What::Touched(_)),
        "Bounces" => matches!(what, What::Bounce { .. }),
        "Kickers" | "Rail paths" => matches!(what, What::Landed { .. }),
        "The stack" => *what == What::Spilled,
        _ => matches!(what, What::Rebound { .. }),
    }
}

#[test]
fn every_example_demonstrates_its_obstacle() {
    let mut faults = Vec::new();
    for scene in dangerous_deliveries::SCENES {
        let mut app = app();
        app.report_touches::<Bumper>();
        scene.stage(app.world_mut()).unwrap();
        let (mut happened, mut is_shown) = (Vec::new(), false);
        for input in scene.script().unwrap().inputs() {
            let events = press(&mut app, [input]);
            let (courier, ground) = (player(&mut app), app.world().resource::<Ground>());
            let at = courier.position.at;
            is_shown |= match scene.title {
                "Sprint" => courier.speed.length() > 3.0,
                "Ice" | "Mud" | "Cobbles" | "Wind" | "Own zones" => {
                    ground
                        .zones_acting(courier.stance.zones(courier.position, ground), courier.tick)
                        .count()
                        > 0
                }
                "Vans" | "Trams" | "People" | "Cranes" => {
                    ground.gap_to_movers(at, courier.tick).is_some()
                }
                "Barriers" => at.x > 20.0,
                "Drawbridges" | "Ferries" => {
                    at.x > 12.0 && ground.deck_under(at, courier.tick).is_some()
                }
                title => events.iter().any(|what| shows(title, what)),
            };
            happened.extend(events.into_iter().map(|what| (what, courier.tick, at)));
        }
        let falls = happened.iter().filter(|(what, ..)| matches!(what, What::Fell(_))).count();
        if !is_shown || falls != usize::from(["Walls", "Water", "The stack"].contains(&scene.title))
        {
            faults.push((scene.title, is_shown, happened));
        }
        assert!(scene.sliders.iter().all(|name| dd_physics::Constant::named(name).is_ok()));
    }
    assert_eq!(faults, []);
}

#[test]
fn a_levels_version_decides_how_it_grinds_through_live_changes_and_in_its_replay() {
    let first = crate::rig::case("grind");
    let second =
        dd_level::Level::parse(&first.to_ron().replace("version: 1", "version: 2")).unwrap();
    assert!(!second.rides_like(&first) && second.fingerprint() != first.fingerprint());
    for (level, stays_on) in [(first, false), (second, true)] {
        let mut simulation = dd_game::Simulation::new(dd_game::Setup::new(level));
        simulation.play(dd_physics::Key::Wait);
        let mut rules = simulation.world().resource_mut::<dd_game::ActiveRules>();
        let mut tuning = *rules.tuning();
        tuning.fall_time = 2.0;
        rules.set_tuning(tuning);
        for key in crate::rig::keys("E*120 NE*8 SE*8 NE*8 SE*8") {
            simulation.play(key);
        }
        assert_eq!(simulation.player().stance.is_grinding(), stays_on);
        assert_eq!(
            dd_game::Replay::parse(&simulation.replay().to_text()).unwrap().verify(),
            Ok(())
        );
    }
}
