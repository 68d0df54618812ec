//! The overlay's widgets, driven with no game running.

use bevy_egui::egui::{self, accesskit::Role};
use dd_physics::{Clock, Key, Tuning};
use dd_ui::{notice::Notices, theme};
use egui_kittest::{Harness, kittest::Queryable};

use super::{fall_report::advice, tuning_files::TuningFiles};
use crate::bundled::Bundled;

/// Fonts arrive a pass after they are set, so the first pass draws nothing.
fn themed<'a, State>(
    state: State,
    mut contents: impl FnMut(&mut egui::Ui, &mut State) + 'a,
) -> Harness<'a, State> {
    let mut dressed = false;
    let ui = move |ui: &mut egui::Ui, state: &mut State| {
        if std::mem::replace(&mut dressed, true) {
            contents(ui, state);
        } else {
            theme::apply(ui.ctx(), theme::Typeface::default());
        }
    };
    let mut harness = Harness::new_ui_state(ui, state);
    harness.run_steps(2);
    harness
}

#[test]
fn a_tuning_is_saved_inside_its_folder_whatever_its_name_and_loads_again() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("tunings");
    let mut tuned = Tuning::default();
    tuned.set("push", 0.5).unwrap();
    let (mut files, mut notices) = (TuningFiles::default(), Notices::default());
    let mut harness = themed(tuned, |ui, tuning| {
        files.show(ui, tuning, Tuning::default(), &Bundled::default(), &folder, &mut notices);
    });
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(1);
    harness.get_by_role(Role::TextInput).type_text("../up");
    for (button, expected) in [
        ("Save", tuned),
        ("Reset", Tuning::default()),
        ("Load", Tuning::default()),
        ("%2E.%2Fup", tuned),
    ] {
        harness.run_steps(2);
        harness.get_by_label(button).click();
        harness.run_steps(2);
        assert_eq!(*harness.state(), expected, "after {button}");
    }
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn advice_never_names_a_moment_that_is_too_late() {
    assert_eq!(advice(Key::Brake, 0.21, 13, Clock::Real), "Brake 0.3 s earlier");
    assert_eq!(advice(Key::Wait, 0.4, 1, Clock::Turn), "Let go 1 turn earlier");
}

#[test]
fn enter_in_the_name_field_saves_the_tuning() {
    let home = tempfile::tempdir().unwrap();
    let (mut files, mut notices) = (TuningFiles::default(), Notices::default());
    let mut harness = themed(Tuning::default(), |ui, tuning| {
        files.show(ui, tuning, Tuning::default(), &Bundled::default(), home.path(), &mut notices);
    });
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(1);
    harness.get_by_role(Role::TextInput).type_text("Mine");
    harness.key_press(egui::Key::Enter);
    harness.run_steps(3);
    assert!(home.path().join("Mine.ron").exists());
}
