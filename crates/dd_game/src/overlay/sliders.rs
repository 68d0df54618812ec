//! The tuning panel: a slider for each constant.

use std::cell::Cell;

use bevy_egui::egui::{self, Response, SliderClamping, Ui, Widget};
use dd_physics::{Constant, Tuning};
use dd_words::{Phrase, phrase, tr};

use super::{
    fan::{self, Spread},
    feel,
    groups::GROUPS,
    style::{self, CREAM, DANGER, GRIND, PLAYER, heading, least_target, note, parse_number},
    words::Say,
};

/// Sliders for the constants of a [`Tuning`]. It takes only valid values, and needs no game to draw.
///
/// ```
/// # use dd_game::overlay::TuningPanel;
/// # bevy_egui::egui::__run_test_ui(|ui| {
/// let mut tuning = dd_physics::Tuning::default();
/// ui.add(TuningPanel::new(&mut tuning).only(&["speed_damp", "balance_damp"]));
/// # });
/// ```
#[derive(Debug)]
pub struct TuningPanel<'a> {
    tuning: &'a mut Tuning,
    names: &'a [&'a str],
    standard: Tuning,
    has_feel: bool,
}

impl<'a> TuningPanel<'a> {
    /// With every constant. Put it in a scroll area.
    pub fn new(tuning: &'a mut Tuning) -> Self {
        Self { tuning, names: Constant::NAMES, standard: Tuning::default(), has_feel: false }
    }

    /// Under Speed, Grip and Forgiveness, which count from a `standard`, and with headings.
    #[must_use]
    pub fn with_feel(self, standard: Tuning) -> Self {
        Self { standard, has_feel: true, ..self }
    }

    /// With other values than the defaults to reset to.
    #[must_use]
    pub fn standard(self, standard: Tuning) -> Self {
        Self { standard, ..self }
    }

    /// With the constants of these names alone.
    #[must_use]
    pub fn only(self, names: &'a [&'a str]) -> Self {
        Self { names, ..self }
    }

    /// Shows it, and says which slider is pointed at.
    pub fn show(self, ui: &mut Ui) -> PanelResponse {
        let Self { tuning, names, standard, has_feel } = self;
        let before = *tuning;
        let sliders = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut all = if has_feel { feel::sliders(ui, tuning, &standard) } else { Vec::new() };
            for (title, group) in GROUPS {
                let wanted = group.iter().filter(|(name, _)| names.contains(name));
                for (index, (name, label)) in wanted.enumerate() {
                    if index == 0 && has_feel {
                        ui.separator();
                        ui.label(heading(ui, tr!(ui, title), 17.0).color(PLAYER));
                    }
                    let show = |it| {
                        ui.push_id(name, |ui| slider(ui, it, &tr!(ui, label), tuning, &standard))
                            .inner
                    };
                    all.extend(Constant::named(name).map(show));
                }
            }
            all.into_iter().reduce(|all, next| PanelResponse {
                response: all.response | next.response,
                pointed_at: all.pointed_at.or(next.pointed_at),
            })
        });
        let mut panel =
            sliders.inner.unwrap_or(PanelResponse { response: sliders.response, pointed_at: None });
        if *tuning != before {
            panel.response.mark_changed();
        }
        panel
    }
}

impl Widget for TuningPanel<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response
    }
}

/// What was done with a [`TuningPanel`].
#[derive(Debug)]
pub struct PanelResponse {
    /// It is `changed` when a constant is, and `dragged` while a slider is.
    pub response: Response,
    /// The values along the slider that is pointed at or dragged.
    pub pointed_at: Option<Spread>,
}

impl PanelResponse {
    /// Marks a slider that is pointed at with the colours of its fan. See [`Spread::new`] for `at`.
    pub(super) fn of_slider(
        ui: &Ui,
        response: Response,
        name: &'static str,
        at: impl Fn(f32) -> (f32, Tuning),
    ) -> Self {
        let pointed_at = (response.hovered() || response.dragged()).then(|| Spread::new(name, at));
        let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
        for (index, _) in pointed_at.iter().flat_map(|it| it.values.iter().enumerate()) {
            let place = egui::pos2(egui::lerp(rail, fan::share(index)), response.rect.top() + 1.0);
            ui.painter().circle_filled(place, 3.0, fan::colour(index));
        }
        Self { response, pointed_at }
    }
}

/// Shows a constant with its meaning. The slider spans the values that play well; the field takes any valid one.
fn slider(
    ui: &mut Ui,
    constant: &Constant,
    label: &str,
    tuning: &mut Tuning,
    standard: &Tuning,
) -> PanelResponse {
    let (mut value, standard) = (constant.get(tuning), constant.get(standard));
    let range = match constant.span() {
        Some((low, high)) => tr!(ui, "slider-valid-span", low, high, standard),
        None => tr!(ui, "slider-valid-fraction", standard),
    };
    let is_unreadable = Cell::new(false);
    let names = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.label(heading(ui, label, 15.0).color(if value == standard { CREAM } else { GRIND }));
        ui.label(note(constant.name))
    };
    let mut typed = value;
    let row = egui::Sides::new().height(ui.spacing().interact_size.y.max(least_target(ui).y));
    let (name, _) = row.shrink_left().truncate().show(ui, names, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(3.0, 1.0);
        // A text that is no number is refused like one that is out of range.
        let field = egui::DragValue::new(&mut typed)
            .custom_parser(|text| {
                let number = parse_number(text);
                is_unreadable.set(number.is_none());
                number
            })
            .speed(0.0)
            .custom_formatter(|value, _| (value as f32).to_string());
        let size = egui::vec2(52.0, 22.0).max(least_target(ui));
        ui.add_sized(size, field.update_while_editing(false)).on_hover_text(&range);
    });
    value = typed;

    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 18.0;
    let response = style::slider(ui, &mut value, |value| {
        let slider = egui::Slider::new(value, constant.sensible.clone()).show_value(false);
        // By default a slider would round and clamp its value just by being shown.
        slider.clamping(SliderClamping::Edits).smart_aim(false).max_decimals(3)
    });
    let response = response.labelled_by(name.id);

    let is_damping = constant.name.ends_with("_damp") && value < 1.0;
    let half_life = is_damping.then(|| {
        phrase!("slider-half-life-s", seconds = format!("{:.2}", tuning.half_life(value)))
    });
    let about = ui.say(Phrase::sentences(
        [Phrase::known("about", constant.about)].into_iter().chain(half_life),
    ));
    ui.label(note(about).color(CREAM.gamma_multiply(0.85)));
    if constant.get(tuning) != standard {
        let reset =
            egui::Button::new(note(tr!(ui, "slider-reset-to", standard)).color(GRIND)).small();
        value = if ui.add(reset.min_size(least_target(ui))).clicked() { standard } else { value };
    }
    let refused = is_unreadable.get()
        || (value != constant.get(tuning) && tuning.set(constant.name, value).is_err());
    // A refused value leaves the old one, and the range shows for a while to say why.
    if ui.animate_bool_with_time(response.id, refused, if refused { 0.0 } else { 4.0 }) > 0.0 {
        ui.label(note(range).color(DANGER));
    }
    ui.add_space(8.0);
    PanelResponse::of_slider(ui, response, constant.name, |share| {
        let (value, mut tried) = (egui::lerp(constant.sensible.clone(), share), *tuning);
        let value = (value * 100.0).round() / 100.0;
        tried.set(constant.name, value).ok();
        (value, tried)
    })
}
