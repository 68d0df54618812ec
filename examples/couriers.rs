//! Couriers that are only pictures: each is a `Pose` and a `Jacket`, with no body. They are laid out as
//! contact sheets, to judge the figure by. Space turns the page, Z looks closer at one part after
//! another, and Q changes between Low and High.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use dd_game::{Crash, palette, prelude::*};
use dd_physics::{Fall, TICKS_PER_SECOND, Tuning, balance::ground_lean};
use dd_view::{CameraRig, Focus, Graphics, Jacket, Quality, ViewPlugin};

const MIDDLE: Vec2 = Vec2::new(30.0, 20.0);

/// The cells between columns and between rows.
const SPACING: Vec2 = Vec2::new(2.3, -4.2);

/// Each gives the pose in a column and a row.
const PAGES: [fn(usize, usize) -> Pose; 5] = [
    |column, row| leaning_ahead(column, row, 0),
    |column, row| leaning_ahead(column, row, 3),
    leaning_every_way,
    riding_every_way,
    falling,
];

fn main() -> AppExit {
    let turn_page = turn_page.run_if(run_once.or_else(input_just_pressed(KeyCode::Space)));
    let look = look.run_if(run_once.or_else(input_just_pressed(KeyCode::KeyZ)));
    let change_quality = change_quality.run_if(input_just_pressed(KeyCode::KeyQ));
    App::new()
        .add_plugins((DefaultPlugins, GamePlugin, ViewPlugin))
        .insert_resource(Graphics { quality: Quality::Low, ..default() })
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Platform::area((0, 0), (60, 50), 0));
        })
        .add_systems(Update, (turn_page, look, change_quality))
        .run()
}

fn turn_page(shown: Query<Entity, With<Jacket>>, mut page: Local<usize>, mut commands: Commands) {
    shown.iter().for_each(|courier| commands.entity(courier).despawn());
    for (column, row) in (0..8).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let at = MIDDLE + Vec2::new(column as f32 - 3.5, row as f32 - 1.0) * SPACING;
        let pose = PAGES[*page](column, row);
        let crash = pose.crash.map(|crash| Crash { at, ..crash });
        let [red, green, blue] = palette::SEATS[if *page < 3 { 0 } else { row }];
        let jacket = Jacket(Color::srgb_u8(red, green, blue));
        commands.spawn((Name::new("Courier"), Pose { at, crash, ..pose }, jacket));
    }
    *page = (*page + 1) % PAGES.len();
}

/// At the whole page from as far off as in a ride, and then at each third of it.
fn look(mut rig: ResMut<CameraRig>, mut view: Local<usize>) {
    let (columns, zoom) = [(0.0, 1.12), (-2.5, 2.2), (0.0, 2.2), (2.5, 2.2)][*view];
    (rig.focus, rig.zoom) = (Focus::Point(MIDDLE + Vec2::X * columns * SPACING.x), zoom);
    *view = (*view + 1) % 4;
}

fn change_quality(mut graphics: ResMut<Graphics>) {
    graphics.quality = if graphics.quality == Quality::Low { Quality::High } else { Quality::Low };
}

/// `lean` is on the map, and of length 1 at the fall threshold.
fn running(way: Direction, lean: Vec2) -> Pose {
    let tuning = Tuning::default();
    let balance = ground_lean(lean) * tuning.fall_threshold;
    Pose { speed: way.unit() * tuning.top_speed(), key: Key::Push(way), balance, ..default() }
}

fn leaning_ahead(column: usize, row: usize, load: u8) -> Pose {
    let way = Direction::ALL[column];
    Pose { load, ..running(way, way.unit() * [0.32, 0.7, 0.94][row]) }
}

fn leaning_every_way(column: usize, row: usize) -> Pose {
    running([Direction::N, Direction::E, Direction::S][row], Direction::ALL[column].unit() * 0.94)
}

/// The coast, push, sprint, carve, slide, grind, flight and finish.
fn riding_every_way(column: usize, row: usize) -> Pose {
    let way = [Direction::NW, Direction::E, Direction::SW][row];
    let push = running(way, Vec2::ZERO);
    [
        Pose { key: Key::Wait, ..push },
        push,
        Pose { sprint: true, ..running(way, way.unit() * 0.6) },
        Pose { key: Key::Push(way.turned(2)), ..running(way, way.unit() * 0.4) },
        Pose { key: Key::Brake, ..push },
        Pose { grinding: true, ..push },
        Pose { height: 1.0, climb: Some(5.0), ..push },
        Pose { finished: true, ..default() },
    ][column]
}

/// Eight moments of a loss of balance, of a wall and of a blow.
fn falling(column: usize, row: usize) -> Pose {
    let (cause, jolt) = [(Fall::Balance, 0.0), (Fall::Wall, -3.0), (Fall::Hit, -3.0)][row];
    let Pose { speed, balance, .. } = running(Direction::E, Vec2::X);
    let start = Crash::at(Vec2::ZERO, 0.0, TICKS_PER_SECOND);
    let crash = Crash { cause, speed, jolt: Vec2::X * jolt, balance, ..start };
    Pose { fallen: Some(0.06 + column as f32 / 8.0), crash: Some(crash), ..default() }
}
