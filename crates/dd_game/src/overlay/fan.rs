//! The fan: the loop ridden at seven places along the slider that is pointed at.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use dd_physics::Tuning;

use super::style::{BOOST, BUMPER, CREAM};
use crate::{
    ground::Ground,
    replay::hindsight::{History, RideLoop, Stretch, Trace},
    tick::ActiveRules,
};

/// The rides of a fan.
const RIDES: usize = 7;

/// Values along one slider, each with the constants that it leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// The slider's name.
    pub name: &'static str,
    /// From its left end to its right.
    pub values: [(f32, Tuning); RIDES],
}

impl Spread {
    /// `at` gives the value and the constants for a share of the way along.
    pub(super) fn new(name: &'static str, at: impl Fn(f32) -> (f32, Tuning)) -> Self {
        Self { name, values: std::array::from_fn(|index| at(share(index))) }
    }
}

/// How far along the slider a ride is.
pub(super) fn share(index: usize) -> f32 {
    index as f32 / (RIDES - 1) as f32
}

/// The colour of a ride, by its place along the slider.
pub(super) fn colour(index: usize) -> Color32 {
    match share(index) * 2.0 {
        share @ ..1.0 => BOOST.lerp_to_gamma(CREAM, share * 0.8),
        share => BUMPER.lerp_to_gamma(CREAM, (2.0 - share) * 0.8),
    }
}

#[derive(Resource, Default)]
pub(super) struct Fan {
    /// What the panel has asked for since the last frame.
    pub wanted: Option<Spread>,
    /// What `rides` are of.
    ridden: Option<(Spread, Stretch)>,
    rides: Vec<Trace>,
}

/// One ride of the fan.
pub(super) struct FanRide<'a> {
    pub value: f32,
    pub colour: Color32,
    pub trace: &'a Trace,
}

impl Fan {
    /// The name of its slider, while it is on show.
    pub fn name(&self) -> Option<&'static str> {
        self.ridden.as_ref().map(|(spread, _)| spread.name)
    }

    pub fn rides(&self) -> impl Iterator<Item = FanRide<'_>> {
        let values = self.ridden.iter().flat_map(|(spread, _)| &spread.values);
        let ride = |(index, (&(value, _), trace))| FanRide { value, colour: colour(index), trace };
        values.zip(&self.rides).enumerate().map(ride)
    }
}

/// Moving the slider that is pointed at changes none of the seven, so they are seldom ridden again.
pub(super) fn ride_fan(
    mut fan: ResMut<Fan>,
    mut ride_loop: ResMut<RideLoop>,
    history: Res<History>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
) {
    let spread = fan.wanted.take();
    if spread.is_some() && ride_loop.is_empty() {
        ride_loop.borrow_last_ride(&history);
        ride_loop.follow(*rules.tuning(), &ground);
    }
    let wanted =
        spread.filter(|_| !ride_loop.is_empty()).map(|it| (it, ride_loop.stretch().clone()));
    if wanted != fan.ridden || ground.is_changed() {
        let rides = wanted.iter().flat_map(|(spread, stretch)| {
            spread.values.iter().map(|(_, tuning)| stretch.trace(*tuning, &ground))
        });
        fan.rides = rides.collect();
        fan.ridden = wanted;
    }
}
