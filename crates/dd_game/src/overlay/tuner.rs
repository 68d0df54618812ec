//! The tools for tuning, as parts that an app puts in windows of its own.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Response, Ui};
use dd_physics::{BalanceParts, Constant, Explained, TICKS_PER_SECOND, Tuning};
use dd_words::tr;

use super::{
    edits::TuningEdits,
    export,
    fan::Fan,
    groups, loop_bar,
    sliders::TuningPanel,
    style::{CREAM, least_target, note},
    turns::TurnTable,
    words::Say,
};
use crate::{
    ground::Ground,
    projection::MapToScreen,
    replay::hindsight::{History, Outcome, RideLoop},
    tick::ActiveRules,
};

/// The ticks of the live ride that the plots show.
const LIVE_TICKS: usize = 10 * TICKS_PER_SECOND as usize;

/// A list with less height than this, in points, leaves the scrolling to whatever it is in.
const LOWEST_LIST: f32 = 120.0;

/// Which sliders are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum List {
    #[default]
    Dampings,
    All,
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Readout {
    Plots,
    Causes,
    Turns,
}

/// What the player has chosen to see.
#[derive(Resource, Default)]
pub(super) struct TunerView {
    list: List,
    search: String,
    readout: Option<Readout>,
    turns: TurnTable,
    /// What is being dragged, as it was last solved for.
    pub dragged: Option<Outcome>,
}

/// The sliders, the loop and the readouts. It needs [`TunerPlugin`](super::TunerPlugin), and is for
/// systems of the egui pass. [`OverlayPlugin`](super::OverlayPlugin) shows how to lay it out.
#[derive(SystemParam)]
pub struct Tuner<'w> {
    /// What it tunes.
    pub rules: ResMut<'w, ActiveRules>,
    /// The changes so far.
    pub edits: ResMut<'w, TuningEdits>,
    /// The ride that it tries them on.
    pub ride_loop: ResMut<'w, RideLoop>,
    pub(super) view: ResMut<'w, TunerView>,
    pub(super) fan: ResMut<'w, Fan>,
    pub(super) map: Option<Res<'w, MapToScreen>>,
    history: Res<'w, History>,
    ground: Res<'w, Ground>,
}

