//! The game's determinism tests again, in a release build.

#[path = "../../../tests/game/determinism.rs"]
mod determinism;
#[path = "../../../tests/game/rig.rs"]
#[expect(dead_code, reason = "some of it serves other tests")]
mod rig;
