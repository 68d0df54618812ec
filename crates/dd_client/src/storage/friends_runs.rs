//! The friends' runs that have been taken up, by route, and their file. Each run itself is among the replays.

use bevy::prelude::Resource;
use dd_game::Nickname;
use dd_level::file::{self, FileError};
use dd_physics::Clock;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

pub(super) const VERSION: u32 = 1;

/// Beyond either limit the oldest entry goes. Its replay stays.
pub(super) const MOST_ON_A_ROUTE: usize = 8;
pub(super) const MOST_IN_ALL: usize = 1000;

/// Every route's entries, the oldest first.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct FriendsRuns(pub(super) Vec<FriendsRun>);

/// One finished run of a friend's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FriendsRun {
    /// The level's fingerprint.
    pub(super) route: u64,
    pub(super) clock: Clock,
    pub name: Nickname,
    pub ticks: u32,
    /// Whether it was ridden with no mark, as a record is.
    pub is_standard: bool,
    /// The name of its file among the replays.
    pub(super) replay: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Friends", deny_unknown_fields)]
struct FriendsFile {
    version: u32,
    runs: Vec<FriendsRun>,
}

impl FriendsRun {
    /// Whether the two compete for one place. Unsigned runs may be anybody's, so each has its own.
    fn shares_a_place_with(&self, other: &Self) -> bool {
        let is_same_rider = self.name == other.name && self.name != Nickname::default();
        (self.route, self.clock, self.is_standard) == (other.route, other.clock, other.is_standard)
            && (is_same_rider || self.replay == other.replay)
    }
}

impl FriendsRuns {
    /// A route's entries on a clock: the standard runs from the fastest down, and then the others.
    pub fn on(&self, fingerprint: u64, clock: Clock) -> Vec<&FriendsRun> {
        let is_here = |run: &&FriendsRun| (run.route, run.clock) == (fingerprint, clock);
        let mut runs = Vec::from_iter(self.0.iter().filter(is_here));
        runs.sort_by_key(|run| (!run.is_standard, run.ticks));
        runs
    }

    pub(super) fn offer(&mut self, mut run: FriendsRun) {
        if let Some(place) = self.0.iter().position(|it| it.shares_a_place_with(&run)) {
            let earlier = self.0.remove(place);
            run = if earlier.ticks < run.ticks { earlier } else { run };
        }
        let rivals = Vec::from_iter((0..self.0.len()).filter(|it| self.0[*it].route == run.route));
        if rivals.len() >= MOST_ON_A_ROUTE {
            self.0.remove(rivals[0]);
        } else if self.0.len() >= MOST_IN_ALL {
            self.0.remove(0);
        }
        self.0.push(run);
    }

    pub(super) fn parse(text: &str) -> Result<Self, FileError> {
        file::check_version(text, VERSION)?;
        let mut all = Self::default();
        file::parse::<FriendsFile>(text)?.runs.into_iter().for_each(|run| all.offer(run));
        Ok(all)
    }

    pub(super) fn to_ron(&self) -> String {
        let document = FriendsFile { version: VERSION, runs: self.0.clone() };
        let text = ron::ser::to_string_pretty(&document, PrettyConfig::new().depth_limit(2));
        text.expect("entries hold only numbers and names") + "\n"
    }
}
