//! What belongs to the level as a whole.

use dd_game::overlay::TuningPanel;
use dd_level::{MAX_CARRY, Sky, Twist};

use super::inspector::twist_box;
use crate::{
    model::{LevelDocument, resize},
    prelude::*,
};

pub(super) fn show(ui: &mut Ui, document: &mut LevelDocument, own_tuning: &Overrides) {
    basics(ui, document);
    conditions(ui, document);
    ui.collapsing(tr!(ui, "properties-its-own-constants"), |ui| {
        constants(ui, document, own_tuning);
    });
    // Last, as it goes while a field above it is in use, which would change the ids of those after it.
    if document.level().ruleset == Ruleset::CLASSIC {
        ui.label(theme::note(tr!(ui, "properties-classic-level-no")));
        let tip = tr!(ui, "properties-adding-what-classic");
        if ui.button(tr!(ui, "properties-use-todays-rules")).on_hover_text(tip).clicked() {
            document.edit(|level| level.ruleset = Ruleset::STANDARD);
        }
    }
}

fn text_field<'a>(text: &'a mut String, hint: &str) -> egui::TextEdit<'a> {
    egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY)
}

/// A field's change is previewed while it is typed or dragged, and undone as one.
fn basics(ui: &mut Ui, document: &mut LevelDocument) {
    let level = document.level();
    let (mut name, mut hint, mut author, mut size) = (
        document.name_in(&ui.language()),
        level.hint.clone(),
        level.author.clone(),
        level.map.size(),
    );
    let mut fields = vec![
        ui.add(text_field(&mut name, &tr!(ui, "common-name"))),
        ui.add(text_field(&mut hint, &tr!(ui, "properties-line-advice"))),
        ui.add(text_field(&mut author, &tr!(ui, "properties-author"))),
    ];
    if !level.credit.is_empty() {
        theme::clipped(ui, theme::note(&level.credit), 3);
    }
    ui.horizontal(|ui| {
        ui.label(tr!(ui, "properties-map-size"));
        fields.extend([&mut size.x, &mut size.y].map(|side| {
            let side = egui::DragValue::new(side).range(1..=MAX_SIDE);
            ui.add(side.speed(0.2).update_while_editing(false))
        }));
    });
    if fields.iter().any(egui::Response::changed) {
        document.preview(|level| {
            if fields[0].changed() {
                level.name = name;
            }
            (level.hint, level.author) = (hint, author);
            if size != level.map.size() {
                resize(level, size);
            }
        });
    }
}

fn conditions(ui: &mut Ui, document: &mut LevelDocument) {
    let (mut carry, mut sky) = (document.level().carry, document.level().sky);
    ui.horizontal(|ui| {
        ui.label(tr!(ui, "properties-carry"))
            .on_hover_text(tr!(ui, "properties-parcels-once-more"));
        for parcels in 1..=MAX_CARRY {
            ui.selectable_value(&mut carry, parcels, parcels.to_string());
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        for choice in Sky::ALL {
            let name = ui.say(Phrase::known("sky", format!("{choice:?}")));
            ui.selectable_value(&mut sky, *choice, name);
        }
    });
    if (carry, sky) != (document.level().carry, document.level().sky) {
        document.edit(|level| (level.carry, level.sky) = (carry, sky));
    }
    if !document.level().rivals.is_empty() {
        twist_box(ui, phrase!("properties-rivals-race-deliveries"), Twist::Race, document);
    }
}

/// By its sliders, or from the player's `last` tuning.
fn constants(ui: &mut Ui, document: &mut LevelDocument, last: &Overrides) {
    let standard = document.level().standard();
    let mut tuning = standard;
    ui.horizontal(|ui| {
        let adopt = ui.add_enabled(
            last.on(standard) != standard,
            egui::Button::new(tr!(ui, "properties-use-my-tuning")),
        );
        let tip = tr!(ui, "properties-makes-last-tuning");
        if adopt.on_hover_text(&tip).on_disabled_hover_text(tip).clicked() {
            tuning = last.on(standard);
        }
        if ui
            .add_enabled(standard != default(), egui::Button::new(tr!(ui, "properties-untune")))
            .clicked()
        {
            tuning = default();
        }
    });
    ui.add(TuningPanel::new(&mut tuning));
    if tuning != standard {
        document.preview(|level| level.tuning = Overrides::between(&default(), &tuning));
    }
}
