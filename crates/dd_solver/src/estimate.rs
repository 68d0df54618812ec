//! How long the rest of a run should take: what ranks the search's candidates.

use dd_level::route::{CELL_COST, Costs, Onward};
use dd_physics::{Courier, Direction, Position, Stance, TICK, Vec2, cell_of};

use super::course::Course;

/// The share of its drift that a rider is credited with. Less than all, since corners waste some.
const DRIFT_CREDIT: f32 = 0.8;

/// The drift is followed no further than this, in cells, however icy the tuning.
const LONGEST_DRIFT: f32 = 12.0;

/// Two points a cell apart whose distances differ by more than this have a barrier between them.
const BARRIER: f32 = 3.0;

/// Added where the streets know no way on. A fall from a rail may still find one.
const UNCHARTED: f32 = 10_000.0;

/// The way to one waypoint.
struct Leg {
    /// Each cell's cost to the waypoint. Emptied once every rider is past it.
    costs: Costs,
    /// The length of the run up to the waypoint, in cells.
    end: f32,
}

/// Distances along the streets to each waypoint. A leg is surveyed only while riders are near it,
/// so memory does not grow with the number of deliveries.
pub(super) struct Estimate<'a> {
    course: Course<'a>,
    legs: Vec<Leg>,
    /// The cells that one unit of Speed drifts before it has died away.
    drift: f32,
    ticks_per_cell: f32,
}

impl<'a> Estimate<'a> {
    pub fn new(course: &Course<'a>) -> Self {
        let tuning = course.rules.tuning();
        let sprint = if course.rules.ruleset().can_sprint { tuning.sprint_push } else { 1.0 };
        let top_speed = (tuning.top_speed() * sprint).min(tuning.max_speed);
        let decay_time = tuning.half_life(tuning.speed_damp) / std::f32::consts::LN_2;
        Self {
            course: *course,
            legs: Vec::new(),
            drift: decay_time * tuning.pace * DRIFT_CREDIT,
            ticks_per_cell: 1.0 / (top_speed * tuning.pace * TICK).max(1e-3),
        }
    }

    /// Surveys the legs that riders on legs `first` to `last` can get to next, and forgets the
    /// earlier ones. The first leg is measured from `start`.
    pub fn cover(&mut self, start: Position, first: usize, last: usize) {
        for index in self.legs.len()..(last + 3).min(self.course.stops.len()) {
            let (from, before) = match index.checked_sub(1) {
                Some(previous) => (self.course.stops[previous].position, self.legs[previous].end),
                None => (start, 0.0),
            };
            let goal = cell_of(self.course.stops[index].position.at);
            let costs = Costs::between(self.course.streets, cell_of(from.at), goal);
            self.legs.push(Leg { costs, end: 0.0 });
            self.legs[index].end = before + self.distance(index, from.at);
        }
        for leg in self.legs.iter_mut().take(first) {
            leg.costs = Costs::default();
        }
    }

    /// The ticks that a steady rider would need to get as far along the run as `courier`, which is
    /// heading for waypoint `leg`.
    ///
    /// Speed is distance in the bank, so the courier counts as being where it would drift to.
    pub fn progress(&self, courier: &Courier, leg: usize) -> f32 {
        let Course { terrain, rules, .. } = self.course;
        if courier.stance.is_airborne() {
            // Nothing can change a flight, so it counts as it ends.
            let mut landed = *courier;
            while landed.stance.is_airborne() {
                landed.advance(courier.handling.input(), terrain, rules);
            }
            return self.progress(&landed, leg) - landed.tick.wrapping_sub(courier.tick) as f32;
        }

        let mut leg = leg.min(self.legs.len() - 1);
        if let Some(left) = self.distance_by_rail(courier, leg) {
            return (self.legs[leg].end - left) * self.ticks_per_cell;
        }
        let mut position = Position { at: footing(courier), ..courier.position };
        let drift = (courier.speed * self.drift).clamp_length_max(LONGEST_DRIFT);
        let steps = drift.length() as u32 + 1;
        let step = drift / steps as f32;
        let mut along = self.legs[leg].end - self.distance(leg, position.at);
        for steps_left in (1..=steps).rev() {
            let drifting = Courier { position, stance: Stance::Running, ..*courier };
            let drift_left = step.length() * steps_left as f32;
            if let Some(left) = self.distance_by_run_up(&drifting, drift_left, leg) {
                return (self.legs[leg].end - left) * self.ticks_per_cell;
            }
            position.at += step;
            position.height = terrain.position(cell_of(position.at)).height;
            // A recipient who is aboard something has to be waited for.
            let stop = self.course.stops[leg];
            let is_fixed = !stop.hands_over || self.course.deliveries[stop.parcel].aboard.is_none();
            if is_fixed
                && position.passed_within(rules.reach(), self.course.stops[leg].position, step)
            {
                if leg + 1 == self.legs.len() {
                    return self.legs[leg].end * self.ticks_per_cell;
                }
                leg += 1;
            }
            let next = self.legs[leg].end - self.distance(leg, position.at);
            if (next - along).abs() > BARRIER {
                break;
            }
            along = next;
        }
        let lying = match courier.stance {
            Stance::Fallen { ticks_left } => ticks_left as f32,
            _ => 0.0,
        };
        along * self.ticks_per_cell - lying
    }

