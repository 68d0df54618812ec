//! The lean and the Speed over time, with handles to drag their outcome by.

use bevy_egui::egui::{self, Color32, Rangef, Ui};
use dd_physics::{Cause, TICKS_PER_SECOND};
use dd_words::tr;

use super::{
    chart::{Chart, Curve},
    diagram::handle,
    feel,
    style::{CREAM, DANGER, MUTED, PLAYER, heading, note},
    tuner::Tuner,
    words::Say,
};
use crate::replay::hindsight::{Outcome, Trace, TracePoint};

/// A peak is the deepest lean for so many ticks each way, and at least this share of the threshold.
const PEAK_REACH: usize = TICKS_PER_SECOND as usize / 2;
const LOWEST_PEAK: f32 = 0.15;

/// The height of all but the two plots.
const TEXT_HEIGHT: f32 = 130.0;

impl Tuner<'_> {
    pub(super) fn plots(&mut self, ui: &mut Ui, height: f32) {
        let tuning = *self.rules.tuning();
        let trace: Trace = self.ticks_on_show().into_iter().collect();
        let fanned = self.fan.rides().map(|ride| ride.trace.len()).max().unwrap_or(0);
        let chart = |name, unit, most: f32, limit, curves| Chart {
            name,
            unit,
            ticks: trace.len().max(fanned),
            values: Rangef::new(0.0, most),
            height: ((height - TEXT_HEIGHT) / 2.0).clamp(60.0, 170.0),
            playhead: self.ride_loop.is_on_show().then(|| self.ride_loop.playhead()),
            curves,
            limit,
        };
        let percent = 100.0 / tuning.fall_threshold;
        let leans = self.curves(&trace, |point| point.lean * percent);
        let lean = chart("Lean", "%", 115.0, (100.0, DANGER), leans);
        let (top, most) = (tuning.top_speed(), tuning.max_speed.max(trace.top_speed()) * 1.12);
        let speed =
            chart("Speed", "", most, (top, MUTED), self.curves(&trace, |point| point.speed));

        title(ui, &tr!(ui, "plot-lean"), &tr!(ui, "plot-of-fall-threshold"));
        let scales = lean.show(ui);
        for (tick, cause) in self.peaks(&trace) {
            let place = scales.place(tick, trace.get(tick).map_or(0.0, |it| it.lean) * percent);
            let peak =
                handle(ui, egui::Id::new(("peak", tick)), place, &tr!(ui, "plot-peak-lean"), CREAM);
            let lean = peak.interact_pointer_pos().map(|it| scales.value_at(it) / percent);
            let lean = lean.map(|lean| lean.min(tuning.fall_threshold));
            self.drag(&peak, Outcome::PeakLean { tick, cause, lean: lean.unwrap_or(0.0) });
        }
        title(
            ui,
            &tr!(ui, "plot-speed"),
            &tr!(
                ui,
                "plot-top-speed-in-cells",
                top = format!("{top:.2}"),
                cells = format!("{:.1}", top * tuning.pace)
            ),
        );
        let scales = speed.show(ui);
        let place = scales.place(usize::MAX, top) - egui::vec2(12.0, 0.0);
        let line = handle(ui, egui::Id::new("top speed"), place, &tr!(ui, "plot-top-speed"), CREAM);
        let speed = line.interact_pointer_pos().map_or(top, |it| scales.value_at(it));
        self.drag(&line, Outcome::TopSpeed(speed));
        self.legend(ui);
    }

    fn curves(&self, trace: &Trace, value: impl Fn(&TracePoint) -> f32) -> Vec<Curve> {
        let curve = |trace: &Trace, colour: Color32, width| Curve {
            falls: (0..trace.len()).filter(|tick| trace[*tick].fell).collect(),
            ..Curve::new(trace.iter().map(&value), colour, width)
        };
        let mut curves = Vec::from_iter(self.fan.rides().map(|it| curve(it.trace, it.colour, 1.2)));
        if self.shows_loop() && curves.is_empty() {
            curves.push(Curve { is_dashed: true, ..curve(self.ride_loop.as_ridden(), MUTED, 1.2) });
        }
        curves.push(curve(trace, PLAYER, 2.5));
        curves
    }

    /// Each of the loop's peaks, with its main cause. One that is being dragged stays where it was.
    fn peaks(&self, trace: &Trace) -> Vec<(usize, Cause)> {
        if let Some(Outcome::PeakLean { tick, cause, .. }) = self.view.dragged {
            return vec![(tick, cause)];
        }
        let lowest = LOWEST_PEAK * self.rules.tuning().fall_threshold;
        let is_peak = |tick: usize| {
            let (lean, before) = (trace[tick].lean, &trace[tick.saturating_sub(PEAK_REACH)..tick]);
            lean >= lowest
                && trace[tick..].iter().take(PEAK_REACH).all(|it| it.lean <= lean)
                && before.iter().all(|it| it.lean < lean)
        };
        let ticks = self.ride_loop.ticks().enumerate().filter(|_| self.ride_loop.is_on_show());
        let with_cause = ticks.filter(|(tick, _)| is_peak(*tick)).filter_map(|(tick, now)| {
            let by_share =
                |a: &Cause, b: &Cause| now.parts.share(*a).total_cmp(&now.parts.share(*b));
            Some((tick, Cause::ALL.into_iter().max_by(by_share)?))
        });
        with_cause.collect()
    }

    fn legend(&self, ui: &mut Ui) {
        let Some(name) = self.fan.name() else {
            ui.label(note(if self.ride_loop.is_on_show() {
                tr!(ui, "plot-dashes-ride-went")
            } else {
                tr!(ui, "plot-last-ten-seconds")
            }));
            return;
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 7.0;
            ui.label(note(feel::title(ui, name)));
            for ride in self.fan.rides() {
                let value = ride.value;
                let words = if ride.trace.falls() {
                    tr!(ui, "plot-falls", value)
                } else {
                    value.to_string()
                };
                ui.label(note(words).color(ride.colour));
            }
        });
    }
}

fn title(ui: &mut Ui, name: &str, unit: &str) {
    ui.horizontal_wrapped(|ui| {
        ui.label(heading(ui, name, 15.0));
        ui.label(note(unit));
    });
}
