//! The loop's controls: its keys, a scrubber, and the stretch of the ride that it has.

use bevy_egui::egui::{
    self, Align2, FontId, Rangef, Rect, Response, Sense, Ui, WidgetInfo, WidgetType,
};
use dd_physics::{Input, Key, TICK};
use dd_words::tr;

use super::{
    diagram::handle,
    keypad::{self, Keypad},
    style::{BOOST, CREAM, DANGER, INK, MUTED, least_target, note},
    words::Say,
};
use crate::replay::hindsight::{History, RideLoop};

/// The fewest ticks that a loop can be trimmed to.
const SHORTEST: usize = 16;

/// In a bar narrower than this, in points, each control has a row of its own.
const NARROW: f32 = 360.0;

pub(super) fn show(ui: &mut Ui, ride_loop: &mut RideLoop, history: &History) {
    ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
    if !ride_loop.is_on_show() {
        ui.horizontal_wrapped(|ui| offer(ui, ride_loop, history));
        return;
    }
    if ui.available_width() < NARROW {
        ui.horizontal_wrapped(|ui| buttons(ui, ride_loop));
        scrubber(ui, ride_loop);
        ui.label(note(tr!(ui, "loop-part-ride")));
        // Its first handle reaches out to the left.
        ui.horizontal(|ui| {
            ui.add_space(end_room(ui));
            trimmer(ui, ride_loop);
        });
        return;
    }
    ui.horizontal(|ui| {
        ui.add(Keypad(ride_loop.inputs().nth(ride_loop.playhead()).unwrap_or_default()));
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.horizontal_wrapped(|ui| buttons(ui, ride_loop));
            scrubber(ui, ride_loop);
        });
    });
    ui.horizontal(|ui| {
        ui.add_sized([112.0, 20.0], egui::Label::new(note(tr!(ui, "loop-part-ride"))));
        trimmer(ui, ride_loop);
    });
}

fn offer(ui: &mut Ui, ride_loop: &mut RideLoop, history: &History) {
    let has_ridden = history.ticks().any(|it| matches!(it.courier.handling.key, Key::Push(_)));
    if ui.add_enabled(has_ridden, egui::Button::new(tr!(ui, "loop-loop-last-ride"))).clicked() {
        ride_loop.pin_last_ride(history);
        ride_loop.play();
    }
    if ride_loop.is_pinned() && ui.button(tr!(ui, "loop-back-loop")).clicked() {
        ride_loop.play();
    }
    let advice = if has_ridden {
        tr!(ui, "loop-plays-while-tune")
    } else {
        tr!(ui, "loop-ride-little-first")
    };
    ui.add(egui::Label::new(note(advice)).extend());
}

fn buttons(ui: &mut Ui, ride_loop: &mut RideLoop) {
    let now = ride_loop.playhead();
    match ride_loop.is_playing() {
        true if ui.button(tr!(ui, "common-pause")).clicked() => ride_loop.scrub_to(now),
        false if ui.button(tr!(ui, "common-play")).clicked() => ride_loop.play(),
        _ => {}
    }
    let step = |ui: &mut Ui, sign| ui.add(egui::Button::new(sign).min_size(least_target(ui)));
    if step(ui, "<").on_hover_text(tr!(ui, "loop-a-tick-back")).clicked() {
        ride_loop.scrub_to(now.saturating_sub(1));
    }
    if step(ui, ">").on_hover_text(tr!(ui, "loop-a-tick-on")).clicked() {
        ride_loop.scrub_to(now + 1);
    }
    if ui.button(tr!(ui, "loop-ride")).on_hover_text(tr!(ui, "loop-or-just-steer")).clicked() {
        ride_loop.leave();
    }
    let [now, length] = [now + 1, ride_loop.ticks().len()].map(|ticks| ticks as f32 * TICK);
    ui.add(
        egui::Label::new(note(tr!(
            ui,
            "loop-time",
            now = format!("{now:.2}"),
            length = format!("{length:.1}")
        )))
        .extend(),
    );
}

