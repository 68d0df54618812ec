//! Racing a recorded run. A ghost is only a picture of a path: it is no body, and touches nothing.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use dd_game::{
    ActiveRules, Itinerary, Mode, ObstacleKinds, Path, Player, Pose, Replay, Run, RunCleared, Setup,
};

use dd_view::Ghost;

use crate::{
    campaign::{Campaign, Medal},
    flow::Ride,
    layout::{Cards, Layout},
    notice::Notices,
    palette,
    state::{Screen, Stage},
    storage::{RecordKey, Records},
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, note_tick)
        .add_systems(
            RunFixedMainLoop,
            follow_path.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        )
        .add_systems(
            EguiPrimaryContextPass,
            show_gap.run_if(in_state(Screen::Playing)).in_set(Cards::Messages),
        )
        .add_systems(OnEnter(Stage::Ready), (dismiss, forget_opponent, line_up).chain())
        .add_observer(|_: On<RunCleared>, mut commands: Commands| {
            commands.run_system_cached(dismiss);
        });
}

/// The run that the player is racing, or has just raced.
#[derive(Resource)]
pub(crate) struct Opponent {
    /// As it ends a sentence.
    pub name: String,
    pub seconds: f32,
    pub splits: Vec<u32>,
}

/// The medal to ride for, and all the level's times.
#[derive(Resource)]
pub(crate) struct Target {
    pub medal: Medal,
    pub times: dd_level::Medals,
}

#[derive(Component)]
pub(crate) struct Racer {
    path: Path,
    /// The run's tick before the latest fixed update, to interpolate from as bodies do.
    earlier_tick: u32,
}

/// Spawns the ride's ghost, or else the next medal's, or else that of the player's best run.
fn line_up(
    ride: If<Res<Ride>>,
    (setup, rules): (If<Res<Setup>>, Res<ActiveRules>),
    (records, kinds, campaign): (Res<Records>, Res<ObstacleKinds>, Res<Campaign>),
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let setup = setup.clone().with_clock(rules.clock());
    let chosen = ride.ghost.as_ref().filter(|ghost| {
        let fits = ghost.fits(&setup);
        fits.inspect_err(|why| notices.push(format_args!("The ghost is left out: {why}."))).is_ok()
    });
    let key = ride.daily.map_or_else(|| RecordKey::of(&setup), |day| day.ridden_as(&setup));
    let is_standard = *rules.tuning() == setup.level.standard();
    let times = setup
        .level
        .medals_on(setup.clock)
        .filter(|_| is_standard && setup.mode == Mode::Route && ride.drill.is_none());
    let medal =
        times.and_then(|times| Medal::next(times, records.best(&key).map(|it| it.seconds())));
    if let Some((medal, &times)) = medal.zip(times) {
        commands.insert_resource(Target { medal, times });
    }
    let medal_run = || {
        Some((
            campaign.medal_run(ride.built_in.as_ref()?, setup.clock, medal?)?,
            format!("the {} ghost", medal?.name().to_lowercase()),
        ))
    };
    let own_best = || {
        let file = records.best_replay(&key).filter(|_| is_standard)?;
        let best = dd_level::file::load(&file, |text| Replay::parse_with(text, &kinds));
        let best = best.map_err(|error| notices.push(error)).ok();
        // The best shift may have been in another city.
        Some((best.filter(|best| best.fits(&setup).is_ok())?, "your best".to_owned()))
    };
    let name = ride
        .ghost_name
        .as_ref()
        .map_or("the ghost".to_owned(), |name| crate::fonts::in_reading_order(&name.to_string()));
    let chosen = chosen.map(|ghost| (ghost.clone(), name));
    if let Some((run, name)) = chosen.or_else(medal_run).or_else(own_best) {
        let path = run.path().clone();
        if run.finished() && setup.mode == Mode::Route {
            commands.insert_resource(Opponent {
                name,
                seconds: run.seconds(),
                splits: path.splits().to_vec(),
            });
        }
        let tint = palette::in_world(palette::CREAM);
        commands.spawn((Racer { path, earlier_tick: 0 }, Pose::default(), Ghost { tint }));
    }
}

fn dismiss(racers: Query<Entity, With<Racer>>, mut commands: Commands) {
    racers.iter().for_each(|racer| commands.entity(racer).despawn());
}

fn forget_opponent(mut commands: Commands) {
    commands.remove_resource::<Opponent>();
    commands.remove_resource::<Target>();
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
    mut layout: ResMut<Layout>,
    racer: Single<&Racer>,
    opponent: Option<Res<Opponent>>,
    player: Single<&dd_game::Position, With<Player>>,
    (run, setup, itinerary): (Res<Run>, If<Res<Setup>>, Option<Res<Itinerary>>),
) -> Result {
    let reached = itinerary.map_or(0, |itinerary| itinerary.waypoints_reached());
    // In a shift the two riders choose different jobs, so they have no course in common.
    let racing = run.tick > 0 && setup.mode == Mode::Route;
    let Some(gap) = racer.path.gap(player.at, reached, run.tick).filter(|_| racing) else {
        return Ok(());
    };
    let (words, colour) = gap_to(opponent.as_ref().map_or("the ghost", |it| &it.name), gap);
    let line = egui::text::LayoutJob::simple_singleline(words, theme::bold(18.0), colour);
    layout.strip(contexts.ctx_mut()?, "ghost gap", line);
    Ok(())
}

/// The words and the colour for being so many seconds later than an opponent.
pub(crate) fn gap_to(name: &str, seconds: f32) -> (String, egui::Color32) {
    match (seconds * 100.0).round() / 100.0 {
        0.0 => (format!("Level with {name}"), palette::CREAM),
        gap @ 0.0.. => (format!("{gap:.2} s behind {name}"), palette::DANGER),
        gap => (format!("{:.2} s ahead of {name}", -gap), palette::GATE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_too_small_to_show_is_a_dead_heat() {
        assert_eq!(
            [0.006, 0.004, 0.0, -0.004, -1.25].map(|seconds| gap_to("Ada", seconds).0),
            [
                "0.01 s behind Ada",
                "Level with Ada",
                "Level with Ada",
                "Level with Ada",
                "1.25 s ahead of Ada"
            ]
        );
    }
}
