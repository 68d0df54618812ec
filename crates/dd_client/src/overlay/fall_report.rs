//! After a fall: what caused it, and the save that was missed, shown as a ghost.

use dd_game::hindsight::{MissedSave, find_missed_save};
use dd_game::overlay::Say;
use dd_words::{Phrase, phrase};

use crate::prelude::*;

/// The seconds for which a report stays.
const REPORT_TIME: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Playing);
    let report = report_falls.run_if(is_playing().and_then(in_state(ShowsRide)));
    app.add_systems(Update, (report, replay_saves).chain())
        .add_systems(EguiPrimaryContextPass, show.run_if(is_playing()).in_set(Cards::Messages))
        .add_observer(despawn_with_run::<FallReport>);
}

/// The latest fall. If there was a save, the entity is also its ghost.
#[derive(Component)]
pub(super) struct FallReport {
    cause: Fall,
    tick: u32,
    save: Option<MissedSave>,
    age: f32,
}

fn report_falls(
    mut happened: MessageReader<Happened>,
    players: Query<(), With<Player>>,
    mut commands: Commands,
) {
    for happened in happened.read().filter(|happened| players.contains(happened.body)) {
        let What::Fell(cause) = happened.what else { continue };
        commands.run_system_cached(despawn_all::<FallReport>);
        commands.queue(move |world: &mut World| {
            let (tick, save) = (world.resource::<Run>().tick, find_missed_save(world));
            let first_pose = save.as_ref().and_then(|save| save.poses.first().copied());
            let mut report =
                world.spawn((Name::new("Fall report"), FallReport { cause, tick, save, age: 0.0 }));
            if let Some(pose) = first_pose {
                report.insert((pose, Ghost { tint: in_world(GATE) }));
            }
        });
    }
}

fn replay_saves(
    time: Res<Time>,
    run: Res<Run>,
    mut reports: Query<(Entity, &mut FallReport, Option<&mut Pose>)>,
    mut sketch: ResMut<Sketch>,
    mut commands: Commands,
) {
    for (entity, mut report, pose) in &mut reports {
        report.age += time.delta_secs();
        // A rewind or a restart has undone the fall.
        if report.age > REPORT_TIME || run.tick < report.tick {
            commands.entity(entity).despawn();
        } else if let Some((save, mut pose)) = report.save.as_ref().zip(pose) {
            *pose = save.poses[(report.age / TICK) as usize % save.poses.len()];
            let line = save.poses.iter().step_by(4).map(|pose| to_world(pose.at, pose.height));
            sketch.path(line, 0.08, in_world(GATE));
        }
    }
}

pub(super) fn show(mut gui: Gui, report: Single<&FallReport>, rules: Res<ActiveRules>) {
    gui.card("fall", Align2::CENTER_TOP, 300.0, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.vertical_centered(|ui| {
            ui.label(theme::strong(ui.say(cause(report.cause)), 19.0, DANGER));
            if let Some(save) = &report.save {
                let input = Input::new(save.key, save.sprint);
                let words = advice(input, save.seconds_earlier, save.turns_earlier, rules.clock());
                ui.colored_label(GATE, ui.say(words));
            }
        });
    });
}

fn cause(fall: Fall) -> Phrase {
    match fall {
        Fall::Wall => phrase!("fall-hit-wall"),
        Fall::RailBalance => phrase!("fall-rails-wobble-tipped"),
        Fall::Water => phrase!("fall-went-water"),
        Fall::Hit => phrase!("fall-you-were-hit"),
        Fall::RailStall => phrase!("fall-stalled-rail"),
        Fall::RailDrop => phrase!("fall-left-rail-over"),
        _ => phrase!("fall-leaned-too-far"),
    }
}

pub(super) fn advice(input: impl Into<Input>, seconds: f32, turns: usize, clock: Clock) -> Phrase {
    let input: Input = input.into();
    let (in_seconds, in_turns) = match input.key {
        Key::Wait => ("fall-let-go-seconds", "fall-let-go-turns"),
        Key::Brake => ("fall-brake-seconds", "fall-brake-turns"),
        Key::Push(_) if input.sprint => ("fall-sprint-seconds", "fall-sprint-turns"),
        Key::Push(_) => ("fall-steer-seconds", "fall-steer-turns"),
    };
    // Rounded up, because later than this is too late.
    let seconds = format!("{:.1}", (seconds * 10.0).ceil() / 10.0);
    let advice = match clock {
        Clock::Real => phrase!(in_seconds, seconds),
        Clock::Turn => phrase!(in_turns, turns),
    };
    match input.key {
        Key::Push(way) => advice.with("way", compass(way)),
        _ => advice,
    }
}

fn compass(way: Direction) -> Phrase {
    let keys = [
        "fall-north",
        "fall-north-east",
        "fall-east",
        "fall-south-east",
        "fall-south",
        "fall-south-west",
        "fall-west",
        "fall-north-west",
    ];
    phrase!(keys[way as usize])
}
