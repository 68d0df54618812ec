//! The overlay's widgets, driven with no game running.

use bevy::math::Vec2;
use bevy_egui::egui::{self, accesskit::Role};
use dd_physics::{Clock, Constant, Key, Outlook, Rules, Tuning};
use egui_kittest::{Harness, kittest::Queryable};

use super::{
    balance_dial::BalanceDial, fall_report::advice, readouts::turn_table, sliders::slider,
    tuning_files::TuningFiles,
};
use crate::{bundled::Bundled, notice::Notices, theme};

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
            theme::apply(ui.ctx(), &Bundled::default());
        }
    };
    let mut harness = Harness::new_ui_state(ui, state);
    harness.run_steps(2);
    harness
}

#[test]
fn the_dial_warns_in_words_as_the_lean_nears_the_rim() {
    for (lean, label) in [
        (0.5, "Balance: 0.50 of 2.00"),
        (1.6, "Leaning: 1.60 of 2.00"),
        (1.9, "Tipping!: 1.90 of 2.00"),
    ] {
        let dial = |ui: &mut egui::Ui, (): &mut ()| {
            _ = ui.add(BalanceDial { balance: Vec2::X * lean, threshold: 2.0, fallen: false });
        };
        assert!(themed((), dial).query_by_label(label).is_some(), "{label}");
    }
}

#[test]
fn showing_the_sliders_changes_no_value() {
    let mut tuning = Tuning::default();
    tuning.set("speed_damp", 0.123_456_7).unwrap();
    tuning.set("pace", 50.0).unwrap();
    let all = |ui: &mut egui::Ui, tuning: &mut Tuning| {
        Constant::ALL.iter().for_each(|constant| _ = slider(ui, constant, tuning));
    };
    assert_eq!(*themed(tuning, all).state(), tuning);
}

#[test]
fn a_click_on_a_slider_sets_its_constant() {
    let mut harness =
        themed(Tuning::default(), |ui, tuning| _ = slider(ui, &Constant::ALL[0], tuning));
    harness.get_by_role(Role::Slider).click();
    harness.run_steps(2);
    assert_eq!(harness.state().speed_damp, 0.76);
}

#[test]
fn a_typed_value_is_taken_only_if_it_is_valid() {
    for (typed, expected) in [("0.3", 0.3), ("0,9", 0.9), ("1.5", 0.84), ("NaN", 0.84)] {
        let mut harness =
            themed(Tuning::default(), |ui, tuning| _ = slider(ui, &Constant::ALL[0], tuning));
        harness.get_by_role(Role::SpinButton).focus();
        harness.run_steps(2);
        harness.get_by_role(Role::SpinButton).type_text(typed);
        harness.run_steps(1);
        harness.key_press(egui::Key::Enter);
        harness.run_steps(3);
        assert_eq!(harness.state().speed_damp, expected, "{typed}");
    }
}

#[test]
fn a_tuning_is_saved_inside_its_folder_whatever_its_name_and_loads_again() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("tunings");
    let mut tuned = Tuning::default();
    tuned.set("push", 0.5).unwrap();
    let (mut files, mut notices) = (TuningFiles::default(), Notices::default());
    let mut harness = themed(tuned, |ui, tuning| {
        files.show(ui, tuning, &Bundled::default(), &folder, &mut notices);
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
fn the_table_agrees_with_the_feel_table() {
    for clock in [Clock::Real, Clock::Turn] {
        let falls = turn_table(&Rules::new(Tuning::default(), clock))
            .map(|row| row.map(|turn| turn.outlook == Outlook::Fall));
        assert_eq!((falls[0], falls[2]), ([false, false, true, true], [false; 4]));
    }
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
        files.show(ui, tuning, &Bundled::default(), home.path(), &mut notices);
    });
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(1);
    harness.get_by_role(Role::TextInput).type_text("Mine");
    harness.key_press(egui::Key::Enter);
    harness.run_steps(3);
    assert!(home.path().join("Mine.ron").exists());
}
