//! What a frame waits for.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{Monitor, PresentMode, PrimaryWindow},
    winit::{UpdateMode, WinitSettings},
};
use dd_net::Room;

use super::Settings;

const USUAL_MILLIHERTZ: u32 = 60_000;

pub(super) fn plugin(app: &mut App) {
    // The window's library chooses Wayland by the same sign.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    app.add_systems(Update, (move || is_wayland).pipe(pace_frames));
}

/// Wayland gives a hidden window no refresh to wait for, and the other players would wait with it. So in a
/// room a clock paces the frames, which on Wayland never tear.
fn pace_frames(
    In(is_wayland): In<bool>,
    settings: Res<Settings>,
    room: Option<Res<Room>>,
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    event_loop: Option<ResMut<WinitSettings>>,
) {
    let by_clock = settings.vsync && is_wayland && room.is_some();
    let present =
        if settings.vsync && !by_clock { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
    if window.present_mode != present {
        window.present_mode = present;
    }
    let Some(mut event_loop) = event_loop.filter(|_| is_wayland) else { return };
    let fastest = monitors.iter().filter_map(|monitor| monitor.refresh_rate_millihertz).max();
    let timed = UpdateMode::Reactive {
        wait: Duration::from_secs(1000) / fastest.unwrap_or_default().max(USUAL_MILLIHERTZ),
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    };
    event_loop.focused_mode = if by_clock { timed } else { UpdateMode::Continuous };
}
