//! Puts the difference between two lines into words.

use dd_physics::{Courier, Key};
use dd_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

/// Two lines differ in something if its shares of their time differ by this much.
const DIFFERENCE: f32 = 0.25;
/// A stretch is a corner if the cosine between its first and last Speed is below this.
const CORNER: f32 = 0.8;

/// What a quicker line does that the player did not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is displayed in words")]
pub enum Lesson {
    StayUp,
    Jump,
    Grind,
    SprintOutOfCorner,
    Sprint,
    BrakeLess,
    SlowFirst,
    Line,
}

impl Lesson {
    /// Compares the couriers of each tick of a stretch.
    pub(super) fn between(ridden: &[Courier], better: &[Courier]) -> Self {
        let more = |test: fn(&Courier) -> bool| {
            let share = |line: &[Courier]| {
                line.iter().filter(|it| test(it)).count() as f32 / line.len().max(1) as f32
            };
            share(better) - share(ridden)
        };
        let heading = |courier: Option<&Courier>| courier.and_then(|it| it.speed.try_normalize());
        let is_corner = heading(better.first())
            .zip(heading(better.last()))
            .is_some_and(|(a, b)| a.dot(b) < CORNER);
        let slowing = more(|it| !matches!(it.handling.key, Key::Push(_)));
        if ridden.iter().any(|it| it.stance.is_fallen()) {
            Self::StayUp
        } else if more(|it| it.stance.is_airborne()) > DIFFERENCE {
            Self::Jump
        } else if more(|it| it.stance.is_grinding()) > DIFFERENCE {
            Self::Grind
        } else if slowing < -DIFFERENCE {
            Self::BrakeLess
        } else if more(|it| it.handling.sprint) > DIFFERENCE {
            if is_corner { Self::SprintOutOfCorner } else { Self::Sprint }
        } else if slowing > DIFFERENCE {
            Self::SlowFirst
        } else {
            Self::Line
        }
    }

    /// The sentence that says how many `seconds` it gains.
    pub(super) fn advice(self, seconds: &str) -> Phrase {
        match self {
            Self::StayUp => phrase!("coach-staying-feet-here", seconds),
            Self::Jump => phrase!("coach-taking-this-jump", seconds),
            Self::Grind => phrase!("coach-taking-this-rail", seconds),
            Self::SprintOutOfCorner => phrase!("coach-sprinting-out-corner", seconds),
            Self::Sprint => phrase!("coach-sprinting-here", seconds),
            Self::BrakeLess => phrase!("coach-pushing-on-here", seconds),
            Self::SlowFirst => phrase!("coach-slowing-down-first", seconds),
            Self::Line => phrase!("coach-better-line-here", seconds),
        }
    }
}
