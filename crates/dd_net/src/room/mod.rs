//! One player's end of a game, as host or as guest.

mod guest;
mod host;
mod member;
mod message;
mod state;

use std::time::Duration;

use bevy::prelude::*;
use dd_game::{Entrant, Seat, Setup};
use dd_level::ObstacleKinds;
use dd_physics::Input;

use self::{guest::Guest, host::Host, message::PackedSetup, state::RoomState};
pub use self::{
    message::CupRound,
    state::{NewRound, RoomEvent},
};
use crate::{
    error::RoomError,
    invitation::{Invitation, Relay},
    link::Link,
    network::{Caller, Listener, Listing},
};

/// How often a round's status is sent while no tick is run.
const STATUS_EVERY: Duration = Duration::from_millis(80);

/// A longer gap between two polls is this machine's own stall, and is not held against the others.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// One player's end of a game. Dropping it leaves.
///
/// Every `now` is the time since any one moment, and never goes back.
#[derive(Resource)]
pub struct Room {
    role: Role,
    state: RoomState,
    polled_at: Option<Duration>,
    status_due: Duration,
}

enum Role {
    Host(Box<Host>, Option<Box<Listener>>),
    Guest(Box<Guest>, Option<Caller>),
}

impl Room {
    fn new(role: Role, me: Entrant) -> Self {
        let mut state = RoomState::default();
        state.players.extend(matches!(role, Role::Host(..)).then(|| me.clone()));
        state.me = me;
        Self { role, state, polled_at: None, status_due: Duration::ZERO }
    }

    /// Opens a game for so many players, the host among them. With no listener, guests come only
    /// by [`connect`](Self::connect).
    pub fn host(listener: impl Into<Option<Listener>>, me: Entrant, players: usize) -> Self {
        Self::new(Role::Host(Host::new(players).into(), listener.into().map(Box::new)), me)
    }

    /// Asks to join a game, and calls again whenever the connection breaks.
    pub fn join(invitation: Invitation, me: Entrant) -> Self {
        Self::new(Role::Guest(Guest::new().into(), Some(Caller::start(invitation))), me)
    }

    /// A guest that reaches its host only by [`connect`](Self::connect).
    pub fn guest(me: Entrant) -> Self {
        Self::new(Role::Guest(Guest::new().into(), None), me)
    }

    /// Gives a host a link to a new guest, or a guest one to its host.
    pub fn connect(&mut self, link: Link) {
        match &mut self.role {
            Role::Host(host, _) => host.connect(link, self.state.now),
            Role::Guest(guest, _) => guest.connect(link, &self.state),
        }
    }

    /// A host's, with its invitations.
    pub fn listener(&mut self) -> Option<&mut Listener> {
        if let Role::Host(_, listener) = &mut self.role { listener.as_deref_mut() } else { None }
    }

    /// Hears and answers what has come. `kinds` are the obstacles that a host's level may have.
    pub fn poll(&mut self, now: Duration, kinds: &ObstacleKinds) {
        let elapsed =
            now.saturating_sub(self.polled_at.replace(now).unwrap_or(now)).min(LONGEST_GAP);
        self.state.now += elapsed;
        let Self { role, state, .. } = self;
        match role {
            _ if state.fault.is_some() => return,
            Role::Host(host, listener) => {
                while let Some(link) = listener.as_deref_mut().and_then(Listener::next_link) {
                    host.connect(link, state.now);
                }
                host.listen(state, elapsed);
                let can_be_joined = state.play.is_none() || host.is_anyone_away();
                if let Some(listener) = listener.as_mut().filter(|_| can_be_joined) {
                    let (players, seats) = (state.players.len() as u8, host.seats() as u8);
                    listener.announce(now, || Listing {
                        host: state.me.name.clone(),
                        players,
                        seats,
                    });
                }
            }
            Role::Guest(guest, caller) => {
                // What the old link still holds comes first.
                if let Err(fault) = guest.listen(state, kinds) {
                    return self.close(fault);
                }
                if let Some(link) = caller.as_mut().and_then(Caller::next_link) {
                    guest.connect(link, state);
                }
            }
        }
        self.state.note_rivals();
        if self.state.now >= self.status_due {
            self.send_status();
        }
    }

    /// Runs the round's next tick in `world`, after correcting any wrong guess. It does nothing during
    /// the countdown, or when the others are too far behind, and runs many ticks to catch up with them.
    /// `next_key` is asked once for each new tick, and gives `None` once a script has run out: when all
    /// have, the round is over.
    pub fn ride(&mut self, world: &mut World, next_key: impl FnOnce(u32) -> Option<Input>) {
        let RoomState { play: Some(play), next: None, fault: None, now, .. } = &mut self.state
        else {
            return;
        };
        let advantage = match &mut self.role {
            Role::Host(host, _) => host.advantage(play),
            Role::Guest(guest, _) => guest.advantage(play),
        };
        let before = play.tick();
        play.ride(world, *now, advantage, next_key);
        if play.tick() > before {
            self.send_status();
        }
    }

