//! Three models of a person at the keys, for the real-time clock. They ride the full simulation in a
//! closed loop: they act on what they saw a fifth of a second ago, mistime their presses, and differ
//! in how much they dare.

mod foresight;
mod model_rider;
mod race;
mod ways;

use std::{collections::VecDeque, ops::Range};

use dd_game::{ActiveRules, Events, Ground, Itinerary, Progress, Replay, Seat, Setup, Simulation};
use dd_level::{Dice, route::Streets};
use dd_physics::{Clock, Courier, Fall, Input, Rules, TICK, Terrain, Vec2};
use rayon::prelude::*;

use self::{
    foresight::Foresight,
    ways::{WayChoice, Ways},
};
use super::{
    SHORTEST_PRESS,
    course::{Course, CourseProgress},
    order,
};

pub use self::model_rider::ModelRider;

/// The standard deviation of a press's timing, in seconds.
const MISTIMING: f32 = 0.04;

/// One run of a [`ModelRider`].
#[derive(Clone, Debug)]
pub struct RiderRun {
    /// The run, finished or not.
    pub run: Replay,
    /// Why and where it fell.
    pub falls: Vec<(Fall, Vec2)>,
}

impl ModelRider {
    /// The seeds over which a rider is measured.
    pub const SEEDS: u64 = 20;

    /// Rides a level's deliveries in real time, for `limit` seconds at most. The seed decides how each
    /// press is mistimed.
    pub fn ride(self, setup: &Setup, seed: u64, limit: f32) -> RiderRun {
        self.ride_with(setup.rules().inputs(), setup, seed, limit)
    }

    /// The same, pressing nothing but these `inputs`.
    fn ride_with(self, inputs: &[Input], setup: &Setup, seed: u64, limit: f32) -> RiderRun {
        let mut simulation = Simulation::new(setup.clone().with_seats(1).with_clock(Clock::Real));
        let (ground, rules) = (
            simulation.world().resource::<Ground>().clone(),
            **simulation.world().resource::<ActiveRules>(),
        );
        let first = Observation::of(&mut simulation, Seat::FIRST, limit);
        let falls = self.steer(&ground, &rules, inputs, seed, first, |input| {
            simulation.play(input);
            Observation::of(&mut simulation, Seat::FIRST, limit)
        });
        RiderRun { run: simulation.replay(), falls }
    }

    /// Rides until `play`, which runs a tick with a key, shows that it is over. Returns its falls.
    fn steer(
        self,
        terrain: &Terrain,
        rules: &Rules,
        inputs: &[Input],
        seed: u64,
        mut view: Observation,
        mut play: impl FnMut(Input) -> Observation,
    ) -> Vec<(Fall, Vec2)> {
        let (ways, mut choice) = (Ways::new(self.streets(terrain), terrain), WayChoice::default());
        let mut hands = Hands::new(seed);
        let mut falls = Vec::new();
        while view.is_riding
            && let Some(itinerary) = view.itinerary.clone()
        {
            let (mut errands, deliveries) =
                (CourseProgress::new(*itinerary.parcels()), itinerary.deliveries());
            let (start, streets) = (view.courier.position, ways.streets(choice));
            let stops = order::stops_left(&errands.parcels, deliveries, terrain);
            let orders = order::orders(&errands.parcels, &stops, start, streets);
            let burdens = (0u8..).zip(&orders).map(|(more, order)| {
                (order.length * (1.0 + f32::from(more) * self.dread()), order)
            });
            let Some((_, order::Order { stops, .. })) = burdens.min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            let course = Course { terrain, streets, rules, inputs, deliveries, stops };
            let mut foresight = Foresight::new(self, &course, start);

            let (falls_before, mut load) = (falls.len(), errands.parcels.load());
            let kept_low = choice.keeps_low;
            loop {
                let courier = view.courier;
                hands.mean_to(foresight.choose(courier, errands, hands.meant), courier.tick);
                for tick in courier.tick..courier.tick + SHORTEST_PRESS {
                    if view.is_riding {
                        view = play(hands.held_in(tick));
                        falls.extend(view.fall.map(|fall| (fall, view.courier.position.at)));
                    }
                }
                errands.parcels =
                    view.itinerary.as_ref().map_or(errands.parcels, |it| *it.parcels());
                errands.catch_up(&course);
                // A parcel that was picked up in passing may make another order better.
                let is_surprised = errands.parcels.carry() > 1
                    && std::mem::replace(&mut load, errands.parcels.load()) < load;
                let has_fallen = falls.len() > falls_before;
                let (made, left) = stops.split_at(errands.leg);
                if made.iter().any(|stop| stop.hands_over) {
                    choice = WayChoice::default();
                }
                if has_fallen && choice.count_fall() || foresight.is_thwarted() {
                    choice.give_up(&ways, view.courier.position, left);
                }
                if !view.is_riding
                    || choice.keeps_low != kept_low
                    || errands.is_astray(&course)
                    || has_fallen
                    || is_surprised
                {
                    break;
                }
            }
        }
        falls
    }

