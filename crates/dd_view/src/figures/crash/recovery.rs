//! How a fall ends: the courier springs back to where the rules have kept it, and its things with it.

use std::f32::consts::TAU;

use dd_level::MAX_CARRY;
use dd_physics::Fall;

use super::tumble::Tumble;
use crate::{
    figures::body::{Mood, Posture, between, hop, ramp},
    prelude::*,
};

/// The seconds that getting up takes, unless that is more than the same share of the fall.
const RISING: f32 = 0.34;

/// The share of a fall by which a spilled parcel has come to rest.
const SPILLED_BY: f32 = 0.85;

/// What becomes of a parcel that was carried into a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// It goes back to this place in the stack.
    Kept(usize),
    /// It is left here to be gathered.
    Spilled(Transform),
    /// It is ruined, or lies where this picture does not show it.
    Lost,
}

impl Tumble {
    /// How far the courier has got with getting up, from 0 to 1, when a share of the fall has passed.
    pub fn risen(&self, share: f32) -> f32 {
        let [from, to] = match self.crash.cause {
            Fall::Water => dd_game::Crash::WAY_ASHORE,
            _ => [1.0 - RISING / self.duration().max(1.0), 1.0],
        };
        ((share - from) / (to - from)).clamp(0.0, 1.0)
    }

    /// The posture when a share of the fall has passed. It ends as `standing`.
    pub fn posture(
        &self,
        share: f32,
        standing: &Posture,
        fates: [Fate; MAX_CARRY as usize],
    ) -> Posture {
        let (down, risen) = (self.at(share * self.duration()), self.risen(share));
        let eased = ramp(risen, 0.0, 1.0);
        let leap = |from: Transform, to: Transform| {
            let height = (0.35 + from.translation.distance(to.translation) * 0.2).min(2.5);
            Transform::from_xyz(0.0, hop(risen) * height, 0.0)
        };
        let returning = |from, to| leap(from, to) * between(from, to, eased);

        let mut skeleton = down.skeleton.towards(&standing.skeleton, eased);
        for leg in &mut skeleton.legs {
            leg.end = leg.end.lerp(skeleton.torso.translation, hop(risen) * 0.4);
        }
        let skeleton = skeleton.moved(leap(down.skeleton.torso, standing.skeleton.torso));
        let parcels = std::array::from_fn(|index| {
            let lying = down.parcels[index];
            match fates[index] {
                Fate::Kept(place) => returning(lying, standing.parcels[place]),
                Fate::Spilled(to) => spilling(self.at(0.0).parcels[index], to, share / SPILLED_BY),
                Fate::Lost => lying.with_scale(lying.scale * (1.0 - eased).max(1e-3)),
            }
        });
        Posture {
            skeleton,
            board: returning(down.board, standing.board),
            helmet: match self.crash.cause {
                // It drops on from above.
                Fall::Hit => {
                    Transform::from_xyz(0.0, hop(risen) * 0.8, 0.0)
                        * between(down.helmet, skeleton.head_place(), eased)
                }
                _ => skeleton.head_place(),
            },
            parcels,
            wind: down.wind * (1.0 - eased),
            mood: if risen < 0.3 { down.mood } else { Mood::Cross },
        }
    }
}

/// A parcel that is flung high, turns over and over, and bounces once.
fn spilling(from: Transform, to: Transform, share: f32) -> Transform {
    let share = share.min(1.0);
    let height = hop(share / 0.75) * 1.7 + hop((share - 0.75) / 0.25) * 0.35;
    let axis = Vec3::Y.cross(to.translation - from.translation).normalize_or(Vec3::X);
    let mut place = between(from, to, share);
    place.translation.y =
        from.translation.y.lerp(to.translation.y, (share / 0.75).min(1.0)) + height;
    place.rotate(Quat::from_axis_angle(axis, share * TAU * 2.0));
    place
}
