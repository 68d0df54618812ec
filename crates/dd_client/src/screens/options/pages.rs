//! The Options screen. It knows egui and the settings, and nothing of the engine.

use std::{ops::RangeInclusive, path::PathBuf};

use bevy_egui::egui::{Align, Layout, WidgetInfo, WidgetType};
use dd_ui::menu;
use dd_view::Quality;

use super::{Settings, controls};
use crate::{input::Action, prelude::*, storage::Folders};

/// The size of the screen's contents, where the window has room for it.
const SIZE: egui::Vec2 = vec2(700.0, 460.0);

const NAME_WIDTH: f32 = 150.0;
const BUTTON_WIDTH: f32 = 72.0;
const SLIDER_WIDTH: f32 = 260.0;

/// In a list narrower than this, a name is above its widgets.
const NARROWEST_ROW: f32 = 440.0;

/// The space between rows, and between a row and its note.
const ROW_GAP: f32 = 16.0;
const NOTE_GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Game,
    Display,
    Sound,
    Controls,
    Sharing,
}

impl Page {
    fn title(self) -> Phrase {
        match self {
            Self::Game => phrase!("options-game"),
            Self::Display => phrase!("options-display"),
            Self::Sound => phrase!("options-sound"),
            Self::Controls => phrase!("options-controls"),
            Self::Sharing => phrase!("options-sharing"),
        }
    }

    pub(super) const ALL: [Self; 5] =
        [Self::Game, Self::Display, Self::Sound, Self::Controls, Self::Sharing];
}

pub(super) struct Menu<'a> {
    pub(super) page: &'a mut Page,
    pub(super) settings: &'a mut Settings,
    pub(super) rebinding: &'a mut Option<Action>,
    /// The preset in force.
    pub(super) quality: Quality,
    pub(super) languages: &'a [Language],
    /// Set to the one that the player asks to see.
    pub(super) folder: &'a mut Option<fn(&Folders) -> &PathBuf>,
}

impl Menu<'_> {
    /// Returns whether the player chose to leave.
    pub(super) fn show(mut self, context: &egui::Context) -> bool {
        let room = menu::room(context);
        let height = if fit::is_narrow(context) { room.y } else { SIZE.y };
        let size = vec2(SIZE.x, height).min(room);
        let area = egui::Area::new("options".into()).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        let contents = |ui: &mut Ui| {
            ui.set_width(size.x);
            ui.set_height(size.y);
            let leave = self.header(ui);
            ui.separator();
            let list = egui::ScrollArea::vertical().id_salt(*self.page as u8).auto_shrink(false);
            list.show(ui, |ui| self.body(ui));
            leave
        };
        let card = menu::frame(context);
        area.order(egui::Order::Foreground).show(context, |ui| card.show(ui, contents).inner).inner
    }

    fn header(&mut self, ui: &mut Ui) -> bool {
        if fit::is_narrow(ui.ctx()) {
            let leave = menu::title_with_back(ui, phrase!("options-options"));
            fit::tabs(ui, |ui| {
                ui.spacing_mut().button_padding.x = 5.0;
                self.tabs(ui);
            });
            return leave;
        }
        let row = |ui: &mut Ui| {
            let size = if fit::is_low(ui.ctx()) { 24.0 } else { 30.0 };
            ui.label(theme::strong(tr!(ui, "options-options"), size, CREAM));
            ui.add_space(ui.spacing().item_spacing.x);
            if fit::is_low(ui.ctx()) { fit::tabs(ui, |ui| self.tabs(ui)) } else { self.tabs(ui) }
        };
        egui::Sides::new()
            .height(ui.spacing().interact_size.y.max(36.0))
            .shrink_left()
            .show(ui, row, |ui| ui.button(tr!(ui, "common-back")).clicked())
            .1
    }

    fn tabs(&mut self, ui: &mut Ui) {
        for page in Page::ALL {
            let name = ui.say(page.title());
            let tab = ui.add(egui::Button::new(name).selected(page == *self.page));
            if tab.clicked() {
                *self.page = page;
                *self.rebinding = None;
                tab.request_focus();
            }
            if page == *self.page {
                theme::preselect(tab);
            }
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        ui.add_space(ROW_GAP / 2.0);
        if *self.page != Page::Controls {
            ui.spacing_mut().item_spacing.y = ROW_GAP;
        }
        match self.page {
            Page::Game => game(ui, self.settings),
            Page::Display => {
                language(ui, self.settings, self.languages);
                display(ui, self.settings, self.quality);
            }
            Page::Sound => sound(ui, self.settings),
            Page::Sharing => sharing(ui, self.settings, self.folder),
            Page::Controls => controls::show(ui, self.settings, self.rebinding),
        }
    }
}

