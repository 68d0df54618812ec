//! What lessons teach, and riding without what they have not taught yet.

use std::collections::BTreeSet;

use dd_game::{Ground, Replay, Simulation};
use dd_physics::{Courier, Feature, Input, Key, RailMode, Rules, Stance, Terrain, cell_of};
use serde::{Deserialize, Serialize};

/// Something that a rider can do besides steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Technique {
    /// Pressing the brake.
    Brake,
    /// Holding the sprint.
    Sprint,
    /// Leaving the ground, by a kicker or a ledge.
    Jump,
    /// Riding up a slope.
    Climb,
    /// Carrying several parcels.
    Stack,
    /// Grinding a rail.
    Grind,
    /// Riding a boost rail.
    Boost,
    /// Passing a one-way gate.
    Gate,
}

impl Technique {
    /// Those that the first seat of a run uses.
    pub fn used_in(run: &Replay) -> BTreeSet<Self> {
        let mut simulation = Simulation::of(run);
        let mut couriers = vec![simulation.player()];
        for input in run.first_seats_inputs() {
            simulation.step(input.into());
            couriers.push(simulation.player());
        }
        Self::used_along(&couriers, simulation.world().resource::<Ground>())
    }

    /// The same for a courier's states in successive ticks.
    pub(super) fn used_along(couriers: &[Courier], terrain: &Terrain) -> BTreeSet<Self> {
        let in_tick = |[before, now]: &[Courier; 2]| {
            let is_running = [before, now].iter().all(|it| it.stance == Stance::Running);
            let feature = terrain.feature(cell_of(now.position.at));
            [
                (Self::Brake, now.handling.key == Key::Brake),
                (Self::Sprint, now.handling.sprint),
                (Self::Jump, now.stance.is_airborne()),
                (Self::Climb, is_running && now.position.height > before.position.height),
                (Self::Stack, now.handling.load > 1),
                (Self::Grind, now.stance.is_grinding()),
                (Self::Boost, now.stance.rail().is_some_and(|it| it.mode() == RailMode::Boost)),
                (Self::Gate, matches!(feature, Some(Feature::OneWay(_)))),
            ]
        };
        let all = couriers.array_windows().flat_map(in_tick);
        all.filter_map(|(technique, is_used)| is_used.then_some(technique)).collect()
    }
}

/// The inputs of `rules` that need none of the `untaught` techniques.
pub(super) fn inputs_without(untaught: &BTreeSet<Technique>, rules: &Rules) -> Vec<Input> {
    let is_untaught = |input: &Input| {
        input.sprint && untaught.contains(&Technique::Sprint)
            || input.key == Key::Brake && untaught.contains(&Technique::Brake)
    };
    rules.inputs().iter().copied().filter(|input| !is_untaught(input)).collect()
}
