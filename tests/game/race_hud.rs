//! What a race shows: the places, and the medal and the ghost of the clock that it is ridden on.

use bevy::prelude::*;
use dd_client::{Screen, flow::choose_tuning, together::Programme};
use dd_level::{Level, Medals, RivalStart, Twist};
use dd_physics::{COURIER_MASS, Clock, Tuning};

use crate::{client::Client, contests::avenue, rig::case};

/// Nobody reaches its medals, so the one to ride for stays bronze.
fn yard() -> Level {
    let medals = |clock, bronze| Medals { clock, top: 0.1, gold: 0.2, silver: 0.3, bronze };
    Level { medals: vec![medals(Clock::Real, 0.41), medals(Clock::Turn, 0.52)], ..case("yard") }
}

#[test]
fn switching_the_clock_at_the_start_brings_that_clocks_medal_and_ghost() {
    let mut client = Client::new();
    client.ride(yard()).finish().click("Retry");
    assert!(client.shows("0.41") && !client.shows("0.52"));
    assert!(client.tap(KeyCode::Tab).shows("0.52") && !client.shows("0.41"));
    assert!(client.finish().shows("New record!") && !client.shows("your best"));

    // Each clock has a best now, which the same keys match.
    assert!(client.click("Retry").tap(KeyCode::Tab).finish().shows("Tied with your best"));
    client.click("Retry").key(KeyCode::Tab, true).key(KeyCode::KeyD, true).until(Screen::Results);
    assert!(client.setup().clock == Clock::Turn && client.settle().shows("Tied with your best"));
}

#[test]
fn tuning_at_the_start_takes_the_medal_away() {
    let (mut client, standard) = (Client::new(), yard().standard());
    assert!(client.ride(yard()).shows("for bronze"));
    let tuned = Tuning { speed_damp: standard.speed_damp * 0.9, ..standard };
    choose_tuning(client.app.world_mut(), tuned, standard);
    assert!(!client.settle().shows("for bronze"));
}

#[test]
fn a_racer_who_leads_to_the_first_parcel_is_placed_ahead() {
    let mut level = avenue();
    level.deliveries[0].from.x = 28;
    level.rivals.push(RivalStart { at: IVec2::new(2, 7), mass: COURIER_MASS });
    level.twists.push(Twist::Race);
    let mut client = Client::new();
    assert!(client.ride(level).shows("1 of 2"));
    assert!(client.hold(KeyCode::KeyS, 2).frames(50).shows("2 of 2"));
}

#[test]
fn two_players_are_behind_the_rivals_who_lead_to_the_first_parcel() {
    let mut level = avenue();
    level.deliveries[0].from.x = 28;
    let mut client = Client::new();
    client.app.insert_resource(Programme::on(level.into()));
    client.frames(30).click("Together").frames(30).click("One screen").frames(30);
    client.tap(KeyCode::ShiftLeft).tap(KeyCode::ShiftRight).click("Start");
    assert!(client.shows("1st"));
    assert!((0..1000).any(|_| client.frames(1).run().tick >= 60));
    assert!(client.shows("3rd") && !client.shows("1st"), "{:?}", client.texts());
}
