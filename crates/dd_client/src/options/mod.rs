//! The player's settings: what they are, how they are kept, and the screen that changes them.

mod controls;
mod display;
mod pages;
mod saving;
mod settings;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use self::pages::{Menu, Page};
pub(crate) use self::settings::{Settings, Volumes};
use crate::{Screen, flow::Back, input::Rebinding, view::Graphics};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((saving::plugin, display::plugin))
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Options)))
        .add_systems(OnExit(Screen::Options), |mut rebinding: ResMut<Rebinding>| {
            rebinding.0 = None;
        });
}

fn show(
    mut contexts: EguiContexts,
    mut page: Local<Page>,
    mut settings: ResMut<Settings>,
    mut graphics: ResMut<Graphics>,
    mut rebinding: ResMut<Rebinding>,
    mut commands: Commands,
) -> Result {
    // The widgets work on a copy, so that merely showing them counts as no change.
    let mut edited = Settings::clone(&settings);
    edited.graphics = graphics.clone();
    let menu = Menu { page: &mut page, settings: &mut edited, rebinding: &mut rebinding.0 };
    if menu.show(contexts.ctx_mut()?) {
        commands.queue(Back);
    }
    graphics.set_if_neq(edited.graphics.clone());
    settings.set_if_neq(edited);
    Ok(())
}
