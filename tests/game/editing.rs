//! The editor loses no work, and says where it has put it.

use std::fs;

use bevy::prelude::*;
use dd_client::editor::Edit;
use dd_level::Level;

use crate::{client::Client, rig::data};

fn editing(name: &str) -> Client {
    let mut client = Client::new();
    let path = client.home().join("level.ron");
    fs::copy(data(&format!("cases/{name}.ron")), &path).unwrap();
    client.apply(Edit(Some(path)));
    client
}

fn saved(client: &Client) -> Level {
    Level::load(&client.home().join("level.ron")).unwrap()
}

#[test]
fn what_a_field_shows_is_saved_and_the_shortcut_types_nothing() {
    let mut client = editing("yard");
    client.click("20").type_over("31").shortcut(KeyCode::KeyS);
    assert_eq!(saved(&client).map.size(), IVec2::new(31, 5));
    client.click("Yard").type_over("Court").shortcut(KeyCode::KeyS);
    assert_eq!(saved(&client).name, "Court");
}

#[test]
fn a_file_that_cannot_be_written_leads_to_save_as_and_routes_lists_any_name() {
    let mut client = Client::new();
    fs::write(client.home().join("file"), "").unwrap();
    client.apply(Edit(Some(client.home().join("file/level.ron")))).shortcut(KeyCode::KeyS);
    assert!(client.shows("level.ron cannot be written"));
    client.click("Save as").type_over("Docks 1/2").tap(KeyCode::Enter);
    assert!(client.shows("Routes lists it as \"Docks 1/2\""), "{:?}", client.texts());
    assert!(client.click("Leave").click("Routes").has_drawn("Docks 1/2"));
}

#[test]
fn the_copy_of_unsaved_work_goes_on_after_a_failure() {
    let mut client = editing("yard");
    let copy = client.folders().data.join("unsaved/0.ron");
    fs::create_dir(&copy).unwrap();
    client.click("Yard").type_over("Court").frames(70);
    assert!(client.shows("will not survive a crash"));
    fs::remove_dir(&copy).unwrap();
    client.frames(70);
    assert!(fs::read_to_string(copy).unwrap().contains("Court"));
}

#[test]
fn a_warning_is_listed_and_does_not_stop_a_test_ride() {
    let mut client = editing("rail-through-wall");
    assert!(client.has_drawn("lands beyond a wall"));
    assert_eq!(client.tap(KeyCode::F5).screen(), dd_client::Screen::Playing);
}

#[test]
fn each_hazard_has_a_tool_whose_work_can_be_undone() {
    let mut client = Client::new();
    client.apply(Edit(None)).frames(100);
    let tools = "Ice,Mud,Cobbles,Wind,Own zone,Kicker,Ledge,Van,Tram,Person,Crane,Barrier,Drawbridge,Ferry,Water";
    for tool in tools.split(',') {
        let before = client.setup().level.clone();
        client.click(tool).drag(Vec2::new(500.0, 280.0), Vec2::new(640.0, 280.0));
        let after = client.setup().level.clone();
        assert!(after != before && Level::parse(&after.to_ron()).as_ref() == Ok(&*after), "{tool}");
        assert_eq!(client.click("Undo").setup().level, before, "{tool}");
    }
}
