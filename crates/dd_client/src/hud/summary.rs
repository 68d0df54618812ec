//! A shift's itemised result.

use bevy_egui::egui::Sides;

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
        let fares = count(summary.deliveries, "fare", "fares") + ", by distance and difficulty";
        for (item, cash) in [
            (fares.as_str(), pay.fare),
            ("Bonus for seconds to spare", pay.early),
            ("Tips for stunts", pay.tips),
        ] {
            row(ui, item.into(), RichText::new(theme::dollars(cash)).color(CREAM));
        }
        let losses =
            [("Lost by being late", pay.late), ("Lost by falling with a parcel", pay.damage)];
        for (item, cash) in losses.into_iter().filter(|(_, cash)| *cash > 0) {
            row(ui, item.into(), RichText::new(format!("-{}", theme::dollars(cash))).color(DANGER));
        }
        ui.separator();
        let total = theme::strong(theme::dollars(shift.cash()), 26.0, CASH);
        row(ui, theme::strong("Total", 26.0, CREAM), total);

        if let Some(rank) = shift.rank() {
            ui.label(theme::strong(format!("Your rank: {}", rank.title), 18.0, CREAM));
        }
        let notes = [
            Some(count(summary.falls, "fall", "falls")),
            (summary.ruined > 0).then(|| format!("{} ruined", summary.ruined)),
            (summary.snatched > 0).then(|| format!("{} lost to rivals", summary.snatched)),
            (summary.best_job > 0)
                .then(|| format!("best job {}", theme::dollars(summary.best_job))),
        ];
        ui.label(theme::note(Vec::from_iter(notes.into_iter().flatten()).join(", ")));
        if let Some(next) = shift.next_rank() {
            let more = theme::dollars(next.cash - shift.cash());
            ui.label(theme::note(format!("{more} more for the rank of {}", next.title)));
        }
    });
}

fn count(number: u32, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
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
