//! Every screen fits a phone either way up, and a finger can get to it and back.

mod desktop;
mod phone;
mod speech;

use bevy::prelude::*;
use bevy_egui::egui::{pos2, vec2};
use dangerous_deliveries::{SCENES, bundled};
use dd_client::{
    Screen,
    campaign::Campaign,
    flow::{Ride, city_shift},
    lab::COURSE,
    together::{Enter, Programme},
};
use dd_game::{ActiveRules, Challenge, Entrant, Player, Pose, Setup, overlay::Say};
use dd_net::{Code, Listener, Room};
use dd_physics::Clock;
use dd_ui::{layout::Layout, notice::Notices};
use dd_view::{Director, Lens, Shot, to_world};
use dd_words::tr;

use self::phone::{Phone, on_every_phone};
use crate::{
    checkpoints::mile,
    contests::avenue,
    rig::{case, ride},
};

#[test]
fn the_menus_fit_and_each_has_a_way_back() {
    on_every_phone(|phone| {
        phone.check("the title").press("Shift").check("Shift").press("Back");
        phone.press("More").check("More");
        for screen in ["Help", "Outfit", "Replays", "Lab"] {
            phone.press(screen).check(screen).press("Back");
        }
        phone.press("Options").check("Game");
        for page in ["Display", "Sound", "Controls", "Sharing"] {
            phone.press(page).check(page);
        }
        phone.press("Back").press("Editor").press("Leave");
        assert_eq!(phone.screen(), Screen::Title);
    });
}

#[test]
fn the_picker_fits_with_its_board_and_leads_to_a_ride() {
    let run = ride(Setup::new(avenue()), "E*900");
    let code = Challenge::of_run(run, Some("Wilhelmina Wu".to_owned().into())).to_code().unwrap();
    on_every_phone(|phone| {
        phone.paste(&code);
        phone
            .check("a challenge")
            .skip_fly_over()
            .check("its briefing")
            .press("Pause")
            .press("Leave");
        phone.app.insert_resource(Notices::default());
        phone.rest();
        let is_narrow = dd_ui::fit::is_narrow(&phone.egui());
        if is_narrow {
            phone.check("your levels").press(&avenue().name);
        }
        assert!(phone.check("a board").has_drawn("Wilhelmina Wu"));
        if is_narrow {
            phone.press("Back");
        }
        phone.press("Lessons").check("the lessons").press("Dead end").check("a lesson");
        assert_eq!(phone.press("Ride").screen(), Screen::Playing);
    });
}

#[test]
fn a_route_fits_from_its_briefing_to_its_replay() {
    on_every_phone(|phone| {
        phone.press("Start").skip_fly_over();
        assert!(phone.check("the first lesson").shows("Risky"));
        phone.ride(case("long-name"));
        phone.check("a long name").ride(mile());
        phone.check("the briefing").hold(KeyCode::KeyD, 250);
        phone.check("the ride").press("Pause").check("the pause").press("Last checkpoint");
        phone.check("a checkpoint").hold(KeyCode::KeyD, 60).hold(KeyCode::KeyA, 30);
        assert!(phone.check("a fall").shows("You leaned too far"));
        phone.press("Pause").press("Restart").until_results().until_advice();
        phone.check("the results").press("Coach").check("the coach").press("Back").rest().rest();
        phone.press("All attempts").check("all attempts").press("Back").rest().rest();
        phone.press("Leave").press("Back").press("More").press("Replays").check("the replays");
        assert_eq!(phone.press("Watch").check("a replay").press("Back").screen(), Screen::Replays);
    });
}

#[test]
fn turn_by_turn_the_briefing_leaves_the_rings_letters_in_sight() {
    on_every_phone(|phone| {
        let campaign = Campaign::load(&bundled()).unwrap();
        phone.apply(campaign.ride("first-day", Clock::Turn).unwrap());
        phone.rest().skip_fly_over().frames(120);
        phone.check_uncovered(&["N", "NE", "E", "SE", "S", "SW", "W", "NW"]);
    });
}

