//! A shift's itemised result.

use bevy_egui::egui::Sides;
use dd_game::overlay::Say;
use dd_words::{Phrase, phrase, tr};

use super::draw::CASH;
use crate::prelude::*;

/// Lists what a shift earned and lost, with its total and its rank.
pub(crate) fn shift_summary(ui: &mut Ui, shift: &Shift) {
    let (summary, pay) = (shift.summary(), shift.summary().pay);
    let row = |ui: &mut Ui, item: RichText, amount: RichText| {
        Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(item), |ui| ui.label(amount));
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 20.0;
        let fares = tr!(ui, "summary-fares", count = summary.deliveries);
        for (item, cash) in [
            (fares, pay.fare),
            (tr!(ui, "summary-bonus-seconds-spare"), pay.early),
            (tr!(ui, "summary-tips-for-stunts"), pay.tips),
        ] {
            row(ui, item.into(), RichText::new(theme::dollars(cash)).color(CREAM));
        }
        let losses = [
            (tr!(ui, "summary-lost-being-late"), pay.late),
            (tr!(ui, "summary-lost-falling-parcel"), pay.damage),
        ];
        for (item, cash) in losses.into_iter().filter(|(_, cash)| *cash > 0) {
            row(ui, item.into(), RichText::new(format!("-{}", theme::dollars(cash))).color(DANGER));
        }
        ui.separator();
        let total = theme::strong(theme::dollars(shift.cash()), 26.0, CASH);
        row(ui, theme::strong(tr!(ui, "summary-total"), 26.0, CREAM), total);

        if let Some(rank) = shift.rank() {
            let rank = Phrase::known("rank", &rank.title);
            ui.label(theme::strong(tr!(ui, "summary-your-rank", rank), 18.0, CREAM));
        }
        let notes = [
            Some(phrase!("summary-falls", count = summary.falls)),
            (summary.ruined > 0).then(|| phrase!("summary-ruined", count = summary.ruined)),
            (summary.snatched > 0)
                .then(|| phrase!("summary-lost-to-rivals", count = summary.snatched)),
            (summary.best_job > 0)
                .then(|| phrase!("summary-best-job", cash = theme::dollars(summary.best_job))),
        ];
        ui.label(theme::note(ui.say(Phrase::list(notes.into_iter().flatten()))));
        if let Some(next) = shift.next_rank() {
            let more = theme::dollars(next.cash - shift.cash());
            let rank = Phrase::known("rank", &next.title);
            ui.label(theme::note(tr!(ui, "summary-more-rank", more, rank)));
        }
    });
}

#[cfg(test)]
mod tests {
    use bevy::prelude::With;
    use dd_game::{Autopilot, Mode, Player, Setup, Simulation, shift::Scoring};
    use dd_level::generate::{USUAL_SIZE, city};
    use dd_physics::Key;
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    #[test]
    fn the_summary_itemises_a_real_shift() {
        let scoring = Scoring::parse(include_str!("../../../../assets/scoring.ron")).unwrap();
        let setup = Setup::new(city(1, USUAL_SIZE, 0).unwrap());
        let mut simulation = Simulation::new(setup.with_mode(Mode::Shift { seed: 1, scoring }));
        let world = simulation.world();
        let player =
            world.query_filtered::<bevy::prelude::Entity, With<Player>>().single(world).unwrap();
        world.entity_mut(player).insert(Autopilot::default());
        while simulation.run().finished.is_none() {
            simulation.play(Key::Wait);
        }
        let shift = simulation.world().get::<Shift>(player).unwrap().clone();

        // Fonts take effect in the frame after they are set.
        let mut is_dressed = false;
        let harness = Harness::new_ui(|ui| match std::mem::replace(&mut is_dressed, true) {
            true => shift_summary(ui, &shift),
            false => {
                theme::apply(ui.ctx(), theme::Typeface::default());
                ui.ctx().request_repaint();
            }
        });
        harness.get_by_label_contains(&format!("{} fares", shift.summary().deliveries));
        harness.get_by_label(&theme::dollars(shift.summary().pay.fare));
        harness.get_by_label(&theme::dollars(shift.cash()));
        harness.get_by_label(&format!("Your rank: {}", shift.rank().unwrap().title));
    }
}
