//! How a building is cut down when it is in the way. `cutaway.wgsl` does the cutting.

use bevy::{
    mesh::{MeshVertexAttribute, VertexFormat},
    prelude::*,
};

/// What each vertex of a building holds of its [`Section`].
pub(crate) const SECTION_AREA: MeshVertexAttribute =
    MeshVertexAttribute::new("section area", 0xDD_0011, VertexFormat::Float32x4);
pub(crate) const SECTION_HEIGHTS: MeshVertexAttribute =
    MeshVertexAttribute::new("section heights", 0xDD_0012, VertexFormat::Float32x4);

/// One building, as the cutaway knows it. Heights are the world's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Section {
    /// The part of the map that its cap covers.
    pub area: Rect,
    /// The height that it is cut down to.
    pub stump: f32,
    /// Nothing of it is higher.
    pub peak: f32,
    /// It stands whole for a courier who is this high.
    pub whole_from: f32,
    /// Whether it hides ground from the camera that looks north.
    pub hides_ground: bool,
}

impl Section {
    /// Its area's middle and half size, in the world's x and z.
    pub(super) fn packed_area(&self) -> [f32; 4] {
        let (middle, half) = (self.area.center(), self.area.half_size());
        [middle.x, -middle.y, half.x, half.y]
    }

    pub(crate) fn packed_heights(&self) -> [f32; 4] {
        [self.stump, self.peak, self.whole_from, f32::from(self.hides_ground)]
    }
}
