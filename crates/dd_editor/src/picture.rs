//! Shows the document in the 3D world, as a run that never ticks.

use dd_game::{Run, TimeControls, start_run};
use dd_view::{CameraRig, Focus};

use crate::{prelude::*, session::Editor};

pub(crate) fn enter(mut editor: ResMut<Editor>, mut time: ResMut<TimeControls>) {
    editor.shown = None;
    *time = TimeControls { paused: true, ..default() };
}

pub(crate) fn leave(mut rig: ResMut<CameraRig>, mut time: ResMut<TimeControls>) {
    *rig = CameraRig::default();
    *time = TimeControls::default();
}

pub(crate) fn show(
    mut editor: ResMut<Editor>,
    mut rig: ResMut<CameraRig>,
    window: Single<&Window>,
    mut last_viewport: Local<Rect>,
    mut commands: Commands,
) {
    let Editor { document, viewpoint, viewport, shown, problems, warnings, seconds, .. } =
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
    // In the pass in which its scale changes, as at a launch, egui only guesses at the window's size.
    let has_settled = std::mem::replace(&mut *last_viewport, *viewport) == *viewport;
    if viewpoint.zoom.is_none() && has_settled && !viewport.is_empty() {
        viewpoint.fit(size, *viewport, window.size());
    }
    viewpoint.at = viewpoint.at.clamp(-size, size * 2.0);
    rig.set_if_neq(CameraRig {
        focus: Focus::Point(viewpoint.at),
        zoom: viewpoint.zoom.unwrap_or(1.0),
        from_above: viewpoint.from_above,
    });
    // Movers go by the tick alone, so they can be shown at any time with nothing run.
    let tick = (*seconds / dd_physics::TICK) as u32;
    commands.queue(move |world: &mut World| world.resource_mut::<Run>().tick = tick);
}
