//! The top of the Routes screen: the clock, the count of medals, and a tab for each part of the campaign.

use super::{
    LevelAction,
    rows::{LevelRow, Origin, RouteEntry},
};
use crate::{
    prelude::*,
    screens::{clock_button, incoming},
};

pub(super) fn show(
    ui: &mut Ui,
    rows: &[LevelRow],
    clock: &mut Clock,
    commands: &mut Commands,
) -> Option<LevelAction> {
    let buttons = ui.horizontal(|ui| {
        ui.label(theme::strong(tr!(ui, "routes-routes"), 28.0, CREAM));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let back = ui.button(tr!(ui, "common-back")).clicked().then_some(LevelAction::Back);
            let new =
                ui.button(tr!(ui, "routes-new-level")).clicked().then_some(LevelAction::NewLevel);
            ui.selectable_value(clock, Clock::Turn, ui.say(clock_name(Clock::Turn)));
            ui.selectable_value(clock, Clock::Real, ui.say(clock_name(Clock::Real)));
            back.or(new)
        })
    });
    let medals = ui.say(medals_won(rows, *clock));
    let sides = egui::Sides::new().shrink_left().wrap();
    sides.show(ui, |ui| ui.weak(medals), |ui| incoming::buttons(ui, commands));
    buttons.inner.inner
}

/// In a compact window, all but the title and Back follow the cards.
pub(super) fn under_the_cards(
    ui: &mut Ui,
    rows: &[LevelRow],
    clock: &mut Clock,
    commands: &mut Commands,
) -> Option<LevelAction> {
    ui.separator();
    ui.weak(ui.say(medals_won(rows, *clock)));
    if let Some(other) = clock_button(ui, *clock) {
        *clock = other;
    }
    let row = ui.horizontal_wrapped(|ui| {
        incoming::buttons(ui, commands);
        ui.button(tr!(ui, "routes-new-level")).clicked().then_some(LevelAction::NewLevel)
    });
    row.inner
}

fn medals_won(rows: &[LevelRow], clock: Clock) -> Phrase {
    let entries = rows.iter().flat_map(|row| &row.entries);
    let (built_in, own): (Vec<_>, _) =
        entries.partition(|it| matches!(it.origin, Origin::BuiltIn(_)));
    let [(won, all), (own_won, own_all)] = [built_in, own].map(|it| count_medals(&it, clock));
    match own_all {
        0 => phrase!("routes-of-medals", won, all),
        _ => phrase!("routes-medals-own-levels", won, all, own_won, own_all),
    }
}

/// The medals that are won, and those that there are.
fn count_medals(entries: &[&RouteEntry], clock: Clock) -> (usize, usize) {
    let won = entries.iter().filter_map(|entry| entry.earned(clock)).map(|best| best as usize + 1);
    let with_medals = entries.iter().filter(|entry| entry.medals(clock).is_some());
    (won.sum(), with_medals.count() * Medal::ALL.len())
}

/// The tabs' names, in order.
fn tab_names(rows: &[LevelRow]) -> Vec<&str> {
    let mut names = Vec::from_iter(rows.iter().map(LevelRow::tab));
    names.dedup();
    names
}

/// Returns the name of the tab that is asked for, by a press or by Page Up or Page Down. With `reveal`,
/// the open one is scrolled to.
pub(super) fn tabs(ui: &mut Ui, rows: &[LevelRow], open: &str, reveal: bool) -> Option<String> {
    let names = tab_names(rows);
    let place = names.iter().position(|name| *name == open).unwrap_or(0);
    let keys = [(egui::Key::PageUp, names.len() - 1), (egui::Key::PageDown, 1)];
    let paged = keys.into_iter().find(|(key, _)| ui.input(|input| input.key_pressed(*key)));
    let mut asked = paged.map(|(_, steps)| names[(place + steps) % names.len()]);
    fit::tabs(ui, |ui| {
        for &name in &names {
            let is_open = name == open;
            let text = ui.say(Phrase::known("chapter", name));
            let text = theme::strong(text, 16.0, if is_open { INK } else { CREAM });
            let tab = egui::Button::new(text).selected(is_open).min_size(vec2(0.0, 30.0));
            let tab = ui.add(tab).on_hover_text(tr!(ui, "routes-page-up-page"));
            if is_open && reveal {
                tab.scroll_to_me_animation(
                    Some(egui::Align::Center),
                    egui::style::ScrollAnimation::none(),
                );
            }
            if tab.clicked() {
                asked = Some(name);
            }
        }
    });
    asked.map(str::to_owned)
}
