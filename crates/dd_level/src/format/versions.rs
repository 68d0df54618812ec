//! What a file's `version` means. Nothing else knows of versions.
//!
//! Version 2 is today's game, and version 3 adds checkpoints to it. Version 1 is ridden under
//! [`Ruleset::CLASSIC`], and holds less. A level is written in the lowest that holds it, so that as many games
//! as possible read it.

use bevy::math::IVec2;
use dd_physics::Ruleset;

use crate::{
    level::{Level, Sky, Tile},
    obstacles::{AnyObstacle, BUILT_IN, Checkpoint, Problem},
};

/// The newest level format.
pub const LEVEL_VERSION: u32 = 3;

/// The kinds that version 1 has.
const FIRST_KINDS: [&str; 6] = ["Rail", "Wall", "Platform", "OneWay", "Bumper", "Prop"];

pub(super) fn is_of_a_first_kind(obstacle: &AnyObstacle) -> bool {
    FIRST_KINDS.contains(&obstacle.kind().name)
}

/// The first version that has an obstacle's kind. Another program's kinds can be in any.
fn first_version_with(obstacle: &AnyObstacle) -> u32 {
    let is_built_in = BUILT_IN.iter().any(|kind| kind.name == obstacle.kind().name);
    match obstacle {
        _ if obstacle.is::<Checkpoint>() => 3,
        _ if is_built_in && !is_of_a_first_kind(obstacle) => 2,
        _ => 1,
    }
}

pub(super) fn ruleset_of(version: u32) -> Ruleset {
    if version == 1 { Ruleset::CLASSIC } else { Ruleset::STANDARD }
}

impl Level {
    pub(super) fn version(&self) -> u32 {
        if self.ruleset == Ruleset::CLASSIC {
            return 1;
        }
        self.obstacles.iter().map(first_version_with).fold(2, u32::max)
    }

    /// Whether a file can hold the level under its present [`ruleset`](Self::ruleset). A Classic level has no
    /// water, for one.
    pub fn fits_its_ruleset(&self) -> bool {
        self.ruleset == ruleset_of(self.version()) && self.beyond_version(self.version()).is_empty()
    }

    /// What it has that a version cannot hold.
    pub(super) fn beyond_version(&self, version: u32) -> Vec<Problem> {
        let mut problems = if version == 1 { self.beyond_classic() } else { Vec::new() };
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let needed = first_version_with(obstacle);
            if needed > version {
                let (what, at) = (format!("the {}", obstacle.kind().name), obstacle.bounds().min);
                problems.push(Problem {
                    item: Some(index),
                    ..needs(needed, "obstacles", &what, Some(at))
                });
            }
        }
        problems
    }

    /// Its fields and tiles that version 1 lacks.
    fn beyond_classic(&self) -> Vec<Problem> {
        let fields = [
            ("author", !self.author.is_empty()),
            ("credit", !self.credit.is_empty()),
            ("sky", self.sky != Sky::default()),
            ("carry", self.carry > 1),
            ("tuning", !self.tuning.as_slice().is_empty()),
            ("twists", !self.twists.is_empty()),
        ];
        let fields = fields.into_iter().filter(|(_, is_used)| *is_used);
        let tiles = [(Tile::Water, "the water"), (Tile::Lawn, "the lawn")].into_iter().filter_map(
            |(wanted, what)| {
                let (cell, _) = self.map.tiles().find(|(_, tile)| *tile == wanted)?;
                Some(needs(2, "map", what, Some(cell)))
            },
        );
        fields.map(|(field, _)| needs(2, field, &format!("`{field}`"), None)).chain(tiles).collect()
    }
}

/// The problem that `what`, in a field of the file, needs a later version.
fn needs(version: u32, field: &'static str, what: &str, cell: Option<IVec2>) -> Problem {
    let place = cell.map(|at| format!(" at ({}, {})", at.x, at.y)).unwrap_or_default();
    let message = format!("{what}{place} needs `version: {version}`");
    Problem::new(cell, dd_words::ToPhrase::to_phrase(&message), field, None)
}
