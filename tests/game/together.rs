//! Playing together, as players do it: from the menus to the scoreboard.

use bevy::{
    input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent,
    },
    prelude::*,
};
use dangerous_deliveries::bundled;
use dd_client::{
    Screen,
    campaign::Campaign,
    storage::Records,
    together::{Enter, Programme},
};
use dd_game::{Entrant, Format, Handling, Replay, RivalSkill, Seat, Seats, Simulation};
use dd_net::{Link, Room};
use dd_physics::{Build, Clock, Direction, Key};
use dd_view::Viewers;

use crate::{
    client::Client,
    contests::{avenue, contest},
};

pub fn couch(programme: Programme) -> Client {
    let mut client = Client::new();
    client.app.insert_resource(programme);
    client.frames(30).click("Together").frames(30).click("One screen").frames(30);
    client
}

fn handling(client: &Client, seat: usize) -> dd_physics::Handling {
    let world = client.app.world();
    **world.get::<Handling>(world.resource::<Seats>().get(Seat::ALL[seat]).unwrap()).unwrap()
}

pub fn plug(client: &mut Client, pad: Entity, is_in: bool) {
    let plugged =
        GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
    let connection = if is_in { plugged } else { GamepadConnection::Disconnected };
    client.app.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
    client.frames(4);
}

pub fn press(client: &mut Client, pad: Entity, button: GamepadButton, value: f32) {
    client.app.world_mut().write_message(RawGamepadEvent::Button(
        RawGamepadButtonChangedEvent::new(pad, button, value),
    ));
    client.frames(4);
}

#[test]
fn two_on_a_keyboard_race_and_watch_from_either_seat() {
    let mut client = couch(Programme::on(avenue().into()));
    client.tap(KeyCode::ShiftLeft).tap(KeyCode::ShiftRight).click("Middle").click("Start");
    assert_eq!(**client.app.world().resource::<Viewers>(), Seat::ALL[..2]);
    client
        .key(KeyCode::KeyD, true)
        .key(KeyCode::ArrowUp, true)
        .key(KeyCode::ShiftRight, true)
        .frames(100);
    assert!(client.run().tick == 0 && client.shows("Race: Avenue"));
    client.frames(100);
    let [left, right] = [0, 1].map(|seat| handling(&client, seat));
    assert_eq!(
        (left.key, left.sprint, left.build),
        (Key::Push(Direction::E), false, Build::Middle)
    );
    assert_eq!(
        (right.key, right.sprint, right.build),
        (Key::Push(Direction::N), true, Build::Heavy)
    );

    // None of the aids of a ride alone is there.
    client.tap(KeyCode::KeyR).tap(KeyCode::Backspace).tap(KeyCode::Tab).tap(KeyCode::KeyT);
    assert!(
        client.run().marks.labels().is_empty() && client.run().tick > 24 && !client.shows("Tuning")
    );

    client.until(Screen::Results).frames(60);
    assert!(client.shows("wins!") && client.shows("too late"), "{:?}", client.texts());
    let run = Replay::load(&client.folders().replays.join("together-1.replay")).unwrap();
    assert_eq!((run.verify(), run.setup().seats), (Ok(()), 4));
    assert!(Records::open(&client.folders()).is_first_launch());

    client.click("Watch replay").tap(KeyCode::KeyV);
    assert_eq!(**client.app.world().resource::<Viewers>(), [Seat::ALL[1]]);
    client.click("All").tap(KeyCode::Escape).frames(60).click("Lobby").frames(30);
    assert!(client.shows("Player 2") && client.shows("Heavy"));
    assert_eq!(client.tap(KeyCode::Escape).tap(KeyCode::Escape).screen(), Screen::Title);
    assert_eq!(
        client.ride(avenue()).key(KeyCode::ArrowRight, true).until(Screen::Results).run().marks,
        default()
    );
}

#[test]
fn an_unplugged_pad_pauses_and_any_pad_takes_its_seat_again() {
    let mut client = couch(Programme::on(avenue().into()));
    let [first, spare] = [(); 2].map(|()| client.app.world_mut().spawn_empty().id());
    client.tap(KeyCode::ShiftLeft);
    plug(&mut client, first, true);
    [1.0, 0.0].into_iter().for_each(|value| press(&mut client, first, GamepadButton::South, value));
    assert!(client.screen() == Screen::Together && client.shows("Player 2"));
    client.click("Start").frames(200);
    for pad in [first, spare] {
        plug(&mut client, first, false);
        let tick = client.run().tick;
        assert_eq!((client.frames(9).screen(), client.run().tick), (Screen::Paused, tick));
        plug(&mut client, pad, true);
        [1.0, 0.0]
            .into_iter()
            .for_each(|value| press(&mut client, pad, GamepadButton::West, value));
        client.tap(KeyCode::Escape);
        press(&mut client, pad, GamepadButton::DPadLeft, 1.0);
        assert_eq!(
            [0, 1].map(|seat| handling(&client, seat).key),
            [Key::Wait, Key::Push(Direction::W)]
        );
    }
}

#[test]
fn newcomers_begin_on_gentle_routes_against_easy_rivals() {
    let mut client = couch(Programme::default());
    assert!(client.tap(KeyCode::ShiftLeft).shows("a gentle route") && client.shows("Easy"));
    for (name, skill) in [("First day", RivalSkill::Easy), ("Market day", RivalSkill::Normal)] {
        assert_eq!(client.click("Start").setup().level.name, name);
        assert_eq!(*client.app.world().resource::<RivalSkill>(), skill);
        client.frames(400).tap(KeyCode::Escape).click("Leave").frames(30).click("Skill");
    }
    assert!(client.shows("drawn by lot") && client.shows("Hard"));
    for kept in dd_level::file::store::files_in(&client.folders().replays) {
        assert_eq!(Replay::load(&kept).unwrap().verify(), Ok(()));
    }
}

