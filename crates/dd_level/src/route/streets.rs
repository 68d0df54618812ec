//! The terrain as a graph: which steps are legal, and how pleasant each is to ride.

use bevy::math::IVec2;
use dd_physics::{Courier, Direction, RailMode, Terrain};

use super::rides::{Onward, Rides};

/// The cost of one cell along an axis on open, level ground.
pub const CELL_COST: u8 = 10;

/// The costs of a step along an axis and along a diagonal, by the [room](Streets::room) where it
/// ends. A courier drifts, so a route keeps to the middle of the street.
const STEP_COST: [[u8; 2]; 3] = [[22, 31], [13, 18], [CELL_COST, 14]];

/// The same along a rail, which is the fast way however narrow it is.
pub(super) const RAIL_COST: [u8; 2] = [CHEAPEST_STEP, 9];

pub(super) const CHEAPEST_STEP: u8 = 6;

/// Added for a step up, which takes a third of the Speed.
const CLIMB_COST: u8 = 12;

/// Added for a step on to a rail or off it from the side, which is hard to time.
const SIDESTEP_COST: u8 = 16;

/// Added for riding against a boost rail.
const HEADWIND_COST: u8 = 60;

/// What a wary route adds for a step in a mover's way, and for one by air or by deck.
const LANE_COST: u8 = 10;
const LEAP_COST: u8 = 30;

/// On an errand, a cell of a ride costs this share of the map's mean step.
const RIDE_SHARE: f32 = 0.85;

/// A wary route keeps clear of the edge of a zone with this route cost, as it does of a wall.
const SHUNNED: f32 = 2.0;

/// The most [room](Streets::room) that is told apart.
const ROOMY: u8 = 2;

/// Every legal step of a terrain, with its cost.
#[derive(Clone, Debug, Default)]
pub struct Streets {
    size: IVec2,
    /// For each cell, the cost of arriving there in each direction, or 0 where that is barred.
    arrivals: Vec<[u8; 8]>,
    room: Vec<u8>,
    pub(super) rides: Rides,
    is_wary: bool,
}

impl Streets {
    /// Surveys a terrain for a courier who would rather keep clear of things.
    pub fn new(terrain: &Terrain) -> Self {
        Self::survey(terrain, true)
    }

    /// The same for choosing among streets and high lines. Getting on to a rail and climbing it take about as
    /// long as the descent saves, so a ride is worth what it cuts off the way and little more.
    pub fn for_errands(terrain: &Terrain) -> Self {
        let mut streets = Self::new(terrain);
        let steps = streets.arrivals.iter().map(|costs| costs[Direction::N as usize]);
        let (count, total) = steps
            .filter(|cost| *cost > 0)
            .fold((0_u64, 0_u64), |(count, total), cost| (count + 1, total + u64::from(cost)));
        let usual_step = total as f32 / count.max(1) as f32;
        streets.rides.cost_at_least(usual_step * RIDE_SHARE);
        streets
    }

    /// Surveys a terrain for a courier who fears nothing, so that costs read as time.
    pub fn racing(terrain: &Terrain) -> Self {
        Self::survey(terrain, false)
    }

