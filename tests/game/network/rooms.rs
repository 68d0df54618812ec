//! Rooms, on a virtual network.

use bevy::prelude::*;
use dd_game::*;
use dd_net::{
    CupRound, Packet, RoomError,
    RoomEvent::{OutOfStep, Replaced, Returned},
};
use rand::{RngExt, seq::IndexedRandom};

use super::virtual_net::*;
use crate::contests::{avenue, city, contest};

fn rush(players: usize, seconds: u16) -> Setup {
    let mut setup = contest(Format::Rush, city(3), players, 4, 3);
    crate::rig::contest_of(&mut setup).seconds = seconds;
    setup
}

fn four_finish_a_rush(seconds: u16) {
    let mut net = Net::lobby(4);
    net.start(rush(4, seconds));
    let run = net.finish();
    assert_eq!((run.seconds(), net.faults()), (seconds.into(), vec![None; 4]));
    let stalls = Vec::from_iter(net.peers.iter().map(|peer| peer.stalls));
    println!("hash {:016x}, and {stalls:?} of {} ticks waited out", run.hash(), run.ticks());
    assert!(stalls.iter().all(|it| *it < run.ticks() / 50));
}

#[test]
fn four_players_on_a_bad_network_finish_a_rush_with_one_hash() {
    four_finish_a_rush(30);
}

#[test]
#[ignore = "it simulates ten minutes on four machines"]
fn four_players_on_a_bad_network_finish_ten_minutes_with_one_hash() {
    four_finish_a_rush(600);
}

#[test]
fn a_rollback_repeats_no_event() {
    let mut net = Net::lobby(2);
    let mut setup = contest(Format::Race, avenue(), 2, 2, 0);
    setup.tuning.push = 0.5;
    // The host rides straight on, while the guest's every change of key rolls that back.
    net.peers[0].keys = crate::rig::inputs("E*600");
    net.peers[1].keys = crate::rig::inputs(&"brake*3 .*3 ".repeat(100));
    net.start(setup);
    assert_eq!(net.finish().setup().tuning.push, 0.5);
    for peer in &net.peers {
        let parcels = peer
            .heard
            .iter()
            .map(|it| it.what)
            .filter(|it| matches!(it, What::PickedUp | What::Delivered { .. }));
        assert_eq!(Vec::from_iter(parcels), [What::PickedUp, What::Delivered { cash: 0 }]);
    }
}

#[test]
fn a_correction_glides() {
    let mut app = crate::rig::app_with(Setup::new(avenue()));
    app.update();
    let player = app.world().resource::<Seats>().get(Seat::FIRST).unwrap();
    correct_smoothly(app.world_mut(), |world| {
        world.get_mut::<Position>(player).unwrap().at.x += 1.0;
    });
    let shown = Vec::from_iter((0..64).map(|_| {
        app.update();
        app.world().get::<Pose>(player).unwrap().at.x
    }));
    assert!(shown[0] < 2.2 && shown.is_sorted() && shown[63] == 3.0, "{shown:?}");
}

fn riding(players: usize, seconds: u16) -> Net {
    let mut net = Net::lobby(players);
    net.start(rush(players, seconds));
    net.until(|net| net.tick() > 100);
    net
}

#[test]
fn whoever_leaves_or_falls_silent_is_replaced_by_a_rival_everywhere() {
    let mut net = riding(4, 30);
    net.peers.pop();
    net.until(|net| net.tick() > 300);
    net.wires.pop();
    let _silent = net.crash_last();
    assert!(net.until(|net| net.tick() > 400) < 7.0);
    let run = net.finish();
    for peer in &net.peers {
        assert_eq!(peer.news, [3, 2].map(|seat| Replaced(Seat::ALL[seat])));
    }
    let results = run.seat_results();
    assert!(run.finished() && results[2..].iter().any(|seat| seat.score > 0), "{results:?}");
}

/// The last peer has lost its seat and has it again, and its keys count.
fn assert_comes_back(mut net: Net) {
    let (last, seat) = (net.peers.len() - 1, Seat::ALL[net.peers.len() - 1]);
    assert!(net.until(|net| net.peers[0].news.contains(&Returned(seat))) < 10.0);
    net.peers[last].keys = crate::rig::inputs("NW*9999");
    net.wait(2);
    let acted = net.peers[0].game.as_mut().unwrap().0.world().resource::<Inputs>().input(seat);
    assert_eq!(acted, net.peers[last].keys[0]);
    net.finish();
    assert_eq!(net.peers[0].news, [Replaced(seat), Returned(seat)]);
    assert!(net.faults().iter().all(Option::is_none));
}

#[test]
fn a_guest_whose_line_breaks_comes_back_without_loading_again() {
    let mut net = riding(3, 25);
    net.wires[2].as_mut().unwrap().is_cut = true;
    net.wait(4);
    net.wires[2] = None;
    net.wait(5);
    assert!(net.peers[2].room.is_calling());
    let tick_there = |net: &Net| net.peers[2].game.as_ref().unwrap().0.run().tick;
    let before = tick_there(&net);
    net.connect(2);
    net.until(|net| {
        assert!(tick_there(net) >= before);
        tick_there(net) > before
    });
    assert_comes_back(net);
}

#[test]
fn a_guest_who_crashes_comes_back_by_name_and_nobody_else_takes_the_seat() {
    let mut net = riding(3, 30);
    net.crash_last();
    net.wait(12);
    net.knock("Stranger");
    net.until(|net| net.faults()[2] == Some(RoomError::Begun));
    net.crash_last();
    net.knock("Guest 2");
    assert_comes_back(net);
}

