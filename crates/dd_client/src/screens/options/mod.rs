//! The screen that changes the settings.

mod controls;
mod pages;
#[cfg(test)]
mod tests;

use dd_view::ActiveQuality;

use self::pages::{Menu, Page};
use crate::{
    flow::Back, input::Rebinding, prelude::*, settings::Settings, sharing::show_folder,
    storage::Folders,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Options))).add_systems(
        OnExit(Screen::Options),
        |mut rebinding: ResMut<Rebinding>| {
            rebinding.0 = None;
        },
    );
}

fn show(
    mut gui: Gui,
    mut page: Local<Page>,
    mut settings: ResMut<Settings>,
    mut graphics: ResMut<Graphics>,
    quality: Res<ActiveQuality>,
    languages: Res<dd_words::Languages>,
    mut rebinding: ResMut<Rebinding>,
    folders: Res<Folders>,
    mut commands: Commands,
) {
    // The widgets work on a copy, so that merely showing them counts as no change.
    let mut edited = Settings::clone(&settings);
    edited.graphics = graphics.clone();
    let mut folder = None;
    let menu = Menu {
        page: &mut page,
        settings: &mut edited,
        rebinding: &mut rebinding.0,
        quality: **quality,
        languages: &languages,
        folder: &mut folder,
    };
    if menu.show(&gui.context()) {
        commands.queue(Back);
    }
    if let Some(pick) = folder {
        commands.queue(show_folder(pick(&folders).clone()));
    }
    graphics.set_if_neq(edited.graphics.clone());
    settings.set_if_neq(edited);
}
