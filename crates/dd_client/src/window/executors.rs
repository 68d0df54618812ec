//! Runs each schedule's systems one after another.
//!
//! A frame has hundreds, and most take less time than handing them to another thread does. The renderer
//! still has a thread of its own, and a parallel query still has all of them.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    render::{Render, RenderApp},
};

pub(super) struct InTurnPlugin;

impl Plugin for InTurnPlugin {
    fn build(&self, _: &mut App) {}

    // By now, other plugins have added their schedules.
    fn finish(&self, app: &mut App) {
        // The saves are in `Last`, and only the other executor goes on to the rest if one panics.
        run_in_turn(app.world_mut(), |schedule| schedule.label() != Last.intern());
        if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
            // Only the other executor hands a system back to the main thread, as macOS's windows need.
            run_in_turn(renderer.world_mut(), |schedule| {
                !cfg!(target_os = "macos") || schedule.label() != Render.intern()
            });
            // A new executor has forgotten this: extraction's commands wait for the renderer's thread.
            renderer.edit_schedule(ExtractSchedule, |it| _ = it.set_apply_final_deferred(false));
        }
    }
}

fn run_in_turn(world: &mut World, is_chosen: impl Fn(&Schedule) -> bool) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        if is_chosen(schedule) {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
