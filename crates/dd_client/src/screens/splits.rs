//! A run's time at each checkpoint, for the results.

use crate::{hud::split_against, practice::ghost::Opponent, prelude::*};

/// The checkpoints in a row of the table.
const COLUMNS: usize = 6;

/// Lists them in the level's order, each with its time and how that stood against the ghost's.
pub(super) fn table(ui: &mut Ui, run: &Replay, opponent: Option<&Opponent>) {
    let numbered = Vec::from_iter((1..).zip(run.setup().level.all::<Checkpoint>()));
    fit::columns(ui, numbered.len().min(COLUMNS), 54.0, |cells| {
        for (number, &checkpoint) in numbered {
            let theirs = opponent.and_then(|it| it.checkpoints.tick_at(checkpoint));
            let tick = run.path().checkpoints().tick_at(checkpoint);
            cells.next().vertical_centered(|ui| entry(ui, number, tick, theirs));
        }
    });
}

fn entry(ui: &mut Ui, number: u32, tick: Option<u32>, theirs: Option<u32>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(theme::note(tr!(ui, "results-split", number)).color(CHECKPOINT));
    let Some(tick) = tick else {
        ui.label(theme::strong(tr!(ui, "results-skipped"), 16.0, MUTED));
        return;
    };
    ui.label(theme::strong(theme::stopwatch(tick as f32 * TICK), 16.0, CREAM));
    if let Some(theirs) = theirs {
        let (words, colour) = split_against(tick, theirs);
        ui.label(theme::strong(ui.say(words), 14.0, colour));
    }
}
