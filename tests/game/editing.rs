//! The editor loses no work, and says where it has put it.

use std::fs;

use bevy::{
    ecs::system::RunSystemOnce,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    winit::WinitPlugin,
};
use dd_client::{Screen, editor::Edit};
use dd_editor::{EditorFolders, EditorMessage, EditorPlugin, EditorState, OpenEditor};
use dd_game::{Challenge, GamePlugin, Ground, Setup, TimeControls};
use dd_level::{
    Level, Sky, Twist,
    obstacles::{Kicker, Traffic},
};
use dd_physics::{Direction, Ruleset};
use dd_view::{CameraRig, Lens, ViewPlugin, to_world};

use crate::{
    client::Client,
    rig::{case, data},
};

impl Client {
    /// Where the middle of a cell shows.
    pub fn pixel_of(&mut self, cell: (i32, i32)) -> Vec2 {
        let find = move |lens: Lens, ground: Res<Ground>| {
            let position = ground.position(cell.into());
            lens.to_screen(to_world(position.at, position.height as f32))
        };
        self.app.world_mut().run_system_once(find).unwrap().unwrap()
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let [from, to] = [from, to].map(|cell| self.pixel_of(cell));
        self.drag(from, to)
    }

    pub fn click_cell(&mut self, cell: (i32, i32)) -> &mut Self {
        self.drag_cells(cell, cell)
    }
}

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
    assert!(client.click("Leave").click("Routes").click("Your levels").has_drawn("Docks 1/2"));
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
    assert_eq!(client.tap(KeyCode::F5).screen(), Screen::Playing);
}

#[test]
fn a_launch_into_the_editor_shows_the_whole_map_in_a_large_window() {
    let mut client = Client::hosted(|app| {
        let launch = |mut window: Single<&mut Window>, mut commands: Commands| {
            window.resolution.set(1920.0, 1080.0);
            commands.queue(Edit(None));
        };
        app.add_systems(PostStartup, launch);
    });
    let last = client.frames(200).setup().level.map.size() - 1;
    let corners = [(0, 0), last.into()].map(|cell| client.pixel_of(cell));
    let between_the_panels = Rect::new(400.0, 60.0, 1520.0, 1000.0);
    assert!(corners.iter().all(|it| between_the_panels.contains(*it)), "{corners:?}");
}

#[test]
fn each_hazard_has_a_tool_whose_work_can_be_undone() {
    let mut client = Client::new();
    client.apply(Edit(None)).frames(100);
    let tools = "Ice,Mud,Cobbles,Wind,Own zone,Kicker,Ledge,Van,Tram,Person,Crane,Barrier,Drawbridge,Ferry,Checkpoint,Water,Lawn";
    for tool in tools.split(',') {
        let before = client.setup().level.clone();
        client.click(tool).drag_cells((9, 13), (15, 13));
        let after = client.setup().level.clone();
        assert!(after != before && Level::parse(&after.to_ron()).as_ref() == Ok(&*after), "{tool}");
        assert_eq!(client.click("Undo").setup().level, before, "{tool}");
    }
}

#[test]
fn a_selection_is_inspected_copied_turned_and_pasted_by_keys() {
    let mut client = Client::new();
    let (here, there) = ((9, 13), (19, 7));
    client
        .apply(Edit(None))
        .frames(100)
        .key(KeyCode::ShiftLeft, true)
        .tap(KeyCode::KeyK)
        .key(KeyCode::ShiftLeft, false);
    client.click_cell(here).tap(KeyCode::KeyV).click_cell(here).click("NE");
    client
        .shortcut(KeyCode::KeyC)
        .shortcut(KeyCode::KeyV)
        .tap(KeyCode::KeyR)
        .tap(KeyCode::KeyM)
        .click_cell(there);
    let ways = |client: &Client| {
        Vec::from_iter(client.setup().level.all::<Kicker>().map(|it| it.direction))
    };
    assert_eq!(ways(&client), [Direction::NE, Direction::SW]);
    assert_eq!(ways(client.tap(KeyCode::Delete)), [Direction::NE]);
    assert_eq!(
        client.shortcut(KeyCode::KeyA).click("Rotate").setup().level.map.size(),
        IVec2::new(20, 32)
    );
    assert_eq!(ways(client.click("Undo").click("Undo")), [Direction::NE, Direction::SW]);
}

#[test]
fn a_way_gets_corners_and_the_slider_shows_the_future() {
    let mut client = Client::new();
    client.apply(Edit(None)).frames(100).click("Van").drag_cells((8, 13), (20, 13));
    client.click("+").click("Move").drag_cells((14, 13), (14, 7));
    let van = client.setup().level.all::<Traffic>().next().unwrap();
    assert_eq!(van.path, [(8, 13), (20, 13), (14, 7)].map(IVec2::from));
    client.click("0.0").type_over("2").tap(KeyCode::Enter);
    assert_eq!(client.run().tick, 128);
    let pixel = client.pixel_of((24, 8));
    assert!(client.point_at(pixel).tap(KeyCode::F6).is_waiting());
    assert_eq!(client.setup().level.start, IVec2::new(24, 8));
}

