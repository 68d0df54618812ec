//! A page that has to start again comes back to where the player was.

use std::{fs, path::Path};

use bevy::prelude::*;
use dd_client::{
    Screen,
    flow::{BookmarkFile, Ride},
};
use dd_game::{Replay, Setup};
use dd_net::{Code, Listener, RelayServer, RelayState};

use crate::{client::Client, contests::avenue, network::process::eventually, rig};

fn page(tab: &Path) -> Client {
    Client::hosted(|app| _ = app.insert_resource(BookmarkFile(tab.join("bookmark.ron"))))
}

/// The old page has one frame, and no warning of its end.
fn reloaded(mut client: Client, tab: &Path) -> Client {
    client.focus(false);
    let mut client = page(tab);
    client.frames(30);
    client
}

fn run_of(client: &mut Client) -> Replay {
    Replay::of(client.app.world_mut()).unwrap()
}

#[test]
fn a_race_comes_back_paused_with_its_ghost_and_still_sets_a_record() {
    let tab = tempfile::tempdir().unwrap();
    let (setup, mut client) = (Setup::new(avenue()), page(tab.path()));
    let mut ride = Ride::new(setup.clone(), Screen::Routes);
    (ride.ghost, ride.ghost_name) =
        (Some(rig::ride(setup, "E*2000")), Some("Ada".to_owned().into()));
    client.apply(ride).hold(KeyCode::KeyD, 50);
    let before = run_of(&mut client);

    let mut client = reloaded(client, tab.path());
    assert_eq!(client.screen(), Screen::Paused);
    assert_eq!(run_of(&mut client).to_text(), before.to_text());
    client.click("Resume").finish();
    assert!(client.shows("New record") && client.shows("Ada"), "{:?}", client.texts());
    let finished = client.last_run().unwrap().verified().unwrap();

    let mut client = reloaded(client, tab.path());
    assert_eq!(client.screen(), Screen::Results);
    assert_eq!(run_of(&mut client).hash(), finished.hash());
}

#[test]
fn a_run_keeps_its_marks_and_its_change_of_clock() {
    let tab = tempfile::tempdir().unwrap();
    let mut client = page(tab.path());
    client.ride(rig::dangerous_level()).hold(KeyCode::KeyD, 40).hold(KeyCode::KeyR, 5);
    client.tap(KeyCode::Tab).tap(KeyCode::KeyW).frames(200);
    let before = run_of(&mut client);
    assert!(before.marks().rewound && before.marks().switched_clock);
    assert_eq!(run_of(&mut reloaded(client, tab.path())).to_text(), before.to_text());
}

#[test]
fn a_place_that_the_player_has_left_is_not_returned_to() {
    let tab = tempfile::tempdir().unwrap();
    let mut client = page(tab.path());
    client
        .ride(avenue())
        .hold(KeyCode::KeyD, 20)
        .focus(false)
        .focus(true)
        .frames(30)
        .click("Leave");
    assert_eq!(page(tab.path()).screen(), Screen::Title);
    assert_eq!(reloaded(client, tab.path()).screen(), Screen::Routes);
}

#[test]
fn a_damaged_bookmark_leads_to_the_title_once() {
    let tab = tempfile::tempdir().unwrap();
    fs::write(tab.path().join("bookmark.ron"), "(version: 1, place: Ride((run: ").unwrap();
    let client = page(tab.path());
    assert!(client.screen() == Screen::Title && client.shows("could not return"));
    assert!(!page(tab.path()).shows("could not return"));
}

#[test]
fn a_guest_comes_back_to_the_invitation_until_it_is_turned_down() {
    let tab = tempfile::tempdir().unwrap();
    let relay = RelayServer::start("127.0.0.1:0".parse().unwrap(), None).unwrap();
    let mut host = Listener::open("127.0.0.1:0".parse().unwrap(), Code::random()).unwrap();
    host.invite_through(format!("http://{}", relay.address()).parse().unwrap()).unwrap();
    let invitation = eventually("invitation", || match host.relay_state() {
        Some(RelayState::Ready(invitation)) => Some(invitation.to_string()),
        _ => None,
    });
    let mut client = page(tab.path());
    client.paste(&invitation);
    let mut client = reloaded(client, tab.path());
    assert!(client.shows("You are invited"));
    client.click("Back");
    assert!(!reloaded(client, tab.path()).shows("You are invited"));
}
