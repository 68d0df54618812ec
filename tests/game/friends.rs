//! Each route's board of friends' runs.

use std::fs;

use bevy::prelude::*;
use dd_game::{Challenge, Setup};

use crate::{client::Client, contests::avenue, rig::ride};

fn code(name: &str, script: &str) -> String {
    let run = ride(Setup::new(avenue()), script);
    Challenge::of_run(run, Some(name.to_owned().into())).to_code().unwrap()
}

/// Those of `names` that are on show, from the top down.
fn order<'a>(client: &Client, names: &[&'a str]) -> Vec<&'a str> {
    let top =
        |name: &str| client.visible_words().find(|it| it.text == name).map(|it| it.place.top());
    let mut shown = Vec::from_iter(names.iter().copied().filter(|name| top(name).is_some()));
    shown.sort_by_key(|name| top(name).map(|top| top as i32));
    shown
}

#[test]
fn friends_are_ranked_round_the_player_and_each_can_be_raced_again() {
    let mut client = Client::new();
    for (name, script) in
        [("Ada", ".*40 E*900"), ("<b>Bo</b>", ".*90 E*900"), ("Ada", "E+*900"), ("Cy", "E*20")]
    {
        assert!(client.paste(&code(name, script)).is_waiting());
        client.tap(KeyCode::Escape).click("Leave");
    }
    assert!(client.ride(avenue()).finish().frames(60).click("Race Ada").shows("Ada did it in"));

    let mut client = client.relaunch();
    client.click("Routes").click("Your levels").frames(20);
    assert_eq!(order(&client, &["Cy", "<b>Bo</b>", "You", "Ada"]), ["Ada", "You", "<b>Bo</b>"]);
    assert!(client.click("Race").shows("<b>Bo</b> did it in"), "{:?}", client.texts());

    client.tap(KeyCode::Escape).click("Leave").frames(20);
    fs::remove_dir_all(client.folders().replays).unwrap();
    assert!(client.click("Race").shows("That run did not open"));
    assert!(!client.click("Turn by turn").shows("Friends"));
}

#[test]
fn a_newer_versions_board_is_left_as_it_is() {
    let client = Client::new();
    let (path, newer) = (client.folders().data.join("friends.ron"), "(version: 9, clubs: [])");
    dd_level::file::write_atomic(&path, newer).unwrap();
    let mut client = client.relaunch();
    client.paste(&code("Ada", "E*900"));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
    assert!(client.relaunch().click("Routes").click("Your levels").frames(20).shows("Ada"));
}
