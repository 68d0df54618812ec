//! The editor in a real window, with real mouse events.

use std::process::Command;

use dd_level::{Level, Obstacle, Tile};

use crate::desktop::Desktop;

type Pixel = (u32, u32);

const RAISE: Pixel = (62, 87);
const WALL: Pixel = (162, 114);
const GRIND_RAIL: Pixel = (62, 141);
const BUMPER: Pixel = (162, 168);
const START: Pixel = (62, 222);
const DELIVERY: Pixel = (162, 222);
const RECTANGLE: Pixel = (48, 286);

fn click(desktop: &mut Desktop, (x, y): Pixel) {
    desktop.act(&format!("mousemove {x} {y}"));
    desktop.act("click 1");
}

fn drag(desktop: &mut Desktop, (x, y): Pixel, (to_x, to_y): Pixel) {
    desktop.act(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
}

#[test]
fn a_level_built_with_the_mouse_is_saved_and_passes_check() {
    let mut desktop = Desktop::start(tempfile::tempdir().unwrap(), &["edit", "yard.ron"]);
    click(&mut desktop, RAISE);
    click(&mut desktop, RECTANGLE);
    drag(&mut desktop, (860, 240), (1000, 300));
    for (tool, from, to) in [
        (WALL, (640, 380), (850, 430)),
        (GRIND_RAIL, (480, 500), (1000, 505)),
        (START, (460, 260), (460, 260)),
        (DELIVERY, (440, 440), (1050, 440)),
        (BUMPER, (700, 260), (700, 260)),
    ] {
        click(&mut desktop, tool);
        drag(&mut desktop, from, to);
    }
    desktop.act("key ctrl+z");
    desktop.act("key ctrl+s");
    desktop.wait_until("the level is saved", |desktop| desktop.file("yard.ron").exists());

    let (path, program) = (desktop.file("yard.ron"), env!("CARGO_BIN_EXE_dangerous-deliveries"));
    assert!(Command::new(program).arg("check").arg(&path).output().unwrap().status.success());
    let level = Level::load(&path).unwrap();
    let count = |tile| level.map.cells().filter(|cell| level.map.get(*cell) == Some(tile)).count();
    assert!(count(Tile::Wall) >= 12 && count(Tile::Ground(1)) >= 12, "{}", level.to_ron());
    let [Obstacle::Rail { from, to, .. }] = level.obstacles[..] else {
        panic!("expected a rail, and the bumper undone: {:?}", level.obstacles);
    };
    assert!(from.y == to.y && to.x > from.x + 10);
    let [delivery] = level.deliveries[..] else { panic!("expected one delivery") };
    assert!(level.start.y > delivery.from.y && delivery.to.x > delivery.from.x + 10);
}
