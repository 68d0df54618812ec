//! Gives the systems that save on `AppExit` their turn after a failure.
//!
//! They run in `Last`. A panic unwinds past that schedule, and the renderer's failures come after it,
//! so Bevy alone would end the app with nothing saved.

use std::{
    mem,
    panic::{self, AssertUnwindSafe},
};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::{MultiThreadedExecutor, ScheduleLabel, SingleThreadedExecutor},
    render::{
        MainWorld,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
    },
};

use super::cause;
use crate::prelude::*;

/// After a panic or an error of the renderer, it saves the run, the editor's work and the settings
/// as quitting does, and ends the app with an error. [`windowed_app`](crate::windowed_app) adds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SaveOnFailurePlugin;

/// Runs `Main`, in its place.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuardedMain;

/// Runs `Last`, in its place.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuardedLast;

/// Present once a failure has been dealt with. No more of any frame runs.
#[derive(Resource)]
struct Stopped;

impl Plugin for SaveOnFailurePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(RenderErrorHandler(|error, world, _| {
            cause::note_render_error(error);
            world.write_message(AppExit::error());
            RenderErrorPolicy::StopRendering
        }));
        add_wrapper(app, GuardedMain, |world| guard(world, |world| world.run_schedule(Main)));
        add_wrapper(app, GuardedLast, run_last);
        app.main_mut().update_schedule = Some(GuardedMain.intern());
    }

    // By now, other plugins have added their schedules and sub-apps.
    fn finish(&self, app: &mut App) {
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_after(Last, GuardedLast);
        order.labels.retain(|label| *label != Last.intern());
        app.sub_apps_mut().sub_apps.values_mut().for_each(guard_extraction);
    }
}

fn add_wrapper(app: &mut App, label: impl ScheduleLabel, run: fn(&mut World)) {
    let mut schedule = Schedule::new(label);
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(run);
    app.add_schedule(schedule);
}

/// Extraction is also where Bevy hears of the renderer's errors, and of a panic on its thread.
fn guard_extraction(sub_app: &mut SubApp) {
    let Some(mut extract) = sub_app.take_extract() else { return };
    sub_app.set_extract(move |world, sub_world| {
        guard(world, |world| {
            if panics(|| extract(world, sub_world)) {
                // The renderer borrows the main world by swapping it, and has not swapped it back.
                if let Some(mut borrowed) = sub_world.remove_resource::<MainWorld>() {
                    mem::swap(world, &mut *borrowed);
                }
                world.write_message(AppExit::error());
            }
        });
    });
}

/// Runs a part of a frame, and stops the app if that panics or asks to exit with an error.
fn guard(world: &mut World, part: impl FnOnce(&mut World)) {
    if world.contains_resource::<Stopped>() {
        return;
    }
    if panics(|| part(world)) {
        world.write_message(AppExit::error());
    }
    let exits = world.resource::<Messages<AppExit>>();
    let has_failed = exits.iter_current_update_messages().any(AppExit::is_error);
    if has_failed && !world.contains_resource::<Stopped>() {
        stop(world);
    }
}

fn stop(world: &mut World) {
    world.insert_resource(Stopped);
    let cause = cause::of_failure();
    error!("Saving and quitting. {cause}");
    world.insert_resource(Notices::default());
    panics(|| undo_broken_tick(world));
    run_last(world);
    // A save that fails tells the player by a notice, which will never be drawn now.
    world.resource::<Notices>().iter().for_each(|notice| error!("{notice}"));
    if IS_BROWSER {
        // A page shows its own message for a panic, and nothing for an exit.
        panic!("{cause}");
    }
}

/// A panic within a tick leaves a state that the run's keys do not lead to, so its replay would be
/// refused. Bevy drops a schedule that a panic unwinds through, and going back needs a new one.
fn undo_broken_tick(world: &mut World) {
    if !world.contains_resource::<Run>() || world.resource::<Schedules>().contains(SimTick) {
        return;
    }
    let mut spare = App::new();
    let mut schedules = spare.add_plugins(GamePlugin).world_mut().resource_mut::<Schedules>();
    if let Some(tick) = schedules.remove(SimTick) {
        world.add_schedule(tick);
        dd_game::seek(world, world.resource::<Run>().tick.saturating_sub(1));
    }
}

/// The panic is caught within the schedule's scope, so that the schedule can run again.
fn run_last(world: &mut World) {
    world.schedule_scope(Last, |world, last| {
        if panics(|| last.run(world)) {
            // The old one is stuck in mid-run. This kind goes on to the other systems if one panics.
            last.set_executor(MultiThreadedExecutor::new());
            world.write_message(AppExit::error());
        }
    });
}

fn panics(work: impl FnOnce()) -> bool {
    panic::catch_unwind(AssertUnwindSafe(work)).is_err()
}

#[cfg(test)]
mod tests {
    use bevy::render::{ExtractSchedule, extract_plugin::ExtractPlugin};

    use super::*;

    #[derive(Resource)]
    struct Saved;

    #[test]
    fn a_panic_while_the_renderer_has_the_main_world_still_saves() {
        let save = |mut commands: Commands| commands.insert_resource(Saved);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, ExtractPlugin::default(), SaveOnFailurePlugin))
            .add_systems(Last, save.run_if(on_message::<AppExit>));
        let renderer = app.sub_app_mut(bevy::render::RenderApp);
        renderer.add_systems(ExtractSchedule, || assert_eq!(1, 2, "on purpose"));
        renderer.update_schedule = None;
        app.finish();
        app.update();
        assert_eq!(app.should_exit(), Some(AppExit::error()));
        assert!(app.world().contains_resource::<Saved>());
    }
}
