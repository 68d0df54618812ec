//! Which checkpoints have been passed, and the key that goes back to the last.

use dd_game::CheckpointTimes;

use super::draw;
use crate::{
    flow::WaitingAtCheckpoint,
    input::{Action, Actions},
    prelude::*,
};

/// In points: the plate's height and its margin, and the room for each checkpoint's dot.
const HEIGHT: f32 = 24.0;
const MARGIN: f32 = 12.0;
const DOT_ROOM: f32 = 15.0;

/// A dot for each checkpoint, and after them the key.
pub(super) fn show_progress(
    mut gui: Gui,
    setup: If<Res<Setup>>,
    times: Single<&CheckpointTimes, With<Player>>,
    actions: Res<Actions>,
    screen: Res<State<Screen>>,
) {
    let checkpoints = setup.level.all::<Checkpoint>();
    let count = checkpoints.clone().count();
    if count == 0 {
        return;
    }
    let painter = gui.painter();
    let words = if gui.layout.is_narrow() {
        String::new()
    } else if times.is_empty() || *screen == Screen::Watch || actions.is_by_touch() {
        tr!(gui, "checkpoint-checkpoints")
    } else {
        tr!(gui, "checkpoint-last-checkpoint", key = actions.label(Action::Checkpoint))
    };
    let words = painter.layout_no_wrap(words, FontId::proportional(14.0), MUTED);
    let dots = DOT_ROOM * count as f32;
    let gap = if words.is_empty() { 0.0 } else { MARGIN / 2.0 };
    let room = gui.layout.claim_top(vec2(dots + gap + words.size().x + 2.0 * MARGIN, HEIGHT));
    draw::plate(&painter, room);
    for (index, checkpoint) in checkpoints.enumerate() {
        let at = room.left_center() + vec2(MARGIN + DOT_ROOM * (index as f32 + 0.5), 0.0);
        let is_passed = times.tick_at(*checkpoint).is_some();
        painter.circle_filled(at, 4.5, if is_passed { CHECKPOINT } else { RAISED });
    }
    let corner = room.left_center() + vec2(dots + 1.5 * MARGIN, -words.size().y / 2.0);
    painter.galley(corner, words, MUTED);
}

/// What to do after going back to a checkpoint.
pub(super) fn show_wait(
    mut gui: Gui,
    _: If<Res<WaitingAtCheckpoint>>,
    setup: If<Res<Setup>>,
    run: Res<Run>,
    times: Single<&CheckpointTimes, With<Player>>,
    actions: Res<Actions>,
) {
    let Some(here) = times.last().filter(|time| time.tick == run.tick) else { return };
    let has_earlier = times.latest_before(run.tick).is_some();
    gui.card("checkpoint", Align2::CENTER_BOTTOM, 380.0, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(theme::strong(ui.say(name(&setup.level, here.checkpoint)), 22.0, CHECKPOINT));
            let key = actions.label(Action::Checkpoint);
            ui.label(match (actions.is_by_touch(), has_earlier) {
                (true, true) => tr!(ui, "checkpoint-touch-earlier"),
                (true, false) => tr!(ui, "checkpoint-touch-start"),
                (false, true) => tr!(ui, "checkpoint-press-earlier", key),
                (false, false) => tr!(ui, "checkpoint-press-start", key),
            });
            ui.label(theme::note(tr!(ui, "checkpoint-only-unbroken-run")));
        });
    });
}

/// Checkpoints are numbered in the order of the level's file.
pub(super) fn name(level: &Level, checkpoint: Checkpoint) -> Phrase {
    let mut all = level.all::<Checkpoint>();
    let count = all.clone().count();
    match all.position(|it| *it == checkpoint) {
        Some(index) => phrase!("checkpoint-checkpoint-of", number = index + 1, count),
        None => phrase!("checkpoint-checkpoint"),
    }
}