#[test]
fn a_guest_who_dies_just_before_the_start_holds_nobody_up_and_can_be_back_before_it_is_missed() {
    let mut net = Net::lobby(4);
    let silent = net.crash_last();
    net.start(rush(4, 15));
    net.knock("Guest 3");
    net.wait(4);
    assert_eq!(net.faults()[3], None);
    drop(silent);
    net.until(|net| net.peers[3].game.is_some());
    assert!(net.until(|net| net.tick() > 0) < 3.5);
    net.finish();
    assert_eq!(net.faults(), [None; 4]);
}

#[test]
fn a_guest_who_is_slow_to_load_takes_over_from_a_rival() {
    let mut net = Net::lobby(2);
    net.peers[1].frame = u32::MAX;
    net.start(rush(2, 15));
    assert!(net.until(|net| net.tick() > 64) < 15.0);
    net.peers[1].frame = 1;
    assert_comes_back(net);
}

#[test]
fn a_hidden_window_that_draws_once_a_second_does_not_make_the_others_crawl() {
    let mut net = riding(3, 40);
    net.peers[2].frame = 64;
    assert!(net.until(|net| !net.peers[0].news.is_empty()) < 10.0);
    let before = net.tick();
    net.wait(15);
    assert!(net.tick() - before > 14 * 64, "{}", net.tick() - before);
    net.peers[2].frame = 1;
    assert_comes_back(net);
}

#[test]
fn a_machine_that_draws_ten_frames_a_second_keeps_its_seat() {
    let mut net = riding(2, 15);
    net.peers[1].frame = 6;
    net.finish();
    assert_eq!(net.peers[0].news, []);
}

#[test]
fn a_seat_is_kept_through_a_cup_with_its_points() {
    let mut net = riding(2, 3);
    net.crash_last();
    net.finish();
    let cup = CupRound { number: 2, of: 4, points: [5, 3, 2, 1] };
    net.peers[0].room.start(rush(2, 10), cup).unwrap();
    net.wait(5);
    let mut back = dd_net::Room::guest(Entrant::new("Guest 1", 0));
    let [near, far] = dd_net::Link::pair();
    back.connect(near);
    net.peers[0].room.connect(far);
    net.beat();
    back.poll(default(), &default());
    assert_eq!(back.take_round().map(|round| (round.seat, round.cup)), Some((Seat::ALL[1], cup)));
}

#[test]
fn rounds_follow_each_other_and_the_lobby_opens_again() {
    let mut net = Net::lobby(2);
    for seconds in [2, 3] {
        net.start(rush(2, seconds));
        net.until(|net| net.peers.iter().all(|peer| !peer.room.is_over()));
        assert_eq!(net.finish().seconds(), f32::from(seconds));
    }
    net.peers[0].room.reopen();
    net.knock("Late");
    net.until(|net| {
        net.peers.iter().all(|peer| peer.room.is_in_lobby() && peer.room.players().len() == 3)
    });
}

#[test]
fn each_way_of_failing_gets_its_own_message() {
    let fault_of_last = |net: &mut Net, within: f32| {
        assert!(net.until(|net| net.faults().pop().unwrap().is_some()) < within);
        net.faults().pop().flatten().unwrap()
    };
    for (mut net, name, fault) in [
        (Net::lobby(4), "Late", RoomError::Full),
        (Net::lobby(4), "Guest 1", RoomError::Full),
        (riding(2, 60), "Late", RoomError::Begun),
    ] {
        net.knock(name);
        assert_eq!(fault_of_last(&mut net, 7.0), fault);
    }

    let mut net = riding(2, 60);
    net.peers[0].frame = u32::MAX;
    assert_eq!(fault_of_last(&mut net, 47.0), RoomError::HostLost);

    let mut net = riding(2, 60);
    net.peers.remove(0);
    assert_eq!(fault_of_last(&mut net, 1.0), RoomError::HostLeft);

    let mut net = riding(2, 60);
    let mut rules = net.peers[1].game.as_mut().unwrap().0.world().resource_mut::<ActiveRules>();
    let mut tuning = *rules.tuning();
    tuning.push *= 1.01;
    rules.set_tuning(tuning);
    assert_eq!(fault_of_last(&mut net, 5.0), RoomError::Desync);
    net.until(|net| net.peers[0].news.contains(&OutOfStep(Seat::ALL[1])));
}

#[test]
fn datagrams_that_come_late_twice_or_cut_short_change_nothing() {
    let play = |is_noisy: bool| {
        let mut net = Net::lobby(2);
        net.start(rush(2, 8));
        let mut seen = [Vec::new(), Vec::new()];
        net.until(|net| {
            for (flying, seen) in net.wires[1].as_mut().unwrap().flying.iter_mut().zip(&mut seen) {
                if let Some((_, Packet::Datagram(bytes))) = flying.last() {
                    seen.push(bytes.clone());
                }
                if let Some(mut bytes) = seen.choose(&mut net.rng).filter(|_| is_noisy).cloned() {
                    bytes.truncate(net.rng.random_range(0..2 * bytes.len()));
                    flying.insert(0, (default(), Packet::Datagram(bytes)));
                }
            }
            net.peers[0].room.is_over()
        });
        let run = net.finish();
        assert_eq!(net.faults(), [None, None]);
        run.hash()
    };
    assert_eq!(play(true), play(false));
}
