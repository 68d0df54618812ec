//! The day's result, on its way to a chat.

use bevy::prelude::*;
use dd_client::Screen;
use dd_game::Run;

use crate::{client::Client, rig::case};

#[test]
fn the_daily_route_and_todays_shift_copy_as_three_short_lines_and_no_other_ride_does() {
    let mut client = Client::new();
    client.click("Daily route").frames(20).hold(KeyCode::KeyD, 60);
    client.app.world_mut().resource_mut::<Run>().finish();
    client.until(Screen::Results).frames(60);
    let time = dd_ui::theme::stopwatch(client.last_run().unwrap().seconds());
    let route = client.click("Copy result").clipboard().to_owned();

    client.click("Leave").click("Shift").click("Today's city").hold(KeyCode::KeyD, 60);
    client.app.world_mut().resource_mut::<Run>().finish();
    let shift =
        client.until(Screen::Results).frames(60).click("Copy result").clipboard().to_owned();

    for (text, kind, result) in [(route, "route", time), (shift, "shift", "$0".to_owned())] {
        let [heading, figure, squares] = Vec::from_iter(text.lines())[..] else { panic!("{text}") };
        assert!(heading.starts_with(&format!("Dangerous Deliveries {kind}, 20")), "{text}");
        assert!(figure.ends_with(&result), "{text}");
        assert_eq!(squares.matches(['🟩', '🟨', '🟥']).count(), 8, "{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 40), "{text}");
    }
    assert!(!client.ride(case("yard")).finish().frames(60).shows("Copy result"));
}
