//! Shows the document in the 3D world, as a run that never ticks.

use bevy::prelude::*;
use dd_game::{Run, Setup, start_run};
use dd_view::{CameraRig, Focus};

use super::Editor;
use crate::flow::Leave;

/// The cells from south to north that the picture holds at a zoom of 1.
const DEPTH_IN_VIEW: f32 = 16.0;

/// From a map of several hundred cells to a single street.
const ZOOM_RANGE: (f32, f32) = (0.02, 2.0);

/// Where the editor looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    pub at: Vec2,
    /// `None` until it has been fitted to the map and the panels.
    pub zoom: Option<f32>,
    pub from_above: bool,
}

impl Camera {
    /// The cells that the window's height spans.
    pub fn cells_in_view(&self) -> f32 {
        DEPTH_IN_VIEW / self.zoom.unwrap_or(1.0)
    }

    /// The cells that a logical pixel spans in the middle of a window of this height.
    pub fn cells_per_pixel(&self, window_height: f32) -> f32 {
        self.cells_in_view() / window_height.max(1.0)
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = self.zoom.map(|zoom| (zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1));
    }

    /// Shows a whole map of this `size` in the `viewport` of a `window`.
    fn fit(&mut self, size: Vec2, viewport: Rect, window: Vec2) {
        /// Perspective makes the south edge wider than the middle.
        const MARGIN: f32 = 1.42;
        let needed = (size * Vec2::new(MARGIN, 1.0) / viewport.size().max(Vec2::ONE)).max_element();
        self.zoom = Some(1.0);
        self.zoom_by((self.cells_per_pixel(window.y) / needed).min(1.0));
        let off_centre = (viewport.center() - window / 2.0) * Vec2::new(1.0, -1.0);
        self.at = size / 2.0 - 0.5 - off_centre * self.cells_per_pixel(window.y);
    }
}

pub(super) fn enter(mut editor: ResMut<Editor>) {
    editor.shown = None;
}

pub(super) fn leave(mut rig: ResMut<CameraRig>) {
    *rig = CameraRig::default();
}

/// The key that begins a test ride also ends it.
pub(super) fn end_test_ride(keys: Res<ButtonInput<KeyCode>>, mut commands: Commands) {
    if keys.any_just_pressed([KeyCode::F5, KeyCode::F6]) {
        commands.queue(Leave);
    }
}

pub(super) fn show(
    mut editor: ResMut<Editor>,
    mut rig: ResMut<CameraRig>,
    window: Single<&Window>,
    mut commands: Commands,
) {
    let Editor { document, camera, viewport, shown, problems, warnings, seconds, .. } =
        &mut *editor;
    let (level, revision) = (document.level(), Some(document.revision()));
    if *shown != revision {
        *shown = revision;
        *problems = level.problems();
        *warnings = if problems.is_empty() { level.warnings() } else { Vec::new() };
        let setup = Setup::new(level.clone());
        commands.queue(move |world: &mut World| start_run(world, setup));
    }

    let size = level.map.size().as_vec2();
    if camera.zoom.is_none() && !viewport.is_empty() {
        camera.fit(size, *viewport, window.size());
    }
    camera.at = camera.at.clamp(-size, size * 2.0);
    rig.set_if_neq(CameraRig {
        focus: Focus::Point(camera.at),
        zoom: camera.zoom.unwrap_or(1.0),
        from_above: camera.from_above,
    });
    // Movers go by the tick alone, so they can be shown at any time with nothing run.
    let tick = (*seconds / dd_physics::TICK) as u32;
    commands.queue(move |world: &mut World| world.resource_mut::<Run>().tick = tick);
}
