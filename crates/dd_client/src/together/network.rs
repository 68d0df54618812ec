//! Joins a [`Room`] to the game: its rounds, its ticks and its news.

use std::net::Ipv4Addr;

use dd_game::TickTimer;
use dd_net::{Code, Listener, PORT, Room, RoomEvent};

use super::{Programme, go_back, join_form::JoinForm, round::BeginRound};
use crate::{
    flow::{ContestClock, Leave},
    prelude::*,
    settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    let has_room = resource_exists::<Room>;
    let is_riding = has_room.and_then(resource_exists_and_equals(ContestClock::Network));
    app.add_systems(PreUpdate, poll.run_if(has_room))
        .add_systems(FixedUpdate, ride.run_if(is_riding))
        .add_systems(OnEnter(Screen::Together), leave_round.run_if(has_room));
}

/// A command that opens the lobby of a room.
pub struct Enter {
    room: Room,
    programme: Option<Programme>,
}

impl Enter {
    /// For a room in which this player chooses what is played.
    pub fn as_host(room: Room, programme: Programme) -> Self {
        Self { room, programme: Some(programme) }
    }

    /// For a room that is someone else's.
    pub fn as_guest(room: Room) -> Self {
        Self { room, programme: None }
    }
}

impl Command for Enter {
    type Out = ();

    fn apply(self, world: &mut World) {
        if let Some(programme) = self.programme {
            world.insert_resource(programme);
        }
        world.insert_resource(self.room);
        go_to(world, Screen::Together);
    }
}

pub(super) fn me(world: &World) -> Entrant {
    Entrant::new(&world.resource::<Settings>().name.to_string(), 0)
}

/// Opens a room on the usual port, or if that is taken, on any.
pub(super) fn host(world: &mut World) {
    let open = |port| Listener::open((Ipv4Addr::UNSPECIFIED, port).into(), Code::random());
    match open(PORT).or_else(|_| open(0)) {
        Ok(listener) => {
            Enter { room: Room::host(listener, me(world), Seat::ALL.len()), programme: None }
                .apply(world);
        }
        Err(error) => {
            notify(world, phrase!("together-network-unusable", error = error.to_string()));
        }
    }
}

fn poll(world: &mut World) {
    let is_in_round = current(world) == Some(Session::Contest);
    let fault = world.resource_scope(|world, mut room: Mut<Room>| {
        room.poll(world.resource::<Time<Real>>().elapsed(), world.resource::<ObstacleKinds>());
        for news in room.take_events() {
            let (seat, what) = match news {
                // The ride itself says so.
                RoomEvent::Replaced(seat) | RoomEvent::Returned(seat)
                    if room.seat() == Some(seat) =>
                {
                    continue;
                }
                RoomEvent::Returned(seat) => (seat, "together-is-back"),
                RoomEvent::OutOfStep(seat) => (seat, "together-fell-out-step"),
                RoomEvent::Replaced(seat) => (seat, "together-gone-rival-rides"),
            };
            let entrant = world.get_resource::<Setup>().and_then(|it| it.entrant(seat));
            let name = entrant.map(|it| it.name.clone());
            notify(world, phrase!(what, name = shown_name(&name.unwrap_or_default())));
        }
        if let Some(round) = room.take_round() {
            BeginRound { setup: round.setup, leg: round.cup, own_seat: Some(round.seat) }
                .apply(world);
        } else if room.is_in_lobby() && is_in_round {
            Leave.apply(world);
        }
        room.fault().map(|fault| fault.to_phrase())
    });
    let Some(fault) = fault else { return };
    world.remove_resource::<Room>();
    // The results of a round that was ridden to its end stay up.
    if world.get_resource() == Some(&ContestClock::Network) {
        Leave.apply(world);
    }
    match world.get_resource_mut::<JoinForm>() {
        Some(mut form) if !is_in_round => form.fault = Some(fault),
        _ => notify(world, fault),
    }
}

fn ride(world: &mut World) {
    // Whichever seat is this player's, every device writes the first's controls.
    let mut controls = world.resource::<Controls>().clone();
    world.resource_scope(|world, mut room: Mut<Room>| {
        for _ in 0..world.resource::<TickTimer>().due() {
            room.ride(world, |_| Some(controls.next_input().unwrap_or_default()));
        }
    });
    world.insert_resource(controls);
}

/// A host takes everyone back to the lobby. A guest can only leave.
fn leave_round(mut room: ResMut<Room>, mut commands: Commands) {
    room.reopen();
    if !room.is_in_lobby() {
        commands.queue(go_back);
    }
}
