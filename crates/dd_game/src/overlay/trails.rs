//! The loop and its fan drawn over the world, with a handle on the stopping point.

use bevy_egui::egui::{self, Color32, Context};
use dd_words::tr;

use super::{
    diagram::{Diagram, handle},
    style::{CREAM, DANGER, MUTED, PLAYER, least_target},
    tuner::Tuner,
    words::Say,
};
use crate::replay::hindsight::{Outcome, Trace, TracePoint};

/// The values of a fan's rides are written at least this many points apart.
const LABEL_GAP: egui::Vec2 = egui::vec2(40.0, 17.0);

impl Tuner<'_> {
    /// Draws the loop's way over the world, and the fan's while a slider is pointed at. It needs a
    /// [`MapToScreen`](crate::MapToScreen).
    pub fn trails(&mut self, context: &Context) {
        let Some(map) = self.map.as_deref().filter(|_| self.shows_loop()) else { return };
        let world = Diagram::over_world(context, map);
        if !self.has_fan() {
            trail(&world, self.ride_loop.as_ridden(), 1.5, MUTED);
        }
        self.fan.rides().for_each(|ride| trail(&world, ride.trace, 2.0, ride.colour));
        trail(&world, self.ride_loop.trace(), 4.0, PLAYER);

        let mut taken: Vec<egui::Pos2> = Vec::new();
        for ride in self.fan.rides() {
            // Where it went wrong says more than where it ended.
            let end =
                ride.trace.iter().find(|it| it.fell).map_or(ride.trace.end(), |it| it.position);
            let world = world.at_level(end.height as f32);
            let Some(place) = world.place(end.at) else { continue };
            let is_clear = |it: &egui::Pos2| {
                let gap = (*it - place).abs();
                gap.x > LABEL_GAP.x || gap.y > LABEL_GAP.y
            };
            let is_named = taken.iter().all(is_clear);
            taken.extend(is_named.then_some(place));
            world.dot(
                end.at,
                ride.colour,
                &if is_named { ride.value.to_string() } else { String::new() },
            );
        }
        if self.ride_loop.is_on_show() && self.ride_loop.stretch().stops() {
            self.stopping_point(context, &world);
        }
    }

    fn stopping_point(&mut self, context: &Context, world: &Diagram) {
        let end = self.ride_loop.trace().end();
        let world = world.at_level(end.height as f32);
        let Some(place) = world.place(end.at) else { return };
        let area = egui::Area::new("dd stopping point".into()).order(egui::Order::Background);
        let area = area.pivot(egui::Align2::CENTER_CENTER).fixed_pos(place).constrain(false);
        area.show(context, |ui| {
            ui.allocate_space(egui::Vec2::splat(28.0).max(least_target(ui)));
            let stop =
                handle(ui, ui.id().with("handle"), place, &tr!(ui, "loop-stopping-point"), CREAM);
            let wanted = stop.interact_pointer_pos().map_or(end.at, |it| world.under(it));
            self.ride_loop.hold_still(stop.dragged());
            self.drag(&stop, Outcome::StopAt(wanted));
        });
        if !self.has_fan() {
            let words = tr!(context, "loop-drag-the-stop");
            world.label(world.under(place + egui::vec2(0.0, 22.0)), &words, CREAM);
        }
    }
}

fn trail(world: &Diagram, trace: &Trace, width: f32, colour: Color32) {
    let place = |it: &TracePoint| it.position.at.extend(it.position.height as f32);
    // A fall may put the courier somewhere else, so the line ends a tick before it.
    for piece in trace.split(|point| point.fell) {
        world.path(piece.iter().step_by(3).chain(piece.last()).map(place), width, colour);
    }
    for [before, _] in trace.array_windows().filter(|[_, point]| point.fell) {
        world.at_level(before.position.height as f32).cross(before.position.at, DANGER);
    }
}
