//! Real `host`, `join` and `relay` processes on loopback.

use std::{
    net::UdpSocket,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use dd_game::{Platform, Replay};
use dd_level::Delivery;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::process::{Process, agree};
use crate::{contests::city, shell::Shell};

const HOST: &str = "host city.ron --listen 127.0.0.1:0 --mode rush --code Tea";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("city.ron", &city(2).to_ron());
    shell
}

fn relay(shell: &Shell) -> (Process, String) {
    let mut relay = Process::start(shell, "relay --listen 127.0.0.1:0");
    let url = relay.last_word_of("relaying at");
    (relay, url)
}

#[test]
fn one_guest_comes_by_address_and_one_by_a_relay_and_all_agree() {
    let shell = shell();
    for (seat, script) in
        ["E*90 N+*70 W*200", "N*40 NE*60 brake*20 S*280", "W*50 SW*50 S+*100"].iter().enumerate()
    {
        shell.write(&seat.to_string(), script);
    }
    let (_relay, url) = relay(&shell);
    let flags = format!("--relay {url} --players 3 --seats 4 --set push=0.45");
    let mut host = Process::start(&shell, &format!("{HOST} {flags} --inputs @0 --record 0.replay"));
    let (address, invitation) = (host.address(), host.last_word_of("the relay at 127.0.0.1"));

    let (status, _, errors) = shell.run(&format!("join {address} --code coffee --inputs E"));
    assert!(status == 1 && errors.contains("not this game's room code"), "{errors}");

    let near = format!("join {address} --code tea --inputs @1 --record 1.replay");
    let far = format!("join {invitation} --inputs @2 --record 2.replay");
    let printed =
        agree([Process::start(&shell, &near), Process::start(&shell, &far), host]).printed;
    assert_eq!(printed, shell.run("verify 2.replay").1);
    assert!(printed.contains(r#""ticks":400"#) && printed.contains("tuned"), "{printed}");
    assert_eq!(
        [shell.read("1.replay"), shell.read("2.replay")],
        [shell.read("0.replay"), shell.read("0.replay")]
    );
}

#[test]
fn a_guest_whose_host_dies_has_recorded_the_round_so_far() {
    let shell = shell();
    let mut host = Process::start(&shell, &format!("{HOST} --players 3 --inputs E*9999"));
    let join = format!("join {} --inputs E*9999", host.last_word_of("invitation"));
    let mut leaver = Process::start(&shell, &format!("{join} --name Bo"));
    let mut guest = Process::start(&shell, &format!("{join} --record run"));
    leaver.until("riding");
    drop(leaver);
    // Which shows that the round is under way.
    guest.until("has gone");
    drop(host);

    let ending = guest.end();
    assert!(ending.status == Some(1) && ending.told.contains("was lost"), "{ending:?}");
    let run = Replay::load(&shell.folder().join("run")).unwrap();
    assert!(run.ticks() > 0 && run.verify().is_ok() && !run.finished(), "{}", run.ticks());
}

#[test]
fn a_guest_that_is_killed_and_started_again_has_its_seat_back() {
    let shell = shell();
    let mut host = Process::start(&shell, &format!("{HOST} --seconds 15 --inputs E*9999"));
    let join = format!("join {} --name Bo --inputs N*9999", host.last_word_of("invitation"));
    Process::start(&shell, &join).until("riding");
    host.until("seat 1 has gone");
    let guest = Process::start(&shell, &join);
    assert!(agree([host, guest]).told.contains("seat 1 is back"));
}

#[test]
fn an_invitation_to_a_game_that_is_over_and_one_whose_relay_is_gone_each_say_so() {
    let shell = shell();
    let [(_relay, url), (lost_relay, lost_url)] = [relay(&shell), relay(&shell)];
    let invitations = [&url, &lost_url].map(|url| {
        Process::start(&shell, &format!("{HOST} --relay {url} --inputs E"))
            .last_word_of("invitation")
    });
    drop(lost_relay);
    let host = Process::start(&shell, &format!("{HOST} --relay {lost_url} --inputs E"));
    let [over, lost] =
        invitations.map(|it| Process::start(&shell, &format!("join {it} --inputs E")));
    for (process, cause) in [
        (over, "No game answered"),
        (lost, "relay does not answer"),
        (host, "no answer from the relay at 127.0.0.1"),
    ] {
        let ending = process.end();
        assert!(ending.status == Some(1) && ending.told.contains(cause), "{ending:?}");
    }
}

#[test]
fn a_flood_of_junk_and_wrong_codes_does_not_disturb_a_round() {
    let shell = shell();
    let mut host = Process::start(&shell, &format!("{HOST} --seconds 8 --inputs E*9999"));
    let (address, is_done) = (host.address(), AtomicBool::new(false));
    let mut guest = Process::start(&shell, &format!("join {address} --code tea --inputs N*9999"));
    guest.until("riding");

    // The first datagram of a true call, to be sent again from many ports.
    let (trap, mut first) = (UdpSocket::bind("127.0.0.1:0").unwrap(), [0; 1500]);
    let call = format!("join {} --code x --inputs E", trap.local_addr().unwrap());
    let length = (Process::start(&shell, &call), trap.recv(&mut first).unwrap()).1;
    let flood = || {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        // It ends by itself if the test fails.
        for _ in (0..10_000).take_while(|_| !is_done.load(Ordering::Relaxed)) {
            let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
            for _ in 0..10 {
                let mut bytes = first[..length].to_vec();
                let kept = rng.random_range(0..2 * length).min(length);
                rng.fill(&mut bytes[kept..]);
                socket.send_to(&bytes, address).unwrap();
            }
            thread::sleep(Duration::from_millis(5));
        }
    };
    let (refusals, ending) = thread::scope(|scope| {
        let guess = |try_| shell.run(&format!("join {address} --code guess{try_} --inputs E")).2;
        let guesses = Vec::from_iter((0..7).map(|try_| scope.spawn(move || guess(try_))));
        let refusals = Vec::from_iter(guesses.into_iter().map(|it| it.join().unwrap()));
        scope.spawn(flood);
        let ending = agree([host, guest]);
        is_done.store(true, Ordering::Relaxed);
        (refusals, ending)
    });
    let count = |words| refusals.iter().filter(|it| it.contains(words)).count();
    assert_eq!([count("not this game's room code"), count("too many")], [5, 2], "{refusals:?}");
    assert!(!ending.told.contains("has gone"), "{ending:?}");
}

#[test]
fn bad_flags_are_refused_before_any_waiting() {
    let (shell, taken) = (shell(), UdpSocket::bind("127.0.0.1:0").unwrap());
    shell.write("empty.ron", &dd_level::Level::new("Yard", (9, 9).into()).to_ron());
    let mut large = dd_level::Level::new("Large", (400, 400).into());
    large.deliveries.push(Delivery { from: (3, 1).into(), to: (5, 1).into() });
    for cell in (0..60_000).map(|index| bevy::math::ivec2(index % 400, index / 400)) {
        large.add(Platform::area(cell, cell, 0));
    }
    shell.write("large.ron", &large.to_ron());
    let taken = format!("host lane.ron --listen {} --inputs E", taken.local_addr().unwrap());
    for (line, expected, cause) in [
        (&*taken, 1, "--listen 127.0.0.1"),
        ("host lane.ron --listen 127.0.0.1:0 --players 5", 2, "1..=4"),
        ("host lane.ron --listen 127.0.0.1:0 --clock turn", 2, "unexpected argument"),
        ("host lane.ron --listen 127.0.0.1:0 --inputs E --record lane.ron", 1, "cannot write"),
        ("host lane.ron --listen 127.0.0.1:0 --mode rush --inputs E", 1, "two stops or more"),
        ("host lane.ron --listen 127.0.0.1:0 --mode crew --inputs E", 1, "two stops or more"),
        ("host empty.ron --listen 127.0.0.1:0 --inputs E", 1, "a level with deliveries"),
        ("host large.ron --listen 127.0.0.1:0 --inputs E", 1, "too large to send"),
        ("host lane.ron --listen 127.0.0.1:0 --relay ftp://127.0.0.1", 2, "a relay is a URL"),
        ("join somewhere --code A", 2, "an address is a number"),
        ("join 127.0.0.1 --inputs E", 1, "needs the host's --code"),
        ("relay --listen 127.0.0.1:0 --cert lane.ron --key lane.ron", 1, "no certificate and key"),
    ] {
        let mut process = Process::start(&shell, line);
        let first = process.until("");
        assert!(first.contains(cause), "{line}: {first}");
        assert_eq!(process.end().status, Some(expected), "{line}");
    }
}
