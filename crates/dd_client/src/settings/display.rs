//! Applies the settings that belong to the window and to egui.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowMode},
};
use bevy_egui::EguiContext;

use super::Settings;

/// Menus are designed for a window of this size, and grow with a larger one.
const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Zoom moves in steps of one over this, since each new zoom draws the fonts again.
const ZOOM_STEPS: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_window_mode.run_if(resource_changed::<Settings>))
        .add_systems(Update, scale_interface);
}

fn set_window_mode(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn scale_interface(
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut contexts: Query<&mut EguiContext>,
) {
    for mut context in &mut contexts {
        let context = context.get_mut();
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_zoom_factor(zoom(window.size(), settings.ui_scale));
    }
}

/// A window smaller than the design keeps the text's size, since the screens fit themselves to it.
/// It is enlarged only as far as the window has room, whichever way up that is.
fn zoom(window: Vec2, ui_scale: f32) -> f32 {
    let (least, most) = Settings::UI_SCALES.into_inner();
    let fit = (window / DESIGN_SIZE).min_element();
    let turned = (window.yx() / DESIGN_SIZE).min_element();
    let zoom = (fit.max(1.0) * ui_scale).min((fit.max(turned) * most).max(1.0)).max(least);
    (zoom * ZOOM_STEPS).floor() / ZOOM_STEPS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interface_grows_with_the_window_and_never_shrinks_unasked() {
        for (width, height, expected) in [
            (1.0, 1.0, 1.0),
            (800.0, 0.0, 1.0),
            (390.0, 844.0, 1.0),
            (844.0, 390.0, 1.0),
            (1024.0, 600.0, 1.0),
            (1920.0, 1080.0, 1.5),
            (3840.0, 2160.0, 3.0),
            (1280.0, 2160.0, 1.0),
        ] {
            assert_eq!(zoom(Vec2::new(width, height), 1.0), expected);
        }
        assert_eq!(zoom(Vec2::new(3840.0, 2160.0), 1.25), 3.75);
        assert_eq!(zoom(Vec2::new(1024.0, 600.0), 1.5), 1.1875);
    }
}
