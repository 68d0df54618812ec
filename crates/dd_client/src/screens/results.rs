//! A ride's outcome, with Retry selected, or Next after a new medal.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Ui};

use super::{clock_name, shift};
use crate::{
    campaign::{self, Campaign, Medal},
    flow::{Leave, Outcome, Restart, Ride, Screen, Watch},
    fonts::in_reading_order,
    hud, palette,
    storage::{Record, Submitted},
    theme,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Results)));
}

fn show(
    mut contexts: EguiContexts,
    outcome: If<Res<Outcome>>,
    (campaign, ride): (Res<Campaign>, If<Res<Ride>>),
    mut commands: Commands,
) -> Result {
    let (replay, setup) = (&outcome.replay, outcome.replay.setup());
    let title = if outcome.shift.is_some() { "Shift over" } else { "Delivered!" };
    theme::menu(contexts.ctx_mut()?, title, 420.0, |ui| {
        ui.vertical_centered(|ui| headline(ui, &outcome));
        if let Some(shift) = &outcome.shift {
            hud::shift_summary(ui, shift);
            if !outcome.rivals_cash.is_empty() {
                let ahead = outcome.rivals_cash.iter().filter(|cash| **cash > shift.cash()).count();
                ui.label(theme::note(format!(
                    "Number {} of the {} couriers in town",
                    ahead + 1,
                    outcome.rivals_cash.len() + 1
                )));
            }
        } else if let Some(medals) = setup.level.medals_on(setup.clock) {
            let standard = replay.marks().labels().is_empty();
            campaign::medal_table(ui, medals, standard.then_some(replay.seconds()));
        }
        ui.add_space(6.0);

        let next = ride.built_in.as_ref().and_then(|name| campaign.after(name));
        let moves_on = next.is_some() && has_new_medal(&outcome);
        let button = |ui: &mut Ui, label, is_default| {
            let button = theme::button(ui, label);
            if is_default { theme::preselect(button) } else { button }.clicked()
        };
        if button(ui, "Retry", !moves_on) {
            commands.queue(Restart);
        }
        if outcome.shift.is_some() && button(ui, "New city", false) {
            commands.queue(shift::start(shift::random_seed(), setup.level.edition));
        }
        if let Some(name) = next
            && button(ui, "Next level", moves_on)
        {
            campaign.ride(name, setup.clock).into_iter().for_each(|ride| commands.queue(ride));
        }
        ui.columns_const(|[left, right]| {
            if theme::button(left, "Watch replay").clicked() {
                commands.queue(Watch::own(replay.clone(), Screen::Results));
            }
            if theme::button(right, "Leave").clicked() {
                commands.queue(Leave);
            }
        });
    });
    Ok(())
}

fn has_new_medal(Outcome { replay, submitted, .. }: &Outcome) -> bool {
    let medals = replay.setup().level.medals_on(replay.setup().clock);
    let Some((medals, submitted)) = medals.zip(*submitted) else { return false };
    let before = submitted.previous.and_then(|record| Medal::earned(medals, record.seconds()));
    replay.marks().labels().is_empty() && Medal::earned(medals, replay.seconds()) > before
}

/// The result, and how it stands against the record.
fn headline(ui: &mut Ui, outcome: &Outcome) {
    let replay = &outcome.replay;
    let figure = |record: Record| match outcome.shift {
        Some(_) => theme::dollars(record.cash),
        None => theme::stopwatch(record.seconds()),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let marks = replay.marks().labels();
    theme::clipped(ui, theme::note(in_reading_order(&replay.setup().level.name)), 1);
    ui.label(theme::note([&[clock_name(replay.setup().clock)], &marks[..]].concat().join(", ")));
    ui.label(theme::strong(
        figure(Record { ticks: replay.ticks(), cash: replay.score() }),
        48.0,
        palette::PLAYER,
    ));

    let (verdict, colour) = match outcome.submitted.as_ref().map(|s| (s.is_record, s.previous)) {
        None => ("The result could not be saved.".to_owned(), palette::DANGER),
        Some((true, Some(previous))) => {
            (format!("New record! It was {}.", figure(previous)), palette::GRIND)
        }
        Some((true, None)) => ("New record!".to_owned(), palette::GRIND),
        _ if !marks.is_empty() => {
            ("A marked run sets no standard record.".to_owned(), palette::MUTED)
        }
        Some((false, Some(best))) => (format!("Your best is {}.", figure(best)), palette::MUTED),
        Some((false, None)) => ("Only the usual cities keep a record.".to_owned(), palette::MUTED),
    };
    ui.label(theme::strong(verdict, 18.0, colour));
    match outcome.daily {
        Some(Submitted { is_record: true, .. }) => {
            ui.colored_label(palette::GRIND, "Your best in today's city!");
        }
        Some(Submitted { previous: Some(best), .. }) => {
            ui.label(theme::note(format!("Your best in today's city is {}.", figure(best))));
        }
        Some(_) | None => {}
    }
    ui.add_space(8.0);
}