    fn survey(terrain: &Terrain, wary: bool) -> Self {
        let can_leave = |cell| Direction::ALL.map(|way| terrain.can_step(cell, way));
        let exits: Vec<[bool; 8]> = terrain.cells().map(can_leave).collect();
        let is_shunned = |cell| terrain.zone_at(cell).is_some_and(|it| it.route_cost() >= SHUNNED);
        let is_cramped = |(cell, exits): (IVec2, &[bool; 8])| {
            let beside_zone = || Direction::ALL.iter().any(|way| is_shunned(cell + way.offset()));
            exits.contains(&false) || (!is_shunned(cell) && beside_zone())
        };
        let cramped: Vec<bool> = terrain.cells().zip(&exits).map(is_cramped).collect();
        let is_cramped = |cell| terrain.index(cell).is_none_or(|at| cramped[at]);
        let room_at = |cell: IVec2| match is_cramped(cell) {
            true => 0,
            false if Direction::ALL.iter().any(|way| is_cramped(cell + way.offset())) => 1,
            false => ROOMY,
        };
        let room: Vec<u8> = terrain.cells().map(room_at).collect();

        let arrivals_at =
            |(to, &room): (IVec2, &u8)| {
                let (room, sidestep) = if wary { (room, SIDESTEP_COST) } else { (ROOMY, 0) };
                Direction::ALL.map(|way| {
                    let from = to - way.offset();
                    let is_legal =
                        terrain.index(from).is_some_and(|from| exits[from][way as usize]);
                    if is_legal {
                        let in_traffic = wary && terrain.is_lane(to);
                        step_cost(terrain, from, way, room, sidestep)
                            .saturating_add(if in_traffic { LANE_COST } else { 0 })
                    } else if wary && terrain.is_deck_rare(to) && terrain.can_leap(from, way) {
                        u8::MAX
                    } else if terrain.has_hazards() && terrain.can_leap(from, way) {
                        STEP_COST[usize::from(room)][usize::from(way.is_diagonal())]
                            + if wary { LEAP_COST } else { 0 }
                    } else {
                        0
                    }
                })
            };
        let arrivals = terrain.cells().zip(&room).map(arrivals_at).collect();
        let rides = Rides::new(terrain, wary);
        Self { size: terrain.size(), arrivals, room, rides, is_wary: wary }
    }

    /// The same streets for a courier who lacks the speed for a high line: no rides, and no end of a jump
    /// that rises from dry ground. `None` if they have neither.
    pub fn without_high_lines(&self, terrain: &Terrain) -> Option<Self> {
        let mut arrivals = self.arrivals.clone();
        for (to, costs) in terrain.cells().zip(&mut arrivals) {
            for way in Direction::ALL {
                let from = to - way.offset();
                let levels = terrain.surface(from).zip(terrain.surface(to));
                let is_a_climb = levels.is_some_and(|(here, there)| there > here + 1);
                if is_a_climb && !terrain.can_step(from, way) {
                    costs[way as usize] = 0;
                }
            }
        }
        let differs = arrivals != self.arrivals || !self.rides.is_empty();
        differs.then(|| Self { arrivals, rides: Rides::default(), ..self.clone() })
    }

    /// The map's width and depth, in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The free cells between this one and the nearest obstacle, counted up to 2.
    #[inline]
    pub fn room(&self, cell: IVec2) -> u8 {
        self.index(cell).map_or(0, |index| self.room[index])
    }

    /// The rest of the ride that a courier is on or is lined up with, if that leads over a span or through a
    /// flight. On a span, its cell says nothing about its way.
    #[inline]
    pub fn onward(&self, courier: &Courier) -> Option<Onward> {
        self.rides.onward(courier)
    }

    /// The same, where the cells' costs overstate it. Wary streets charge for joining a rail late, and a cell
    /// cannot tell that a courier on it has had its run-up.
    #[inline]
    pub fn run_up(&self, courier: &Courier) -> Option<Onward> {
        if self.is_wary { self.onward(courier) } else { None }
    }

    /// The legal steps that end on `cell`, each with its cost.
    pub(super) fn arrivals(&self, cell: IVec2) -> impl Iterator<Item = (Direction, u8)> {
        let costs = self.index(cell).map_or([0; 8], |index| self.arrivals[index]);
        Direction::ALL.into_iter().zip(costs).filter(|(_, cost)| *cost > 0)
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        super::field::index_in(self.size, cell)
    }
}

fn step_cost(terrain: &Terrain, from: IVec2, way: Direction, room: u8, sidestep: u8) -> u8 {
    let (to, diagonal) = (from + way.offset(), usize::from(way.is_diagonal()));
    let mut extra = 0;
    for rail in terrain.rails_at(from).chain(terrain.rails_at(to)) {
        let backwards = way == rail.direction().turned(4);
        if backwards && rail.mode() == RailMode::Boost {
            extra = HEADWIND_COST;
        } else if backwards || way == rail.direction() {
            return RAIL_COST[diagonal];
        } else {
            extra = extra.max(sidestep);
        }
    }
    let climb = if terrain.ground(to) > terrain.ground(from) { CLIMB_COST } else { 0 };
    let cost = STEP_COST[usize::from(room)][diagonal] + extra + climb;
    match terrain.zone_at(to) {
        // The cast saturates.
        Some(zone) => (f32::from(cost) * zone.route_cost()).round() as u8,
        None => cost,
    }
}
