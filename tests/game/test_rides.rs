//! What a test ride leaves in the editor, and what the editor shows of a level's heights.

use bevy::prelude::*;
use dd_client::{Screen, editor::Edit};
use dd_game::Challenge;
use dd_level::{
    Level, Tile,
    obstacles::{Bumper, RailPath},
};
use dd_physics::RailMode;

use crate::{client::Client, contests::avenue};

fn editing(level: Level) -> Client {
    let mut client = Client::new();
    client.apply(Edit::copy_of(level)).frames(100);
    client
}

fn ride_east(client: &mut Client, start: KeyCode) -> &mut Client {
    client.tap(start).key(KeyCode::KeyD, true).until(Screen::Editor).key(KeyCode::KeyD, false);
    client.frames(100)
}

fn shared(client: &mut Client) -> Challenge {
    Challenge::read(client.click("Copy challenge").clipboard(), &default()).unwrap()
}

#[test]
fn the_best_test_ride_is_shared_until_an_edit_outdates_it() {
    let mut client = editing(avenue());
    assert_eq!(shared(&mut client).run, None);
    let run = shared(ride_east(&mut client, KeyCode::F5)).run.unwrap();
    let time = dd_ui::theme::stopwatch(run.seconds());
    assert!(run.finished() && client.shows(&format!("Test ride: {time}")));

    // Neither a ride that is given up nor a quicker one from the pointer replaces it.
    assert!(client.tap(KeyCode::F5).hold(KeyCode::KeyD, 30).tap(KeyCode::F5).shows("unfinished"));
    let pixel = client.frames(100).pixel_of((6, 4));
    assert!(ride_east(client.point_at(pixel), KeyCode::F6).shows("from the pointer"));
    assert_eq!(shared(&mut client).run.as_ref(), Some(&run));

    let at_night = shared(client.click("Night"));
    assert_eq!(at_night.level, client.setup().level);
    assert_eq!(at_night.run.map(|it| it.ticks()), Some(run.ticks()));

    assert!(client.click("Wall").click_cell((25, 7)).shows("before an edit"));
    assert_eq!(shared(&mut client).run, None);
    assert!(shared(client.click("Undo")).run.is_some());
}

#[test]
fn a_rewound_test_ride_is_not_shared() {
    let mut client = editing(avenue());
    client.tap(KeyCode::F5).hold(KeyCode::KeyD, 90).hold(KeyCode::KeyR, 10);
    client.key(KeyCode::KeyD, true).until(Screen::Editor).key(KeyCode::KeyD, false).frames(100);
    assert!(client.shows("rewound") && shared(&mut client).run.is_none());
}

#[test]
fn a_terraces_height_is_written_on_it_until_that_is_put_away() {
    let mut level = avenue();
    level.map.set(IVec2::new(22, 6), Tile::Ground(7));
    let mut client = editing(level);
    let is_written = |client: &mut Client| {
        let Vec2 { x, y } = client.pixel_of((22, 6)) / client.zoom();
        client
            .words()
            .iter()
            .any(|it| it.text == "7" && it.place.center().distance((x, y).into()) < 8.0)
    };
    assert!(is_written(&mut client));
    assert!(!is_written(client.tap(KeyCode::KeyH)));
}

#[test]
fn a_selected_rail_path_is_turned_and_copied_without_what_is_round_it() {
    let path =
        |points: [(i32, i32); 3]| RailPath::new(points.map(|at| (at, 1)), RailMode::Grind).unwrap();
    let mut level = Level::new("Bend", IVec2::new(32, 20));
    level.add(path([(10, 5), (18, 5), (18, 11)]));
    level.add(Bumper { at: IVec2::new(12, 8) });
    level.map.set(IVec2::new(14, 7), Tile::Ground(1));
    let mut client = editing(level.clone());
    let paths = |client: &Client| {
        let now = &client.setup().level;
        assert!(now.map == level.map && now.start == level.start);
        assert!(now.all::<Bumper>().eq(level.all::<Bumper>()));
        Vec::from_iter(now.all::<RailPath>().cloned())
    };
    client.click("Select").click_cell((13, 5));
    assert_eq!(paths(client.tap(KeyCode::KeyM)), [path([(18, 5), (10, 5), (10, 11)])]);
    assert_eq!(paths(client.tap(KeyCode::KeyR)), [path([(11, 4), (11, 12), (17, 12)])]);
    client.shortcut(KeyCode::KeyC).shortcut(KeyCode::KeyV).click_cell((16, 8));
    assert_eq!(paths(&client)[1], path([(13, 4), (13, 12), (19, 12)]));
}
