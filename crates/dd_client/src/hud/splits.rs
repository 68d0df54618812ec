//! At each parcel and checkpoint, the time flashes up: against the ghost's, if there is one.

use std::cmp::Ordering;

use dd_game::CheckpointTimes;

use super::{checkpoints, draw};
use crate::{practice::ghost::Opponent, prelude::*};

const SECONDS: f32 = 1.8;

/// The waypoints that have been reached, and the tick of the latest.
#[derive(Default)]
pub(super) struct LatestWaypoint {
    reached: usize,
    tick: Option<u32>,
}

struct Split {
    tick: u32,
    /// When the ghost was there.
    theirs: Option<u32>,
    checkpoint: Option<Checkpoint>,
}

pub(super) fn show(
    mut gui: Gui,
    lens: Lens,
    run: Res<Run>,
    setup: If<Res<Setup>>,
    player: Single<(&Itinerary, &CheckpointTimes, &Pose), With<Player>>,
    opponent: Option<Res<Opponent>>,
    mut waypoint: Local<LatestWaypoint>,
) {
    let ((itinerary, times, pose), opponent) = (*player, opponent.as_deref());
    let reached = itinerary.waypoints_reached();
    if reached != waypoint.reached {
        // Going back, by a restart or a ruined parcel, is no split.
        let tick = (reached == waypoint.reached + 1).then_some(run.tick);
        *waypoint = LatestWaypoint { reached, tick };
    }
    let at_parcel = waypoint.tick.filter(|tick| *tick <= run.tick).map(|tick| Split {
        tick,
        theirs: opponent.and_then(|it| it.splits.get(reached - 1).copied()),
        checkpoint: None,
    });
    let at_checkpoint = times.last().map(|time| Split {
        tick: time.tick,
        theirs: opponent.and_then(|it| it.checkpoints.tick_at(time.checkpoint)),
        checkpoint: Some(time.checkpoint),
    });
    let age = |split: &Split| run.tick.saturating_sub(split.tick) as f32 * TICK;
    // A checkpoint's split is not cut short by a parcel's just after it.
    let Some(split) = at_checkpoint.into_iter().chain(at_parcel).find(|it| age(it) < SECONDS)
    else {
        return;
    };
    let (age, time) = (age(&split), theme::stopwatch(split.tick as f32 * TICK));
    let (words, colour) = match split.theirs {
        Some(theirs) => split_against(split.tick, theirs),
        None => (time.to_phrase(), CREAM),
    };
    let (size, opacity) = (if age < 0.12 { 44.0 } else { 36.0 }, ((SECONDS - age) * 3.0).min(1.0));
    let at = gui.layout.claim_top(vec2(200.0, 40.0)).center();
    // One who rides south is near the top of the picture.
    let courier =
        draw::panes(gui.painter(), &lens).filter_map(|it| it.project_figure(pose.at, pose.height));
    let digits = egui::Rect::from_center_size(at, vec2(90.0, 40.0));
    let painter = draw::hiding_none(&gui.painter(), digits, courier);
    draw::edged_text(&painter, at, &gui.say(words), size, colour.gamma_multiply(opacity));
    if let Some(checkpoint) = split.checkpoint {
        let name = checkpoints::name(&setup.level, checkpoint);
        let caption = gui.say(if split.theirs.is_some() {
            phrase!("checkpoint-with-time", name, time)
        } else {
            name
        });
        let at = gui.layout.claim_top(vec2(240.0, 16.0)).center();
        draw::edged_text(&painter, at, &caption, 18.0, CREAM.gamma_multiply(opacity));
    }
}

/// The words and the colour for reaching a place in a tick, where the ghost reached it in another.
pub(crate) fn split_against(tick: u32, theirs: u32) -> (Phrase, Color32) {
    let gap = tick.abs_diff(theirs) as f32 * TICK;
    match tick.cmp(&theirs) {
        Ordering::Less => (format!("-{gap:.2}").to_phrase(), GATE),
        Ordering::Equal => (phrase!("checkpoint-tied"), CREAM),
        Ordering::Greater => (format!("+{gap:.2}").to_phrase(), DANGER),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_is_neither_ahead_nor_behind() {
        let expected = [("-0.02", GATE), ("Tied", CREAM), ("+0.02", DANGER)];
        assert_eq!(
            [99, 100, 101]
                .map(|tick| split_against(tick, 100))
                .map(|(words, colour)| (words.to_string(), colour)),
            expected.map(|(words, colour)| (words.to_owned(), colour))
        );
    }
}
