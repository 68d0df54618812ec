//! Why the lean is what it is: its parts by cause, and the equations with the step's own numbers.

use bevy_egui::egui::{self, Color32, Rangef, Ui};
use dd_physics::{Cause, Equation, Explained, balance::ground_lean};
use dd_words::{Phrase, tr};

use super::{
    chart::{Chart, Curve},
    style::{BOOST, BUMPER, CREAM, DANGER, GATE, GRIND, MUTED, PLAYER, RIVAL, heading, note, pair},
    tuner::Tuner,
    words::Say,
};

/// A cause that never has this share of the threshold is left out.
const NEGLIGIBLE: f32 = 0.002;

/// The height of all but the plot.
const TEXT_HEIGHT: f32 = 320.0;

pub(super) fn colour(cause: Cause) -> Color32 {
    match cause {
        Cause::Turn => PLAYER,
        Cause::Sprint => GATE,
        Cause::Rail => GRIND,
        Cause::Wind => BOOST,
        Cause::Cobbles => Color32::from_rgb(0xC8, 0xA0, 0x78),
        Cause::Zone => RIVAL,
        Cause::Bounce => BUMPER,
        Cause::Landing => Color32::from_rgb(0x6C, 0x8C, 0xFF),
        Cause::Earlier => MUTED,
    }
}

impl Tuner<'_> {
    pub(super) fn causes(&self, ui: &mut Ui, height: f32) {
        let (ticks, now) = (self.ticks_on_show(), self.now());
        let threshold = self.rules.tuning().fall_threshold;
        let percent = |length: f32| 100.0 * length / threshold;
        let matters = |cause: &Cause| {
            ticks.iter().chain([&now]).any(|it| it.parts[*cause].length() > NEGLIGIBLE * threshold)
        };
        let causes = Vec::from_iter(Cause::ALL.into_iter().filter(matters));
        let whole = Curve::new(ticks.iter().map(|it| percent(it.balance.length())), CREAM, 3.5);
        let parts = causes.iter().map(|&cause| {
            Curve::new(ticks.iter().map(|it| percent(it.parts.share(cause))), colour(cause), 1.8)
        });
        let curves = Vec::from_iter([whole].into_iter().chain(parts));
        let lowest = curves.iter().flat_map(|it| &it.values).fold(0.0, |a, b| b.min(a));

        ui.label(heading(ui, tr!(ui, "causes-lean-by-cause"), 15.0));
        Chart {
            name: "Causes",
            unit: "%",
            ticks: ticks.len(),
            values: Rangef::new(lowest * 1.1, 115.0),
            height: (height - TEXT_HEIGHT).clamp(70.0, 190.0),
            playhead: self.ride_loop.is_on_show().then(|| self.ride_loop.playhead()),
            curves,
            limit: (100.0, DANGER),
        }
        .show(ui);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.label(heading(ui, format!("{:.1}% =", percent(now.balance.length())), 14.0));
            for &cause in &causes {
                let share = (percent(now.parts.share(cause)) * 10.0).round() / 10.0 + 0.0;
                let cause_name = Phrase::known("lean", format!("{cause:?}"));
                let part = heading(
                    ui,
                    tr!(ui, "causes-part", share = format!("{share:+.1}"), cause = cause_name),
                    14.0,
                )
                .color(colour(cause));
                ui.add(egui::Label::new(part).extend());
            }
        });
        ui.separator();
        equations(ui, now);
    }
}

fn equations(ui: &mut Ui, now: &Explained) {
    ui.label(heading(ui, tr!(ui, "causes-speed-damping-inst"), 15.0));
    match now.speed_step {
        Some(step) => working(ui, "speed", step, PLAYER),
        None => _ = ui.label(note(tr!(ui, "causes-no-step-being"))),
    }
    ui.add_space(4.0);
    ui.label(heading(ui, tr!(ui, "causes-balance-damping-turn"), 15.0));
    match now.balance_step {
        Some(step) => {
            let [last, added, result] = [step.last, step.added, step.result].map(ground_lean);
            working(ui, "balance", Equation { last, added, result, ..step }, GATE);
        }
        None if now.courier.stance.is_grinding() => {
            _ = ui.label(note(tr!(ui, "causes-rail-moves-lean")));
        }
        None => _ = ui.label(note(tr!(ui, "causes-no-step-being"))),
    }
    ui.add_space(4.0);
    ui.label(note(tr!(ui, "causes-pairs-east-north")));
}

fn working(
    ui: &mut Ui,
    id: &str,
    Equation { last, added, damping, result }: Equation,
    colour: Color32,
) {
    let rows =
        [("", last, Some(damping.keep)), ("+", added, Some(damping.gain)), ("=", result, None)];
    egui::Grid::new(id).min_col_width(12.0).min_row_height(16.0).spacing([6.0, 0.0]).show(
        ui,
        |ui| {
            for (sign, vector, factor) in rows {
                ui.label(note(sign));
                let text = egui::RichText::new(pair(vector, 3)).monospace().size(13.0);
                ui.label(text.color(if factor.is_some() { CREAM } else { colour }));
                if let Some(factor) = factor {
                    ui.label(note(format!("× {factor:.4}")).monospace());
                }
                ui.end_row();
            }
        },
    );
}