impl Tuner<'_> {
    /// The width that the panel and the readouts are made for, in points.
    pub const WIDTH: f32 = 296.0;

    /// And the loop's bar.
    pub const LOOP_WIDTH: f32 = 470.0;

    /// Undo, redo, A/B and Copy, and the choice of a readout. `copy_more` adds to the Copy menu.
    pub fn toolbar(
        &mut self,
        ui: &mut Ui,
        switch_key: &str,
        copy_more: impl FnOnce(&mut Ui, &Self),
    ) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal_wrapped(|ui| {
            if ui
                .add_enabled(self.edits.can_undo(), egui::Button::new(tr!(ui, "common-undo")))
                .clicked()
            {
                self.edits.undo(&mut self.rules);
            }
            if ui
                .add_enabled(self.edits.can_redo(), egui::Button::new(tr!(ui, "common-redo")))
                .clicked()
            {
                self.edits.redo(&mut self.rules);
            }
            let help = tr!(ui, "tuner-two-sets", key = switch_key);
            for (name, is_a) in [("A", true), ("B", false)] {
                let is_live = is_a == self.edits.is_on_a();
                let side = egui::Button::new(name).selected(is_live).min_size(least_target(ui));
                let side = ui.add(side).on_hover_text(&help);
                if side.clicked() && !is_live {
                    self.edits.switch_sides(&mut self.rules);
                }
            }
            ui.menu_button(tr!(ui, "tuner-copy"), |ui| {
                export::buttons(ui, self.rules.tuning(), &self.edits.standard());
                copy_more(ui, self);
            });
        });
        ui.horizontal_wrapped(|ui| {
            ui.label(note(tr!(ui, "tuner-show")));
            for (name, readout) in [
                (tr!(ui, "tuner-plots"), Readout::Plots),
                (tr!(ui, "tuner-causes"), Readout::Causes),
                (tr!(ui, "tuner-turns"), Readout::Turns),
            ] {
                let is_open = self.view.readout == Some(readout);
                if ui.add(egui::Button::new(name).selected(is_open)).clicked() {
                    self.view.readout = (!is_open).then_some(readout);
                }
            }
        });
    }

    /// The choice of the dampings, all constants or the changed ones, and their sliders in the rest of
    /// `height`, or all of them if that is too little. `above_all` goes at the top of all constants.
    pub fn lists(
        &mut self,
        ui: &mut Ui,
        height: f32,
        above_all: impl FnOnce(&mut Ui, &mut Tuning),
    ) {
        let (top, standard) = (ui.cursor().top(), self.edits.standard());
        let used = Constant::ALL.iter().filter(|it| self.rules.ruleset().uses(it.name));
        let differs = |it: &&Constant| it.get(self.rules.tuning()) != it.get(&standard);
        let changed = Vec::from_iter(Constant::ALL.iter().filter(differs).map(|it| it.name));
        let view = &mut *self.view;
        ui.horizontal_wrapped(|ui| {
            let changed = tr!(ui, "tuner-changed", count = changed.len());
            for (list, name) in [
                (List::Dampings, tr!(ui, "tuner-dampings")),
                (List::All, tr!(ui, "tuner-all")),
                (List::Changed, changed),
            ] {
                let tab = egui::Button::selectable(view.list == list, name);
                if ui.add(tab.min_size(least_target(ui))).clicked() {
                    view.list = list;
                }
            }
        });
        if view.list == List::All {
            let field =
                egui::TextEdit::singleline(&mut view.search).hint_text(tr!(ui, "tuner-search"));
            let field = field.min_size(least_target(ui)).vertical_align(egui::Align::Center);
            ui.add(field.char_limit(40).desired_width(f32::INFINITY));
        }
        let names = match view.list {
            List::Dampings => groups::dampings().collect(),
            List::All => {
                let language = ui.language();
                used.filter(|it| groups::matches(it, &view.search, &language))
                    .map(|it| it.name)
                    .collect()
            }
            List::Changed => changed,
        };
        let (list, is_whole) = (view.list, view.list == List::All && view.search.trim().is_empty());
        let room = (height - (ui.cursor().top() - top) - 1.0).max(0.0);
        let contents = |ui: &mut Ui| {
            if is_whole {
                let mut tuning = *self.rules.tuning();
                above_all(ui, &mut tuning);
                self.set(tuning);
            } else if names.is_empty() {
                ui.label(note(if list == List::All {
                    tr!(ui, "tuner-no-constant-matches")
                } else {
                    tr!(ui, "tuner-nothing-differs-standard")
                }));
            }
            self.show_sliders(ui, &names, is_whole);
        };
        if room < LOWEST_LIST {
            return contents(ui);
        }
        let scroll = egui::ScrollArea::vertical().id_salt(list as u8).max_height(room);
        scroll.min_scrolled_height(room).show(ui, contents);
    }

    /// The sliders of these constants alone.
    pub fn sliders(&mut self, ui: &mut Ui, names: &[&str]) {
        self.show_sliders(ui, names, false);
    }

    fn show_sliders(&mut self, ui: &mut Ui, names: &[&str], has_feel: bool) {
        let (mut tuning, standard) = (*self.rules.tuning(), self.edits.standard());
        let panel = TuningPanel::new(&mut tuning).only(names);
        let panel = if has_feel { panel.with_feel(standard) } else { panel.standard(standard) };
        self.fan.wanted = panel.show(ui).pointed_at;
        self.set(tuning);
    }

    /// The loop's controls, or the offer of one.
    pub fn loop_bar(&mut self, ui: &mut Ui) {
        loop_bar::show(ui, &mut self.ride_loop, &self.history);
        self.ride_loop.follow(*self.rules.tuning(), &self.ground);
    }

    /// Whether a readout has been chosen.
    pub fn has_readout(&self) -> bool {
        self.view.readout.is_some()
    }

    /// That readout, fitted to a height.
    pub fn readout(&mut self, ui: &mut Ui, height: f32) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        match self.view.readout {
            Some(Readout::Plots) => self.plots(ui, height),
            Some(Readout::Causes) => self.causes(ui, height),
            Some(Readout::Turns) => self.view.turns.show(ui, &self.rules),
            None => {}
        }
    }

    /// The player as they are shown: in the loop, or else after the latest tick.
    pub fn now(&self) -> &Explained {
        self.ride_loop.now().unwrap_or(self.history.now())
    }

    /// Their Balance by cause, for the dial, while the causes are on show.
    pub fn parts(&self) -> Option<BalanceParts> {
        (self.view.readout == Some(Readout::Causes)).then(|| self.now().parts)
    }

    /// Whether a slider is pointed at, and has a ride to fan out.
    pub fn has_fan(&self) -> bool {
        self.fan.name().is_some()
    }

    /// Whether the plots and the trails are the loop's, as they are for a fan too.
    pub(super) fn shows_loop(&self) -> bool {
        self.ride_loop.is_on_show() || self.has_fan()
    }

    pub(super) fn ticks_on_show(&self) -> Vec<&Explained> {
        let live = self.history.ticks();
        if self.shows_loop() {
            self.ride_loop.ticks().collect()
        } else {
            live.clone().skip(live.len().saturating_sub(LIVE_TICKS)).collect()
        }
    }

    /// Solves for an outcome while its handle is dragged, and says which constant that moves.
    pub(super) fn drag(&mut self, handle: &Response, outcome: Outcome) {
        if handle.drag_stopped() {
            self.view.dragged = None;
        } else if handle.dragged() && self.view.dragged.replace(outcome) != Some(outcome) {
            self.set(self.ride_loop.stretch().fit(outcome, *self.rules.tuning(), &self.ground));
        }
        let constant = Constant::named(self.ride_loop.stretch().constant_for(outcome));
        if let Some(constant) = constant.ok().filter(|_| handle.hovered() || handle.dragged()) {
            let text = format!("{} = {}", constant.name, constant.get(self.rules.tuning()));
            let mut tip = egui::Tooltip::for_widget(handle);
            tip.popup = tip.popup.align(egui::RectAlign::TOP);
            tip.show(|ui| ui.add(egui::Label::new(note(text).color(CREAM)).extend()));
        }
    }

    fn set(&mut self, tuning: Tuning) {
        if tuning != *self.rules.tuning() {
            self.rules.set_tuning(tuning);
            self.ride_loop.follow(tuning, &self.ground);
        }
    }
}
