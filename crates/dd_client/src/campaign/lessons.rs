//! What a player has been taught by each lesson.

use std::collections::BTreeSet;

use dd_solver::Technique;

use super::Campaign;

impl Campaign {
    /// Whether the level of this name is a lesson.
    pub fn is_lesson(&self, name: &str) -> bool {
        self.teaches.contains_key(name)
    }

    /// What the lessons after this one teach. `None` if it is no lesson.
    pub fn untaught(&self, name: &str) -> Option<BTreeSet<Technique>> {
        let later = self.names().skip_while(|other| *other != name).skip(1);
        let techniques = later.filter_map(|name| self.teaches.get(name)).flatten().copied();
        self.is_lesson(name).then(|| techniques.collect())
    }
}
