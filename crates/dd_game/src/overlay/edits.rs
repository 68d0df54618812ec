//! Undo and redo for the constants, and two sets of them to switch between.

use bevy::prelude::*;
use dd_physics::Tuning;

use crate::{setup::Setup, tick::ActiveRules};

/// The most changes that can be undone.
const MOST_UNDONE: usize = 200;

#[derive(Clone, Debug, Default)]
struct Side {
    /// As it was when it was last let go of.
    tuning: Tuning,
    undo: Vec<Tuning>,
    redo: Vec<Tuning>,
}

/// The changes that have been made to the [`ActiveRules`]' constants, by whatever means, on two sides: A begins
/// as the standard, and B as the constants of the moment.
#[derive(Resource, Clone, Debug, Default)]
pub struct TuningEdits {
    /// The standard that the sides began from.
    standard: Option<Tuning>,
    live: Side,
    other: Side,
    is_on_a: bool,
}

impl TuningEdits {
    /// The level's own constants, or else the defaults.
    pub fn standard(&self) -> Tuning {
        self.standard.unwrap_or_default()
    }

    /// Whether side A is the one that is ridden.
    pub fn is_on_a(&self) -> bool {
        self.is_on_a
    }

    /// Whether there is anything to undo on this side.
    pub fn can_undo(&self) -> bool {
        !self.live.undo.is_empty()
    }

    /// Or to redo.
    pub fn can_redo(&self) -> bool {
        !self.live.redo.is_empty()
    }

    /// Takes back the latest change. All of a drag is one.
    pub fn undo(&mut self, rules: &mut ActiveRules) {
        self.note(*rules.tuning());
        let Side { tuning, undo, redo } = &mut self.live;
        redo.extend(undo.pop().map(|earlier| std::mem::replace(tuning, earlier)));
        rules.set_tuning(*tuning);
    }

    /// Makes it again.
    pub fn redo(&mut self, rules: &mut ActiveRules) {
        self.note(*rules.tuning());
        let Side { tuning, undo, redo } = &mut self.live;
        undo.extend(redo.pop().map(|later| std::mem::replace(tuning, later)));
        rules.set_tuning(*tuning);
    }

    /// Rides on with the other side.
    pub fn switch_sides(&mut self, rules: &mut ActiveRules) {
        self.note(*rules.tuning());
        std::mem::swap(&mut self.live, &mut self.other);
        self.is_on_a ^= true;
        rules.set_tuning(self.live.tuning);
    }

    fn note(&mut self, now: Tuning) {
        let Side { tuning, undo, redo } = &mut self.live;
        if now != *tuning {
            undo.drain(..undo.len().saturating_sub(MOST_UNDONE - 1));
            undo.push(std::mem::replace(tuning, now));
            redo.clear();
        }
    }
}

pub(super) fn note_edits(
    mut edits: ResMut<TuningEdits>,
    rules: Res<ActiveRules>,
    setup: Option<Res<Setup>>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
) {
    let standard = setup.map_or_else(Tuning::default, |setup| setup.level.standard());
    if edits.standard != Some(standard) {
        let side = |tuning| Side { tuning, ..default() };
        let (live, other) = (side(*rules.tuning()), side(standard));
        *edits = TuningEdits { standard: Some(standard), live, other, is_on_a: false };
    } else if !mouse.pressed(MouseButton::Left) && touches.iter().next().is_none() {
        edits.note(*rules.tuning());
    }
}
