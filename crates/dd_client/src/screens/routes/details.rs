//! The chosen level's times and goals, and what can be done with it.

use dd_ui::{medal::medal_table, menu::title_with_back};

use super::{
    LevelAction::{self, Race, Watch},
    board,
    picture::picture_size,
    rows::{Origin, RouteEntry},
};
use crate::{
    campaign::{Campaign, goal_list},
    prelude::*,
    storage::FriendsRuns,
};

/// A level with so many stops is offered for a shift.
const FEWEST_STOPS: usize = 8;

/// The height of all but the picture and the board. In a low window, the picture gets what is left.
const HEIGHT_OF_THE_REST: f32 = 450.0;
const NARROWEST_PICTURE: f32 = 110.0;

pub(super) struct Details<'a> {
    pub clock: Clock,
    pub campaign: &'a Campaign,
    pub friends: &'a FriendsRuns,
    /// Whether its first large button takes the keyboard's focus.
    pub takes_focus: bool,
}

impl Details<'_> {
    pub fn show(&self, ui: &mut Ui, entry: &mut RouteEntry) -> Option<LevelAction> {
        // In a compact window, these stay in reach while the rest scrolls.
        let mut chosen = None;
        if fit::is_narrow(ui.ctx()) {
            chosen = title_with_back(ui, entry.title(ui)).then_some(LevelAction::Back);
        } else if fit::is_low(ui.ctx()) {
            theme::clipped(ui, theme::strong(entry.title(ui), 22.0, CREAM), 1);
        }
        if fit::is_compact(ui.ctx()) {
            let foot =
                egui::Panel::bottom("ride").frame(egui::Frame::new().inner_margin(egui::Margin {
                    top: 6,
                    bottom: 4,
                    ..default()
                }));
            let foot = foot.resizable(false).show_separator_line(false);
            chosen = foot.show(ui, |ui| self.ride_button(ui, entry)).inner.or(chosen);
        }
        let scroll = egui::ScrollArea::vertical().id_salt(entry.fingerprint).auto_shrink(false);
        scroll.show(ui, |ui| self.contents(ui, entry)).inner.or(chosen)
    }

    fn contents(&self, ui: &mut Ui, entry: &mut RouteEntry) -> Option<LevelAction> {
        if !fit::is_compact(ui.ctx()) {
            theme::clipped(ui, theme::strong(entry.title(ui), 26.0, CREAM), 2);
        }
        let friends = self.friends.on(entry.fingerprint, self.clock);
        let spare = ui.ctx().content_rect().height() - HEIGHT_OF_THE_REST;
        let width =
            ui.available_width().min((spare - board::height(&friends)) / picture_size(1.0).y);
        if width >= NARROWEST_PICTURE {
            picture(ui, entry, width);
        }
        let chosen = match &entry.level {
            Ok(level) => {
                theme::clipped(
                    ui,
                    in_reading_order(&ui.say(level.advice())).into(),
                    hint_lines(ui, 3),
                );
                let medal = self.times(ui, entry);
                goal_list(ui, &entry.goals);
                let friend = board::show(ui, &friends, entry.best(self.clock));
                if !level.author.is_empty() || !level.credit.is_empty() {
                    let credit = format!("{} {}", level.author, level.credit);
                    theme::clipped(ui, theme::note(in_reading_order(credit.trim())), 2);
                }
                medal.or(friend)
            }
            Err(error) => {
                ui.colored_label(DANGER, error.to_string());
                None
            }
        };
        ui.add_space(4.0);
        self.buttons(ui, entry).or(chosen)
    }

    /// The player's best, and the medals.
    fn times(&self, ui: &mut Ui, entry: &RouteEntry) -> Option<LevelAction> {
        let (clock, mut chosen) = (self.clock, None);
        let best = entry.best(clock);
        let time = match [best, entry.older_best(clock)].map(|it| it.map(theme::stopwatch)) {
            [None, None] => tr!(ui, "routes-not-ridden-yet"),
            [Some(best), None] => tr!(ui, "routes-your-best", best),
            [None, Some(older)] => tr!(ui, "routes-under-older-rules", older),
            [Some(best), Some(older)] => tr!(ui, "routes-best-older-rules", best, older),
        };
        ui.label(theme::strong(time, 17.0, MUTED));
        medal_table(ui, entry.medals(clock)?, best, |ui, medal| {
            let Origin::BuiltIn(name) = &entry.origin else { return };
            if self.campaign.medal_run_path(name, clock, medal).is_none() {
                return;
            }
            if fit::is_compact(ui.ctx()) {
                ui.spacing_mut().button_padding.x = 6.0;
            }
            for (label, choice) in
                [(phrase!("common-race"), Race(medal)), (phrase!("common-watch"), Watch(medal))]
            {
                if theme::small_button(ui, label).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        chosen
    }

    fn ride_button(&self, ui: &mut Ui, entry: &RouteEntry) -> Option<LevelAction> {
        entry.level.as_ref().ok()?;
        let button = large_button(ui, phrase!("routes-ride"), "Enter");
        if self.takes_focus {
            button.request_focus();
        }
        // With the cards out of sight, it is the first thing to press.
        let button = if fit::is_narrow(ui.ctx()) { theme::preselect(button) } else { button };
        button.clicked().then_some(LevelAction::Ride)
    }

    fn buttons(&self, ui: &mut Ui, entry: &RouteEntry) -> Option<LevelAction> {
        let (mut extras, is_compact) = (Vec::new(), fit::is_compact(ui.ctx()));
        let mut chosen = if is_compact { None } else { self.ride_button(ui, entry) };
        if let Ok(level) = &entry.level {
            if !level.deliveries.is_empty() {
                extras.push((tr!(ui, "routes-race-together"), LevelAction::Together));
            }
            if level.stops.len() >= FEWEST_STOPS {
                extras.push((tr!(ui, "routes-shift-here"), LevelAction::Shift));
            }
            extras.push((tr!(ui, "common-copy-challenge"), LevelAction::Copy));
        }
        let label = match entry.origin {
            Origin::BuiltIn(_) => phrase!("routes-edit-a-copy"),
            Origin::File(_) => phrase!("routes-edit"),
        };
        let edit = large_button(ui, label, "E");
        if self.takes_focus && entry.level.is_err() {
            edit.request_focus();
        }
        if edit.clicked() {
            chosen = Some(LevelAction::Edit);
        }
        ui.horizontal_wrapped(|ui| {
            for (label, choice) in extras {
                if ui.button(label).clicked() {
                    chosen = Some(choice);
                }
            }
        });
        if !fingers::in_use(ui.ctx()) {
            ui.label(theme::note(tr!(ui, "routes-d-gamepads-left")));
        }
        chosen
    }
}

fn large_button(ui: &mut Ui, label: Phrase, key: &str) -> egui::Response {
    let key = Phrase::known("key", if fingers::in_use(ui.ctx()) { "" } else { key });
    theme::button_with_note(ui, label, key)
}

/// Its portrait with its plan in a corner, or until that is taken, its plan.
fn picture(ui: &mut Ui, entry: &mut RouteEntry, width: f32) {
    let Some(plan) = entry.plan(ui.ctx()) else { return };
    let size = picture_size(width);
    ui.vertical_centered(|ui| match entry.portrait {
        Some(portrait) => {
            let frame = ui.add(egui::Image::from_texture((portrait, size)).corner_radius(8)).rect;
            let inset = Align2::RIGHT_BOTTOM.align_size_within_rect(size * 0.45, frame.shrink(4.0));
            ui.painter().rect_filled(inset, 6, INK.gamma_multiply(0.85));
            plan.paint_at(ui, inset);
        }
        None => _ = ui.add(plan.fit_to_exact_size(size)),
    });
}
