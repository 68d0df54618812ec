//! The buttons with which a lobby chooses what to play, where, and against whom.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use dd_game::RivalSkill;

use super::programme::{Programme, gentle_race};
use crate::{campaign::Campaign, prelude::*, storage::Records};

const FORMATS: [(Option<Format>, &str, &str); 4] = [
    (Some(Format::Race), "together-race", "together-first-deliver-all"),
    (Some(Format::Rush), "together-rush", "together-shared-jobs-topple"),
    (Some(Format::Crew), "together-crew", "together-one-clock-one"),
    (None, "together-cup", "together-two-races-two"),
];

/// The most characters of a level's name that fit on its button.
const LONGEST_PLACE: usize = 24;

#[derive(SystemParam)]
pub(super) struct Choices<'w> {
    programme: ResMut<'w, Programme>,
    skill: ResMut<'w, RivalSkill>,
    campaign: Res<'w, Campaign>,
    records: Res<'w, Records>,
}

impl Choices<'_> {
    /// Each button goes on to its next choice when it is pressed.
    pub fn show(&mut self, ui: &mut Ui, players: usize) {
        let index = FORMATS.iter().position(|it| it.0 == self.programme.format).unwrap_or(0);
        let (_, name, summary) = FORMATS[index];
        if theme::button_with_note(ui, phrase!(name), phrase!(summary)).clicked() {
            self.programme.format = FORMATS[(index + 1) % FORMATS.len()].0;
            self.programme.level = None;
        }
        fit::columns(ui, 2, 2.0 * fit::BUTTON + 20.0, |cells| {
            self.place(cells.next());
            fit::columns(cells.next(), 2, fit::BUTTON, |cells| {
                let rivals = self.rivals(cells.next(), players);
                let are_opponents = rivals > 0 && self.programme.format != Some(Format::Crew);
                cells.next().add_enabled_ui(are_opponents, |ui| self.skill(ui));
            });
        });
    }

    fn place(&mut self, ui: &mut Ui) {
        let is_race = self.programme.format == Some(Format::Race);
        let place = match &self.programme.level {
            Some(level) => {
                String::from_iter(level_name(ui, level).chars().take(LONGEST_PLACE)).to_phrase()
            }
            None if !is_race => phrase!("together-somewhere-new"),
            None if gentle_race(&self.campaign, &self.records).is_some() => {
                phrase!("together-gentle-route-start")
            }
            None => phrase!("together-drawn-by-lot"),
        };
        let button = |ui: &mut Ui| theme::button_with_note(ui, phrase!("together-where"), &place);
        if ui.add_enabled_ui(is_race, button).inner.clicked() {
            let Campaign { gentle_races, races, bundled, .. } = &*self.campaign;
            let others = races.iter().filter(|name| !gentle_races.contains(name));
            let names = gentle_races.iter().chain(others);
            let mut routes = names.filter_map(|name| bundled.level(name)?.ok());
            let chosen = self.programme.level.as_ref();
            let is_listed = chosen.is_none_or(|chosen| routes.any(|it| it.name == chosen.name));
            self.programme.level = routes.next().filter(|_| is_listed).map(Arc::new);
        }
    }

    /// Returns how many there are.
    fn rivals(&mut self, ui: &mut Ui, players: usize) -> usize {
        let (seats, least) = (&mut self.programme.seats, players.max(2));
        let taken = (*seats).max(least);
        if theme::button_with_note(ui, phrase!("together-rivals"), taken - players).clicked() {
            *seats = if taken >= Seat::ALL.len() { least } else { taken + 1 };
        }
        *seats = (*seats).clamp(2, Seat::ALL.len());
        taken - players
    }

    fn skill(&mut self, ui: &mut Ui) {
        if theme::button_with_note(
            ui,
            phrase!("together-skill"),
            Phrase::known("skill", self.skill.name()),
        )
        .clicked()
        {
            *self.skill = RivalSkill::ALL[(*self.skill as usize + 1) % RivalSkill::ALL.len()];
        }
    }
}
