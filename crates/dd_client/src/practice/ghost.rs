//! Racing a recorded run. A ghost is only a picture of a path: it is no body, and touches nothing.

use dd_game::{CheckpointTimes, Nickname, Path};

use crate::{
    campaign::Campaign,
    flow::Ride,
    prelude::*,
    storage::{RecordKey, Records},
};

pub(super) fn plugin(app: &mut App) {
    let after_ticks = RunFixedMainLoopSystems::AfterFixedMainLoop;
    let gap = show_gap.run_if(in_state(Screen::Playing)).in_set(Cards::Messages);
    let forget = || {
        (despawn_all::<RacedGhost>, remove::<Opponent>, remove::<NextMedal>, remove::<GhostTerms>)
    };
    let choose = (forget(), spawn_ghost).chain().run_if(has_new_terms);
    app.add_systems(FixedPreUpdate, note_tick)
        .add_systems(RunFixedMainLoop, (choose, follow_path).chain().in_set(after_ticks))
        .add_systems(EguiPrimaryContextPass, gap)
        .add_systems(OnEnter(Phase::Ready), forget())
        .add_observer(despawn_with_run::<RacedGhost>);
}

/// The run that the player is racing, or has just raced.
#[derive(Resource)]
pub(crate) struct Opponent {
    pub rider: GhostRider,
    pub seconds: f32,
    pub splits: Vec<u32>,
    pub checkpoints: CheckpointTimes,
}

/// Whose run a ghost is.
#[derive(Clone, Debug)]
pub(crate) enum GhostRider {
    Medal(Medal),
    OwnBest,
    Friend(Nickname),
    Unknown,
}

/// The medal to ride for, and all the level's times.
#[derive(Resource)]
pub(crate) struct NextMedal {
    pub medal: Medal,
    pub times: dd_level::Medals,
}

#[derive(Component)]
pub(crate) struct RacedGhost {
    path: Path,
    /// The run's tick before the latest fixed update, to interpolate from as bodies do.
    earlier_tick: u32,
}

/// What the ghost and the medal were chosen for.
#[derive(Resource, Clone, Copy, PartialEq)]
struct GhostTerms {
    clock: Clock,
    is_standard: bool,
}

impl GhostTerms {
    /// The player can change them until the first tick, which writes them into the setup.
    fn of(setup: &Setup, rules: &ActiveRules, run: &Run) -> Self {
        let (clock, tuning) = match run.tick {
            0 => (rules.clock(), rules.tuning()),
            _ => (setup.clock, &setup.tuning),
        };
        Self { clock, is_standard: *tuning == setup.level.standard() }
    }
}

fn has_new_terms(
    phase: Option<Res<State<Phase>>>,
    setup: Option<Res<Setup>>,
    rules: Res<ActiveRules>,
    run: Res<Run>,
    chosen_for: Option<Res<GhostTerms>>,
) -> bool {
    phase.is_some_and(|it| *it != Phase::Finished)
        && setup.is_some_and(|it| chosen_for.as_deref() != Some(&GhostTerms::of(&it, &rules, &run)))
}

/// Spawns the ride's ghost, or else the next medal's, or else that of the player's best run.
fn spawn_ghost(
    ride: If<Res<Ride>>,
    setup: If<Res<Setup>>,
    rules: Res<ActiveRules>,
    run: Res<Run>,
    records: Res<Records>,
    kinds: Res<ObstacleKinds>,
    campaign: Res<Campaign>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let terms @ GhostTerms { clock, is_standard } = GhostTerms::of(&setup, &rules, &run);
    commands.insert_resource(terms);
    let setup = setup.clone().with_clock(clock);
    let chosen = ride.ghost.as_ref().filter(|ghost| {
        let fits = ghost.fits(&setup);
        fits.inspect_err(|why| notices.push(phrase!("ghost-ghost-left-out", why))).is_ok()
    });
    let key = ride.daily.map_or_else(|| RecordKey::of(&setup), |day| day.ridden_as(&setup));
    let is_route = setup.mode.scoring().is_none();
    let counts = is_standard && is_route && ride.drill.is_none();
    let times = setup.level.medals_on(setup.clock).filter(|_| counts);
    let medal =
        times.and_then(|times| Medal::next(times, records.best(&key).map(|it| it.seconds())));
    if let Some((medal, &times)) = medal.zip(times) {
        commands.insert_resource(NextMedal { medal, times });
    }
    let medal_run = || {
        let run = campaign.medal_run(ride.built_in.as_ref()?, setup.clock, medal?)?;
        Some((run, GhostRider::Medal(medal?)))
    };
    let own_best = || {
        let file = records.best_replay(&key).filter(|_| is_standard)?;
        let best = file::load(&file, |text| Replay::parse_with(text, &kinds));
        let best = best.map_err(|error| notices.push(error)).ok();
        // The best shift may have been in another city.
        Some((best.filter(|best| best.fits(&setup).is_ok())?, GhostRider::OwnBest))
    };
    let rider = ride.ghost_name.clone().map_or(GhostRider::Unknown, GhostRider::Friend);
    let chosen = chosen.map(|ghost| (ghost.clone(), rider));
    if let Some((run, rider)) = chosen.or_else(medal_run).or_else(own_best) {
        if run.marks().older_rules {
            notices.push(phrase!("ghost-ghost-ridden-under"));
        }
        let path = run.path().clone();
        if run.finished() && is_route {
            let (seconds, splits) = (run.seconds(), path.splits().to_vec());
            let checkpoints = path.checkpoints().clone();
            commands.insert_resource(Opponent { rider, seconds, splits, checkpoints });
        }
        let (raced, tint) = (RacedGhost { path, earlier_tick: 0 }, in_world(CREAM));
        commands.spawn((Name::new("Ghost"), raced, Pose::default(), Ghost { tint }));
    }
}

