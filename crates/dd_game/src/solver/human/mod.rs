//! Three models of a person at the keys, for the real-time clock. They ride the full simulation in a
//! closed loop: they act on what they saw a fifth of a second ago, mistime their presses, and differ
//! in how much they dare.

mod foresight;
mod temper;

use std::collections::VecDeque;

use dd_level::{Dice, route::Streets};
use dd_physics::{Clock, Fall, Input, TICK, Vec2};
use rayon::prelude::*;

use self::foresight::Foresight;
pub use self::temper::Temper;
use super::{
    SHORTEST_PRESS,
    course::{Course, Errands},
    order,
};
use crate::{Ground, Itinerary, Replay, Setup, Simulation, What};

/// The standard deviation of a press's timing, in seconds.
const MISTIMING: f32 = 0.04;

/// One run of a [`Temper`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outing {
    /// The run, finished or not.
    pub run: Replay,
    /// Why and where it fell.
    pub falls: Vec<(Fall, Vec2)>,
}

impl Temper {
    /// The seeds over which a rider is measured.
    pub const SEEDS: u64 = 20;

    /// Rides a level's deliveries in real time, for `limit` seconds at most. The seed decides how each
    /// press is mistimed.
    pub fn ride(self, setup: &Setup, seed: u64, limit: f32) -> Outing {
        let setup = setup.clone().with_seats(1).with_clock(Clock::Real);
        let rules = &setup.rules();
        let mut simulation = Simulation::new(setup);
        let terrain = &*simulation.world().resource::<Ground>().0.clone();
        let streets = &self.streets(terrain);
        let mut hands = Hands::new(seed);
        let mut falls = Vec::new();
        let is_riding = |it: &Simulation| it.run().finished.is_none() && it.run().seconds() < limit;

        while is_riding(&simulation)
            && let Some(itinerary) = simulation.world().get_resource::<Itinerary>().cloned()
        {
            let (mut errands, deliveries) =
                (Errands::new(*itinerary.round()), itinerary.deliveries());
            let start = simulation.player().position;
            let stops = order::stops_left(&errands.round, deliveries, terrain);
            let orders = order::orders(&errands.round, &stops, start, streets);
            let burdens = (0u8..).zip(&orders).map(|(more, order)| {
                (order.length * (1.0 + f32::from(more) * self.dread()), order)
            });
            let Some((_, order::Order { stops, .. })) = burdens.min_by(|a, b| a.0.total_cmp(&b.0))
            else {
                break;
            };
            let course = Course { terrain, streets, rules, deliveries, stops };
            let mut foresight = Foresight::new(self, &course, start);

            let (falls_before, mut load) = (falls.len(), errands.round.load());
            loop {
                let courier = simulation.player();
                hands.mean_to(foresight.choose(courier, errands, hands.meant), courier.tick);
                for tick in courier.tick..courier.tick + SHORTEST_PRESS {
                    let fall =
                        simulation.play_with(hands.held_in(tick)).iter().find_map(
                            |what| match what {
                                What::Fell(fall) => Some(*fall),
                                _ => None,
                            },
                        );
                    falls.extend(fall.map(|fall| (fall, simulation.player().position.at)));
                }
                errands.round = *simulation.world().resource::<Itinerary>().round();
                errands.catch_up(&course);
                // A parcel that was picked up in passing may make another order better.
                let is_surprised = errands.round.carry() > 1
                    && std::mem::replace(&mut load, errands.round.load()) < load;
                if !is_riding(&simulation)
                    || errands.is_astray(&course)
                    || falls.len() > falls_before
                    || is_surprised
                {
                    break;
                }
            }
        }
        Outing { run: simulation.replay(), falls }
    }

    /// [`Self::ride`] for each of the [seeds](Self::SEEDS), on all cores.
    pub fn outings(self, setup: &Setup, limit: f32) -> Vec<Outing> {
        (0..Self::SEEDS).into_par_iter().map(|seed| self.ride(setup, seed, limit)).collect()
    }

    fn streets(self, terrain: &dd_physics::Terrain) -> Streets {
        if self == Self::Careful { Streets::new(terrain) } else { Streets::racing(terrain) }
    }
}

impl Outing {
    /// The one of median time among those that finished without a fall.
    pub fn median_clean(outings: &[Self]) -> Option<&Self> {
        let mut clean: Vec<_> =
            outings.iter().filter(|it| it.run.finished() && it.falls.is_empty()).collect();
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
