//! The ways along spans and through the flights at their ends. The streets have one layer, so each is a
//! single long step, found by riding it with the real physics.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::math::IVec2;
use dd_physics::{
    Courier, Direction, Key, Position, Rail, RailMode, Rules, Stance, Terrain, cell_of,
};

use super::streets::{CELL_COST, RAIL_COST};

/// A route lines up with a rail for this many cells before its tip.
const RUN_UP: i32 = 2;

/// Added for a wary courier who gets on where the rail leaves the ground, with no run-up.
const NO_RUN_UP_COST: u32 = 80;

/// The share of its top speed with which a wary courier counts on getting to a rail.
const WARY_SPEED: f32 = 0.8;

/// Rails can throw a rider round and round for ever.
const MOST_TICKS: u32 = 1 << 14;

/// A way to another cell that leaves the streets.
#[derive(Clone, Debug)]
pub(super) struct ShortCut {
    pub from: IVec2,
    pub steps: Vec<Direction>,
    pub cost: u32,
}

/// What is left of a ride by rail, up to the first cell after its next span or flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Onward {
    /// That cell.
    pub to: IVec2,
    /// The way that the ride goes from here.
    pub way: Direction,
    /// The cells to go.
    pub length: f32,
    /// Their cost, which [`Costs`](super::Costs) can be added to.
    pub cost: f32,
}

impl Onward {
    /// The same from so many cells further on.
    #[must_use]
    pub fn after(self, cells: f32) -> Self {
        let cost = self.cost - cells * f32::from(RAIL_COST[0]);
        Self { length: self.length - cells, cost, ..self }
    }

    /// Its cost as a number of cells of open ground.
    pub fn cost_in_cells(&self) -> f32 {
        self.cost / f32::from(CELL_COST)
    }
}

/// Where a courier is, and which way it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bearing {
    cell: [i32; 2],
    level: i32,
    way: Direction,
}

impl Bearing {
    fn of(courier: &Courier) -> Option<Self> {
        let Position { at, height } = courier.position;
        let Some(rail) = courier.stance.rail() else {
            let way = Direction::nearest(courier.speed)?;
            return Some(Self { cell: cell_of(at).into(), level: height, way });
        };
        let is_backwards = courier.speed.dot(rail.direction().unit()) < 0.0;
        Some(Self::on(&rail, rail.nearest_cell(at), is_backwards))
    }

    fn on(rail: &Rail, cell: IVec2, is_backwards: bool) -> Self {
        let way = rail.direction().turned(if is_backwards { 4 } else { 0 });
        Self { cell: cell.into(), level: rail.level_at(cell), way }
    }
}

/// A place that a rider passed.
#[derive(Clone, Copy, PartialEq)]
struct Passed {
    place: Bearing,
    /// On a span or in the air.
    is_aloft: bool,
}

/// Every ride of a terrain.
#[derive(Clone, Debug, Default)]
pub(super) struct Rides {
    by_end: BTreeMap<[i32; 2], Vec<Arc<ShortCut>>>,
    onward: BTreeMap<Bearing, Onward>,
}

impl Rides {
    /// Rides each path both ways, from every leg that an earlier rider has not got to.
    pub fn new(terrain: &Terrain, is_wary: bool) -> Self {
        let (mut rides, mut ridden, rules) = (Self::default(), BTreeSet::new(), Rules::default());
        let tuning = rules.tuning();
        let speed = if is_wary { tuning.top_speed() * WARY_SPEED } else { tuning.max_speed };
        let legs = terrain.rails().iter().filter(|rail| rail.is_open());
        let mut starts = Vec::from_iter(legs.flat_map(|rail| {
            let (first, last) = rail.ends();
            let backwards = (rail.mode() == RailMode::Grind).then(|| Bearing::on(rail, last, true));
            [Some(Bearing::on(rail, first, false)), backwards]
                .into_iter()
                .flatten()
                .map(|it| (*rail, it))
        }));
        starts.sort_by_key(|(rail, start)| !rail.has_tip_at(start.cell.into()));
        for (rail, start) in starts {
            if !ridden.contains(&start) {
                let mut trace = run_up(start, terrain);
                trace.extend(ride(rail, start, speed, terrain, &rules));
                trace.dedup();
                ridden.extend(trace.iter().map(|passed| passed.place));
                rides.cut_up(&trace, is_wary);
            }
        }
        rides
    }

