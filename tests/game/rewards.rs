//! What a finish shows and wins: the next medal, splits, goals, stars and outfits.

use bevy::prelude::*;
use dangerous_deliveries::bundled;
use dd_client::{Screen, campaign::Campaign};
use dd_game::*;
use dd_physics::Clock;
use dd_view::{Helmet, Outfit};

use crate::{client::Client, rig::*};

/// Rides the stored run of a name, calling `watch` after each tick.
pub fn ride_like(client: &mut Client, name: &str, mut watch: impl FnMut(&Client)) {
    let run = bundled().load(&format!("runs/{name}.ron"), Replay::parse).unwrap();
    for input in run.first_seats_inputs() {
        step(client.app.world_mut(), input.into());
        client.app.world_mut().insert_resource(Time::<Fixed>::from_seconds(1e6));
        client.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
        watch(client.frames(1));
    }
    client
        .app
        .insert_resource(Time::<Fixed>::default())
        .insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1));
    client.until(Screen::Results).frames(60);
}

#[test]
fn a_first_launch_leads_to_the_first_lesson_against_bronze_and_a_medal_moves_the_target_on() {
    let mut client = Client::new();
    assert_eq!(client.click("Start").setup().level.name, "First day");
    assert!(client.tap(KeyCode::F9).shows("for bronze"));
    let mut has_split = false;
    ride_like(&mut client, "first-day-silver", |client| {
        has_split |= client.texts().iter().any(|it| it.starts_with("-0.") || it.starts_with("-1."));
    });
    assert!(
        has_split && client.shows("ahead of the bronze ghost") && client.shows("Stars: 2 (+2)"),
        "{:?}",
        client.texts()
    );
    assert!(client.click("Retry").shows("for gold"));
}

#[test]
fn goals_and_medals_are_kept_and_unlock_an_outfit() {
    let mut client = Client::new();
    assert_eq!(
        client
            .click("More")
            .click("Outfit")
            .click("Propeller: 3")
            .app
            .world()
            .resource::<Outfit>()
            .helmet,
        Helmet::Standard
    );
    client.apply(Campaign::load(&bundled()).unwrap().ride("market-day", Clock::Real).unwrap());
    ride_like(&mut client, "market-day-real", |_| {});
    assert!(client.shows("New under Outfit: Propeller"), "{:?}", client.texts());

    let mut client = client.relaunch();
    assert!(client.click("More").click("Outfit").shows("Your stars: 6."), "{:?}", client.texts());
    assert_eq!(
        client.click("Propeller").app.world().resource::<Outfit>().helmet,
        Helmet::Propeller
    );
    assert_eq!(client.relaunch().app.world().resource::<Outfit>().helmet, Helmet::Propeller);
}

#[test]
fn a_goal_is_met_only_by_a_run_that_does_it() {
    let level = dd_level::Level::parse(r#"(version: 2, name: "", map: ["000000000000000000000"], start: (0, 0), deliveries: [(from: (2, 0), to: (19, 0))])"#).unwrap();
    let goals = [
        Goal::NoFall,
        Goal::NoBrake,
        Goal::Sprint(90),
        Goal::Jumps(1),
        Goal::Stack(2),
        Goal::Grind(3),
        Goal::Shaves(1),
    ];
    let met = |script| ride(Setup::new(level.clone()), script).goals_met(&goals);
    assert_eq!(met("E+*400"), goals[..3]);
    assert_eq!(met("E*60 brake E*400"), goals[..1]);
    assert_eq!(met("E*150 W*40 E*600"), []);
    assert_eq!(met("E*100"), [], "an unfinished run");
}

#[test]
fn any_medals_run_can_be_watched_and_the_daily_route_ridden() {
    let mut client = Client::new();
    assert_eq!(client.click("Routes").click("Watch").screen(), Screen::Watch);
    client.tap(KeyCode::Escape).tap(KeyCode::Escape);
    assert!(
        client.click("Daily route").tap(KeyCode::F9).is_waiting() && client.shows("for bronze")
    );
}

#[test]
fn the_last_tuning_is_offered_after_a_restart_and_the_editor_can_adopt_it() {
    let mut client = Client::new();
    let mut rules = client.ride(lonely_level()).app.world_mut().resource_mut::<ActiveRules>();
    let mut tuning = *rules.tuning();
    tuning.push = 0.5;
    rules.set_tuning(tuning);
    client.frames(4);
    let mut client = client.relaunch();
    let push = |client: &Client| client.app.world().resource::<ActiveRules>().tuning().push;
    assert_eq!(push(client.ride(dangerous_level())), 0.36);
    assert_eq!(push(client.click("Use your last tuning (F4)")), 0.5);
    assert_eq!(
        client.setup().level.standard().fall_time,
        client.app.world().resource::<ActiveRules>().tuning().fall_time
    );

    client.apply(dd_client::editor::Edit(None)).click("Its own constants").click("Use my tuning");
    assert_eq!(client.setup().level.standard().push, 0.5);
}
