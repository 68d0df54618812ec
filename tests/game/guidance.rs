//! The route hint, the news that there is no way, and the advice after a fall.

use std::cmp::Reverse;

use bevy::prelude::*;
use dd_game::{
    hindsight::{MissedSave, find_missed_save},
    *,
};
use dd_level::Level;
use dd_physics::{Clock, Direction, Input, Key, Turn};

use crate::rig::*;

fn guided(level: Level) -> App {
    let mut app = app_with(Setup::new(level));
    app.init_resource::<RouteHint>();
    app
}

fn hint(app: &App) -> &RouteHint {
    app.world().resource()
}

#[test]
fn a_winning_jump_is_hinted_and_never_called_a_trap() {
    for name in ["kick-lowwall-far", "kick-roof"] {
        let mut app = guided(case(name));
        press(&mut app, inputs("E+"));
        let (cells, kicker) = (hint(&app).cells(Seat::FIRST), IVec2::new(11, case(name).start.y));
        assert!(cells.contains(&kicker) && cells.last().unwrap().x >= 14, "{name}: {cells:?}");
        let finishes = inputs("E+*900").into_iter().any(|input| {
            assert!(!hint(&app).is_trapped(Seat::FIRST), "{name}");
            press(&mut app, [input]).contains(&What::Finished)
        });
        assert!(finishes, "{name}");
    }
}

#[test]
fn a_player_in_a_pit_is_trapped_until_there_is_a_slope() {
    let mut app = guided(case("pit"));
    press(&mut app, inputs("NE*70 E*260"));
    assert!(hint(&app).is_trapped(Seat::FIRST) && hint(&app).cells(Seat::FIRST).is_empty());
    app.world_mut().spawn(Platform::area((19, 8), (19, 8), 1));
    press(&mut app, inputs("."));
    assert!(!hint(&app).is_trapped(Seat::FIRST) && !hint(&app).cells(Seat::FIRST).is_empty());
}

#[test]
fn the_constants_of_the_ride_decide_whether_a_jump_is_a_way() {
    let mut app = guided(case("kick-roof"));
    press(&mut app, inputs("E"));
    let mut rules = app.world_mut().resource_mut::<ActiveRules>();
    rules.0 = rules.with_tuning(dd_physics::Tuning { max_speed: 0.3, ..default() });
    press(&mut app, inputs("E"));
    assert!(hint(&app).is_trapped(Seat::FIRST));
}

/// Rides a script as far as its last fall, and asks for advice while the player is down.
fn advice_after(app: &mut App, script: &str, falls: usize) -> Option<MissedSave> {
    let (mut inputs, mut fallen, mut was_down) = (inputs(script).into_iter(), 0, false);
    while fallen < falls {
        if player(app).turn == Turn::Ready {
            let input = inputs.next().expect("too few falls");
            let mut controls = app.world_mut().resource_mut::<Controls>();
            controls.sprint(input.sprint);
            controls.tap(input.key);
        }
        app.update();
        let is_down = player(app).stance.is_fallen();
        fallen += usize::from(is_down && !std::mem::replace(&mut was_down, is_down));
        was_down = is_down;
    }
    find_missed_save(app.world_mut())
}

/// Goes back and takes the advice, without a fall.
fn follow(app: &mut App, save: &MissedSave) {
    app.world_mut().resource_mut::<Messages<Happened>>().clear();
    seek(app.world_mut(), save.from_tick);
    let end = save.from_tick + save.poses.len() as u32;
    while tick(app) < end && app.world().resource::<Run>().finished.is_none() {
        let happened = press(app, [Input::new(save.key, save.sprint)]);
        assert!(!happened.iter().any(|it| matches!(it, What::Fell(_))), "{:?}", save.key);
    }
}

fn canal(width: usize) -> Level {
    let row = format!("{}{}{}", "0".repeat(14), "~".repeat(width), "0".repeat(30));
    Level::parse(&format!(
        r#"(version: 2, name: "", map: {:?}, start: (1, 1), obstacles: [Kicker(at: (13, 1), direction: E)],
        deliveries: [(from: (1, 1), to: (42, 1))])"#,
        [&row; 3]
    ))
    .unwrap()
}

