//! Lays out `dd_game`'s tools for tuning, with the game's own files, codes and control of time.

use bevy::ecs::system::SystemParam;
use dd_game::{
    LoopPlace, SharedLoop,
    overlay::{Tuner, TunerPlugin, TuningEdits, follow_undo_keys},
};

use super::tuning_files::TuningFiles;
use crate::{
    flow::{TimeRequests, WatchedTuning},
    input::{Action, Actions},
    lab::{LabScene, LoopOpened, OpenScene},
    prelude::*,
    sharing,
    storage::Folders,
};

const SLIDERS: Panel =
    Panel { name: "common-tuning", place: Align2::RIGHT_TOP, width: Tuner::WIDTH, can_close: true };
const READOUT: Panel = Panel { name: "tuner-tools", place: Align2::LEFT_TOP, ..SLIDERS };
const LOOP: Panel =
    Panel { name: "tuner-loop", place: Align2::CENTER_BOTTOM, width: Tuner::LOOP_WIDTH, ..SLIDERS };

/// What a readout is fitted to in a tab, which scrolls.
const READOUT_HEIGHT: f32 = 380.0;

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<TunerPlugin>() {
        app.add_plugins(TunerPlugin);
    }
    let is_tuning =
        |panel: Res<PanelState>, scene: Option<Res<OpenScene>>| panel.open || scene.is_some();
    let keys =
        (toggle, follow_undo_keys.run_if(is_tuning), switch_sides.run_if(in_state(Phase::Riding)));
    let cards =
        ((show_sliders, show_readout).chain().in_set(Cards::Sides), show_loop.in_set(Cards::Rows));
    app.init_resource::<PanelState>()
        .add_observer(|_: On<LoopOpened>, mut panel: ResMut<PanelState>| panel.open = true)
        .add_systems(Update, keys.run_if(in_state(ShowsRide)))
        .add_systems(EguiPrimaryContextPass, cards.run_if(in_state(ShowsRide)));
}

#[derive(Resource, Default)]
pub(crate) struct PanelState {
    /// While it is closed, a Lab scene still shows its own sliders.
    pub open: bool,
}

fn toggle(actions: Res<Actions>, mut panel: ResMut<PanelState>) {
    panel.open ^= actions.just_pressed(Action::Tuning);
}

fn switch_sides(
    actions: Res<Actions>,
    mut edits: ResMut<TuningEdits>,
    mut rules: ResMut<ActiveRules>,
) {
    if actions.just_pressed(Action::StandardTuning) {
        edits.switch_sides(&mut rules);
    }
}

pub(super) fn show_sliders(
    mut gui: Gui,
    mut tuner: Tuner,
    mut panel: ResMut<PanelState>,
    mut files: Local<TuningFiles>,
    bundled: Res<Bundled>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut requests: ResMut<TimeRequests>,
    watched: Option<Res<WatchedTuning>>,
    actions: Res<Actions>,
    mut toolbar: Toolbar,
) {
    let scene = toolbar.scene();
    if !panel.open && scene.is_none() {
        return;
    }
    // As a tab, it begins with its sliders. The sheet has its name, and the toolbar is another tab.
    let is_compact = gui.layout.is_compact();
    let is_closed = gui.panel(Panel { can_close: panel.open, ..SLIDERS }, |ui| {
        let bottom = ui.cursor().top() + ui.available_height();
        let label = actions.with_label(
            if panel.open { phrase!("common-close") } else { phrase!("tuner-more") },
            Action::Tuning,
        );
        if !is_compact {
            let title =
                |ui: &mut Ui| ui.label(theme::strong(tr!(ui, "common-tuning"), 22.0, CREAM));
            panel.open ^=
                egui::Sides::new().show(ui, title, |ui| ui.button(ui.say(&label)).clicked()).1;
        }
        if let Some(scene) = scene.filter(|_| !panel.open) {
            tuner.sliders(ui, scene.sliders);
            panel.open |= is_compact && ui.button(ui.say(label)).clicked();
            return;
        }
        if !is_compact {
            toolbar.show(ui, &mut tuner);
            ui.separator();
        }
        if let Some(fault) = watched.as_ref().and_then(|watched| watched.fault.as_ref()) {
            ui.label(theme::note(fault).color(DANGER));
        }
        let standard = tuner.edits.standard();
        let height = if is_compact { 0.0 } else { bottom - ui.cursor().top() };
        tuner.lists(ui, height, |ui, tuning| {
            files.show(ui, tuning, standard, &bundled, &folders.tunings, &mut notices);
            time_buttons(ui, &mut requests, &actions);
        });
    });
    panel.open &= !is_closed;
}

/// The tuner's toolbar, with the game's own code for a loop.
#[derive(SystemParam)]
pub(super) struct Toolbar<'w, 's> {
    scene: Option<Res<'w, OpenScene>>,
    setup: Option<Res<'w, Setup>>,
    actions: Res<'w, Actions>,
    commands: Commands<'w, 's>,
}

impl Toolbar<'_, '_> {
    fn scene(&self) -> Option<LabScene> {
        self.scene.as_deref().filter(|it| !it.is_a_level()).map(|it| it.scene)
    }

    fn show(&mut self, ui: &mut Ui, tuner: &mut Tuner) {
        tuner.toolbar(ui, &ui.say(self.actions.label(Action::StandardTuning)), |ui, tuner| {
            let in_scene = self.scene().map(|it| LoopPlace::Scene(it.title.to_owned()));
            let place =
                in_scene.or_else(|| Some(LoopPlace::Level(self.setup.as_ref()?.level.clone())));
            let place = place.filter(|_| tuner.ride_loop.is_pinned());
            let button = ui
                .add_enabled(place.is_some(), egui::Button::new(tr!(ui, "tuner-loop-share-code")));
            if let Some(place) = place.filter(|_| button.clicked()) {
                let shared =
                    SharedLoop::new(place, tuner.ride_loop.stretch(), tuner.rules.tuning());
                self.commands.queue(sharing::copy_loop(shared));
            }
        });
    }
}

fn time_buttons(ui: &mut Ui, requests: &mut TimeRequests, actions: &Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut button = |label: Phrase, action, on: bool| {
            let words = Phrase::joined("joined-by-space", [label, actions.label(action)]);
            let text = RichText::new(ui.say(words)).size(14.0);
            ui.add(egui::Button::new(text).selected(on)).clicked()
        };
        requests.slow_motion ^=
            button(phrase!("tuner-slow"), Action::SlowMotion, requests.slow_motion);
        requests.frozen ^= button(phrase!("tuner-freeze"), Action::Freeze, requests.frozen);
        if button(phrase!("tuner-step"), Action::SingleStep, false) {
            requests.frozen = true;
            requests.step = true;
        }
    });
}

fn show_readout(
    mut gui: Gui,
    mut tuner: Tuner,
    mut panel: ResMut<PanelState>,
    mut toolbar: Toolbar,
) {
    let is_compact = gui.layout.is_compact();
    if panel.open && (is_compact || tuner.has_readout()) {
        panel.open &= !gui.panel(READOUT, |ui| {
            if is_compact {
                toolbar.show(ui, &mut tuner);
            }
            tuner.readout(ui, if is_compact { READOUT_HEIGHT } else { ui.available_height() });
        });
    }
}

fn show_loop(mut gui: Gui, mut tuner: Tuner, mut panel: ResMut<PanelState>) {
    if panel.open || tuner.ride_loop.is_on_show() {
        panel.open &= !gui.panel(Panel { can_close: panel.open, ..LOOP }, |ui| tuner.loop_bar(ui));
    }
    tuner.trails(&gui.context());
}