/// A strip of the keys over time, with a cross at each fall.
fn scrubber(ui: &mut Ui, ride_loop: &mut RideLoop) {
    let ticks = ride_loop.ticks().len();
    let strip = Strip::new(ui, ticks, 26.0, &tr!(ui, "loop-scrubber"));
    strip.paint_keys(ui, ride_loop.inputs());
    let font = FontId::proportional(20.0);
    for (tick, _) in ride_loop.trace().iter().enumerate().filter(|(_, point)| point.fell) {
        let place = egui::pos2(strip.x(tick), strip.rect.center().y);
        ui.painter().circle_filled(place, 8.0, INK);
        ui.painter().text(place, Align2::CENTER_CENTER, "×", font.clone(), DANGER);
    }
    if let Some(tick) = strip.tick_under(&strip.response) {
        ride_loop.scrub_to(tick);
    }
    let (x, across) = (strip.x(ride_loop.playhead()), strip.rect.y_range().expand(3.0));
    ui.painter().vline(x, across, (5.0, INK));
    ui.painter().vline(x, across, (3.0, CREAM));
}

/// The whole ride, with a handle at each end of the loop.
fn trimmer(ui: &mut Ui, ride_loop: &mut RideLoop) {
    let (ride, range) = (ride_loop.ride().ticks(), ride_loop.range());
    let strip = Strip::new(ui, ride.len(), 10.0, &tr!(ui, "loop-whole-ride"));
    strip.paint_keys(ui, ride.map(|it| it.courier.handling.input()));
    let (from, to, rect) = (strip.x(range.start), strip.x(range.end), strip.rect);
    for outside in [rect.with_max_x(from), rect.with_min_x(to)] {
        ui.painter().rect_filled(outside, 0, INK.gamma_multiply(0.7));
    }
    let [start, end] = [(from, "loop-start-loop"), (to, "loop-end-loop")].map(|(x, name)| {
        let handle =
            handle(ui, ui.id().with(name), egui::pos2(x, rect.center().y), &tr!(ui, name), BOOST);
        strip.tick_under(&handle)
    });
    // The other end comes along, once the loop is as short or as long as it can be.
    if let Some(start) = start {
        ride_loop.trim(start..range.end.max(start + SHORTEST));
    } else if let Some(end) = end.map(|end| end.max(SHORTEST)) {
        let earliest = end.saturating_sub(RideLoop::LONGEST);
        ride_loop.trim(range.start.clamp(earliest, end - SHORTEST)..end);
    }
}

/// The room that a handle needs beyond the end of a strip.
fn end_room(ui: &Ui) -> f32 {
    (least_target(ui).x / 2.0).max(10.0)
}

/// So many ticks across the rest of a row.
struct Strip {
    rect: Rect,
    response: Response,
    ticks: usize,
}

impl Strip {
    fn new(ui: &mut Ui, ticks: usize, height: f32, name: &str) -> Self {
        let size = egui::vec2((ui.available_width() - end_room(ui)).max(1.0), height);
        let (target, response) = ui.allocate_exact_size(size.max(least_target(ui)), Sense::drag());
        let rect = Rect::from_center_size(target.center(), size);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        Self { rect, response, ticks: ticks.max(1) }
    }

    fn x(&self, tick: usize) -> f32 {
        egui::lerp(self.rect.x_range(), tick as f32 / self.ticks as f32)
    }

    fn tick_under(&self, dragged: &Response) -> Option<usize> {
        let x = dragged.interact_pointer_pos()?.x;
        Some(egui::remap_clamp(x, self.rect.x_range(), 0.0..=self.ticks as f32) as usize)
    }

    fn paint_keys(&self, ui: &Ui, inputs: impl Iterator<Item = Input>) {
        let (painter, mut tick) = (ui.painter(), 0);
        for press in Vec::from_iter(inputs).chunk_by(|a, b| a == b) {
            let span = Rangef::new(self.x(tick), self.x(tick + press.len()));
            let block =
                Rect::from_x_y_ranges(span, self.rect.y_range()).shrink2(egui::vec2(0.4, 0.0));
            painter.rect_filled(block, 3, keypad::colour(press[0]));
            let word = |word, colour| {
                let font = FontId::proportional(13.0);
                painter.text(block.center(), Align2::CENTER_CENTER, word, font, colour);
            };
            match press[0].key {
                _ if block.size().min_elem() < 13.0 => {}
                Key::Push(way) => keypad::point(painter, block.center(), way, INK),
                _ if block.width() < 40.0 => {}
                Key::Brake => word(tr!(ui, "loop-brake"), INK),
                Key::Wait => word(tr!(ui, "loop-roll"), MUTED),
            }
            tick += press.len();
        }
    }
}
