//! A room between its rounds.

use dd_net::Room;

use super::{ChosenRelay, choices::Choices, entrant_card, go_back, inviting, round};
use crate::{prelude::*, settings::Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Together)));
}

fn show(
    mut gui: Gui,
    mut room: If<ResMut<Room>>,
    relay: Res<ChosenRelay>,
    mut choices: Choices,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let players = room.players().to_vec();
    let title = match players.len() {
        _ if room.is_host() => phrase!("lobby-your-game"),
        0 => phrase!("lobby-knocking"),
        _ if room.is_calling() => phrase!("lobby-calling-host-again"),
        _ => phrase!("lobby-waiting-host"),
    };
    let is_host = room.is_host();
    let contents = |ui: &mut Ui| {
        if let Some(listener) = room.listener() {
            inviting::show(ui, listener, &relay.0, &mut commands);
        }
        if let Some(relay) = room.relay() {
            ui.vertical_centered(|ui| ui.label(theme::note(tr!(ui, "lobby-through", relay))));
        }
        if !players.is_empty() {
            entrant_card::row(ui, |ui, index| {
                if index >= players.len() {
                    return entrant_card::empty(ui, phrase!("lobby-free"));
                }
                let is_own = index == room.own_place();
                let note = match index {
                    _ if is_own => phrase!("common-you"),
                    0 => phrase!("lobby-the-host"),
                    _ => Phrase::default(),
                };
                if let Some(entrant) = entrant_card::show(ui, &players, index, is_own, note) {
                    settings.name = entrant.name.clone();
                    room.choose(entrant);
                }
            });
        }
        ui.add_space(4.0);
        if is_host {
            choices.show(ui, players.len());
        }
    };
    let (mut is_starting, mut is_leaving) = (false, false);
    Menu::new(title, 720.0).show_with_foot(&gui.context(), contents, |ui| {
        fit::columns(ui, 1 + usize::from(is_host), fit::BUTTON, |cells| {
            is_starting = is_host
                && theme::preselect(theme::button(cells.next(), phrase!("lobby-start"))).clicked();
            is_leaving = theme::button(cells.next(), phrase!("common-leave")).clicked();
        });
    });
    if is_starting {
        commands.queue(round::start(1));
    } else if is_leaving {
        commands.queue(go_back);
    }
}
