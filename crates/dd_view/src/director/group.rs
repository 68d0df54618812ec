//! Several couriers in one picture.

use super::framing::{Framing, Scene, eased};
use crate::{camera::Vantage, prelude::*};

/// Steeper than a ride's, since houses are cut away for one courier only.
const PITCH: f32 = 50.0_f32.to_radians();

/// Its nearest and its furthest, in cells. From any further, a crash would be too small to enjoy.
const NEAREST: f32 = 19.0;
const FURTHEST: f32 = 36.0;

/// The cells that are left round the couriers.
const MARGIN: f32 = 3.5;

/// How quickly it pans and zooms, as rates of decay a second.
const PANNING: f32 = 3.0;
const ZOOMING: f32 = 1.5;

impl Framing {
    pub fn group(&mut self, points: &[Vec3], scene: &Scene) -> Vantage {
        let leader = points.first().copied().unwrap_or(scene.subject.foot);
        // The half of the ground that shows from one cell away.
        let shown = scene.spread / Vec2::new(1.0, PITCH.sin());
        let most = (shown * FURTHEST - MARGIN).max(Vec2::ZERO);
        let mut others = Vec::from_iter(points.iter().map(|point| flatten(*point)));
        let from_leader = |point: &Vec2| point.distance(flatten(leader));
        others.sort_by(|a, b| from_leader(a).total_cmp(&from_leader(b)));
        let bounds = others.into_iter().fold(
            Rect::from_center_size(flatten(leader), Vec2::ZERO),
            |bounds, point| {
                Some(bounds.union_point(point))
                    .filter(|it| it.half_size().cmple(most).all())
                    .unwrap_or(bounds)
            },
        );
        let distance =
            ((bounds.half_size() + MARGIN) / shown).max_element().clamp(NEAREST, FURTHEST);
        let subject = lift(bounds.center(), leader.y);

        // The shot's first frame, or one after a jump along the timeline.
        let is_cut = self.chest.is_none() || subject.distance(self.vantage.subject) > FURTHEST;
        let seconds = scene.real_seconds.max(scene.play_seconds);
        let [panned, zoomed] =
            [PANNING, ZOOMING].map(|rate| if is_cut { 1.0 } else { eased(rate, seconds) });
        let (subject, distance) = (
            self.vantage.subject.lerp(subject, panned),
            self.vantage.distance.lerp(distance, zoomed),
        );
        // However it lags, the leader stays in the picture.
        let leash = (shown * distance - MARGIN).max(Vec2::ZERO);
        let at = flatten(subject).min(flatten(leader) + leash).max(flatten(leader) - leash);
        Vantage { pitch: PITCH, ..Vantage::northwards(lift(at, subject.y), distance) }
    }
}
