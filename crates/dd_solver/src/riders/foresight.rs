//! What a rider means to press next. It imagines a few lines as far as the screen shows, and takes
//! the one that gets furthest for the least fear. It knows the way, as a player has the map, but
//! other couriers and props take it by surprise.

use dd_physics::{
    Courier, Direction, Events, Input, Key, Position, RADIUS, Stance, Surface, Terrain, Zone,
    cell_of,
};

use super::ModelRider;
use crate::{
    SHORTEST_PRESS,
    course::{Course, CourseProgress},
    estimate::Estimate,
};

/// The presses that it looks ahead. With its delay that is 1.4 s, and the camera shows 1.5.
const GLANCE: usize = 6;
/// The same when it has got nowhere for [`STUCK`] presses, and stops to think.
const STUDY: usize = 30;
const STUCK: u32 = 20;
/// The presses without a gain after which thinking has not helped either.
const THWARTED: u32 = 30;
/// The lines that it keeps in mind at each of several paces, so that a slow one is always among them.
const LINES_PER_PACE: usize = 3;
const PACES: usize = 4;
/// What a fall weighs, in ticks.
const FALL: f32 = 600.0;

/// What a press of the sprint weighs with a careful rider, which is more than it gains on open ground.
const RELUCTANCE: f32 = 10.0;
/// What a tick weighs with the lean a whole threshold beyond its daring.
const LEAN: f32 = 60.0;
/// What a tick weighs when touching a mover, and when touching an edge fast enough to fall.
const MOVER: f32 = 8.0;
const EDGE: f32 = 3.0;
/// A line that ends on a deck or on ice is followed for so many ticks more, since one cannot just
/// stop there.
const COMMITTED_TICKS: u32 = 128;

pub(super) struct Foresight<'a> {
    rider: ModelRider,
    course: Course<'a>,
    start: Position,
    estimate: Estimate<'a>,
    /// The presses of its latest choice.
    intention: Vec<Input>,
    furthest: f32,
    presses_without_gain: u32,
    /// The same, counted from the start of the latest study if that is later.
    presses_stuck: u32,
    /// The presses of the intention that are left from a study.
    studied: usize,
}

#[derive(Clone, Copy)]
struct Line {
    courier: Courier,
    errands: CourseProgress,
    /// Its time and its fear, in ticks.
    cost: f32,
    rank: f32,
    input: Input,
    /// The line that it continues.
    parent: usize,
    /// Whether it is the start of the intention.
    is_intended: bool,
}

impl<'a> Foresight<'a> {
    pub fn new(rider: ModelRider, course: &Course<'a>, start: Position) -> Self {
        Self {
            rider,
            course: *course,
            start,
            estimate: Estimate::new(course),
            intention: Vec::new(),
            furthest: f32::MIN,
            presses_without_gain: 0,
            presses_stuck: 0,
            studied: 0,
        }
    }