    /// Why a contest could not be [started](Self::start), if it could not.
    pub fn check(setup: &Setup) -> Result<(), RoomError> {
        PackedSetup::new(setup).map(drop)
    }

    /// For the host: starts a contest, whose first entrants are the [players](Self::players). A rival
    /// steers any seat that has nobody.
    pub fn start(&mut self, setup: Setup, cup: CupRound) -> Result<(), RoomError> {
        match &mut self.role {
            Role::Host(host, _) => host.start(&mut self.state, setup, cup),
            Role::Guest(..) => Ok(()),
        }
    }

    /// For the host: takes everyone back to the lobby, where others can join.
    pub fn reopen(&mut self) {
        if self.is_host() {
            (self.state.play, self.state.next) = (None, None);
        }
    }

    /// The round that has begun, once.
    pub fn take_round(&mut self) -> Option<NewRound> {
        self.state.next.take()
    }

    /// What there is to tell, once.
    pub fn take_events(&mut self) -> Vec<RoomEvent> {
        std::mem::take(&mut self.state.events)
    }

    /// Changes this player's name, jacket or build, for the rounds to come.
    pub fn choose(&mut self, me: Entrant) {
        if let Role::Guest(guest, _) = &mut self.role {
            guest.choose(me.clone());
        }
        self.state.me = me;
    }

    /// Whether this end is the host's.
    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(..))
    }

    /// Whether this is a guest that has no link to its host just now.
    pub fn is_calling(&self) -> bool {
        matches!(&self.role, Role::Guest(guest, _) if !guest.is_connected())
    }

    /// The relay that a guest has contacted, if any.
    pub fn relay(&self) -> Option<&Relay> {
        if let Role::Guest(_, Some(caller)) = &self.role { caller.relay.as_ref() } else { None }
    }

    /// This player's, in a round.
    pub fn seat(&self) -> Option<Seat> {
        self.state.play.as_ref().map(|play| play.seat)
    }

    /// Whether a rival steers this player's courier, until this machine has caught up.
    pub fn is_replaced(&self) -> bool {
        self.state.play.as_ref().is_some_and(|play| play.is_rival(play.seat))
    }

    /// Who is in the lobby, the host first. It is empty until a guest has been let in.
    pub fn players(&self) -> &[Entrant] {
        &self.state.players
    }

    /// This player's place among those.
    pub fn own_place(&self) -> usize {
        self.state.place
    }

    /// Whether no round is under way or just over.
    pub fn is_in_lobby(&self) -> bool {
        self.state.play.is_none()
    }

    /// The time until the round's first tick, once everyone has loaded it.
    pub fn countdown(&self) -> Option<Duration> {
        Some(self.state.play.as_ref()?.starts_at?.saturating_sub(self.state.now))
    }

    /// How long the round has stood still for want of someone's keys.
    pub fn stalled_for(&self) -> Duration {
        let riding =
            self.state.play.as_ref().filter(|play| play.starts_at.is_some() && !play.is_over);
        riding.map_or(Duration::ZERO, |play| self.state.now.saturating_sub(play.moved_at))
    }

    /// Whether the round has ended, in a way that no late key can change.
    pub fn is_over(&self) -> bool {
        self.state.play.as_ref().is_some_and(|play| play.is_over)
    }

    /// Whether it has, and the others have all that they need of this end, so that it can leave.
    pub fn is_settled(&self) -> bool {
        self.is_over()
            && match &self.role {
                _ if self.state.fault.is_some() => true,
                Role::Host(host, _) => host.is_settled(self.state.now),
                Role::Guest(guest, _) => guest.is_settled(),
            }
    }

    /// Why this end has closed, if it has.
    pub fn fault(&self) -> Option<RoomError> {
        self.state.fault
    }

    /// A guest's first says that it has loaded the round.
    fn send_status(&mut self) {
        let RoomState { play: Some(play), next: None, now, .. } = &self.state else { return };
        self.status_due = *now + STATUS_EVERY;
        match &mut self.role {
            Role::Host(host, _) => host.send_status(play),
            Role::Guest(guest, _) => guest.send_status(play),
        }
    }

    fn close(&mut self, fault: RoomError) {
        let fault = *self.state.fault.get_or_insert(fault);
        match &mut self.role {
            Role::Host(host, _) => host.close(),
            Role::Guest(guest, _) => guest.close(fault),
        }
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.close(RoomError::HostLeft);
    }
}
