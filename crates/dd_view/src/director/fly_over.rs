//! A flight along a route's way, which shows what is to come.

use std::sync::Arc;

use super::{Director, LONGEST_FRAME, Shot};
use crate::{camera::Vantage, guides::Sketch, prelude::*};

/// A flight takes this many seconds times the root of its length in cells, within these bounds.
const PACE: f32 = 0.42;
const SHORTEST: f32 = 3.0;
const LONGEST: f32 = 9.0;

/// The seconds that it rests on the finish, and then takes to settle on the start.
const REST: f32 = 0.5;
const SETTLING: f32 = 0.9;

/// After the cut to the start, it closes in from so many times the rig's distance.
const SETTLES_FROM: f32 = 1.4;

/// It stands as many cells away as it covers in a second, within these bounds, and comes down to
/// this share of that at each end.
const NEAREST: f32 = 26.0;
const FURTHEST: f32 = 80.0;
const AT_THE_ENDS: f32 = 0.65;

/// It looks down more steeply than a ride, to see into the streets.
const PITCH: f32 = 46.0_f32.to_radians();

/// It turns towards the way by at most this, so that the town can still be told from the north.
const SWING: f32 = 35.0_f32.to_radians();

/// It rounds corners off over so many seconds of its flight.
const SMOOTHING: f32 = 0.7;

/// Points of the way that are further apart than this have no line between them.
const GAP: f32 = 3.0;

/// A [`Shot`] along a way, which is drawn as it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct FlyOver {
    /// Each point, after so many cells of the way.
    way: Arc<[(f32, Vec3)]>,
    elapsed: f32,
}

impl FlyOver {
    /// Over these points of the world, in order. With none there is no flight.
    pub fn new(way: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let measure = |before: &mut Option<(f32, Vec3)>, point: Vec3| {
            *before =
                Some((before.map_or(0.0, |(cells, last)| cells + last.distance(point)), point));
            *before
        };
        let way: Arc<[_]> = way.into_iter().scan(None, measure).collect();
        (!way.is_empty()).then_some(Self { way, elapsed: 0.0 })
    }

    fn length(&self) -> f32 {
        self.way[self.way.len() - 1].0
    }

    /// The seconds from the start to the finish.
    fn flight_time(&self) -> f32 {
        (self.length().sqrt() * PACE).clamp(SHORTEST, LONGEST)
    }

    /// The cells that it has covered.
    fn flown(&self) -> f32 {
        self.length() * EaseFunction::SineInOut.sample_clamped(self.elapsed / self.flight_time())
    }

    /// The seconds since it cut back to the start, if it has.
    pub(super) fn settling(&self) -> Option<f32> {
        Some(self.elapsed - self.flight_time() - REST).filter(|it| *it >= 0.0)
    }

    fn point_after(&self, cells: f32) -> Vec3 {
        let next = self.way.partition_point(|it| it.0 <= cells);
        let [(from, a), (to, b)] =
            [next.saturating_sub(1), next.min(self.way.len() - 1)].map(|it| self.way[it]);
        if to > from { a.lerp(b, (cells - from) / (to - from)) } else { a }
    }

    /// The mean of the way for `reach` cells to each side, weighted towards the middle.
    fn smoothed(&self, cells: f32, reach: f32) -> Vec3 {
        const SAMPLES: i8 = 16;
        let shares = (-SAMPLES..=SAMPLES).map(|step| f32::from(step) / f32::from(SAMPLES));
        let weighted =
            shares.map(|share| self.point_after(cells + share * reach) * (1.0 - share.abs()));
        weighted.sum::<Vec3>() / f32::from(SAMPLES)
    }

    pub(super) fn vantage(&self, rig: Vantage) -> Vantage {
        if let Some(seconds) = self.settling() {
            let share = EaseFunction::CubicOut.sample_clamped(seconds / SETTLING);
            return Vantage { distance: rig.distance * SETTLES_FROM.lerp(1.0, share), ..rig };
        }
        let (flown, speed) = (self.flown(), self.length() / self.flight_time());
        let reach = (speed * SMOOTHING).max(1.0);
        let [behind, ahead] = [-reach, reach].map(|cells| self.smoothed(flown + cells, reach));
        let from_an_end = flown.min(self.length() - flown);
        let risen = EaseFunction::SmoothStep.sample_clamped(from_an_end / reach);
        Vantage {
            // The smoothing narrows at each end, so that the start and the finish are in the middle.
            subject: self.smoothed(flown, reach * risen),
            distance: speed.clamp(NEAREST, FURTHEST) * AT_THE_ENDS.lerp(1.0, risen),
            yaw: -SWING * (ahead.x - behind.x) / (2.0 * reach),
            pitch: PITCH,
            shift: 0.0,
            tilt: 0.0,
        }
    }

    /// The way so far, with a dot at its head.
    fn draw(&self, sketch: &mut Sketch) {
        let (flown, above) = (self.flown(), Vec3::Y * 0.1);
        let head = (flown, self.point_after(flown));
        let so_far =
            Vec::from_iter(self.way.iter().copied().take_while(|it| it.0 < flown).chain([head]));
        let width = (self.length() / self.flight_time()).clamp(NEAREST, FURTHEST) / 100.0;
        let [ink, colour] =
            [palette::INK, palette::PLAYER].map(|[r, g, b]| Color::srgb_u8(r, g, b));
        for (width, colour) in [(width * 1.6, ink.with_alpha(0.6)), (width, colour)] {
            for stretch in so_far.chunk_by(|a, b| b.0 - a.0 < GAP) {
                sketch.path(stretch.iter().map(|it| it.1 + above), width, colour);
            }
            sketch.ring(head.1 + above, width * 0.7, width * 1.4, colour);
        }
    }
}

pub(super) fn advance(
    mut director: ResMut<Director>,
    time: Res<Time<Real>>,
    mut sketch: ResMut<Sketch>,
) {
    let Some(Shot::FlyOver(flight)) = &mut director.shot else { return };
    flight.elapsed += time.delta_secs().min(LONGEST_FRAME);
    match flight.settling() {
        None => flight.draw(&mut sketch),
        Some(SETTLING..) => director.shot = None,
        Some(_) => {}
    }
}
