//! A ride's outcome, with Retry selected.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Ui};

use super::{clock_name, shift};
use crate::{
    campaign::{self, Campaign},
    flow::{Leave, Outcome, Restart, Ride, Screen, Watch},
    hud, palette,
    storage::Record,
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
        } else if let Some(medals) =
            setup.level.medals.iter().find(|medals| medals.clock == setup.clock)
        {
            let standard = replay.marks().labels().is_empty();
            campaign::medal_table(ui, medals, standard.then_some(replay.seconds()));
        }
        ui.add_space(6.0);

        if theme::preselect(theme::button(ui, "Retry")).clicked() {
            commands.queue(Restart);
        }
        if outcome.shift.is_some() && theme::button(ui, "New city").clicked() {
            commands.queue(shift::start(shift::random_seed()));
        }
        if let Some(name) = ride.built_in.as_ref().and_then(|name| campaign.after(name))
            && theme::button(ui, "Next level").clicked()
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

/// The result, and how it stands against the record.
fn headline(ui: &mut Ui, outcome: &Outcome) {
    let replay = &outcome.replay;
    let figure = |record: Record| match outcome.shift {
        Some(_) => theme::dollars(record.cash),
        None => theme::stopwatch(record.seconds()),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let marks = replay.marks().labels();
    let facts =
        [&[replay.setup().level.name.as_str(), clock_name(replay.setup().clock)], &marks[..]]
            .concat();
    ui.label(theme::note(facts.join(", ")));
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
        Some((false, best)) => (
            best.map(|best| format!("Your best is {}.", figure(best))).unwrap_or_default(),
            palette::MUTED,
        ),
    };
    ui.label(theme::strong(verdict, 18.0, colour));
    ui.add_space(8.0);
}
