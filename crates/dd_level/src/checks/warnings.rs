//! What a level does that its maker is unlikely to want. None of it keeps the level from opening.

use std::collections::BTreeSet;

use bevy::math::IVec2;
use dd_physics::{Feature, Position, Rail, Terrain};
use dd_words::{Phrase, phrase};

use super::collisions::collision;
use crate::{
    level::Level,
    obstacles::{self, Checker, Checkpoint, Problem, PropStart, RailPath},
    route::{ParcelSpot, Reach, cells_between},
};

/// A fall that lands further than this many cells from its rail looks like a fault of the game.
const FURTHEST_LANDING: f32 = 4.0;

const MOST_TRAPS: usize = 10;

impl Level {
    /// The ways in which a level with no [problems](Self::problems) plays wrongly, in the order of
    /// its file.
    pub fn warnings(&self) -> Vec<Problem> {
        let reach = Reach::of(self);
        let (terrain, sealed) = (&**reach.terrain(), reach.sealed_stops(self));
        let mut check = Checker::new(terrain.clone());
        check.field = "map";
        // If the finish is out of reach, that is reported once and not for every place.
        for trap in sealed.is_empty().then(|| self.traps(&reach)).into_iter().flatten() {
            let fault = phrase!("problem-no-way-out");
            check.report_at(phrase!("thing-the-ground"), trap, fault);
        }
        check.field = "start";
        if terrain.rails_at(self.start).next().is_some() {
            let fault = phrase!("problem-rail-where-courier");
            check.report_at(phrase!("thing-the-start"), self.start, fault);
        }
        if terrain.is_lane(self.start) {
            check.report_at(phrase!("thing-the-start"), self.start, phrase!("problem-way-mover"));
        }
        let mut bodies = BTreeSet::from([self.start.to_array()]);
        let mut stand = |check: &mut Checker, what: Phrase, cell: IVec2| {
            if !bodies.insert(cell.to_array()) {
                check.report_at(what, cell, phrase!("problem-shares-cell-prop"));
            }
        };
        let mut checkpoints = Vec::new();
        check.each("obstacles", &self.obstacles, |check, obstacle| {
            if let Some((cell, fault)) = collision(obstacle, terrain) {
                check.report_at(
                    obstacles::the_obstacle(&obstacle.kind().name.to_lowercase()),
                    cell,
                    fault,
                );
            } else if let Some(prop) = obstacle.get::<PropStart>() {
                stand(check, phrase!("thing-the-prop"), prop.at);
            } else if let Some(&Checkpoint { from, to }) = obstacle.get() {
                if checkpoints.contains(&[from, to]) {
                    check.report_at(
                        phrase!("thing-the-checkpoint"),
                        from,
                        phrase!("problem-lies-on-another"),
                    );
                }
                checkpoints.extend([[from, to], [to, from]]);
            }
            let path = obstacle.get::<RailPath>().and_then(|path| path.legs().ok());
            let mut legs =
                path.into_iter().flatten().chain(obstacle.get().and_then(obstacles::Rail::line));
            if let Some((cell, fault)) = legs.find_map(|leg| bad_fall(terrain, &leg)) {
                check.report_at(phrase!("thing-fall-from-rail"), cell, fault);
            }
        });
        let (mut sealed, mut deliveries) = (sealed.iter().peekable(), 0..);
        check.each("deliveries", &self.deliveries, |check, _| {
            let delivery = deliveries.next();
            while let Some(stop) = sealed.next_if(|stop| Some(stop.delivery) == delivery) {
                let what = if stop.what == "pick-up" {
                    phrase!("thing-the-pick-up")
                } else {
                    phrase!("thing-the-hand-over")
                };
                let fault = match stop.is_out_of_order {
                    true => phrase!("problem-sealed-from-stop"),
                    false => phrase!("problem-sealed-from-start"),
                };
                check.report_at(what, stop.cell, fault);
            }
        });
        check.each("rivals", &self.rivals, |check, rival| {
            stand(check, phrase!("thing-the-rival"), rival.at);
        });
        check.each("districts", &self.districts, |check, district| {
            let (low, high) = (district.from.min(district.to), district.from.max(district.to));
            if high.min_element() < 0 || low.cmpge(terrain.size()).any() {
                check.report_at(
                    phrase!("thing-the-district"),
                    district.from,
                    phrase!("problem-off-map"),
                );
            }
        });
        let mut clocks = Vec::new();
        check.each("medals", &self.medals, |check, medals| {
            if clocks.contains(&medals.clock) {
                let clock = medals.clock;
                let message = phrase!("problem-two-sets-of-medals", clock = format!("{clock:?}"));
                check.report(None, message);
            }
            clocks.push(medals.clock);
        });
        check.problems
    }

    /// A cell of each place that plain riding gets to, and from which nothing leads to the finish.
    fn traps(&self, reach: &Reach) -> Vec<IVec2> {
        let terrain = reach.terrain();
        let mut finishes: Vec<_> = reach.goals(self).into_iter().map(|[_, to]| to).collect();
        if finishes.is_empty() {
            // With nothing to deliver, the way out of anywhere is back to the start.
            finishes.push(ParcelSpot::At(terrain.position(self.start)));
        } else if self.carry == 1 {
            finishes.drain(..finishes.len() - 1);
        }
        reach.traps(self.start, &finishes).take(MOST_TRAPS).collect()
    }
}

/// The first cell of a rail from which a fall goes wrong, and how it does.
fn bad_fall(terrain: &Terrain, rail: &Rail) -> Option<(IVec2, Phrase)> {
    let is_ridden = |cell: &IVec2| terrain.surface(*cell).and(terrain.ground(*cell)).is_some();
    rail.cells().filter(|cell| is_ridden(cell) && !terrain.is_span(rail, *cell)).find_map(|cell| {
        let height = rail.level_at(cell);
        let Some(landing @ IVec2 { x, y }) =
            terrain.landing_cell(Position { at: cell.as_vec2(), height })
        else {
            return Some((cell, phrase!("problem-nowhere-land-leave")));
        };
        let distance = (landing - cell).as_vec2().length();
        if distance > FURTHEST_LANDING {
            Some((
                cell,
                phrase!("problem-lands-far-away", cells = distance.round_ties_even() as u32, x, y),
            ))
        } else if crosses_a_wall(terrain, cell, landing, height) {
            Some((cell, phrase!("problem-lands-beyond-wall", x, y)))
        } else if terrain.ground(landing) > Some(height) {
            Some((cell, phrase!("problem-no-low-ground")))
        } else {
            None
        }
    })
}

/// Whether the straight line between two cells passes through something solid at this height.
fn crosses_a_wall(terrain: &Terrain, from: IVec2, to: IVec2, height: i32) -> bool {
    cells_between(from, to).filter(|cell| ![from, to].contains(cell)).any(|cell| {
        terrain.feature(cell) == Some(Feature::Wall) || terrain.ground(cell) > Some(height + 1)
    })
}
