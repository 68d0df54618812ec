//! Playing together: gathering on one screen or in a room, the rounds, and their scoreboard.

mod couch;
mod door;
mod entrant_card;
mod lobby;
mod network;
mod programme;
mod round;
mod scoreboard;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use dd_level::Level;
use dd_net::Room;

use self::{couch::Couch, door::Door};
pub use self::{network::Enter, programme::Programme};
use crate::{
    input::{Action, Actions, Seating},
    platform::IS_BROWSER,
    state::{Screen, go_to},
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    let has_no_venue = not(resource_exists::<Couch>
        .or_else(resource_exists::<Door>)
        .or_else(resource_exists::<Room>));
    app.init_resource::<Programme>()
        .add_plugins((
            couch::plugin,
            door::plugin,
            lobby::plugin,
            network::plugin,
            round::plugin,
            scoreboard::plugin,
        ))
        .add_systems(
            EguiPrimaryContextPass,
            choose_venue.run_if(in_state(Screen::Together).and_then(has_no_venue)),
        )
        .add_systems(
            Update,
            step_out.run_if(
                in_state(Screen::Together)
                    .and_then(|actions: Res<Actions>| actions.just_pressed(Action::Pause)),
            ),
        );
}

/// A command that gathers players for a race on a level.
pub(crate) fn race_on(level: Arc<Level>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        world.insert_resource(Programme::on(level));
        go_to(world, Screen::Together);
    }
}

/// Closes the venue, and with it any socket. With none open, it leads to the title.
fn step_out(world: &mut World) {
    world.remove_resource::<Seating>();
    let had_one = [
        world.remove_resource::<Couch>().is_some(),
        world.remove_resource::<Door>().is_some(),
        world.remove_resource::<Room>().is_some(),
    ];
    if !had_one.contains(&true) {
        world.insert_resource(Programme::default());
        go_to(world, Screen::Title);
    }
}

fn choose_venue(mut contexts: EguiContexts, mut commands: Commands) -> Result {
    theme::menu(contexts.ctx_mut()?, "Together", 440.0, |ui| {
        ui.label("Two to four couriers, who really collide. Race a route, fight over a city's jobs, or work them as a crew.");
        ui.add_space(4.0);
        if theme::preselect(theme::button_with_note(
            ui,
            "🎮 One screen",
            "gamepads, or two on a keyboard",
        ))
        .clicked()
        {
            commands.queue(couch::open);
        }
        if IS_BROWSER {
            ui.label(theme::note("Play across a network needs the desktop game."));
        }
        if !IS_BROWSER
            && theme::button_with_note(ui, "🏠 Host a game", "friends join with a code").clicked()
        {
            commands.queue(network::host);
        }
        if !IS_BROWSER
            && theme::button_with_note(ui, "🔌 Join a game", "nearby, or by its address").clicked()
        {
            commands.queue(door::open);
        }
        if theme::button(ui, "⬅ Back").clicked() {
            commands.queue(step_out);
        }
    });
    Ok(())
}
