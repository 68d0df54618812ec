//! The game's determinism tests again, in a release build.

#[path = "../../../tests/game/determinism.rs"]
mod determinism;
#[path = "../../../tests/game/rig.rs"]
mod rig;