#[test]
fn a_shift_and_a_contest_fit() {
    on_every_phone(|phone| {
        phone.app.insert_resource(Programme::on(avenue().into()));
        phone.press("Together").check("Together").press("One screen").check("an empty lobby");
        assert!(phone.press("Join").rest().is_in_view("Start"));
        phone.check("a lobby").press("Start").check("the countdown");
        phone.key(KeyCode::KeyD, true).frames(260);
        phone.check("a race").until_results();
        phone
            .check("the scoreboard")
            .press("Watch replay")
            .check("its replay")
            .press("Back")
            .rest()
            .rest();
        phone.press("Lobby").press("Back").press("Back");
        phone.apply(Ride::new(city_shift(7, &bundled()).unwrap(), Screen::Title));
        let place = tr!(phone.egui(), "gauge-place", place = dd_ui::theme::ordinal(1));
        assert!(phone.check("a shift").shows(&place));
    });
}

#[test]
fn joining_and_hosting_fit() {
    on_every_phone(|phone| {
        phone.press("Together").press("Join a game").check("the form").press("Back");
        let listener = Listener::open("127.0.0.1:0".parse().unwrap(), Code::random()).unwrap();
        let room = Room::host(listener, Entrant::new("Wilhelmina Wu", 0), 4);
        phone.apply(Enter::as_host(room, Programme::default()));
        assert!(phone.rest().is_in_view("Start"));
        assert!(phone.check("a room").press("Leave").shows("One screen"));
    });
}

#[test]
fn the_tuning_panel_fits_and_leaves_the_courier_in_sight() {
    on_every_phone(|phone| {
        phone.ride(mile()).hold(KeyCode::KeyD, 120);
        phone.rest().press("Pause").press("Tuning").check("the dampings");
        let picture = phone.app.world().resource::<Layout>().picture();
        let feet = |lens: Lens, pose: Single<&Pose, With<Player>>| {
            lens.to_screen(to_world(pose.at, pose.height)).unwrap()
        };
        let feet = phone.app.world_mut().run_system_cached(feet).unwrap();
        assert!(picture.shrink(60.0).contains(pos2(feet.x, feet.y)), "{feet} in {picture}");
        phone.press("All").check("all constants").press("Tools");
        for readout in ["Plots", "Causes", "Turns"] {
            phone.press(readout).check(readout);
        }
        phone.press("Loop").press("Loop the last ride").check("the loop").press("Ride");
        assert!(!phone.press("Close").app.world().resource::<Layout>().has_sheet());
    });
}

#[test]
fn the_labs_cards_fit() {
    on_every_phone(|phone| {
        let boards = SCENES.iter().filter(|scene| scene.widget.is_some());
        for &scene in boards.chain([&COURSE[0].scene]) {
            phone.apply(scene);
            phone.check(scene.title).press("Tuning").check("its sliders");
            // An exercise opens on its loop.
            let last = if scene.widget.is_some() { "Demo" } else { "Loop" };
            phone.press(last).check(last).press("Hide").check("folded").press("Show");
        }
    });
}

#[test]
fn a_finger_scrolls_from_a_slider_and_moves_it_only_sideways() {
    let mut phone = Phone::upright();
    phone.ride(mile());
    phone.rest().press("Pause").press("Tuning");
    let tuning = |phone: &Phone| *phone.app.world().resource::<ActiveRules>().tuning();
    let (standard, name) = (tuning(&phone), phone.find("Glide").place);
    let slider = name.center() + vec2(40.0, 44.0);
    phone.swipe(slider, vec2(2.0, -30.0));
    let scrolled = name.top() - phone.find("Glide").place.top();
    assert!(scrolled > 10.0 && tuning(&phone) == standard, "{scrolled}");
    phone.swipe(slider - vec2(0.0, scrolled), vec2(40.0, 3.0));
    assert!(tuning(&phone).speed_damp < standard.speed_damp);
}

#[test]
fn a_finger_orbits_a_replay() {
    let mut phone = Phone::upright();
    phone.ride(case("yard"));
    phone.until_results().press("Watch replay").swipe(pos2(200.0, 300.0), vec2(80.0, 0.0));
    assert_eq!(phone.app.world().resource::<Director>().shot, Some(Shot::Orbit));
}

#[test]
fn a_mouses_targets_are_found_too_small() {
    let mut phone = Phone::upright();
    phone.click("More").frames(20);
    assert!(phone.faults_in_view().iter().any(|it| it.starts_with("\"Options\" is a target")));
}
