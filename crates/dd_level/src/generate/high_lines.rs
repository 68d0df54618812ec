//! High lines: rails that climb from a street corner to a roof, bend over the traffic to the next roof, and come
//! down at a far corner. They run diagonally, so they cut across the grid that the streets go round.

use std::{cmp::Reverse, collections::BTreeSet};

use bevy::math::IVec2;
use dd_physics::{Rail, RailMode, SHORTEST_LEG};

use super::{
    airspace::Airspace,
    lots,
    plan::Lot,
    rect::Rect,
    roofs::{self, RAIL_LIFT},
};
use crate::{Dice, Level, Tile, obstacles::RailPath};

/// A line runs north-east or north-west, and is ridden either way.
const WAYS: [IVec2; 2] = [IVec2::ONE, IVec2::new(-1, 1)];

/// Two lots in five become roofs at most, so that the districts keep their own ways of riding.
const ROOFS_IN_FIVE_LOTS: usize = 2;

/// More would only make the largest cities slow to generate.
const MOST_ROOFS: usize = 600;

/// The cells from the middle of a roof to the tip of each rail on it. The rest is ridden on the roof itself.
const HALF_GAP: i32 = 2;

/// In levels for each diagonal cell. Up a steeper ramp a push no longer holds its Speed, and a gentler one would
/// leave little of the roof.
const STEEPEST_RAMP: f32 = 0.67;
const GENTLEST_RAMP: f32 = 0.55;
/// In levels a cell. A span is short, and is ridden at speed.
const STEEPEST_SPAN: f32 = 0.55;

/// What counts for a line and against it, beside the diagonal cells that it has for each roof.
const OVER_TRAMS: i32 = 3;
const ON_A_CANAL_OR_DOCK: i32 = -5;
const LUCK: usize = 4;

/// Where a rail begins or ends.
#[derive(Clone, Copy)]
struct End {
    lot: Rect,
    at: IVec2,
    /// The street's level, if the rail comes down to it here.
    foot: Option<u8>,
    /// The level at which the rail leaves the lot.
    top: u8,
}

/// A line that could be built.
struct Plan {
    /// From its south end to its north end.
    lots: Vec<Rect>,
    /// From each of those to the next.
    rails: Vec<RailPath>,
}

