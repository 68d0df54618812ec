//! Several riders in one run, where they get in each other's way.

use std::{sync::mpsc, thread};

use dd_game::{Ground, Inputs, Replay, Seat, Setup, Simulation};
use dd_physics::Key;

use super::{ModelRider, Observation};

impl ModelRider {
    /// Races a level with a rider in each seat, for `limit` seconds at most. Each has a seed that decides
    /// how it mistimes its presses.
    pub fn race(riders: &[(Self, u64)], setup: &Setup, limit: f32) -> Replay {
        let mut simulation = Simulation::new(setup.clone().with_seats(riders.len()));
        let (ground, rules) = (&simulation.world().resource::<Ground>().clone(), &setup.rules());
        // A rider is a loop that keeps its own plans, so each runs on a thread and they take turns.
        thread::scope(|scope| {
            let saddles =
                Vec::from_iter(Seat::ALL.into_iter().zip(riders).map(|(seat, &(rider, seed))| {
                    let ((press, keys), (show, views)) = (mpsc::channel(), mpsc::channel());
                    let first = Observation::of(&mut simulation, seat, limit);
                    let play = move |input| {
                        press.send(input).ok().and_then(|()| views.recv().ok()).unwrap_or_default()
                    };
                    scope.spawn(move || {
                        rider.steer(ground, rules, rules.inputs(), seed, first, play)
                    });
                    (seat, keys, show)
                }));
            while simulation.run().finished.is_none() && simulation.run().seconds() < limit {
                let pressed = saddles
                    .iter()
                    .map(|(seat, keys, _)| (*seat, keys.recv().unwrap_or(Key::Brake.into())));
                simulation.step(
                    pressed
                        .fold(Inputs::default(), |inputs, (seat, input)| inputs.with(seat, input)),
                );
                for (seat, _, show) in &saddles {
                    // One who has finished is no longer looking.
                    show.send(Observation::of(&mut simulation, *seat, limit)).ok();
                }
            }
        });
        simulation.replay()
    }
}