fn note_tick(run: Res<Run>, mut ghosts: Query<&mut RacedGhost>) {
    ghosts.iter_mut().for_each(|mut ghost| ghost.earlier_tick = run.tick);
}

fn follow_path(run: Res<Run>, time: Res<Time<Fixed>>, mut ghosts: Query<(&RacedGhost, &mut Pose)>) {
    for (ghost, mut pose) in &mut ghosts {
        let tick = (ghost.earlier_tick.min(run.tick) as f32)
            .lerp(run.tick as f32, time.overstep_fraction());
        *pose = ghost.path.pose(tick).unwrap_or(*pose);
    }
}

fn show_gap(
    mut gui: Gui,
    ghost: Single<&RacedGhost>,
    opponent: Option<Res<Opponent>>,
    player: Single<&Position, With<Player>>,
    run: Res<Run>,
    setup: If<Res<Setup>>,
    itinerary: Option<Single<&Itinerary, With<Player>>>,
) {
    let reached = itinerary.map_or(0, |itinerary| itinerary.waypoints_reached());
    // In a shift the two riders choose different jobs, so they have no route in common.
    let racing = run.tick > 0 && setup.mode.scoring().is_none();
    let Some(gap) = ghost.path.gap(player.at, reached, run.tick).filter(|_| racing) else {
        return;
    };
    let (words, colour) =
        gap_to(opponent.as_ref().map_or(&GhostRider::Unknown, |it| &it.rider), gap);
    let line = egui::text::LayoutJob::simple_singleline(gui.say(words), theme::bold(18.0), colour);
    gui.strip("ghost gap", line);
}

/// The words and the colour for being so many seconds later than an opponent.
pub(crate) fn gap_to(rider: &GhostRider, seconds: f32) -> (Phrase, Color32) {
    let seconds = (seconds * 100.0).round() / 100.0;
    let (of_ghost, of_friend, colour) = match seconds {
        0.0 => ("ghost-level-with", "ghost-level-with-friend", CREAM),
        0.0.. => ("ghost-behind", "ghost-behind-friend", DANGER),
        _ => ("ghost-ahead", "ghost-ahead-friend", GATE),
    };
    let words = match rider {
        GhostRider::Medal(medal) => phrase!(of_ghost, ghost = medal.name()),
        GhostRider::OwnBest => phrase!(of_ghost, ghost = "best"),
        GhostRider::Friend(name) => phrase!(of_friend, name = shown_name(name)),
        GhostRider::Unknown => phrase!(of_ghost, ghost = "other"),
    };
    (words.with("gap", format!("{:.2}", seconds.abs())), colour)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_too_small_to_show_is_a_dead_heat() {
        let ada = GhostRider::Friend("Ada".to_owned().into());
        assert_eq!(
            [0.006, 0.004, 0.0, -0.004, -1.25].map(|seconds| gap_to(&ada, seconds).0),
            [
                "0.01 s behind Ada",
                "Tied with Ada",
                "Tied with Ada",
                "Tied with Ada",
                "1.25 s ahead of Ada"
            ]
        );
    }

    #[test]
    fn a_gap_names_whose_run_the_ghost_is() {
        let riders = [GhostRider::Medal(Medal::Gold), GhostRider::OwnBest, GhostRider::Unknown];
        assert_eq!(
            riders.map(|rider| gap_to(&rider, 1.0).0),
            ["1.00 s behind the gold ghost", "1.00 s behind your best", "1.00 s behind the ghost"]
        );
    }
}
