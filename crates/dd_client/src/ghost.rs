//! Racing a recorded run. A ghost is only a picture of a path: it is no body, and touches nothing.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use dd_game::{Itinerary, Mode, Path, Player, Pose, Replay, Run, RunCleared, Setup};

use crate::{
    flow::{Ride, Screen},
    notice::Notices,
    palette,
    storage::{RecordKey, Records},
    theme,
    view::Ghost,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, note_tick)
        .add_systems(
            RunFixedMainLoop,
            follow_path.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(EguiPrimaryContextPass, show_gap.run_if(in_state(Screen::Playing)))
        .add_observer(dismiss);
}

#[derive(Component)]
struct Racer {
    path: Path,
    /// The run's tick before the latest fixed update, to interpolate from as bodies do.
    earlier_tick: u32,
}

/// Spawns the ride's ghost, or else that of the player's best run of the same thing.
pub(crate) fn line_up(world: &mut World, ride: &Ride) {
    let best = world.resource::<Records>().best_replay(&RecordKey::of(&ride.setup));
    let best = best.filter(|_| ride.ghost.is_none()).and_then(|file| {
        Replay::load(&file).map_err(|error| world.resource_mut::<Notices>().push(error)).ok()
    });
    // The best shift may have been in another city.
    let comparable = |best: &&Replay| best.setup().mode == ride.setup.mode;
    if let Some(replay) = ride.ghost.as_ref().or(best.as_ref().filter(comparable)) {
        let racer = Racer { path: replay.path().clone(), earlier_tick: 0 };
        world.spawn((racer, Pose::default(), Ghost { tint: palette::in_world(palette::CREAM) }));
    }
}

fn dismiss(_: On<RunCleared>, racers: Query<Entity, With<Racer>>, mut commands: Commands) {
    racers.iter().for_each(|racer| commands.entity(racer).despawn());
}

fn note_tick(run: Res<Run>, mut racers: Query<&mut Racer>) {
    racers.iter_mut().for_each(|mut racer| racer.earlier_tick = run.tick);
}

fn follow_path(run: Res<Run>, time: Res<Time<Fixed>>, mut racers: Query<(&Racer, &mut Pose)>) {
    for (racer, mut pose) in &mut racers {
        let tick = (racer.earlier_tick.min(run.tick) as f32)
            .lerp(run.tick as f32, time.overstep_fraction());
        *pose = racer.path.pose(tick).unwrap_or(*pose);
    }
}

fn show_gap(
    mut contexts: EguiContexts,
    racer: Single<&Racer>,
    player: Single<&dd_game::Position, With<Player>>,
    (run, setup, itinerary): (Res<Run>, If<Res<Setup>>, Option<Res<Itinerary>>),
) -> Result {
    let reached = itinerary.map_or(0, |itinerary| itinerary.waypoints_reached());
    // In a shift the two riders choose different jobs, so they have no course in common.
    let racing = run.tick > 0 && setup.mode == Mode::Route;
    let Some(gap) = racer.path.gap(player.at, reached, run.tick).filter(|_| racing) else {
        return Ok(());
    };
    let (side, colour) =
        if gap > 0.0 { ("behind", palette::DANGER) } else { ("ahead of", palette::GATE) };
    let area = egui::Area::new("ghost gap".into()).interactable(false);
    area.anchor(egui::Align2::CENTER_BOTTOM, [0.0, -46.0]).show(contexts.ctx_mut()?, |ui| {
        let text = theme::strong(format!("{:.2} s {side} the ghost", gap.abs()), 18.0, colour);
        theme::card()
            .inner_margin(egui::Margin::symmetric(12, 4))
            .show(ui, |ui| ui.add(egui::Label::new(text).extend()));
    });
    Ok(())
}
