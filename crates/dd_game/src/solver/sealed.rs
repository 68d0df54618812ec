//! Proves that a waypoint cannot be reached, without a search.
//!
//! A flood fill that allows every move a courier might make, and some that it cannot. So a waypoint
//! that stays dry is certainly sealed off, while a wet one may still be out of reach.

use dd_physics::{Direction, Feature, IVec2, Position, Rail, Terrain, Vec2, cell_of};

/// Falls from a rail are tried from points this far apart, in cells.
const FALL_SPACING: f32 = 0.25;

/// A fall from between those points lands at most this much further away: twice the half-diagonal.
const FALL_SLACK: f32 = FALL_SPACING * std::f32::consts::SQRT_2;

/// How far from its line a rail's rider can be when it drops.
const RAIL_MARGIN: f32 = 0.75;

/// The index of the first of `waypoints` that no run from `start` can reach in its turn.
pub(super) fn first_sealed(
    terrain: &Terrain,
    start: IVec2,
    waypoints: &[Position],
) -> Option<usize> {
    let mut sources = vec![start];
    waypoints.iter().position(|waypoint| {
        let mut flood = Flood::new(terrain);
        sources.iter().for_each(|&cell| flood.wet(cell));
        flood.spread();
        // A parcel changes hands from any of the cells around it.
        let near = |cell: &IVec2| {
            flood.is_wet(*cell) && heights(terrain, *cell).any(|h| h.abs_diff(waypoint.height) <= 1)
        };
        sources = around(cell_of(waypoint.at), 1).filter(near).collect();
        sources.is_empty()
    })
}

struct Flood<'a> {
    terrain: &'a Terrain,
    /// The cells whose ground can be reached.
    ground: Vec<bool>,
    /// The cells that a rail which can be reached runs through or past.
    beside_rail: Vec<bool>,
    /// For each of the terrain's rails, whether it can be reached.
    ridden: Vec<bool>,
    pending: Vec<IVec2>,
}

impl<'a> Flood<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        let dry = vec![false; terrain.size().element_product() as usize];
        let ridden = vec![false; terrain.rails().len()];
        Self { terrain, ground: dry.clone(), beside_rail: dry, ridden, pending: Vec::new() }
    }

    fn is_wet(&self, cell: IVec2) -> bool {
        self.terrain.index(cell).is_some_and(|at| self.ground[at] || self.beside_rail[at])
    }

    fn wet(&mut self, cell: IVec2) {
        let Some(index) = self.terrain.index(cell) else { return };
        if self.terrain.surface(cell).is_some() && !std::mem::replace(&mut self.ground[index], true)
        {
            self.pending.push(cell);
        }
    }

    fn spread(&mut self) {
        let terrain = self.terrain;
        loop {
            while let Some(cell) = self.pending.pop() {
                for way in Direction::ALL.into_iter().filter(|way| may_step(terrain, cell, *way)) {
                    self.wet(cell + way.offset());
                }
            }
            let mut mounted = false;
            for (index, rail) in terrain.rails().iter().enumerate() {
                if !self.ridden[index] && self.may_mount(rail) {
                    (self.ridden[index], mounted) = (true, true);
                    self.ride(rail);
                }
            }
            if !mounted {
                return;
            }
        }
    }

    fn may_mount(&self, rail: &Rail) -> bool {
        let in_reach = |height: i32| height.abs_diff(rail.height()) <= 1;
        alongside(rail).any(|cell| self.is_wet(cell) && heights(self.terrain, cell).any(in_reach))
    }

    /// Wets the ground that a rider can step off on to, or fall on to.
    fn ride(&mut self, rail: &Rail) {
        let terrain = self.terrain;
        for cell in alongside(rail) {
            let Some(index) = terrain.index(cell) else { continue };
            self.beside_rail[index] |= terrain.feature(cell) != Some(Feature::Wall);
            if terrain.ground(cell).is_some_and(|ground| ground.abs_diff(rail.height()) <= 1) {
                self.wet(cell);
            }
        }
        for at in points_on(rail) {
            let fall = |height| Some((terrain.nearest_platform(Position { at, height })?, height));
            let Some((nearest, ceiling)) = fall(rail.height()).or_else(|| fall(i32::MAX)) else {
                return;
            };
            let range = at.distance(nearest.as_vec2()) + FALL_SLACK;
            for cell in around(cell_of(at), range as i32 + 1) {
                let low_enough = terrain.ground(cell).is_some_and(|ground| ground <= ceiling);
                if low_enough && at.distance(cell.as_vec2()) <= range {
                    self.wet(cell);
                }
            }
        }
    }
}

/// Whether some Speed might carry a courier's centre from the ground of `from` to its neighbour's.
fn may_step(terrain: &Terrain, from: IVec2, way: Direction) -> bool {
    let to = from + way.offset();
    let (Some(here), Some(there)) = (terrain.ground(from), terrain.ground(to)) else {
        return false;
    };
    // A gate admits any Speed with a part along it, so only a head-on step is always refused.
    let head_on = terrain.feature(to) == Some(Feature::OneWay(way.turned(4)));
    here.abs_diff(there) <= 1
        && !head_on
        && (!way.is_diagonal()
            || [way.turned(1), way.turned(-1)]
                .into_iter()
                .all(|flank| may_step(terrain, from, flank)))
}

/// The heights at which a courier can be in or beside a cell: its ground's, and any near rail's.
fn heights(terrain: &Terrain, cell: IVec2) -> impl Iterator<Item = i32> {
    let rails = around(cell, 1).flat_map(|near| terrain.rails_at(near)).map(Rail::height);
    terrain.ground(cell).into_iter().chain(rails)
}

fn alongside(rail: &Rail) -> impl Iterator<Item = IVec2> + use<> {
    rail.cells().flat_map(|cell| around(cell, 1))
}

/// A lattice over every point from which a rider can drop off `rail`.
fn points_on(rail: &Rail) -> impl Iterator<Item = Vec2> + use<> {
    let (from, to) = rail.ends();
    let axis = rail.direction().unit();
    let margin = (RAIL_MARGIN / FALL_SPACING) as i32;
    let length = ((to - from).as_vec2().length() / FALL_SPACING) as i32 + 1;
    (-margin - 1..=length + margin + 1).flat_map(move |along| {
        (-margin..=margin).map(move |across| {
            from.as_vec2() + (axis * along as f32 + axis.perp() * across as f32) * FALL_SPACING
        })
    })
}

/// The square of cells within `reach` of `centre`, which is one of them.
fn around(centre: IVec2, reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| centre + IVec2::new(x, y)))
}
