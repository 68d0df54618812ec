//! A host and a guest begin a round, while the fuzzer adds packets of its own, as a peer who has the code could.

use std::time::Duration;

use dd_game::{Contest, Entrant, Format, Setup, Simulation, invitation_code, shift::Scoring};
use dd_level::{Delivery, Level, ObstacleKinds};
use dd_net::{CupRound, Invitation, Link, Packet, Room};

/// The first byte says whether the round is ridden, which is slow. Each packet then has a byte for
/// its receiver, its kind and its moment, and a length.
pub fn packets(bytes: &[u8]) {
    let Some((&plan, mut rest)) = bytes.split_first() else { return };
    if let Some(Ok(invitation)) = Invitation::read(&invitation_code::write(bytes).unwrap_or_default()) {
        assert!(Invitation::read(&invitation.to_string()).is_some_and(|again| again.is_ok()));
    }
    let mut rooms = [Room::host(None, Entrant::default(), 4), Room::guest(Entrant::default())];
    let mut ends = rooms.each_mut().map(|room| {
        let [near, far] = Link::pair();
        room.connect(near);
        far
    });
    let (kinds, mut games) = (ObstacleKinds::default(), [None, None]);
    for beat in 0..32 {
        while let [how, length, tail @ ..] = rest
            && how / 8 <= beat
        {
            let body;
            (body, rest) = tail.split_at(tail.len().min(usize::from(*length)));
            let kind = if how & 2 == 0 { Packet::Datagram } else { Packet::Message };
            ends[usize::from(how & 1)].send(kind(body.to_vec()));
        }
        for (from, to) in [(0, 1), (1, 0)] {
            ends[from].receive().into_iter().for_each(|packet| ends[to].send(packet));
        }
        if beat == 6 {
            let scoring = Scoring::parse(include_str!("../../assets/scoring.ron")).unwrap();
            let contest =
                Contest::new(Format::Race, Entrant::field(rooms[0].players().to_vec(), 3), 0);
            let mut level = Level::new("Yard", (9, 9).into());
            level.deliveries.push(Delivery { from: (2, 2).into(), to: (6, 6).into() });
            rooms[0].start(Setup::new(level).with_contest(contest, scoring), CupRound::ONLY).unwrap();
        }
        for (room, game) in rooms.iter_mut().zip(&mut games) {
            room.poll(Duration::from_millis(250) * u32::from(beat), &kinds);
            if let Some(round) = room.take_round().filter(|_| plan == 0xFF) {
                *game = Some(Simulation::new(round.setup));
            }
            if let Some(game) = game {
                room.ride(game.world(), |_| Some(Default::default()));
            }
            assert!(room.players().len() <= 4);
        }
    }
}