/// Builds the best lines that keep clear of each other, and returns the lots that are roofs now.
pub(super) fn add_to(level: &mut Level, lots: &[Lot], dice: &mut Dice) -> Vec<Rect> {
    let air = Airspace::new(level, lots);
    let mut plans = Vec::new();
    let starts = lots.iter().step_by(lots.len().div_ceil(MOST_ROOFS).max(1));
    for (lot, way) in starts.flat_map(|lot| WAYS.map(|way| (lot.area, way))) {
        for second in air.lots_beyond(lot, way) {
            plans.extend(Plan::across(&[lot, second], way, &air));
            let thirds = air.lots_beyond(second, way);
            plans.extend(thirds.filter_map(|it| Plan::across(&[lot, second, it], way, &air)));
        }
    }
    plans.sort_by_cached_key(|plan| Reverse(plan.merit(&air) + dice.below(LUCK) as i32));
    // Every city that has room for it gets a line with a roof to ride across.
    if let Some(best) = plans.iter().position(|plan| plan.lots.len() > 2) {
        plans[..=best].rotate_right(1);
    }

    let most_roofs = (lots.len() * ROOFS_IN_FIVE_LOTS).div_ceil(5).min(MOST_ROOFS);
    let (mut roofs, mut rails, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    for plan in plans {
        let has_room = roofs.len() + plan.lots.len() <= most_roofs;
        if has_room && !plan.cells().any(|cell| taken.contains(&cell.to_array())) {
            taken.extend(plan.cells().map(|cell| cell.to_array()));
            roofs.extend(&plan.lots);
            plan.raise_roofs(level);
            rails.extend(plan.rails);
        }
    }
    level.obstacles.extend(rails.into_iter().map(Into::into));
    roofs
}

impl Plan {
    /// A line across lots that lie one beyond the other, if there is room for its ramps and its bends.
    fn across(lots: &[Rect], way: IVec2, air: &Airspace) -> Option<Self> {
        let (first, last) = (*lots.first()?, *lots.last()?);
        // Among hills, a lower line may have ramps that are gentle enough.
        let rails = [RAIL_LIFT, RAIL_LIFT - 1].into_iter().find_map(|lift| {
            let end = |lot, at, foot| End { lot, at, foot, top: air.highest_street(lot) + lift };
            let feet = |lot: Rect, way: IVec2| {
                let corner = lot.corner_cell(-way);
                let cells = [corner, corner + way.with_y(0), corner + way.with_x(0)];
                cells.into_iter().filter_map(move |at| Some(end(lot, at, Some(air.foot(at, way)?))))
            };
            let join = |from: &[End], to: &[End]| {
                let mut pairs = from.iter().flat_map(|from| to.iter().map(move |to| (*from, *to)));
                pairs.find_map(|(from, to)| rail_between(from, to, way, air))
            };
            let (up, down) = (Vec::from_iter(feet(first, way)), Vec::from_iter(feet(last, -way)));
            let &[_, roof, _] = lots else { return Some(vec![join(&up, &down)?]) };
            [IVec2::ZERO, IVec2::X, IVec2::NEG_X].into_iter().find_map(|shift| {
                let tip = |cells| [end(roof, roof.centre() + shift + way * cells, None)];
                Some(vec![join(&up, &tip(-HALF_GAP))?, join(&tip(HALF_GAP), &down)?])
            })
        })?;
        Some(Self { lots: lots.to_vec(), rails })
    }

    fn legs(&self) -> impl Iterator<Item = Rail> {
        self.rails.iter().flat_map(|rail| rail.legs().unwrap_or_default())
    }

    /// Its lots, and its rails with a cell to each side.
    fn cells(&self) -> impl Iterator<Item = IVec2> {
        let on_rails = self.legs().flat_map(|leg| leg.cells());
        let by_rails = on_rails.map(|cell| Rect::new(cell, IVec2::ONE).grown(1));
        self.lots.iter().copied().chain(by_rails).flat_map(Rect::cells)
    }

    /// A diagonal cell takes no longer on a rail than a straight one, and in the streets it takes two.
    fn merit(&self, air: &Airspace) -> i32 {
        let diagonals = self.legs().filter(|leg| leg.direction().is_diagonal());
        let saved = diagonals.flat_map(|leg| leg.cells()).count() / self.lots.len();
        let is_over_trams = self.legs().flat_map(|leg| leg.cells()).any(|it| air.has_trams(it));
        let sunken = self.lots.iter().filter(|lot| air.is_sunken(**lot)).count();
        saved as i32 + i32::from(is_over_trams) * OVER_TRAMS + sunken as i32 * ON_A_CANAL_OR_DOCK
    }

    fn raise_roofs(&self, level: &mut Level) {
        let legs = Vec::from_iter(self.legs());
        let [first, middle @ .., last] = &self.lots[..] else { return };
        self.lots.iter().for_each(|lot| lots::clear(level, *lot));
        roofs::raise_with_ramp(&mut level.map, first.cells(), &legs[0]);
        roofs::raise_with_ramp(&mut level.map, last.cells(), &legs[legs.len() - 1]);
        for (lot, onward) in middle.iter().zip(&self.rails[1..]) {
            level.map.fill(lot.cells(), Tile::Ground(onward.points[0].height));
        }
    }
}

impl End {
    /// The points of a rail that leaves it this `way`, up to a bend so many cells on. `None` if that leaves no
    /// room for a ramp.
    fn points(self, way: IVec2, to_bend: i32) -> Option<Vec<(IVec2, u8)>> {
        let bend = (self.at + way * to_bend, self.top);
        let Some(street) = self.foot else { return Some(vec![(self.at, self.top), bend]) };
        let roof = self.top - 1;
        let is_on_lot = |cells: &i32| self.lot.contains(self.at + way * *cells);
        let ramp = (1..=to_bend - i32::from(SHORTEST_LEG)).take_while(is_on_lot).last()?;
        let rise = f32::from(roof - street);
        (rise <= ramp as f32 * STEEPEST_RAMP).then(|| {
            let ramp = ramp.min((rise / GENTLEST_RAMP) as i32);
            vec![(self.at, street), (self.at + way * ramp, roof), bend]
        })
    }
}

/// A rail that runs diagonally from both ends, with a straight between two bends that joins the two.
fn rail_between(from: End, to: End, way: IVec2, air: &Airspace) -> Option<RailPath> {
    let run = (to.at - from.at) * way;
    let diagonal = run.min_element();
    let straight = run.max_element() - diagonal;
    // A longer straight would save no time on the street below it.
    let lengths = i32::from(SHORTEST_LEG)..=diagonal * 2 / 3;
    let rise = f32::from(from.top.abs_diff(to.top));
    if !lengths.contains(&straight) || rise > straight as f32 * STEEPEST_SPAN {
        return None;
    }
    let mut to_first_bend = Vec::from_iter(1..diagonal);
    to_first_bend.sort_by_key(|cells| cells.abs_diff(diagonal / 2));
    to_first_bend.into_iter().find_map(|cells| {
        let (out, home) = (from.points(way, cells)?, to.points(-way, diagonal - cells)?);
        let span = out.len() - 1;
        let path = RailPath::new(out.into_iter().chain(home.into_iter().rev()), RailMode::Grind);
        let (legs, path) = path.and_then(|path| Ok((path.legs()?, path))).ok()?;
        let is_sound = legs.iter().all(|leg| air.is_clear(leg, [from.lot, to.lot]))
            && [from, to].iter().all(|end| rests_on(&legs[span], *end));
        is_sound.then_some(path)
    })
}

/// Whether a span is at the level of an end's top wherever it passes over that lot, and so is no wall there.
fn rests_on(span: &Rail, end: End) -> bool {
    let mut over_lot = span.cells().filter(|cell| end.lot.contains(*cell));
    over_lot.all(|cell| span.level_at(cell) == i32::from(end.top))
}
