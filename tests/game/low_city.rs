//! What becomes of the records from before cities and daily routes had high lines.

use std::{fs, time::SystemTime};

use dangerous_deliveries::bundled;
use dd_client::{
    campaign::Campaign,
    flow::city_shift,
    storage::{Folders, RecordKey, Records},
};
use dd_game::Setup;
use dd_level::generate;
use dd_physics::Clock;

use crate::{client::Client, rig::*};

fn today() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() / (24 * 60 * 60)
}

/// A player whose book, of version 2, has a record from the first rules on each course.
fn player_with(courses: &[String], ticks: u32, cash: u32) -> Client {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(&home.path().join("data"), &home.path().join("config"));
    fs::create_dir_all(&folders.replays).unwrap();
    let entries = String::from_iter(courses.iter().map(|course| {
        let key =
            format!("course: {course}, clock: Real, assisted: false, slowed: false, rules: 1");
        format!("(({key}), (ticks: {ticks}, cash: {cash})),")
    }));
    fs::write(folders.data.join("records.ron"), format!("(version: 2, records: [{entries}])"))
        .unwrap();
    Client::in_home(home)
}

#[test]
fn the_old_citys_record_is_shown_and_apart_from_the_new_citys() {
    let mut client = player_with(&["TrafficShift".to_owned()], 9000, 2500);
    assert!(client.click("Shift").shows("Before the high lines") && client.shows("$2,500"));
    assert!(!client.shows("Your best"));

    let high = city_shift(31, &bundled()).unwrap();
    let low = generate::low_city(31, generate::USUAL_SIZE, generate::USUAL_RIVALS).unwrap();
    let low = Setup { level: low.into(), ..high.clone() };
    let records = Records::open(&client.folders());
    let cash =
        [low, high].map(|it| Some(records.best_under_older_rules(&RecordKey::of(&it))?.cash));
    assert_eq!(cash, [Some(2500), None]);
}

#[test]
fn todays_city_stays_the_one_that_it_has_a_record_in() {
    let (size, rivals) = (generate::USUAL_SIZE, generate::USUAL_RIVALS);
    let [low, high] = [generate::low_city, generate::city].map(|it| it(today(), size, rivals));
    for (day, city) in [(today(), low), (today() - 1, high)] {
        let mut client = player_with(&[format!("TrafficDay({day})")], 4000, 900);
        client.click("Shift").click("Today's city");
        assert!(client.setup().level.rides_like(&city.unwrap()));
    }
}

#[test]
fn a_day_with_a_record_keeps_its_route_and_its_medals_and_no_later_day_does() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let low = campaign.low_daily_route(today()).unwrap();
    let mut client = player_with(&[format!("Route({})", low.fingerprint())], 1100, 0);
    // Another record has the book written in today's version.
    client.ride(case("yard")).finish();
    let book = fs::read_to_string(client.folders().data.join("records.ron")).unwrap();
    assert!(book.contains("version: 3"));

    let mut client = client.relaunch();
    assert_eq!(*client.click("Daily route").setup().level, low);
    assert!(low.medals_on(Clock::Real).is_some());

    // After 100 days the same low route would have come round again.
    let records = Records::open(&client.folders());
    for day in [today() - 1, today() + 1, today() + 100] {
        assert_eq!(campaign.daily_route_for(day, &records), campaign.daily_route(day));
    }
}
