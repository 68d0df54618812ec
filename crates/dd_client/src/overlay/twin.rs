//! While a constant is being changed, the last ride is shown twice: as it went, and as it would go.

use bevy::prelude::*;
use dd_game::{
    ActiveRules, Ground, RunCleared,
    hindsight::{History, Trace},
};
use dd_physics::Tuning;
use dd_view::{Sketch, to_world};

use super::tuning_panel::TuningPanel;
use crate::{
    palette::{self, in_world},
    state::ShowsRide,
};

/// The seconds for which the comparison stays after the slider is let go.
const LINGER: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Twin>()
        .add_systems(PreUpdate, compare.run_if(in_state(ShowsRide)))
        .add_systems(Update, draw.run_if(in_state(ShowsRide)))
        .add_observer(|_: On<RunCleared>, mut twin: ResMut<Twin>| *twin = default());
}

#[derive(Resource, Default)]
pub(super) struct Twin {
    /// The constants as they were in the frame before.
    tuning: Option<Tuning>,
    comparison: Option<Comparison>,
}

struct Comparison {
    /// Frozen at the first change, so that the whole drag is compared with one ride.
    history: History,
    before: Trace,
    after: Trace,
    seconds_left: f32,
}

impl Twin {
    /// The ride as it went, and as it would go now.
    pub fn traces(&self) -> Option<(&Trace, &Trace)> {
        self.comparison.as_ref().map(|comparison| (&comparison.before, &comparison.after))
    }
}

fn compare(
    mut twin: ResMut<Twin>,
    (rules, history, ground): (Res<ActiveRules>, Res<History>, Res<Ground>),
    (panel, time): (Res<TuningPanel>, Res<Time<Real>>),
) {
    let tuning = *rules.tuning();
    if twin.tuning.replace(tuning).is_some_and(|before| before != tuning) {
        let history =
            twin.comparison.take().map_or_else(|| history.clone(), |comparison| comparison.history);
        let (before, after) = (history.trace(), history.rerun(tuning, &ground));
        twin.comparison = (!before.is_empty()).then_some(Comparison {
            history,
            before,
            after,
            seconds_left: LINGER,
        });
    } else if !panel.dragging {
        twin.comparison.take_if(|comparison| {
            comparison.seconds_left -= time.delta_secs();
            comparison.seconds_left < 0.0
        });
    }
}

fn draw(twin: Res<Twin>, mut sketch: ResMut<Sketch>) {
    let Some((before, after)) = twin.traces() else { return };
    for (trace, colour, width) in [(before, palette::PLAYER, 0.2), (after, palette::BOOST, 0.11)] {
        let place = |point: &dd_game::hindsight::TracePoint| {
            to_world(point.position.at, point.position.height as f32)
        };
        sketch.path(
            trace.iter().step_by(3).chain(trace.last()).map(place),
            width,
            in_world(colour),
        );
        for fall in trace.iter().filter(|point| point.fell) {
            sketch.cross(place(fall), 0.6, in_world(colour));
        }
        if let Some(end) = trace.last() {
            sketch.ring(place(end), 0.35, width, in_world(colour));
        }
    }
}
