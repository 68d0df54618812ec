//! The game as a whole. One binary, because each is another link of Bevy.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod allocation;
mod campaign;
mod cli;
mod determinism;
mod hindsight;
mod obstacles;
mod replays;
mod rig;
mod rivals;
mod saves;
mod shift;
mod soak;

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod window;
