//! The editor in a real window, with real mouse events.

use std::process::Command;

use dd_level::{Level, Obstacle, Tile};

use crate::desktop::Desktop;

type Pixel = (u32, u32);

fn drag(desktop: &mut Desktop, (x, y): Pixel, (to_x, to_y): Pixel) {
    desktop.act(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
}

#[test]
fn a_level_built_with_the_mouse_is_saved_and_passes_check() {
    let mut desktop = Desktop::start(tempfile::tempdir().unwrap(), &["edit", "yard.ron"]);
    desktop.act("key q");
    for row in [240, 262, 284] {
        drag(&mut desktop, (720, row), (860, row));
    }
    for (tool, from, to) in [
        ("w", (480, 380), (800, 380)),
        ("1", (400, 470), (860, 472)),
        ("s", (400, 280), (400, 280)),
        ("d", (380, 430), (880, 430)),
        ("4", (600, 280), (600, 280)),
    ] {
        desktop.act(&format!("key {tool}"));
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