    /// The input to follow `held`, which lasts for one more press.
    pub fn choose(&mut self, courier: Courier, errands: CourseProgress, held: Input) -> Input {
        self.estimate.cover(self.start, errands.leg, errands.leg);
        let progress = self.estimate.progress(&courier, errands.leg);
        self.presses_without_gain += 1;
        self.presses_stuck += 1;
        if progress > self.furthest + 1.0 {
            (self.furthest, self.presses_without_gain, self.presses_stuck) = (progress, 0, 0);
        }
        self.studied = self.studied.saturating_sub(1);
        if self.presses_stuck > STUCK && self.studied == 0 {
            (self.studied, self.presses_stuck) = (STUDY, 0);
        }

        let seen = Line {
            courier,
            errands,
            cost: 0.0,
            rank: 0.0,
            input: held,
            parent: 0,
            is_intended: true,
        };
        let mut layers = vec![vec![self.ridden(seen, held)]];
        let depth = GLANCE.max(self.studied);
        for press in 1..=depth {
            let mut lines = self.continuations(&layers[press - 1], press);
            lines.sort_by(|a, b| a.rank.total_cmp(&b.rank));
            layers.push(self.varied(lines));
        }
        let ends = layers[depth].iter().map(|line| line.rank + self.fear_of_ending(line)).zip(0..);
        let mut index = ends.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index);
        self.intention.clear();
        for layer in layers[1..].iter().rev() {
            self.intention.insert(0, layer[index].input);
            index = layer[index].parent;
        }
        self.intention[0]
    }

    /// Whether it has got nowhere for so long that its way may not be open to it. This holds for one press.
    pub fn is_thwarted(&self) -> bool {
        self.presses_without_gain == THWARTED
    }

    fn continuations(&self, lines: &[Line], press: usize) -> Vec<Line> {
        let intended = self.intention.get(press).copied();
        // Further off, it thinks of a new key at every other press only.
        let holds_on = press > 3 && press.is_multiple_of(2);
        let (rules, mut longer) = (self.course.rules, Vec::new());
        let sprints = self.rider != ModelRider::Careful || self.studied > 0;
        for (parent, line) in lines.iter().enumerate() {
            let Courier { speed, stance, .. } = line.courier;
            let is_slow = speed.length() <= 2.0 * rules.tuning().rest_speed;
            let is_worth_trying = |input: &&Input| match input.key {
                _ if **input == line.input || line.is_intended && intended == Some(**input) => true,
                _ if holds_on => false,
                _ if matches!(stance, Stance::Fallen { ticks_left } if ticks_left > SHORTEST_PRESS) => {
                    false
                }
                Key::Push(way) => {
                    (sprints || !input.sprint || input.key == line.input.key)
                        && (is_slow || way.unit().dot(speed) > -0.3 * speed.length())
                }
                Key::Wait | Key::Brake => true,
            };
            for &input in self.course.inputs.iter().filter(is_worth_trying) {
                let is_intended = line.is_intended && intended == Some(input);
                longer.push(self.ridden(Line { parent, is_intended, ..*line }, input));
            }
        }
        longer
    }

    /// The best few of `lines`, which are in order, at each pace. No two are much alike.
    fn varied(&self, mut lines: Vec<Line>) -> Vec<Line> {
        let most = if self.studied > GLANCE { 4 * LINES_PER_PACE } else { LINES_PER_PACE };
        let fastest = self.course.rules.tuning().max_speed;
        let mut kept: [Vec<_>; PACES] = Default::default();
        lines.retain(|line| {
            let Courier { position, speed, .. } = line.courier;
            let pace =
                &mut kept[((speed.length() / fastest * PACES as f32) as usize).min(PACES - 1)];
            let likeness = [position.at * 1.5, speed * 1.5].map(cell_of);
            let is_wanted = pace.len() < most && !pace.contains(&likeness);
            pace.extend(is_wanted.then_some(likeness));
            is_wanted || line.is_intended
        });
        lines
    }

    /// A line after one more press.
    fn ridden(&self, mut line: Line, input: Input) -> Line {
        let Course { terrain, rules, .. } = self.course;
        let is_reluctant = input.sprint
            && self.rider == ModelRider::Careful
            && !faces_a_long_jump(&line.courier, input, terrain);
        line.cost += if is_reluctant { RELUCTANCE } else { 0.0 };
        line.cost += if input == line.input { 0.0 } else { self.rider.inertia() };
        line.input = input;
        for _ in 0..SHORTEST_PRESS {
            if !line.errands.parcels.is_over() {
                let events = line.courier.advance(input, terrain, rules);
                line.errands.follow(&mut line.courier, &events, &self.course);
                line.cost += 1.0 + self.fear(&line.courier, &events);
            }
        }
        let leg = line.errands.leg;
        line.rank = line.cost
            - if line.errands.parcels.is_over() {
                self.estimate.length()
            } else {
                self.estimate.progress(&line.courier, leg)
            };
        line
    }

    /// What a tick weighs besides its time.
    fn fear(&self, courier: &Courier, events: &Events) -> f32 {
        /// Its surroundings are looked at in one of so many ticks.
        const STRIDE: u32 = 3;
        if events.fell.is_some() {
            return FALL;
        }
        let (terrain, tuning) = (self.course.terrain, self.course.rules.tuning());
        let mut fear = LEAN * (events.lean / tuning.fall_threshold - self.rider.dare()).max(0.0);
        if courier.tick.is_multiple_of(STRIDE) && courier.stance == Stance::Running {
            let closeness = |gap: f32| (1.0 - (gap - RADIUS) / self.rider.margin()).clamp(0.0, 1.0);
            let mover = terrain.gap_to_movers(courier.position.at, courier.tick);
            let edge = closeness(gap_to_edges(courier, terrain));
            let pace = (courier.speed.length() / (2.0 * tuning.bump_speed + f32::EPSILON)).min(1.0);
            fear += STRIDE as f32
                * (MOVER * mover.map_or(0.0, |(_, gap)| closeness(gap))
                    + EDGE * pace * edge * edge);
        }
        fear
    }

    /// What it weighs to end a line where neither riding on nor braking is safe.
    fn fear_of_ending(&self, line: &Line) -> f32 {
        let Course { terrain, rules, .. } = self.course;
        let falls = |input: Input| {
            let mut courier = line.courier;
            for _ in 0..COMMITTED_TICKS {
                let cell = cell_of(courier.position.at);
                if !terrain.is_water(cell)
                    && terrain.zone_at(cell).and_then(Zone::surface) != Some(Surface::Ice)
                {
                    return false;
                }
                if courier.advance(input, terrain, rules).fell.is_some() {
                    return true;
                }
            }
            false
        };
        if falls(line.input) && falls(Key::Brake.into()) { FALL } else { 0.0 }
    }
}

/// From a courier's centre to the nearest cell around it that it could not ride into.
fn gap_to_edges(courier: &Courier, terrain: &Terrain) -> f32 {
    let Position { at, height } = courier.position;
    let here = cell_of(at);
    let is_closed = |way: &Direction| {
        let cell = here + way.offset();
        let is_ground = terrain.surface(cell).is_some_and(|level| level.abs_diff(height) <= 1);
        !is_ground
            && terrain.kicker(here).is_none()
            && terrain.deck_under(cell.as_vec2(), courier.tick).is_none()
    };
    let gap = |way: Direction| {
        ((here + way.offset()).as_vec2() - at).abs().map(|side| (side - 0.5).max(0.0)).length()
    };
    Direction::ALL.into_iter().filter(is_closed).map(gap).fold(f32::MAX, f32::min)
}

/// Whether a kicker lies straight ahead, before more water than a run clears.
fn faces_a_long_jump(courier: &Courier, input: Input, terrain: &Terrain) -> bool {
    const RUN_UP: i32 = 12;
    const LONG: i32 = 4;
    let Key::Push(way) = input.key else { return false };
    let ahead = |cells: i32| cell_of(courier.position.at) + way.offset() * cells;
    (0..RUN_UP).any(|cells| {
        terrain.kicker(ahead(cells)) == Some(way) && terrain.is_water(ahead(cells + LONG))
    })
}
