//! The game as a whole. One binary, because each is another link of Bevy.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod campaign;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod editor;
mod rivals;
mod saves;
mod shift;
mod soak;
