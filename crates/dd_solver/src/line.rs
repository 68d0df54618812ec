//! Where a run goes, and where it would go if the level lacked its rails or its gates.

use std::{collections::BTreeSet, ops::ControlFlow};

use bevy::math::Vec2;
use dd_game::{Replay, Seat, Seats, Setup, Simulation, What};
use dd_level::{
    AnyObstacle,
    obstacles::{Kicker, OneWay, Rail, RailPath},
};

use super::solve;

/// The way that a run takes.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Where the courier is after each tick.
    pub points: Vec<Vec2>,
    /// The heights at which it rides, on the ground or on a rail.
    pub heights: BTreeSet<i32>,
    /// How often it gets on a rail.
    pub rails: usize,
}

impl Line {
    /// That of the first seat.
    pub fn of(run: &Replay) -> Self {
        let (mut line, mut simulation) = (Self::default(), Simulation::of(run));
        let player = simulation.world().resource::<Seats>().get(Seat::FIRST);
        for input in run.first_seats_inputs() {
            let own = simulation.step(input.into()).iter().filter(|it| Some(it.body) == player);
            line.rails += own.filter(|it| it.what == What::Mounted).count();
            let courier = simulation.player();
            line.points.push(courier.position.at);
            if !courier.stance.is_airborne() {
                line.heights.insert(courier.position.height);
            }
        }
        line
    }

    /// The furthest that either gets from all of the other, in cells.
    pub fn apart_from(&self, other: &Self) -> f32 {
        let furthest = |from: &Self, to: &Self| {
            let gap = |a: &Vec2| to.points.iter().map(|b| a.distance(*b)).fold(f32::MAX, f32::min);
            // Eight ticks are about a cell at top speed.
            from.points.iter().step_by(8).map(gap).fold(0.0, f32::max)
        };
        furthest(self, other).max(furthest(other, self))
    }
}

/// The solver's run of a level with some obstacles taken away, beside its top run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OtherWay {
    /// Its time, in seconds.
    pub seconds: f32,
    /// How much longer it takes, as a share. Below 0 it is quicker.
    pub slower: f32,
    /// See [`Line::apart_from`].
    pub apart: f32,
}

impl OtherWay {
    /// The low way: no rails and no kickers. `None` if the level has none, or needs them.
    pub fn without_rails(top: &Replay) -> Option<Self> {
        Self::without(top, |it| it.is::<Rail>() || it.is::<RailPath>() || it.is::<Kicker>())
    }

    /// The way that the gates forbid. `None` if the level has none.
    pub fn without_gates(top: &Replay) -> Option<Self> {
        Self::without(top, AnyObstacle::is::<OneWay>)
    }

    fn without(top: &Replay, is_removed: impl Fn(&AnyObstacle) -> bool) -> Option<Self> {
        let setup = top.setup();
        let mut level = (*setup.level).clone();
        level.obstacles.retain(|it| !is_removed(it));
        if level.obstacles.len() == setup.level.obstacles.len() {
            return None;
        }
        let setup = Setup { level: level.into(), ..setup.clone() };
        solve(&setup, |_| ControlFlow::Continue(())).ok().map(|run| Self {
            seconds: run.seconds(),
            slower: run.seconds() / top.seconds() - 1.0,
            apart: Line::of(&run).apart_from(&Line::of(top)),
        })
    }
}
