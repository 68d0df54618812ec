//! Side goals. A run's own inputs show whether it met one, so that can be checked as its time can.

use std::fmt;

use bevy::prelude::*;
use dd_physics::{Key, RADIUS};
use dd_words::{Phrase, ToPhrase, phrase};
use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::{
    courier::{Events, Seat, Seats, What},
    ground::Ground,
    modes::Racer,
    replay::Replay,
};

/// Passing a mover with less than this between them, in cells, is a close shave.
const SHAVE: f32 = 0.55;

/// Something to do in a run besides finishing it quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Goal {
    /// Stay up throughout.
    NoFall,
    /// Stay up without the brake.
    NoBrake,
    /// Carry so many parcels at once.
    Stack(u8),
    /// Grind so many cells in one go.
    Grind(u32),
    /// Land so many jumps.
    Jumps(u32),
    /// Pass so many different movers closely, and touch none.
    Shaves(u32),
    /// Sprint for so many per cent of the run.
    Sprint(u32),
    /// Finish a race ahead of every rival.
    Win,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}

impl ToPhrase for Goal {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NoFall => phrase!("goal-never-fall"),
            Self::NoBrake => phrase!("goal-no-brake-no"),
            Self::Stack(parcels) => phrase!("goal-stack-parcels", parcels),
            Self::Grind(_) => phrase!("goal-grind-long-rail"),
            Self::Jumps(jumps) => phrase!("goal-jumps", jumps),
            Self::Shaves(movers) => phrase!("goal-close-shaves-no", movers),
            Self::Sprint(share) => phrase!("goal-sprint-way", share),
            Self::Win => phrase!("goal-win-the-race"),
        }
    }
}

/// What a run did.
#[derive(Default)]
struct Feats {
    has_fallen: bool,
    has_braked: bool,
    has_touched: bool,
    has_lost: bool,
    most_parcels: u8,
    grind: f32,
    longest_grind: f32,
    jumps: u32,
    shaved: Vec<u32>,
    sprint_ticks: u32,
}

impl Feats {
    fn of(run: &Replay) -> Self {
        let (mut feats, mut simulation) = (Self::default(), Simulation::of(run));
        let ground = simulation.world().resource::<Ground>().clone();
        let player = simulation.world().resource::<Seats>().get(Seat::FIRST);
        let mut before = simulation.player();
        for input in run.first_seats_inputs() {
            let own = simulation.step(input.into()).iter().filter(|it| Some(it.body) == player);
            let has_landed = own.into_iter().any(|it| matches!(it.what, What::Landed { .. }));
            let now = simulation.player();
            feats.has_fallen |= now.stance.is_fallen();
            feats.has_braked |= now.handling.key == Key::Brake;
            feats.most_parcels = feats.most_parcels.max(now.handling.load);
            feats.jumps += u32::from(has_landed && !now.stance.is_fallen());
            feats.sprint_ticks += u32::from(now.handling.sprint);
            feats.grind = if now.stance.is_grinding() {
                feats.grind + now.position.at.distance(before.position.at)
            } else {
                0.0
            };
            feats.longest_grind = feats.longest_grind.max(feats.grind);
            feats.has_touched |=
                simulation.of_seat::<Events>(Seat::FIRST).is_some_and(|it| it.mover.is_some());
            let near = ground
                .gap_to_movers(now.position.at, now.tick)
                .filter(|(_, gap)| *gap < RADIUS + SHAVE);
            let near = near.map(|(mover, _)| mover).filter(|it| !feats.shaved.contains(it));
            feats.shaved.extend(near);
            before = now;
        }
        let world = simulation.world();
        feats.has_lost = world.query::<&Racer>().iter(world).any(|it| it.finished().is_some());
        feats
    }
}

impl Replay {
    /// Those of `goals` that it met. A run that is unfinished, or has any [mark](crate::Marks) but
    /// those of the assist and of slow motion, meets none.
    pub fn goals_met(&self, goals: &[Goal]) -> Vec<Goal> {
        let marks = self.marks();
        if goals.is_empty()
            || !self.finished()
            || marks.tuned
            || marks.rewound
            || marks.switched_clock
        {
            return Vec::new();
        }
        let feats = Feats::of(self);
        let stayed_up = !feats.has_fallen && !marks.assisted;
        let is_met = |goal: &Goal| match *goal {
            Goal::NoFall => stayed_up,
            Goal::NoBrake => stayed_up && !feats.has_braked,
            Goal::Stack(parcels) => feats.most_parcels >= parcels,
            Goal::Grind(cells) => feats.longest_grind >= cells as f32,
            Goal::Jumps(jumps) => feats.jumps >= jumps,
            Goal::Shaves(movers) => !feats.has_touched && feats.shaved.len() >= movers as usize,
            Goal::Sprint(share) => {
                u64::from(feats.sprint_ticks) * 100 >= u64::from(share) * u64::from(self.ticks())
            }
            Goal::Win => !feats.has_lost,
        };
        goals.iter().copied().filter(is_met).collect()
    }
}