#[test]
fn each_skill_is_faster_than_the_last_and_its_races_verify() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let mut sums = [0.0; 3];
    for name in ["first-day"].into_iter().chain(campaign.races().iter().map(String::as_str)) {
        let level = bundled().level(name).unwrap().unwrap();
        let bronze = level.medals_on(Clock::Real).unwrap().bronze;
        let winners = RivalSkill::ALL.map(|skill| {
            let mut race = Simulation::new(contest(Format::Race, level.clone(), 0, 3, 1));
            race.world().insert_resource(skill);
            while race.run().finished.is_none() && race.run().seconds() < 4.0 * bronze {
                race.play(Key::Wait);
            }
            let run = race.replay();
            assert_eq!(run.verify(), Ok(()), "{name} {skill:?}");
            let winner = run.seat_results().iter().filter_map(|seat| seat.finished).min();
            winner.map_or(f32::INFINITY, |ticks| ticks as f32 * dd_physics::TICK / bronze)
        });
        println!("{name}: the winners' times, in bronzes, are {winners:.2?}");
        sums = [0, 1, 2].map(|skill| sums[skill] + winners[skill]);
    }
    let [easy, normal, hard] = sums.map(|sum| sum / (1 + campaign.races().len()) as f32);
    println!("Their means are {easy:.2}, {normal:.2} and {hard:.2}");
    assert!(easy.is_finite() && easy > 1.08 * normal && normal > 1.08 * hard);
}

#[test]
fn a_cup_adds_up_its_rounds() {
    let mut cup = Programme::default();
    (cup.format, cup.seconds, cup.seed) = (None, Some(2), 0);
    let mut client = couch(cup);
    client.tap(KeyCode::ShiftLeft).click("Start");
    for round in 1..=4 {
        assert!((0..9000).any(|_| client.frames(1).screen() == Screen::Results));
        assert!(client.frames(60).shows(&format!("Round {round} of 4")));
        if round < 4 {
            client.click("Next round");
        }
    }
    // Nobody delivers in two seconds, so all share the first place of each Rush.
    assert!(
        client.shows("10 (+5)") && (client.shows("wins the cup") || client.shows("dead heat")),
        "{:?}",
        client.texts()
    );
}

#[test]
fn each_round_has_one_file_however_often_it_is_paused_and_replaces_no_other() {
    let mut client = couch(Programme::on(avenue().into()));
    client.tap(KeyCode::ShiftLeft);
    let mut ticks = Vec::new();
    for frames in [20, 50] {
        client.frames(30).click("Start").frames(220).tap(KeyCode::Escape).tap(KeyCode::Escape);
        ticks.push(client.frames(frames).tap(KeyCode::Escape).run().tick);
        client.click("Leave");
    }
    let kept = dd_level::file::store::files_in(&client.folders().replays);
    assert_eq!(Vec::from_iter(kept.iter().map(|it| Replay::load(it).unwrap().ticks())), ticks);
}

#[test]
fn a_host_and_a_guest_play_from_their_lobbies() {
    let mut programme = Programme::on(avenue().into());
    (programme.format, programme.seats) = (Some(Format::Race), 3);
    let [mut host, mut guest] = [Client::new(), Client::new()];
    let mut rooms =
        [Room::host(None, Entrant::new("Ada", 0), 4), Room::guest(Entrant::new("Bo", 0))];
    rooms.iter_mut().zip(Link::pair()).for_each(|(room, link)| room.connect(link));
    let [hosts, guests] = rooms;
    host.apply(Enter::as_host(hosts, programme));
    guest.apply(Enter::as_guest(guests));
    let both = |host: &mut Client, guest: &mut Client, words: &str| {
        let is_shown =
            (0..3000).any(|_| host.frames(1).shows(words) & guest.frames(1).shows(words));
        assert!(is_shown, "no {words}: {:?} {:?}", host.texts(), guest.texts());
    };
    both(&mut host, &mut guest, "Bo");
    guest.frames(30).click("Middle");
    both(&mut host, &mut guest, "Heavy");
    assert!(host.frames(30).click("Skill").shows("Normal"));
    host.click("Start").key(KeyCode::KeyD, true);
    guest.key(KeyCode::KeyD, true);
    both(&mut host, &mut guest, "Watch replay");
    assert_eq!(**guest.app.world().resource::<Viewers>(), [Seat::ALL[1]]);
    let [ours, theirs] = [&host, &guest]
        .map(|it| Replay::load(&it.folders().replays.join("together-1.replay")).unwrap());
    assert_eq!((ours.verify(), &ours), (Ok(()), &theirs));
    assert!(ours.seat_results().iter().all(|seat| seat.finished.is_some()));

    // The guest's close-up is cut short by the host, with a key already down.
    assert!(!crate::directing::looks_north(guest.frames(60)));
    host.frames(60).click("Again");
    both(&mut host, &mut guest, "Go!");
    both(&mut host, &mut guest, "Watch replay");

    host.frames(60).click("Lobby");
    both(&mut host, &mut guest, "Heavy");
    host.tap(KeyCode::Escape);
    assert!(
        guest.frames(9).shows("The host has left")
            && !guest.app.world().contains_resource::<Room>()
    );
}
