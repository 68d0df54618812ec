//! The screens of a desktop's window, in a wordy language.

use bevy::prelude::*;
use dangerous_deliveries::{SCENES, bundled};
use dd_client::{
    Screen,
    editor::Edit,
    flow::{Ride, city_shift},
    lab::COURSE,
};

use super::phone::on_a_wordy_desktop;
use crate::checkpoints::mile;

#[test]
fn the_menus_and_the_editor_fit() {
    on_a_wordy_desktop(|it| {
        it.check("the title").press("Shift").check("Shift").press("Back");
        it.press("Routes").check("Routes").press("Back");
        it.press("Together").check("Together").press("Join a game").check("the form").press("Back");
        it.press("One screen").check("a lobby").press("Back").press("Back");
        it.press("More").check("More");
        for screen in ["Help", "Outfit", "Replays", "Lab"] {
            it.press(screen).check(screen).tap(KeyCode::Escape);
            it.rest();
        }
        it.press("Options").check("Game");
        for page in ["Display", "Sound", "Controls", "Sharing"] {
            it.press(page).check(page);
        }
        it.apply(Edit(Some("friday-night".into())));
        it.check("the editor").press("Ferry").check("a tool").press("Open").check("a dialog");
    });
}

#[test]
fn a_ride_and_what_follows_it_fit() {
    on_a_wordy_desktop(|it| {
        it.press("Start").skip_fly_over().check("the first lesson").ride(mile());
        it.check("the briefing").hold(KeyCode::KeyD, 250);
        it.check("the ride").tap(KeyCode::KeyT);
        it.check("the dampings").press("All").check("all constants");
        for readout in ["Plots", "Causes", "Turns"] {
            it.press(readout).check(readout);
        }
        it.press("Loop the last ride").check("the loop").press("Ride").tap(KeyCode::KeyT);
        it.tap(KeyCode::Escape);
        it.check("the pause").press("Restart").until_results().until_advice();
        it.check("the results").press("Coach").check("the coach");
        it.apply(Ride::new(city_shift(7, &bundled()).unwrap(), Screen::Title));
        it.check("a shift");
    });
}

#[test]
fn the_labs_cards_fit() {
    on_a_wordy_desktop(|it| {
        let boards = SCENES.iter().filter(|scene| scene.widget.is_some());
        for &scene in boards.chain([&COURSE[0].scene]) {
            it.apply(scene);
            it.check(scene.title);
        }
    });
}