#[test]
fn too_slow_for_a_kicker_the_advice_clears_the_gap_or_there_is_none() {
    for clock in [Clock::Real, Clock::Turn] {
        let mut app = app_with(Setup::new(canal(6)).with_clock(clock));
        let save = advice_after(&mut app, "E*900", 1).unwrap();
        assert_eq!((save.key, save.sprint), (Key::Push(Direction::E), true));
        follow(&mut app, &save);
        assert!(player(&mut app).position.at.x > 19.5);

        let mut app = app_with(Setup::new(canal(11)).with_clock(clock));
        assert_eq!(advice_after(&mut app, "E*900", 1), None);
    }
}

#[test]
fn advice_after_each_fall_at_a_wall_leads_on_and_keeps_the_parcel() {
    let first_day = Level::parse(include_str!("../../assets/levels/week/first-day.ron")).unwrap();
    for (script, falls) in [("E+*900", 1), ("E*900", 1), ("E*250 W*60 E*900", 2)] {
        let mut app = guided(first_day.clone());
        let save = advice_after(&mut app, script, falls);
        assert!(save.is_some() || falls > 1, "{script}");
        let Some(save) = save else { continue };
        let standing = |app: &mut App| {
            let mut itineraries = app.world_mut().query::<&Itinerary>();
            let reached = itineraries.single(app.world()).unwrap().waypoints_reached();
            (reached, Reverse(hint(app).cells(Seat::FIRST).len()))
        };
        let at_the_fall = standing(&mut app);
        follow(&mut app, &save);
        assert!(standing(&mut app) > at_the_fall, "{script}: {:?}", save.key);
    }
}

#[test]
fn in_a_shift_the_hint_leads_to_the_job_that_is_due_and_an_offer_says_where_it_goes() {
    let mut game = crate::traffic::on_autopilot(1, Clock::Real);
    game.world().init_resource::<RouteHint>();
    let (mut promised, mut past_nearer) = ([None; 3], 0);
    while game.run().seconds() < 40.0 {
        (0..16).for_each(|_| _ = game.play(Key::Wait));
        game.world().run_schedule(Update);
        let (at, waypoints) =
            (game.player().position.at, game.world().resource::<Waypoints>().to_vec());
        for waypoint in &waypoints {
            let promised = &mut promised[waypoint.parcel.badge as usize];
            match waypoint.destination {
                Some(to) => *promised = Some(dd_physics::cell_of(to.at)),
                None if waypoint.kind == WaypointKind::PickUp => {}
                None => assert_eq!(Some(waypoint.address), *promised),
            }
        }

        let shift = game.of_seat::<shift::Shift>(Seat::FIRST).unwrap().clone();
        let Some(due) = shift.job().filter(|_| !shift.jobs().any(|job| job.is_spilled())) else {
            continue;
        };
        let due = waypoints.iter().find(|it| it.seconds_left == Some(due.seconds_left())).unwrap();
        if let Some(end) = game.world().resource::<RouteHint>().cells(Seat::FIRST).last() {
            assert_eq!(*end, dd_physics::cell_of(due.position.at));
            let way = |to: &Waypoint| to.position.at.distance(at);
            past_nearer += u32::from(waypoints.iter().any(|it| 2.0 * way(it) < way(due)));
        }
    }
    assert!(past_nearer > 10);
}

#[test]
fn on_a_large_map_the_hint_follows_the_streets_at_once_and_finds_a_trap_later() {
    let mut level = Level::new("Plain", IVec2::splat(300));
    level.start = IVec2::ZERO;
    level.deliveries.push(dd_level::Delivery { from: ivec2(9, 0), to: ivec2(20, 0) });
    let mut app = guided(level);
    press(&mut app, inputs("E"));
    assert_eq!(hint(&app).cells(Seat::FIRST).last(), Some(&ivec2(9, 0)));

    app.world_mut().spawn(Wall::area((5, 0), (5, 299)));
    press(&mut app, inputs("E*2"));
    let is_found = (0..4000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(5));
        app.update();
        hint(&app).is_trapped(Seat::FIRST)
    });
    assert!(is_found);
}
