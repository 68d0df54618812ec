//! Playing in a room with no window, from a script of keys.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use dd_game::{Entrant, Happened, Setup, Simulation};
use dd_level::{ObstacleKinds, script::Script};
use dd_net::{CupRound, Room, RoomEvent};
use dd_physics::TICK;

use crate::{
    CliResult,
    output::{Output, json_stream},
    report::{self, tell},
};

/// How long to stay after the end, for others who lack its last keys.
const LINGER: Duration = Duration::from_secs(5);

pub(super) struct Scripted {
    pub script: Script,
    pub record: Option<Output>,
}

impl Scripted {
    /// `round_for` gives a host its round, once the lobby has the right players.
    pub fn play(self, room: Room, round_for: impl Fn(&[Entrant]) -> Option<Setup>) -> CliResult {
        let mut simulation = None;
        let outcome = self.ride(room, &mut simulation, round_for);
        let Some(replay) = simulation.as_mut().map(Simulation::replay) else { return outcome };
        if let Some(record) = &self.record {
            record.write(&replay.to_text())?;
            if outcome.is_err() {
                tell(&format!("the round is recorded as far as tick {}", replay.ticks()));
            }
        }
        outcome?;
        report::print_summary(json_stream(self.record.as_ref()), &replay)
    }

    /// Leaves in `simulation` as much as was ridden, however the round ends.
    fn ride(
        &self,
        mut room: Room,
        simulation: &mut Option<Simulation>,
        round_for: impl Fn(&[Entrant]) -> Option<Setup>,
    ) -> CliResult {
        let (began, kinds, tick) =
            (Instant::now(), ObstacleKinds::default(), Duration::from_secs_f32(TICK));
        let (mut due, mut ridden_at) = (Duration::ZERO, Duration::ZERO);
        loop {
            let now = began.elapsed();
            room.poll(now, &kinds);
            if room.is_in_lobby()
                && let Some(setup) = round_for(room.players())
            {
                room.start(setup, CupRound::ONLY)?;
            }
            if let Some(round) = room.take_round() {
                tell(&format!("riding in seat {}", round.seat.index()));
                *simulation = Some(Simulation::new(round.setup));
            }
            for news in room.take_events() {
                match news {
                    RoomEvent::OutOfStep(seat) => {
                        tell(&format!("seat {} fell out of step with the host", seat.index()));
                    }
                    RoomEvent::Replaced(seat) if !room.is_over() => {
                        tell(&format!("seat {} has gone, and a rival rides on", seat.index()));
                    }
                    RoomEvent::Returned(seat) => tell(&format!("seat {} is back", seat.index())),
                    RoomEvent::Replaced(_) => {}
                }
            }
            match (&mut *simulation, room.fault()) {
                (Some(_), _) if room.is_settled() || room.is_over() && now > ridden_at + LINGER => {
                    return Ok(());
                }
                (_, Some(fault)) => return Err(fault.into()),
                (Some(_), None) if room.is_in_lobby() => {
                    return Err("The host has ended the round.".into());
                }
                (Some(simulation), None) if !room.is_over() => {
                    room.ride(simulation.world(), |tick| self.script.input(tick));
                    simulation.world().resource_mut::<Messages<Happened>>().clear();
                    simulation.world().clear_trackers();
                    ridden_at = now;
                }
                _ => {}
            }
            // After a stall it catches up, but only by a little.
            due = (due + tick).max(now.saturating_sub(8 * tick));
            thread::sleep(due.saturating_sub(began.elapsed()));
        }
    }
}
