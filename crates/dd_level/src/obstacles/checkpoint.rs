//! The lines at which a long route is timed, and from which it can be ridden again.

use bevy::prelude::*;
use dd_physics::{
    RADIUS, TerrainBuilder,
    intersect::{Meeting, Segment, segments},
};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, StampError};

/// A line across the way, along one of the eight directions. It reaches to every height, stops nobody and
/// can be left out, so it is no part of a level's [course](crate::Level::fingerprint).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    /// Its first cell.
    pub from: IVec2,
    /// Its last cell.
    pub to: IVec2,
}

impl Checkpoint {
    /// From one of its cells to the next.
    pub fn step(&self) -> IVec2 {
        self.to.saturating_sub(self.from).signum()
    }

    /// Whether a courier who has just `moved` to `at` touched it, from either side.
    pub fn is_touched(&self, at: Vec2, moved: Vec2) -> bool {
        let overhang = self.step().as_vec2() / 2.0;
        let line = Segment::between(self.from.as_vec2() - overhang, self.to.as_vec2() + overhang);
        line.nearest(at).distance(at) <= RADIUS
            || matches!(segments(Segment { start: at, along: -moved }, line), Meeting::Cross(_))
    }
}

impl Obstacle for Checkpoint {
    const NAME: &str = "Checkpoint";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Straight(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, _: &mut TerrainBuilder) -> Result<(), StampError> {
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.on_map(phrase!("thing-checkpoints-start"), self.from);
        checker.on_map(phrase!("thing-checkpoints-end"), self.to);
        checker.straight_line(phrase!("thing-the-checkpoint"), self.from, self.to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_touched_from_either_side_at_any_speed_but_not_beyond_its_ends() {
        let checkpoint = Checkpoint { from: IVec2::new(5, 1), to: IVec2::new(5, 3) };
        for (from, to, expected) in [
            ((4.6, 2.0), (4.75, 2.0), true),
            ((1.0, 3.4), (9.0, 3.4), true),
            ((9.0, 0.6), (1.0, 0.6), true),
            ((4.5, 2.0), (4.6, 2.0), false),
            ((4.9, 3.9), (5.1, 3.9), false),
            ((4.0, 0.0), (4.0, 4.0), false),
        ] {
            let (from, to) = (Vec2::from(from), Vec2::from(to));
            assert_eq!(checkpoint.is_touched(to, to - from), expected, "{from} to {to}");
        }
    }
}
