//! What shows the way: waypoints and their recipients, the route hint, the rings round a player, and sketches.

mod hint;
mod rail_meter;
mod recipients;
mod ring;
mod sketch;
mod waypoints;

use crate::prelude::*;

pub use self::{
    ring::{RingMarks, RingOnScreen},
    sketch::Sketch,
};

pub(crate) fn plugin(app: &mut App) {
    let guides = (ring::draw_rings, rail_meter::draw_rail_meters, hint::draw_hints)
        .run_if(resource_equals(ShowGuides(true)));
    app.add_plugins((waypoints::plugin, recipients::plugin, sketch::plugin))
        .init_resource::<ShowGuides>()
        .add_systems(PostUpdate, guides.in_set(ViewSystems::Draw));
}

/// Whether the Balance arrow, the forecast ring, the rail's meter and the route hint are drawn. At first they are.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShowGuides(pub bool);

impl Default for ShowGuides {
    fn default() -> Self {
        Self(true)
    }
}
