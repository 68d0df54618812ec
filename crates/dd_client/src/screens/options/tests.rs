//! The Options screen, driven by label, pointer and key.

use bevy::prelude::KeyCode;
use bevy_egui::egui::{self, Key, accesskit::Role};
use dd_ui::theme;
use dd_view::Quality;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

use super::{
    Settings,
    pages::{Menu, Page},
};
use crate::input::{Action, Bindings, Button};

#[derive(Default)]
struct State {
    page: Page,
    settings: Settings,
    rebinding: Option<Action>,
    left: bool,
    dressed: bool,
}

/// The smallest window that the game supports, in points at an interface size of 100%.
const SMALLEST: egui::Vec2 = egui::vec2(1024.0, 600.0);

fn open(page: Page, size: egui::Vec2) -> Harness<'static, State> {
    let show = |ui: &mut egui::Ui, state: &mut State| {
        let State { page, settings, rebinding, left, dressed } = state;
        // Fonts take effect from the pass after they are set.
        if std::mem::replace(dressed, true) {
            let quality = Quality::Medium;
            *left |= Menu { page, settings, rebinding, quality, languages: &[], folder: &mut None }
                .show(ui.ctx());
        } else {
            theme::apply(ui.ctx(), theme::Typeface::default());
        }
    };
    let state = State { page, ..State::default() };
    let mut harness = Harness::builder().with_size(size).build_ui_state(show, state);
    harness.run_steps(4);
    harness
}

fn press(harness: &mut Harness<State>, keys: &[Key]) {
    for &key in keys {
        harness.key_press(key);
        harness.run_steps(3);
    }
}

#[test]
fn showing_a_page_changes_nothing() {
    for page in Page::ALL {
        let mut harness = open(page, SMALLEST);
        harness.state_mut().settings.graphics.zoom = 1.234;
        let before = harness.state().settings.clone();
        harness.run_steps(3);
        assert_eq!(harness.state().settings, before);
    }
}

#[test]
fn the_mouse_reaches_switches_choices_pages_and_back() {
    let mut harness = open(Page::Game, SMALLEST);
    harness.get_by_role_and_label(Role::CheckBox, "No-fall assist").click();
    for label in ["Turn by turn", "Display", "Low", "125%", "Back"] {
        harness.run_steps(3);
        harness.get_by_label(label).click();
    }
    harness.run_steps(3);
    let State { settings, left, .. } = harness.state();
    assert!(settings.assist && *left);
    assert_eq!(settings.clock, dd_physics::Clock::Turn);
    assert_eq!((settings.graphics.quality, settings.ui_scale), (Quality::Low, 1.25));
}

#[test]
fn the_keyboard_alone_turns_the_music_down_by_steps() {
    let mut harness = open(Page::Game, SMALLEST);
    press(&mut harness, &[Key::ArrowRight, Key::ArrowRight, Key::Enter]);
    press(&mut harness, &[Key::ArrowDown, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft]);
    assert_eq!(harness.state().settings.volumes.music, 0.6);
}

#[test]
fn the_arrows_visit_every_row() {
    for (page, rows) in
        [(Page::Game, 7), (Page::Display, 5), (Page::Sound, 3), (Page::Controls, Action::ALL.len())]
    {
        let mut harness = open(page, SMALLEST);
        let mut visited = Vec::new();
        for key in [Key::ArrowDown, Key::ArrowUp].into_iter().flat_map(|key| vec![key; rows + 2]) {
            press(&mut harness, &[key]);
            visited.extend(harness.ctx.memory(|memory| memory.focused()));
        }
        visited.sort_by_key(egui::Id::value);
        visited.dedup();
        assert!(visited.len() > rows, "{page:?}: {}", visited.len());
    }
}

#[test]
fn a_conflict_is_spelt_out_on_both_rows_and_can_be_removed() {
    let mut harness = open(Page::Controls, SMALLEST);
    harness.get_by_label("Add to South").click();
    harness.run_steps(3);
    assert_eq!(harness.state_mut().rebinding.take(), Some(Action::South));

    harness.state_mut().settings.bindings.bind(Action::South, Button::Key(KeyCode::KeyW));
    harness.run_steps(3);
    harness.get_by_label("W: also South!");
    harness.get_by_label("W: also North!").click();
    harness.run_steps(3);
    assert_eq!(harness.state().settings.bindings, Bindings::default());
}

#[test]
fn nothing_is_cut_off_in_the_smallest_window_at_any_interface_size() {
    for page in Page::ALL {
        for size in [SMALLEST, SMALLEST / *Settings::UI_SCALES.end()] {
            let harness = open(page, size);
            let card = harness.ctx.memory(|memory| memory.area_rect("options")).unwrap();
            assert!(harness.ctx.content_rect().contains_rect(card), "{page:?} {card}");
            for role in [Role::Button, Role::CheckBox, Role::Slider, Role::Label] {
                for widget in harness.query_all_by_role(role) {
                    // Down the page, the list scrolls.
                    let name = widget.accesskit_node().label();
                    assert!(widget.rect().right() <= card.right(), "{page:?} {name:?}");
                }
            }
        }
    }
}

#[test]
fn a_tiny_window_does_no_harm() {
    for size in [egui::vec2(1.0, 1.0), egui::vec2(800.0, 1.0)] {
        for page in Page::ALL {
            assert_eq!(open(page, size).state().settings, Settings::default());
        }
    }
}

#[test]
fn auto_says_what_it_has_chosen() {
    let mut harness = open(Page::Display, SMALLEST);
    assert!(harness.query_by_label_contains("Auto has chosen Medium").is_some());
    harness.get_by_label("Low").click();
    harness.run_steps(4);
    assert!(harness.query_by_label_contains("Auto has chosen").is_none());
}
