//! The part of a host's lobby with which friends are invited.

use dd_game::overlay::Say;
use dd_net::{Invitation, Listener, Relay, RelayState, Room};
use dd_ui::platform;
use dd_words::{phrase, tr};

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChosenRelay>().add_systems(Update, copy_when_ready);
}

/// The relay that **Invite over the internet** calls.
#[derive(Resource, Clone, Debug, Default)]
pub struct ChosenRelay(pub Relay);

/// The player has asked for an invitation that the relay has yet to give.
#[derive(Resource)]
struct Awaited;

pub(super) fn show(ui: &mut Ui, listener: &Listener, relay: &Relay, commands: &mut Commands) {
    let (nearby, state) = (listener.invitation(), listener.relay_state());
    fit::columns(ui, 2, 260.0, |cells| {
        let left = cells.next();
        if theme::button(left, phrase!("invite-invite-nearby")).clicked() {
            commands.queue(copy(nearby.clone()));
        }
        let address = nearby.addresses().first().map(ToString::to_string).unwrap_or_default();
        left.vertical_centered(|ui| {
            ui.label(theme::note(tr!(ui, "invite-they-join-code", address)));
            theme::clipped(ui, theme::strong(nearby.code().to_string(), 22.0, PLAYER), 1);
        });

        let right = cells.next();
        let can_press = matches!(state, None | Some(RelayState::Ready(_)));
        let button = |ui: &mut Ui| theme::button(ui, phrase!("invite-invite-over-internet"));
        if right.add_enabled_ui(can_press, button).inner.clicked() {
            commands.queue(invite_over_the_internet);
        }
        let note = match &state {
            None => theme::note(tr!(right, "invite-contacts-cannot-read", relay)),
            Some(RelayState::Calling) => theme::note(tr!(right, "invite-calling", relay)),
            Some(RelayState::Unreachable) => {
                theme::note(tr!(right, "invite-no-answer-still", relay)).color(DANGER)
            }
            Some(RelayState::Ready(_)) => {
                theme::note(tr!(right, "invite-open-internet-through", relay)).color(GATE)
            }
        };
        right.vertical_centered(|ui| ui.label(note));
    });
}

fn invite_over_the_internet(world: &mut World) {
    let relay = world.resource::<ChosenRelay>().0.clone();
    let Some(mut room) = world.get_resource_mut::<Room>() else { return };
    let unasked = room.listener().filter(|listener| listener.relay_state().is_none());
    match unasked.map(|listener| listener.invite_through(relay)) {
        Some(Err(error)) => {
            notify(world, phrase!("together-network-unusable", error = error.to_string()));
        }
        _ => world.insert_resource(Awaited),
    }
}

fn copy_when_ready(_: If<Res<Awaited>>, room: Option<ResMut<Room>>, mut commands: Commands) {
    match room.and_then(|mut room| room.listener()?.relay_state()) {
        Some(RelayState::Calling) => return,
        Some(RelayState::Ready(invitation)) => commands.queue(copy(invitation)),
        // Much later, the clipboard may hold something else that the player wants.
        Some(RelayState::Unreachable) | None => {}
    }
    commands.remove_resource::<Awaited>();
}

fn copy(invitation: Invitation) -> impl Command<Out = ()> {
    let notice = match invitation.relay() {
        Some(_) => phrase!("invite-copied-far"),
        None => phrase!("invite-copied-near"),
    };
    move |world: &mut World| platform::copy(world, invitation.to_string(), notice)
}
