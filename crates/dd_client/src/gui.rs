//! What every screen and card draws with, and how the player is told things.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};
use dd_game::{Nickname, overlay::Say};
use dd_level::Level;
use dd_ui::{
    fonts::in_reading_order,
    layout::{Layout, Panel},
    menu::Menu,
    notice::Notices,
    theme,
};
use dd_words::{Language, Phrase, ToPhrase};

/// The window's egui context, and the room that is left in it. For systems of the egui pass.
#[derive(SystemParam)]
pub(crate) struct Gui<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    pub layout: ResMut<'w, Layout>,
    language: Res<'w, Language>,
}

impl Gui<'_, '_> {
    pub fn context(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    /// Puts a phrase into the player's language.
    pub fn say(&self, phrase: impl ToPhrase) -> String {
        self.language.say(phrase)
    }

    /// Paints behind every menu and panel, and takes no input.
    pub fn painter(&mut self) -> egui::Painter {
        egui::Painter::new(self.context(), egui::LayerId::background(), self.layout.picture())
    }

    /// A [`Menu`] in the middle of the window.
    pub fn menu(&mut self, title: impl ToPhrase, width: f32, contents: impl FnOnce(&mut egui::Ui)) {
        Menu::new(title, width).show(self.context.get_mut(), contents);
    }

    /// The same with a Back button. Returns whether that was pressed.
    pub fn menu_with_back(
        &mut self,
        title: impl ToPhrase,
        width: f32,
        contents: impl FnOnce(&mut egui::Ui),
    ) -> bool {
        Menu::new(title, width).with_back().show(self.context.get_mut(), contents).went_back
    }

    /// A [`Layout::menu`]. The camera frames the courier in what it leaves of the window. Returns
    /// whether its Back button was pressed.
    pub fn menu_beside_courier(
        &mut self,
        menu: Menu,
        contents: impl FnOnce(&mut egui::Ui),
    ) -> bool {
        self.layout.menu(self.context.get_mut(), menu, contents).went_back
    }

    /// A [`Layout::panel`].
    pub fn panel(&mut self, panel: Panel, contents: impl FnOnce(&mut egui::Ui)) -> bool {
        self.layout.panel(self.context.get_mut(), panel, contents)
    }

    /// A [`Layout::card`].
    pub fn card<R>(
        &mut self,
        id: &str,
        place: egui::Align2,
        width: f32,
        contents: impl FnOnce(&mut egui::Ui) -> R,
    ) {
        self.layout.card(self.context.get_mut(), id, place, width, contents);
    }

    /// A [`Layout::strip`].
    pub fn strip(&mut self, id: &str, line: egui::text::LayoutJob) {
        self.layout.strip(self.context.get_mut(), id, line);
    }
}

pub(crate) fn notify(world: &mut World, text: impl ToPhrase) {
    world.resource_mut::<Notices>().push(text);
}

/// A level's name, ready to draw.
pub(crate) fn level_name(speaker: &impl Say, level: &Level) -> String {
    in_reading_order(&speaker.say(level.title()))
}

/// The lines that a level's hint may take, if in English it may take these. Most languages are longer.
pub(crate) fn hint_lines(speaker: &impl Say, in_english: usize) -> usize {
    if speaker.language().is_english() { in_english } else { in_english + 2 }
}

/// A player's name, ready to draw.
pub(crate) fn shown_name(name: &Nickname) -> Phrase {
    theme::unnamed(name).unwrap_or_else(|| in_reading_order(&name.to_string()).to_phrase())
}

#[cfg(test)]
mod tests {
    use dd_game::{Contest, Entrant, Format};
    use dd_words::phrase;

    use super::*;

    #[test]
    fn players_without_a_name_have_one_that_is_translated() {
        let contest = Contest::new(Format::Race, ["", "Ada", ""].map(|it| Entrant::new(it, 0)), 0);
        let shown = Vec::from_iter(contest.entrants.iter().map(|it| shown_name(&it.name)));
        let second = phrase!("common-unnamed-numbered", number = 2_u8);
        assert_eq!(shown, [phrase!("common-unnamed"), "Ada".to_phrase(), second]);
    }
}
