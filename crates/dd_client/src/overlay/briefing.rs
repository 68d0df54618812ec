//! The words around a ride: what to do at its start, and a line of keys and marks at the foot.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};
use dd_game::{ActiveRules, Controls, Run, Setup, Transport};

use super::{docked, tuning_panel::TuningPanel};
use crate::{
    flow::{Screen, TimeControl, awaits_first_key},
    input::{Action, Actions},
    lab::OpenScene,
    palette::*,
    screens::clock_name,
    theme,
};

/// The seconds for which a level's hint stays once the ride has begun.
const HINT_TIME: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (introduce_level, introduce_scene, show_footer).run_if(in_state(Screen::Playing)),
    );
}

fn introduce_level(
    mut contexts: EguiContexts,
    (setup, run, controls): (If<Res<Setup>>, Res<Run>, Res<Controls>),
    actions: Res<Actions>,
) -> Result {
    let (level, waiting) = (&setup.level, awaits_first_key(&run, &controls, None));
    if !waiting && (run.seconds() > HINT_TIME || level.hint.is_empty()) {
        return Ok(());
    }
    docked(contexts.ctx_mut()?, "briefing", Align2::CENTER_BOTTOM, 78.0, |ui| {
        ui.set_width(380.0);
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if waiting {
                ui.label(theme::strong(&level.name, 24.0, PLAYER));
            }
            if !level.hint.is_empty() {
                ui.label(&level.hint);
            }
            if let Some((keys, _)) = actions.steering_help().first().filter(|_| waiting) {
                ui.label(theme::note(format!("Steer with {keys} to set off.")));
            }
        });
    });
    Ok(())
}

fn introduce_scene(
    mut contexts: EguiContexts,
    open: If<Res<OpenScene>>,
    panel: Res<TuningPanel>,
) -> Result {
    if panel.shows_readouts() {
        return Ok(());
    }
    docked(contexts.ctx_mut()?, "scene", Align2::LEFT_TOP, 0.0, |ui| {
        ui.set_width(290.0);
        ui.label(theme::strong(open.scene.title, 24.0, PLAYER));
        ui.label(egui::RichText::new(open.scene.advice).size(15.0));
        if let Some(widget) = open.scene.widget {
            widget(ui, open.is_demonstrating());
        }
        if open.is_demonstrating() {
            ui.label(theme::strong("Demo: press any key to take over.", 15.0, GRIND));
        }
    });
    Ok(())
}

fn show_footer(
    mut contexts: EguiContexts,
    (actions, control): (Res<Actions>, Res<TimeControl>),
    (rules, run, transport): (Res<ActiveRules>, Res<Run>, Res<Transport>),
) -> Result {
    let time = [
        (transport.rewinding, "rewinding"),
        (control.frozen, "frozen"),
        (control.slow_motion, "slow motion"),
    ];
    let states = time.into_iter().filter_map(|(on, word)| on.then_some(word));
    let status: Vec<_> = states.chain(run.marks.labels()).collect();
    let keys = [
        (Action::Brake, "Brake"),
        (Action::Rewind, "Rewind"),
        (Action::Tuning, "Tune"),
        (Action::SwitchClock, clock_name(rules.clock())),
    ];
    let mut line = egui::text::LayoutJob::default();
    let mut append = |text: &str, gap, font, colour| {
        line.append(text, gap, egui::TextFormat::simple(font, colour));
    };
    for (index, (action, what)) in keys.into_iter().enumerate() {
        append(
            &actions.label(action),
            if index > 0 { 14.0 } else { 0.0 },
            theme::bold(13.0),
            CREAM,
        );
        append(what, 5.0, egui::FontId::proportional(13.0), MUTED);
    }
    if !status.is_empty() {
        append(&status.join(", "), 14.0, theme::bold(13.0), GRIND);
    }
    let area = egui::Area::new("footer".into()).interactable(false).order(egui::Order::Background);
    area.anchor(Align2::CENTER_BOTTOM, [0.0, -super::EDGE]).show(contexts.ctx_mut()?, |ui| {
        theme::card()
            .inner_margin(egui::Margin::symmetric(12, 4))
            .show(ui, |ui| ui.add(egui::Label::new(line).extend()));
    });
    Ok(())
}