fn game(ui: &mut Ui, settings: &mut Settings) {
    let clocks = [Clock::Real, Clock::Turn].map(|clock| (clock, clock_name(clock)));
    choice(ui, phrase!("options-clock"), &mut settings.clock, clocks);
    note(ui, phrase!("options-turn-turn-world"));
    percent(ui, phrase!("options-game-speed"), &mut settings.game_speed, Settings::GAME_SPEEDS);
    note(ui, phrase!("options-slower-runs-keep"));
    switch(ui, phrase!("options-no-fall-assist"), &mut settings.assist);
    note(ui, phrase!("options-next-run-turns"));
    percent(ui, phrase!("options-camera-zoom"), &mut settings.graphics.zoom, Graphics::ZOOMS);
    switch(ui, phrase!("options-camera-shake"), &mut settings.graphics.shake);
    note(ui, phrase!("options-without-there-no"));
    switch(ui, phrase!("options-flashes"), &mut settings.graphics.flashes);
    switch(ui, phrase!("options-gamepad-rumble"), &mut settings.rumble);
    if cfg!(target_os = "macos") {
        note(ui, phrase!("options-game-cannot-make"));
    }
}

fn language(ui: &mut Ui, settings: &mut Settings, languages: &[Language]) {
    let named = languages.iter().map(|it| (Some(it.tag()), it.name().to_phrase()));
    let options = [(None, phrase!("language-of-system"))].into_iter().chain(named);
    choice(ui, phrase!("language-option"), &mut settings.language, options);
    note(ui, phrase!("language-unreviewed"));
}

fn display(ui: &mut Ui, settings: &mut Settings, in_force: Quality) {
    switch(ui, phrase!("options-full-screen"), &mut settings.full_screen);
    switch(ui, phrase!("options-vsync"), &mut settings.vsync);
    // Not a slider, which would move under the pointer that drags it.
    let scales = [0.75, 1.0, 1.25, 1.5].map(|scale| (scale, format!("{}%", scale * 100.0)));
    choice(ui, phrase!("options-interface-size"), &mut settings.ui_scale, scales);
    let name = |quality: Quality| Phrase::known("quality", format!("{quality:?}"));
    let qualities = Quality::ALL.map(|quality| (quality, name(quality)));
    choice(ui, phrase!("options-quality"), &mut settings.graphics.quality, qualities);
    if settings.graphics.quality == Quality::Auto {
        note(ui, phrase!("options-auto-chosen-steps", quality = name(in_force)));
    } else {
        note(ui, phrase!("options-auto-suits-graphics"));
    }
    percent(
        ui,
        phrase!("options-render-scale"),
        &mut settings.graphics.render_scale,
        Graphics::RENDER_SCALES,
    );
    note(ui, phrase!("options-draws-town-fewer"));
    switch(ui, phrase!("options-balance-in-figures"), &mut settings.dial_figures);
}

fn sharing(ui: &mut Ui, settings: &mut Settings, folder: &mut Option<fn(&Folders) -> &PathBuf>) {
    row(ui, phrase!("options-your-name"), |ui, label| {
        _ = theme::name_field(ui, &mut settings.name).labelled_by(label);
    });
    note(ui, phrase!("options-goes-challenges-shows"));
    if IS_BROWSER {
        return;
    }
    let folders: [(String, fn(&Folders) -> &PathBuf); 4] = [
        (tr!(ui, "options-levels"), |it| &it.levels),
        (tr!(ui, "options-replays"), |it| &it.replays),
        (tr!(ui, "options-exports"), |it| &it.exports),
        (tr!(ui, "options-tunings"), |it| &it.tunings),
    ];
    row(ui, phrase!("options-open-a-folder"), |ui, _| {
        for (name, pick) in folders {
            if ui.button(name).clicked() {
                *folder = Some(pick);
            }
        }
    });
    note(ui, phrase!("options-exports-replays-gifs"));
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    percent(ui, phrase!("options-volume"), &mut settings.volumes.master, 0.0..=1.0);
    percent(ui, phrase!("options-music"), &mut settings.volumes.music, 0.0..=1.0);
    percent(ui, phrase!("options-effects"), &mut settings.volumes.effects, 0.0..=1.0);
}