#[test]
fn deliveries_change_places_with_their_twists_and_solving_rates_and_offers_its_runs() {
    let mut client = Client::new();
    client.apply(Edit(None)).frames(100).click("Night").click("Delivery");
    client.drag_cells((14, 13), (20, 13)).drag_cells((20, 7), (14, 7));
    let before = client.setup().level.deliveries.clone();
    let level = client.click("Fragile").click("⬆ Earlier").setup().level.clone();
    assert_eq!(
        (&level.deliveries[..], &level.twists[..], level.sky),
        (&[before[1], before[0]][..], &[Twist::Fragile(1)][..], Sky::Night)
    );

    client.tap(KeyCode::Escape).click("Solve").until_drawn("A bold rider falls in");
    client.click("Copy challenge");
    assert_eq!(
        client.setup().level,
        Challenge::read(client.clipboard(), &default()).unwrap().level
    );
    assert!(client.click("Top").key(KeyCode::KeyA, true).frames(60).shows("the ghost"));
    assert!(client.folders().replays.join("The solver on New route.replay").exists());
}

#[test]
fn open_lists_recent_files_and_asks_before_it_replaces_work() {
    let mut client = editing("yard").relaunch();
    client.apply(Edit(None)).frames(100).drag_cells((9, 13), (15, 13));
    client.shortcut(KeyCode::KeyO).click("level.ron").until_drawn("Save your changes?");
    assert_eq!(client.click("Discard").setup().level.name, "Yard");
}

#[test]
fn a_key_that_is_still_held_after_a_test_ride_does_nothing_in_the_editor() {
    let mut client = editing("yard");
    client.frames(100).click("Select");
    let view = |client: &mut Client| {
        let rig = client.app.world().resource::<CameraRig>().clone();
        // The status line names the tool.
        (client.texts().last().map(|it| it.to_string()), rig)
    };
    let before = view(&mut client);
    for key in [KeyCode::KeyD, KeyCode::ArrowRight] {
        // The ride ends at the delivery, with the key down.
        client.tap(KeyCode::F5).key(key, true).until(Screen::Editor).frames(100).key(key, false);
        assert_eq!(view(client.frames(4)), before, "{key:?}");
        assert_ne!(view(client.hold(key, 4).settle()), before, "{key:?}");
        client.click("Select");
    }
}

#[test]
fn escape_closes_a_list_and_leaves_the_editor_as_it_is() {
    let mut client = Client::new();
    client.apply(Edit(None)).frames(100).click("Own zone").click("push");
    assert!(client.shows("speed_damp"));
    client.tap(KeyCode::Escape);
    assert!(client.screen() == Screen::Editor && !client.shows("speed_damp"));
}

#[test]
fn copying_and_pasting_in_a_field_leaves_the_map_alone() {
    let mut client = editing("yard");
    client.click("Yard").shortcut(KeyCode::KeyA).shortcut(KeyCode::KeyX);
    client.shortcut(KeyCode::KeyV).shortcut(KeyCode::KeyV).shortcut(KeyCode::KeyS);
    let mut expected = case("yard");
    expected.name = "YardYard".to_owned();
    assert_eq!(saved(&client), expected);
}

#[test]
fn a_classic_level_is_saved_as_it_is_until_it_is_given_todays_rules() {
    let mut client = Client::new();
    let path = client.home().join("level.ron");
    let classic = Level { ruleset: Ruleset::CLASSIC, ..Level::new("Yard", IVec2::new(32, 20)) };
    fs::write(&path, classic.to_ron()).unwrap();
    client.apply(Edit(Some(path))).frames(100).shortcut(KeyCode::KeyS);
    assert!(saved(&client) == classic && client.shows("A Classic level"));

    client.click("Ice").drag_cells((9, 13), (15, 13));
    assert_eq!(client.setup().level.ruleset, Ruleset::STANDARD);
    assert!(client.shows("No longer a Classic level") && !client.shows("A Classic level"));
    assert_eq!(*client.click("Undo").setup().level, classic);

    client.click("Use today's rules").shortcut(KeyCode::KeyS);
    assert_eq!(saved(&client), Level { ruleset: Ruleset::STANDARD, ..classic });
}

#[test]
fn an_app_with_no_client_shows_the_editor_and_is_asked_for_a_test_ride() {
    let home = tempfile::tempdir().unwrap();
    let folders =
        EditorFolders { levels: home.path().into(), unsaved: home.path().join("unsaved") };
    let no_gpu = WgpuSettings { backends: None, ..default() };
    let engine = DefaultPlugins
        .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<GilrsPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, SyncWorldPlugin, GamePlugin, ViewPlugin, EditorPlugin { folders }));
    app.finish();
    app.cleanup();
    OpenEditor::copy_of(case("yard")).apply(app.world_mut());
    (0..5).for_each(|_| app.update());
    let world = app.world_mut();
    assert!(
        *world.resource::<Setup>().level == case("yard") && world.resource::<TimeControls>().paused
    );
    assert!(world.resource::<CameraRig>().zoom < 1.0, "the map is fitted between the panels");

    let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
    let (key_code, logical_key, state) = (KeyCode::F5, Key::F5, ButtonState::Pressed);
    world.write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
    app.update();
    let asked = Vec::from_iter(app.world_mut().resource_mut::<Messages<EditorMessage>>().drain());
    assert!(
        matches!(&asked[..], [EditorMessage::TestRide(level)] if **level == case("yard")),
        "{asked:?}"
    );
    app.update();
    assert_eq!(*app.world().resource::<State<EditorState>>(), EditorState::Hidden);
    assert!(!app.world().resource::<TimeControls>().paused);
}
