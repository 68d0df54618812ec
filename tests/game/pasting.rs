//! The clipboard, in the menus and in their text fields.

use std::fs;

use bevy::prelude::*;
use dd_client::Screen;
use dd_game::Challenge;
use dd_level::Level;

use crate::{client::Client, contests::avenue, devices::COMMAND, rig::case};

#[test]
fn a_challenge_goes_from_one_players_results_to_anothers_race() {
    let mut sender = Client::with_settings(r#"name: "Ada""#);
    let code =
        sender.ride(avenue()).finish().frames(60).click("Copy challenge").clipboard().to_owned();
    sender.click("Watch replay").click("Export");
    let mut friend = Client::new();
    for _ in 0..2 {
        assert!(friend.paste(&format!("\"{code}\"")).is_waiting() && friend.shows("Ada did it in"));
        assert!(friend.finish().frames(60).shows("Tied with Ada"), "{:?}", friend.texts());
    }
    assert_eq!(Level::load(&friend.folders().levels.join("Avenue.ron")), Ok(avenue()));
    assert_eq!(fs::read_dir(friend.folders().levels).unwrap().count(), 1);

    // Another level of that name replaces nothing.
    let mut other = avenue();
    other.start.x += 1;
    fs::write(friend.home().join("other"), other.to_ron()).unwrap();
    friend.drop_file(friend.home().join("other"), "to set off");
    assert_eq!(Level::load(&friend.folders().levels.join("Avenue 2.ron")), Ok(other));
    assert!(
        friend
            .drop_file(sender.folders().exports.join("Avenue.replay"), "to set off")
            .finish()
            .frames(60)
            .shows("the ghost")
    );
    assert_eq!(friend.paste(&code[..60]).screen(), Screen::Results);
    assert!(friend.shows("cut off"));
}

#[test]
fn a_code_starts_its_race_by_the_keys_at_any_pace_and_by_the_button() {
    let ways: [fn(&mut Client) -> &mut Client; 3] = [
        |client| client.shortcut(KeyCode::KeyV),
        |client| client.key(COMMAND, true).frames(3).tap(KeyCode::KeyV).key(COMMAND, false),
        |client| client.click("Paste a code"),
    ];
    let mut client = Client::new();
    client.set_clipboard(&Challenge::of_level(avenue()).to_code().unwrap());
    for menu in [&["More"][..], &["Routes"], &["More", "Replays"]] {
        for way in ways {
            for button in menu {
                client.frames(30).click(button).frames(30);
            }
            assert!(way(client.frames(30)).is_waiting(), "{menu:?}: {:?}", client.texts());
            assert_eq!(client.setup().level.name, "Avenue");
            client.tap(KeyCode::Escape).click("Leave").tap(KeyCode::Escape);
        }
    }
}

#[test]
fn a_clipboard_with_no_code_is_said_to_have_none_and_a_ride_takes_no_paste() {
    let mut client = Client::new();
    assert!(client.paste("See you at eight").shows("holds no code"));
    assert_eq!(client.screen(), Screen::Title);
    client.ride(case("yard")).paste(&Challenge::of_level(avenue()).to_code().unwrap());
    assert_eq!(client.setup().level.name, "Yard");
}

#[test]
fn a_text_field_cuts_copies_and_pastes_by_quick_shortcuts() {
    let mut client = Client::with_settings(r#"name: "Ada""#);
    client.click("More").click("Options").frames(30).click("Sharing").click("Ada");
    assert_eq!(client.shortcut(KeyCode::KeyA).shortcut(KeyCode::KeyC).clipboard(), "Ada");
    assert!(client.paste("Grace").texts().contains(&"Grace") && !client.shows("no code"));
    client.set_clipboard("").shortcut(KeyCode::KeyA).shortcut(KeyCode::KeyX);
    assert!(client.clipboard() == "Grace" && !client.shows("Grace"));
}