/// A name, and widgets beside it or under it. They get the name's id, to be labelled by.
pub(super) fn row(ui: &mut Ui, name: Phrase, widgets: impl FnOnce(&mut Ui, egui::Id)) {
    let name = &ui.say(name);
    if ui.available_width() >= NARROWEST_ROW {
        return side_by_side(ui, name, NAME_WIDTH, widgets);
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(NOTE_GAP);
        let name = ui.label(name).id;
        ui.horizontal_wrapped(|ui| widgets(ui, name));
    });
}

fn side_by_side(ui: &mut Ui, name: &str, width: f32, widgets: impl FnOnce(&mut Ui, egui::Id)) {
    ui.horizontal_top(|ui| {
        let height =
            ui.text_style_height(&egui::TextStyle::Button) + 2.0 * ui.spacing().button_padding.y;
        let size = vec2(width, height.max(ui.spacing().interact_size.y));
        let column = |ui: &mut Ui| {
            ui.set_min_size(size);
            ui.add(egui::Label::new(name).wrap()).id
        };
        let name =
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), column).inner;
        let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), size.y), wrapping, |ui| {
            widgets(ui, name);
        });
    });
}

/// Scrolls to a widget that the keyboard or a gamepad has just reached.
pub(super) fn followed(response: egui::Response) -> egui::Response {
    if response.gained_focus() {
        response.scroll_to_me(Some(Align::Center));
    }
    response
}

pub(super) fn note(ui: &mut Ui, text: Phrase) {
    let text = ui.say(text);
    ui.add_space(NOTE_GAP - ROW_GAP);
    let mut below = ui.available_rect_before_wrap();
    if below.width() >= NARROWEST_ROW {
        below.min.x += NAME_WIDTH + ui.spacing().item_spacing.x;
    }
    ui.scope_builder(egui::UiBuilder::new().max_rect(below), |ui| ui.label(theme::note(text)));
}

fn switch(ui: &mut Ui, name: Phrase, value: &mut bool) {
    let name = &ui.say(name);
    let width = match ui.available_width() {
        NARROWEST_ROW.. => NAME_WIDTH,
        width => (width - BUTTON_WIDTH - ui.spacing().item_spacing.x - 1.0).max(1.0),
    };
    side_by_side(ui, name, width, |ui, _| {
        let button =
            egui::Button::new(if *value { tr!(ui, "options-on") } else { tr!(ui, "options-off") })
                .selected(*value);
        let response = followed(ui.add(button.min_size(vec2(BUTTON_WIDTH, 0.0))));
        *value ^= response.clicked();
        response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, *value, name));
    });
}

fn choice<T: PartialEq>(
    ui: &mut Ui,
    name: Phrase,
    value: &mut T,
    options: impl IntoIterator<Item = (T, impl ToPhrase)>,
) {
    row(ui, name, |ui, _| {
        for (option, text) in options {
            let button = egui::Button::new(ui.say(text)).selected(*value == option);
            if followed(ui.add(button.min_size(vec2(BUTTON_WIDTH, 0.0)))).clicked() {
                *value = option;
            }
        }
    });
}

fn percent(ui: &mut Ui, name: Phrase, value: &mut f32, range: RangeInclusive<f32>) {
    row(ui, name, |ui, name| {
        ui.spacing_mut().slider_width = SLIDER_WIDTH.min(ui.available_width() - 60.0).max(1.0);
        // In whole twentieths, so that the top is exactly 1 and an arrow key moves by 5%.
        let in_steps = |value: f32| (value * 20.0).round() as u32;
        let (mut steps, range) =
            (in_steps(*value), in_steps(*range.start())..=in_steps(*range.end()));
        let response = followed(theme::slider(ui, &mut steps, |steps| {
            egui::Slider::new(steps, range).show_value(false).trailing_fill(true)
        }));
        if response.has_focus() {
            let outline = ui.visuals().widgets.active.bg_stroke;
            ui.painter().rect_stroke(response.rect, 6, outline, egui::StrokeKind::Outside);
        }
        response.labelled_by(name);
        if steps != in_steps(*value) {
            *value = steps as f32 / 20.0;
        }
        ui.label(format!("{:.0}%", *value * 100.0));
    });
}
