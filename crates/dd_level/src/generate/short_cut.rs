//! A generated route's high line: up over one roof, round a corner above the street, and down over another.

use bevy::math::{IRect, IVec2};
use dd_physics::RailMode;

use super::roofs::{self, RAIL_LIFT};
use crate::{
    Level, Tile,
    obstacles::{RailPath, cells_of},
};

/// The stretches of street that a short cut leaves out.
const SKIPPED: usize = 4;

/// Two diagonals at a right angle, from one junction of a street to a later one.
#[derive(Clone, Copy)]
pub(super) struct ShortCut {
    /// The numbers of the junctions at which it leaves the street and joins it again.
    pub first: usize,
    pub last: usize,
    /// The cells of those two, and between them that of the junction which it bends over.
    junctions: [IVec2; 3],
}

impl ShortCut {
    /// Those of a street that bend above it, and that are ridden on to at speed and left with no sharp turn.
    pub fn all_of(street: &[IVec2]) -> Vec<Self> {
        let goes_straight = |at: usize| street[at] - street[at - 1] == street[at + 1] - street[at];
        let mut all = Vec::new();
        for (first, last) in (1..street.len() - SKIPPED).map(|first| (first, first + SKIPPED)) {
            let (from, to) = (street[first], street[last]);
            let stretch = from - street[first - 1];
            // The street's only straight is the run-up, or one that the short cut leaves out.
            let has_run_up = first == 1 || goes_straight(first - 1);
            let mut elsewhere = (1..first - 1).chain(last + 1..street.len() - 1);
            if !has_run_up || elsewhere.any(goes_straight) {
                continue;
            }
            let is_diagonal = |run: IVec2| run.abs() == IVec2::splat(stretch.abs().max_element());
            let fits = |bend: &&IVec2| {
                let (up, down) = (**bend - from, to - **bend);
                let leads_on = street.get(last + 1).is_none_or(|next| (next - to).dot(down) > 0);
                let is_corner = is_diagonal(up) && is_diagonal(down) && up.dot(down) == 0;
                is_corner && stretch.dot(up) > 0 && leads_on
            };
            let bends = street.iter().filter(fits);
            all.extend(bends.map(|&bend| Self { first, last, junctions: [from, bend, to] }));
        }
        all
    }

    /// Builds it between streets that reach so many cells to each side of their junctions.
    pub fn build(self, level: &mut Level, half_width: i32) {
        let [from, bend, to] = self.junctions;
        let in_plot = |at: IVec2, towards: IVec2| at + (towards - at).signum() * (half_width + 1);
        let points = [
            (in_plot(from, bend), 0),
            (in_plot(bend, from), RAIL_LIFT - 1),
            (bend, RAIL_LIFT),
            (in_plot(bend, to), RAIL_LIFT - 1),
            (in_plot(to, bend), 0),
        ];
        let path = RailPath::new(points, RailMode::Grind).expect("a plot has room for a ramp");
        let legs = path.legs().unwrap_or_default();
        let houses = level.map.clone();
        for (end, ramp) in [(from, &legs[0]), (to, &legs[3])] {
            // The roof goes on to the middle of any street beside it that was never opened.
            let plot = cells_of(IRect::from_corners(end, bend));
            let roof = plot.filter(|cell| houses.get(*cell) == Some(Tile::Wall));
            roofs::raise_with_ramp(&mut level.map, roof, ramp);
        }
        level.add(path);
    }
}
