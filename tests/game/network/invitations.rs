//! Inviting and being invited, from the menus.

use bevy::prelude::*;
use dd_client::together::{ChosenRelay, Enter, Programme};
use dd_game::{Challenge, Entrant};
use dd_net::{Code, Invitation, Listener, RelayServer, Room};
use dd_ui::platform::StandInClipboard;

use super::process::eventually;
use crate::client::Client;

fn host() -> Client {
    host_called("Ada")
}

fn host_called(name: &str) -> Client {
    let listener = Listener::open("127.0.0.1:0".parse().unwrap(), Code::random()).unwrap();
    let mut host = Client::new();
    host.apply(Enter::as_host(
        Room::host(listener, Entrant::new(name, 0), 4),
        Programme::default(),
    ));
    host.frames(30);
    host
}

fn copied(client: &mut Client) -> String {
    eventually("invitation", || {
        let text = &client.frames(1).app.world().resource::<StandInClipboard>().0;
        (!text.is_empty()).then(|| text.clone())
    })
}

fn meet(host: &mut Client, guest: &mut Client) {
    eventually("lobby of two", || {
        (host.frames(1).shows("Courier") & guest.frames(1).shows("Ada")).then_some(())
    });
}

#[test]
fn two_without_a_name_are_told_apart_in_the_lobby_and_neither_is_renamed() {
    let (mut host, mut guest) = (host_called(""), Client::new());
    guest.paste(&copied(host.click("Invite nearby")));
    let shows_both = |client: &mut Client| {
        let texts = client.frames(1).texts();
        texts.contains(&"Courier") && texts.contains(&"Courier 2")
    };
    eventually("two names", || (shows_both(&mut host) & shows_both(&mut guest)).then_some(()));

    guest.frames(30).click("Middle");
    eventually("a heavy guest", || {
        (host.frames(1).shows("Heavy") & guest.frames(1).shows("Heavy")).then_some(())
    });
    assert_eq!(host.app.world().resource::<Room>().players()[1].name, default());
}

#[test]
fn an_invitation_nearby_is_pasted_on_the_title_and_names_no_relay() {
    let (mut host, mut guest) = (host(), Client::new());
    assert!(host.shows("a public relay of number 0"));
    let line = copied(host.click("Invite nearby"));
    assert_eq!(Invitation::read(&line).unwrap().unwrap().relay(), None);
    guest.paste(&format!("Ride with me! {line}"));
    meet(&mut host, &mut guest);
    assert_eq!(host.app.world_mut().resource_mut::<Room>().listener().unwrap().relay_state(), None);
}

#[test]
fn an_invitation_over_the_internet_names_its_relay_before_that_is_contacted() {
    let relay = RelayServer::start("127.0.0.1:0".parse().unwrap(), None).unwrap();
    let (mut host, mut guest) = (host(), Client::new());
    host.app.insert_resource(ChosenRelay(format!("http://{}", relay.address()).parse().unwrap()));
    assert!(host.frames(2).shows("This contacts the relay at 127.0.0.1"));
    let line = copied(host.click("Invite over the internet"));
    assert!(line.len() < 150 && Invitation::read(&line).unwrap().unwrap().addresses().is_empty());

    assert!(guest.paste(&line).frames(30).shows("Joining contacts the relay at 127.0.0.1"));
    assert!(!guest.app.world().contains_resource::<Room>());
    guest.tap(KeyCode::Enter);
    meet(&mut host, &mut guest);
    assert!(guest.shows("Through the relay at 127.0.0.1"));
    assert!(guest.paste(&line).shows("Leave this game first"));
}

#[test]
fn a_damaged_invitation_is_refused_and_none_is_taken_for_a_level() {
    let invitation = Invitation::at("192.168.1.20:47470".parse().unwrap(), "tea".parse().unwrap());
    let line = invitation.to_string();
    let wrapped = format!("> {}\r\n> {}\r\n", &line[..20], &line[20..]);
    assert_eq!(Invitation::read(&wrapped), Some(Ok(invitation.clone())));
    for place in 3..line.len() {
        let mistyped = [&line[..place], "z", &line[place + 1..]].concat();
        for text in [&line[..place], &mistyped] {
            let read = Invitation::read(text).and_then(Result::ok);
            assert!(read.is_none_or(|it| it == invitation), "{text}");
        }
    }
    assert!(Client::new().paste(&line[..30]).shows("cut off"));
    let as_level = Challenge::read(&line, &default()).unwrap_err();
    assert!(as_level.to_string().contains("it is an invitation"), "{as_level}");
    let newer = dd_game::invitation_code::write(&[2, 0, 0]).unwrap();
    assert!(Invitation::read(&newer).unwrap().unwrap_err().to_string().contains("newer"));
}