    /// The progress of a rider who has made every stop that has been surveyed.
    pub fn length(&self) -> f32 {
        self.legs.last().map_or(0.0, |leg| leg.end) * self.ticks_per_cell
    }

    /// How much of the run lies behind a rider at `at` on `leg`, from 0 to 1.
    pub fn share_done(&self, at: Vec2, leg: usize) -> f32 {
        let before = leg.checked_sub(1).map_or(0.0, |previous| self.legs[previous].end);
        let left = self.distance(leg, at) / (self.legs[leg].end - before).max(1.0);
        (leg as f32 + 1.0 - left.clamp(0.0, 1.0)) / self.course.stops.len() as f32
    }

    /// The same as [`Self::distance`], drift and all, for a rider whose way lies over a span. The cells beneath
    /// say nothing of that.
    fn distance_by_rail(&self, courier: &Courier, leg: usize) -> Option<f32> {
        let (rail, at) = (courier.stance.rail()?, courier.position.at);
        let onward = self.course.streets.onward(courier)?;
        let drift = (courier.speed.length() * self.drift).min(LONGEST_DRIFT);
        let is_on_a_span = self.course.terrain.is_span(&rail, rail.nearest_cell(at));
        let to_beat = if is_on_a_span { f32::INFINITY } else { self.distance(leg, at) };
        self.distance_by_ride(onward, drift, leg, to_beat)
    }

    /// The same for a rider who is lined up with such a rail, and has `drift` cells of drift left.
    fn distance_by_run_up(&self, courier: &Courier, drift: f32, leg: usize) -> Option<f32> {
        let onward = self.course.streets.run_up(courier)?;
        self.distance_by_ride(onward, drift, leg, self.distance(leg, courier.position.at))
    }

    /// The cells to the end of `leg` from `drift` cells along a ride, unless the whole of that way is more than a
    /// cell longer than the one `to_beat`.
    fn distance_by_ride(&self, ride: Onward, drift: f32, leg: usize, to_beat: f32) -> Option<f32> {
        let left = ride.cost_in_cells() + self.distance(leg, ride.to.as_vec2());
        (left <= to_beat + 1.0)
            .then(|| left - ride.cost_in_cells() + ride.after(drift).cost_in_cells())
    }

    /// The cells from `at` to the end of `leg`, with rails counted short and climbs long.
    fn distance(&self, leg: usize, at: Vec2) -> f32 {
        let cost = |cell| Some(self.legs[leg].costs.get(cell)? as f32 / f32::from(CELL_COST));
        let cell = cell_of(at);
        let Some(here) = cost(cell) else {
            return UNCHARTED + at.distance(self.course.stops[leg].position.at);
        };
        // Within the cell, follow the slope to the neighbour on each axis.
        let offset = at - cell.as_vec2();
        let slope = |way: Direction, part: f32| {
            let way = if part < 0.0 { way.turned(4) } else { way };
            cost(cell + way.offset())
                .map_or(0.0, |there| (there - here).clamp(-1.0, 1.0) * part.abs())
        };
        here + slope(Direction::E, offset.x) + slope(Direction::N, offset.y)
    }
}

/// Where a courier counts as being. On a diagonal rail it cuts the corners of cells that may lie
/// far below, so there it is moved on to the rail's line.
fn footing(courier: &Courier) -> Vec2 {
    let at = courier.position.at;
    courier.stance.rail().map_or(at, |rail| rail.spot(at).at)
}