    /// Notes a ride for each stretch of a trace that is aloft and comes down again.
    fn cut_up(&mut self, trace: &[Passed], is_wary: bool) {
        let comes_down = |end: &usize| trace[end - 1].is_aloft && !trace[*end].is_aloft;
        let mut begin = 0;
        for end in (1..trace.len()).filter(comes_down) {
            let stretch = &trace[begin..=end];
            let to = IVec2::from(trace[end].place.cell);
            let (mut length, mut cost) = (0.0, 0.0);
            for pair in stretch.windows(2).rev() {
                for step in steps_between(pair) {
                    length += step.offset().as_vec2().length();
                    cost += f32::from(cost_of(step));
                }
                self.onward
                    .insert(pair[0].place, Onward { to, way: pair[0].place.way, length, cost });
            }
            let on_the_ground = stretch.iter().take_while(|passed| !passed.is_aloft).count();
            if let Some(last) = on_the_ground.checked_sub(1) {
                self.add(stretch, 0);
                self.add(&stretch[last..], if is_wary { NO_RUN_UP_COST } else { 0 });
            }
            begin = end;
        }
    }

    fn add(&mut self, stretch: &[Passed], extra: u32) {
        let (from, to) = (stretch[0].place.cell, stretch[stretch.len() - 1].place.cell);
        let steps = Vec::from_iter(stretch.windows(2).flat_map(steps_between));
        let cost = extra + steps.iter().map(|step| u32::from(cost_of(*step))).sum::<u32>();
        let ride = ShortCut { from: from.into(), steps, cost };
        self.by_end.entry(to).or_default().push(Arc::new(ride));
    }

    /// Adds to the cost of every ride, so that each of its cells costs this much.
    pub fn cost_at_least(&mut self, a_cell: f32) {
        let more = (a_cell - f32::from(RAIL_COST[0])).max(0.0);
        for ride in self.by_end.values_mut().flatten().map(Arc::make_mut) {
            let length: f32 = ride.steps.iter().map(|step| step.offset().as_vec2().length()).sum();
            ride.cost += (length * more) as u32;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_end.is_empty()
    }

    #[inline]
    pub fn ending_at(&self, cell: IVec2) -> &[Arc<ShortCut>] {
        self.by_end.get(&cell.to_array()).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn onward(&self, courier: &Courier) -> Option<Onward> {
        if self.onward.is_empty() {
            return None;
        }
        let place = Bearing::of(courier)?;
        let beyond =
            (courier.position.at - IVec2::from(place.cell).as_vec2()).dot(place.way.unit());
        Some(self.onward.get(&place)?.after(beyond))
    }
}

fn cost_of(step: Direction) -> u8 {
    RAIL_COST[usize::from(step.is_diagonal())]
}

/// The steps from the first of two places to the second.
fn steps_between(pair: &[Passed]) -> impl Iterator<Item = Direction> + use<> {
    let mut left = IVec2::from(pair[1].place.cell) - IVec2::from(pair[0].place.cell);
    std::iter::from_fn(move || {
        let step = Direction::nearest(left.signum().as_vec2())?;
        left -= step.offset();
        Some(step)
    })
}

/// The cells in line before `start` from which it can be ridden on to.
fn run_up(start: Bearing, terrain: &Terrain) -> Vec<Passed> {
    let (mut trace, mut level) = (Vec::new(), start.level);
    for back in 1..=RUN_UP {
        let cell = IVec2::from(start.cell) - start.way.offset() * back;
        let Some(before) = terrain.surface(cell).filter(|it| it.abs_diff(level) <= 1) else {
            break;
        };
        level = before;
        trace.insert(
            0,
            Passed { place: Bearing { cell: cell.into(), level, ..start }, is_aloft: false },
        );
    }
    trace
}

/// The places that a rider passes until it is on the ground, or until just before it falls.
fn ride(rail: Rail, start: Bearing, speed: f32, terrain: &Terrain, rules: &Rules) -> Vec<Passed> {
    let at = rail.spot(IVec2::from(start.cell).as_vec2()).at;
    let mut courier = Courier {
        position: Position { at, height: start.level },
        speed: start.way.unit() * speed,
        stance: match rail.mode() {
            RailMode::Grind => Stance::Grinding { rail, sideways: 0.0, approach: None },
            RailMode::Boost => Stance::OnRail(rail),
        },
        ..Courier::default()
    };
    let mut trace = Vec::new();
    for _ in 0..MOST_TICKS {
        let Some(place) = Bearing::of(&courier) else { break };
        let on = courier.stance.rail();
        let is_on_a_span = on.is_some_and(|rail| terrain.is_span(&rail, place.cell.into()));
        trace.push(Passed { place, is_aloft: is_on_a_span || courier.stance.is_airborne() });
        if !on.map_or(courier.stance.is_airborne(), |rail| rail.is_open()) {
            break;
        }
        // Traffic is a matter of timing, not of the route.
        courier.handling.grace = u8::MAX;
        let (before, key) = (courier.speed, courier.key_along_rail(rules).unwrap_or(Key::Wait));
        let has_fallen = courier.advance(key, terrain, rules).fell.is_some();
        if has_fallen || courier.speed.dot(before) <= 0.0 {
            break;
        }
    }
    trace
}
