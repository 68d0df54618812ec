//! A camera that stands beside the street and pans as the courier passes, and then cuts to the next.

use std::f32::consts::TAU;

use super::framing::{FLATTEST, Framing, Scene};
use crate::{camera::Vantage, prelude::*};

/// It stands near where the courier will be in so many seconds, but within so many cells.
const LEAD: f32 = 1.2;
const FURTHEST_LEAD: f32 = 9.0;

/// The spots that it chooses among: so many bearings from that point, at these distances and heights.
const BEARINGS: u8 = 12;
const DISTANCES: [f32; 2] = [4.5, 6.5];
const HEIGHTS: [f32; 2] = [6.5, 9.0];

/// Any steeper, and the picture would spin as the courier passed underneath.
const STEEPEST: f32 = 68.0_f32.to_radians();

/// The courier may turn off, so a spot should also see the streets this far round that point.
const TURNING: f32 = 4.0;

impl Framing {
    pub fn trackside(&mut self, chest: Vec3, is_cut: bool, scene: &Scene) -> Vantage {
        let sees_courier = |eye| sees(scene, eye, scene.subject.knees(), chest);
        let eye = Some(self.wanted.eye()).filter(|eye| !is_cut && sees_courier(*eye));
        let eye = eye.or_else(|| best_spot(scene, chest));
        // In a deep alley no spot will do, and it looks down from above until the courier is out.
        let above = Vantage { subject: chest, distance: HEIGHTS[1], shift: 0.0, ..self.wanted };
        self.wanted = eye.map_or(above, |eye| Vantage::between(eye, chest));
        self.wanted
    }
}

/// Whether a camera has a good view of a courier with its knees and its chest at these points.
fn sees(scene: &Scene, eye: Vec3, knees: Vec3, chest: Vec3) -> bool {
    (FLATTEST..STEEPEST).contains(&Vantage::between(eye, chest).pitch)
        && scene.skyline.shows(knees, eye)
}

/// Of the spots that see the courier, the lowest of those that see most of where it may go.
fn best_spot(scene: &Scene, chest: Vec3) -> Option<Vec3> {
    let Scene { subject, skyline, .. } = *scene;
    let (knees, lead) = (subject.knees(), LEAD.min(FURTHEST_LEAD / subject.velocity.length()));
    let ahead = subject.ahead(lead, skyline);
    let round = |count: u8| {
        (0..count)
            .map(move |step| lift(Vec2::from_angle(f32::from(step) / f32::from(count) * TAU), 0.0))
    };
    let straight_on = (1..=10_u8).map(|step| subject.ahead(lead * f32::from(step) / 5.0, skyline));
    let turnings = round(8).map(|way| ahead + way * TURNING).filter(|it| skyline.is_open(*it));
    let places = Vec::from_iter(straight_on.chain(turnings));
    let spots = HEIGHTS.into_iter().flat_map(|height| {
        let at = move |way: Vec3| DISTANCES.map(|far| ahead + way * far + Vec3::Y * height);
        round(BEARINGS).flat_map(at)
    });
    let unseen = |eye: &Vec3| {
        places.iter().filter(|it| !sees(scene, *eye, **it, **it + chest - knees)).count()
    };
    spots.filter(|eye| sees(scene, *eye, knees, chest)).min_by_key(unseen)
}
