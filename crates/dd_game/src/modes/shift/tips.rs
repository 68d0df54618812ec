//! Tips for riding dangerously. They are earned while carrying, and paid only on delivery.

use bevy::prelude::*;

use crate::{courier::What, setup::scoring::Tips, tick::BodyId};

/// The stunts that a job remembers. Long before they are forgotten, its tips are at their cap.
const REMEMBERED: usize = 32;

pub(super) const STUNT_KINDS: usize = 7;

/// A feat, and the object that it was done with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stunt {
    /// The rail's first cell.
    Grind(IVec2),
    Bumper(IVec2),
    NearMiss(BodyId),
    Save,
    Toppled(BodyId),
    /// The cell of the take-off.
    Air(IVec2),
    /// A near miss with the mover of this number.
    Traffic(u32),
}

impl Stunt {
    /// Its bit among the kinds, its name, and what it pays.
    fn terms(self, tips: &Tips) -> (u32, &'static str, f32) {
        match self {
            Self::Grind(_) => (1, "Grind", *tips.grind_a_cell),
            Self::Bumper(_) => (2, "Bumper", *tips.bumper),
            Self::NearMiss(_) => (4, "Near miss", *tips.near_miss),
            Self::Save => (8, "Save", *tips.save),
            Self::Toppled(_) => (16, "Toppled", *tips.toppled_rival),
            Self::Air(_) => (32, "Air", *tips.grind_a_cell),
            Self::Traffic(_) => (64, "Close shave", *tips.near_miss),
        }
    }
}

/// One job's unbanked tips, and the stunts that are under way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TipJar {
    pub cash: u32,
    /// A bit for each kind of stunt that has paid.
    pub kinds: u32,
    pub done: [Option<Stunt>; REMEMBERED],
    pub grind: Option<(IVec2, f32)>,
    /// The body being passed, and whether the pass is still clean.
    pub passing: Option<(BodyId, bool)>,
    pub teetering: bool,
    /// The last body bounced off, and when.
    pub hit: Option<(BodyId, u32)>,
    /// Where the flight began.
    pub take_off: Option<Vec2>,
    /// The mover being passed, and whether the pass is still clean.
    pub shaving: Option<(u32, bool)>,
}

impl TipJar {
    pub fn multiplier(&self, tips: &Tips) -> u32 {
        self.kinds.count_ones().min(tips.highest_multiplier).max(1)
    }

    pub fn total(&self, tips: &Tips) -> u32 {
        self.cash.saturating_mul(self.multiplier(tips))
    }

    /// Loses the cash. What has been used stays used, or a fall would renew it.
    pub fn spill(&mut self) {
        *self = Self { done: self.done, ..default() };
    }

    /// Pays for a stunt, `times` over, and returns the news of it unless it was worth nothing.
    pub fn earn(&mut self, stunt: Stunt, times: f32, tips: &Tips) -> Option<What> {
        let repeats = self.done.iter().filter(|done| **done == Some(stunt)).count();
        let (kind, label, worth) = stunt.terms(tips);
        let cash = (worth * times * *tips.repeats[repeats.min(tips.repeats.len() - 1)]) as u32;
        if cash == 0 {
            return None;
        }
        self.done.rotate_right(1);
        self.done[0] = Some(stunt);
        self.cash = self.cash.saturating_add(cash);
        self.kinds |= kind;
        Some(What::Tip { label, cash, multiplier: self.multiplier(tips) })
    }

    /// Ends a grind in progress, as a hand-over from a rail does.
    pub fn finish_grind(&mut self, tips: &Tips) -> Option<What> {
        let (rail, cells) = self.grind.take()?;
        self.earn(Stunt::Grind(rail), cells.floor(), tips)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::setup::scoring::Scoring;

    #[test]
    fn each_stunts_name_has_its_message() {
        let scoring = Scoring::parse(include_str!("../../../../../assets/scoring.ron")).unwrap();
        let (cell, body) = (IVec2::ZERO, BodyId(0));
        for stunt in [
            Stunt::Grind(cell),
            Stunt::Bumper(cell),
            Stunt::NearMiss(body),
            Stunt::Save,
            Stunt::Toppled(body),
            Stunt::Air(cell),
            Stunt::Traffic(0),
        ] {
            let (_, name, _) = stunt.terms(&scoring.tips);
            assert!(dd_words::key_of("tip", name).is_some(), "{name}");
        }
    }
}
