//! Keeps a camera out of the houses, and them out of its way.

use crate::{camera::Vantage, prelude::*};

/// The steepest that a shot looks down.
pub(super) const STEEPEST: f32 = 88.0_f32.to_radians();

/// The room that an eye needs on every side, for its near plane.
const EYE_ROOM: f32 = 0.7;

/// The search for a clear pitch takes so many even steps, and then halves the last one so many times.
const STEPS: u8 = 16;
const HALVINGS: u8 = 7;

/// The world height of whatever stands on each cell.
#[derive(Clone, Copy)]
pub(super) struct Skyline<'a>(pub &'a dyn Fn(IVec2) -> f32);

impl Skyline<'_> {
    /// Whether a point is in the open air.
    pub fn is_open(self, point: Vec3) -> bool {
        self.0(cell_of(flatten(point))) < point.y
    }

    pub fn has_room_for(self, eye: Vec3) -> bool {
        let [min, max] = [-EYE_ROOM, EYE_ROOM].map(|side| cell_of(flatten(eye) + side));
        cells_of(IRect { min, max }).all(|cell| self.0(cell) < eye.y - EYE_ROOM)
    }

    /// Whether an eye has room, and nothing stands between it and a point below it.
    pub fn shows(self, point: Vec3, eye: Vec3) -> bool {
        let (from, along) = (flatten(point), flatten(eye - point));
        let (mut cell, way) = (cell_of(from), along.signum());
        // The shares of the line that it takes to cross a cell, and to reach the next one, on each axis.
        let across = along.abs().max(Vec2::splat(1e-6)).recip();
        let mut next = (cell.as_vec2() + way / 2.0 - from).abs() * across;
        while next.min_element() < 1.0 {
            let axis = usize::from(next.y < next.x);
            cell[axis] += way[axis] as i32;
            // The line rises, so it is lowest where it enters a cell.
            if self.0(cell) > point.y.lerp(eye.y, next[axis]) {
                return false;
            }
            next[axis] += across[axis];
        }
        self.has_room_for(eye)
    }

    /// The vantage, raised no further than it takes to see a point. At the foot of a tall wall it
    /// ends up straight above the point.
    pub fn raised_to_show(self, point: Vec3, vantage: Vantage) -> Vantage {
        let raised = |share: f32| {
            let pitch = vantage.pitch.lerp(STEEPEST, (share * 2.0).min(1.0));
            let overhead =
                Vantage { pitch, shift: 0.0, subject: point.with_y(vantage.subject.y), ..vantage };
            Vantage { pitch, ..vantage }.towards(overhead, (share * 2.0 - 1.0).max(0.0))
        };
        let shows = |share: f32| self.shows(point, raised(share).eye());
        let mut steps = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        let Some(mut clear) = steps.find(|share| shows(*share)) else {
            return self.backed_out(raised(1.0));
        };
        if clear == 0.0 {
            return vantage;
        }
        let mut blocked = clear - 1.0 / f32::from(STEPS);
        for _ in 0..HALVINGS {
            let middle = clear.midpoint(blocked);
            *(if shows(middle) { &mut clear } else { &mut blocked }) = middle;
        }
        raised(clear)
    }

    /// The vantage, moved back until its eye has room.
    pub fn backed_out(self, mut vantage: Vantage) -> Vantage {
        const STEP: f32 = 0.25;
        while vantage.eye().is_finite() && !self.has_room_for(vantage.eye()) {
            vantage.distance += STEP;
        }
        vantage
    }
}
