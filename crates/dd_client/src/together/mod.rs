//! Playing together: gathering on one screen or in a room, the rounds, and their scoreboard.

mod choices;
mod entrant_card;
mod inviting;
mod join_form;
mod lobby;
mod network;
mod one_screen;
mod programme;
mod round;
mod scoreboard;

use std::sync::Arc;

use dd_game::RivalSkill;
use dd_net::Room;

use self::{join_form::JoinForm, one_screen::LocalPlayers};
use crate::{
    flow::Invited,
    input::{Action, Actions, Seating},
    prelude::*,
};

pub(crate) use self::join_form::accept;
pub use self::{inviting::ChosenRelay, network::Enter, programme::Programme};

pub(crate) fn plugin(app: &mut App) {
    let has_not_chosen = not(resource_exists::<LocalPlayers>
        .or_else(resource_exists::<JoinForm>)
        .or_else(resource_exists::<Room>));
    let is_shown = || in_state(Screen::Together);
    let is_leaving = |actions: Res<Actions>| actions.just_pressed(Action::Pause);
    app.init_resource::<Programme>()
        .insert_resource(RivalSkill::Easy)
        .add_plugins((one_screen::plugin, join_form::plugin, inviting::plugin, lobby::plugin))
        .add_plugins((network::plugin, round::plugin, scoreboard::plugin))
        .add_systems(EguiPrimaryContextPass, choose_way.run_if(is_shown().and_then(has_not_chosen)))
        .add_systems(Update, go_back.run_if(is_shown().and_then(is_leaving)));
}

/// A command that gathers players for a race on a level.
pub(crate) fn race_on(level: Arc<Level>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(Programme::on(level));
        go_to(world, Screen::Together);
    }
}

/// Closes the lobby or the form, and with it any socket. With none open, it leads to the title.
fn go_back(world: &mut World) {
    world.remove_resource::<Seating>();
    world.remove_resource::<Invited>();
    let had_one = [
        world.remove_resource::<LocalPlayers>().is_some(),
        world.remove_resource::<JoinForm>().is_some(),
        world.remove_resource::<Room>().is_some(),
    ];
    if !had_one.contains(&true) {
        world.insert_resource(Programme::default());
        go_to(world, Screen::Title);
    }
}

fn choose_way(mut gui: Gui, mut commands: Commands) {
    gui.menu(phrase!("together-together"), 440.0, |ui| {
        ui.label(tr!(ui, "together-two-four-couriers"));
        ui.add_space(4.0);
        let with = if fingers::in_use(ui.ctx()) {
            phrase!("together-against-rivals-gamepads")
        } else {
            phrase!("together-gamepads-two-keyboard")
        };
        let here = theme::button_with_note(ui, phrase!("together-one-screen"), with);
        if theme::preselect(here).clicked() {
            commands.queue(one_screen::open);
        }
        if !IS_BROWSER
            && theme::button_with_note(
                ui,
                phrase!("together-host-a-game"),
                phrase!("together-and-invite-friends"),
            )
            .clicked()
        {
            commands.queue(network::host);
        }
        let ways = if IS_BROWSER {
            phrase!("together-desktops-invitation")
        } else {
            phrase!("together-invitation-nearby")
        };
        if theme::button_with_note(ui, phrase!("together-join-a-game"), ways).clicked() {
            commands.queue(join_form::open);
        }
        if theme::button(ui, phrase!("common-go-back")).clicked() {
            commands.queue(go_back);
        }
    });
}