    /// [`Self::ride`] for each of the [seeds](Self::SEEDS), on all cores.
    pub fn runs(self, setup: &Setup, limit: f32) -> Vec<RiderRun> {
        self.runs_with(setup.rules().inputs(), setup, 0..Self::SEEDS, limit)
    }

    /// The same for these `seeds`, pressing nothing but these `inputs`.
    pub(super) fn runs_with(
        self,
        inputs: &[Input],
        setup: &Setup,
        seeds: Range<u64>,
        limit: f32,
    ) -> Vec<RiderRun> {
        seeds.into_par_iter().map(|seed| self.ride_with(inputs, setup, seed, limit)).collect()
    }

    fn streets(self, terrain: &Terrain) -> Streets {
        if self == Self::Careful { Streets::new(terrain) } else { Streets::racing(terrain) }
    }
}

/// What a rider knows of its seat after a tick.
#[derive(Default)]
struct Observation {
    courier: Courier,
    itinerary: Option<Itinerary>,
    fall: Option<Fall>,
    is_riding: bool,
}

impl Observation {
    fn of(simulation: &mut Simulation, seat: Seat, limit: f32) -> Self {
        let (courier, run) = (simulation.courier(seat).unwrap_or_default(), simulation.run());
        let finished = simulation.of_seat(seat).and_then(|progress: &Progress| progress.finished);
        let has_finished = finished.or(run.finished).is_some();
        Self {
            courier,
            itinerary: simulation.of_seat(seat).cloned(),
            fall: simulation.of_seat(seat).and_then(|events: &Events| events.fell),
            is_riding: !has_finished && run.seconds() < limit,
        }
    }
}

impl RiderRun {
    /// The one of median time among those that finished without a fall.
    pub fn median_clean(runs: &[Self]) -> Option<&Self> {
        let mut clean: Vec<_> =
            runs.iter().filter(|it| it.run.finished() && it.falls.is_empty()).collect();
        clean.sort_by_key(|it| it.run.ticks());
        clean.get(clean.len() / 2).copied()
    }
}

/// Turns decisions into presses: late, a little off, and never two in quick succession.
struct Hands {
    dice: Dice,
    /// The latest decision.
    meant: Input,
    held: Input,
    /// Decisions on their way, each with its tick.
    coming: VecDeque<(u32, Input)>,
    /// The first tick in which another press is possible.
    free_from: u32,
}

impl Hands {
    fn new(seed: u64) -> Self {
        let rest = Input::default();
        Self {
            dice: Dice::new(seed),
            meant: rest,
            held: rest,
            coming: VecDeque::new(),
            free_from: 0,
        }
    }

    /// Notes a decision that was made on the sight of tick `seen`.
    fn mean_to(&mut self, input: Input, seen: u32) {
        if input != self.meant {
            let error = (self.normal_roll() * MISTIMING / TICK).round() as i32;
            let tick = (seen + SHORTEST_PRESS).saturating_add_signed(error).max(self.free_from);
            self.coming.push_back((tick, input));
            self.free_from = tick + SHORTEST_PRESS;
            self.meant = input;
        }
    }

    fn held_in(&mut self, tick: u32) -> Input {
        if let Some((_, input)) = self.coming.pop_front_if(|(due, _)| *due <= tick) {
            self.held = input;
        }
        self.held
    }

    /// Twelve uniform rolls add up to nearly a normal one, with no function that differs by platform.
    fn normal_roll(&mut self) -> f32 {
        (0..12).map(|_| self.dice.below(1001) as f32 / 1000.0).sum::<f32>() - 6.0
    }
}
