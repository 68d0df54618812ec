//! Builds flat-shaded meshes, face by face.
//!
//! Figures and vehicles are put together from rigid parts instead. Each shape of part is meshed once, and
//! posing one is still plain code that runs in every frame.

use std::{
    hash::{BuildHasher, Hash},
    iter::repeat_n,
};

use bevy::{
    asset::RenderAssetUsages,
    camera::primitives::Aabb,
    math::Affine3A,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    platform::{collections::HashSet, hash::FixedHasher},
    prelude::*,
};

use super::{
    billboard,
    paint::Paint,
    section::{SECTION_AREA, SECTION_HEIGHTS, Section},
};

/// What a vertex holds beside its position: a [`Paint`](crate::Paint), and its face's normal.
pub(crate) const COLOUR: MeshVertexAttribute =
    MeshVertexAttribute::new("colour", 0xDD_0001, VertexFormat::Float32x4);
pub(crate) const NORMAL: MeshVertexAttribute =
    MeshVertexAttribute::new("normal", 0xDD_0002, VertexFormat::Snorm8x4);
pub(crate) const LIGHT: MeshVertexAttribute =
    MeshVertexAttribute::new("light", 0xDD_0003, VertexFormat::Unorm8x4);
pub(crate) const BOND: MeshVertexAttribute =
    MeshVertexAttribute::new("bond", 0xDD_0004, VertexFormat::Unorm8x4);

/// The point `(x, y, z)`: models are mostly coordinates, and read better with a short name.
pub(crate) const fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Flat-shaded triangles in world space, where y is up and north is -z. Shapes are given in the current frame:
/// see [`Model::within`].
#[derive(Default)]
pub struct Model {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    normals: Vec<[i8; 4]>,
    lights: Vec<[u8; 4]>,
    bonds: Vec<[u8; 4]>,
    indices: Vec<u32>,
    /// Each vertex's building, in a model that has nothing else.
    sections: Vec<Section>,
    /// The building that is being drawn.
    pub(crate) section: Option<Section>,
    pub(crate) frame: Affine3A,
    /// The point round which what is being drawn [turns to the camera](Self::facing_camera).
    pub(crate) pivot: Option<Vec3>,
    /// Takes the [parts](Self::part) that are drawn. Without one, they become faces like any other.
    pub(crate) part_list: Option<Box<PartList>>,
    /// Faces that lie wholly below this world height are left out.
    pub(crate) hidden_below: Option<f32>,
}

/// Tells one shape of part from another.
pub(crate) type PartId = u64;

/// How parts show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PartStyle {
    #[default]
    Solid,
    /// Solid, and hatched in this colour where scenery hides it.
    Screened(Paint),
    /// All in this colour, which may be see-through.
    Ghost(Paint),
    /// Solid, but it casts no shadow, which would fall on the part that it goes round.
    Outline,
}

/// The parts that a [`Model`] has been given in this frame.
#[derive(Default)]
pub(crate) struct PartList {
    known: HashSet<PartId>,
    /// Shapes that are yet to be handed to the renderer.
    pub new: Vec<(PartId, Model)>,
    pub placed: Vec<(PartId, Affine3A, PartStyle)>,
    style: PartStyle,
}

impl Model {
    pub(crate) fn with_parts() -> Self {
        Self { part_list: Some(default()), ..default() }
    }

    /// Draws in a frame of its own, placed within the current one.
    pub fn within(&mut self, placement: Transform, draw: impl FnOnce(&mut Self)) {
        self.in_frame(placement.compute_affine(), draw);
    }

    /// The same for a frame that may be skewed, as [a slope's](crate::CellDrawing::surface) is.
    pub fn in_frame(&mut self, frame: Affine3A, draw: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        draw(self);
        self.frame = outer;
    }

    /// Draws around `origin`, turned counter-clockwise by `yaw` as seen from above.
    pub fn at(&mut self, origin: Vec3, yaw: f32, draw: impl FnOnce(&mut Self)) {
        self.turned(origin, Quat::from_rotation_y(yaw), draw);
    }

    /// Draws around `origin`, turned any way.
    pub fn turned(&mut self, origin: Vec3, rotation: Quat, draw: impl FnOnce(&mut Self)) {
        self.within(Transform::from_translation(origin).with_rotation(rotation), draw);
    }

    /// A rigid part in the current frame. `build` runs once for each different `design`, and being a
    /// plain function it can depend on nothing else.
    pub(crate) fn part<T: Hash>(&mut self, design: T, build: fn(&mut Self, T)) {
        let Some(part_list) = &mut self.part_list else { return build(self, design) };
        let shape = FixedHasher.hash_one((build as usize, &design));
        if part_list.known.insert(shape) {
            let mut model = Self::default();
            build(&mut model, design);
            part_list.new.push((shape, model));
        }
        part_list.placed.push((shape, self.frame, part_list.style));
    }

    /// A [part](Self::part) that has only one design.
    pub(crate) fn fixed_part(&mut self, build: fn(&mut Self)) {
        self.part(build, |model, build| build(model));
    }

    /// Draws parts in a style of their own.
    pub(crate) fn styled(&mut self, style: PartStyle, draw: impl FnOnce(&mut Self)) {
        let set = |model: &mut Self, style| {
            model.part_list.iter_mut().for_each(|part_list| part_list.style = style);
        };
        set(self, style);
        draw(self);
        set(self, PartStyle::Solid);
    }

    /// A convex face of one colour. Its corners run counter-clockwise as seen from outside.
    pub fn face<const N: usize>(&mut self, corners: [Vec3; N], paint: Paint) {
        if self.polygon(corners) {
            self.paint(paint, N);
        }
    }

    /// A face that shows from both sides.
    pub fn sheet<const N: usize>(&mut self, mut corners: [Vec3; N], paint: Paint) {
        self.face(corners, paint);
        corners.reverse();
        self.face(corners, paint);
    }

    /// A quad that blends from the edge between its first two corners to the opposite one.
    pub fn gradient(&mut self, [a, b, c, d]: [Vec3; 4], first: Paint, opposite: Paint) {
        self.blend([(a, first), (b, first), (c, opposite), (d, opposite)]);
    }

    /// A convex face with a colour at each corner.
    pub fn blend<const N: usize>(&mut self, corners: [(Vec3, Paint); N]) {
        if self.polygon(corners.map(|(corner, _)| corner)) {
            corners.into_iter().for_each(|(_, paint)| self.paint(paint, 1));
        }
    }

    /// Adds a face whose vertices are yet to be painted. Returns false if it is hidden, and left out.
    fn polygon<const N: usize>(&mut self, mut points: [Vec3; N]) -> bool {
        for point in &mut points {
            *point = self.frame.transform_point3(*point);
        }
        if self.hidden_below.is_some_and(|top| points.iter().all(|it| it.y < top)) {
            return false;
        }
        let first = self.positions.len() as u32;
        // Crossing the diagonals also suits a quad of which two corners coincide.
        let normal = (points[2] - points[0]).cross(points[N - 1] - points[1]).normalize_or_zero();
        self.vertices(&points, normal);
        for corner in 2..N {
            // At the pole of a ball, two corners of each quad coincide.
            let (a, b, c) = (points[0], points[corner - 1], points[corner]);
            if a != b && b != c && c != a {
                self.indices.extend([first, first + corner as u32 - 1, first + corner as u32]);
            }
        }
        true
    }

    fn vertices(&mut self, points: &[Vec3], normal: Vec3) {
        if let Some(pivot) = self.pivot {
            for (point, normal) in points.iter().map(|point| billboard::pack(*point, pivot)) {
                self.positions.push(point.to_array());
                self.normals.push(normal);
            }
        } else {
            let Vec3 { x, y, z } = normal * 127.0;
            self.positions.extend(points.iter().map(Vec3::to_array));
            self.normals.resize(self.positions.len(), [x as i8, y as i8, z as i8, 0]);
        }
        if let Some(section) = self.section {
            self.sections.extend(repeat_n(section, points.len()));
        }
    }

    /// Paints the next so many vertices.
    fn paint(&mut self, paint: Paint, count: usize) {
        self.colours.extend(repeat_n(paint.rgba(), count));
        self.lights.extend(repeat_n(paint.light(), count));
        self.bonds.extend(repeat_n(paint.bond(), count));
    }

    /// A level patch of ground whose quads share their corners: rows from the south, in world space.
    pub(crate) fn patch<const N: usize>(&mut self, rows: [[(Vec3, Paint); N]; N]) {
        let (first, side) = (self.positions.len() as u32, N as u32);
        for (point, paint) in rows.as_flattened() {
            self.vertices(&[*point], Vec3::Y);
            self.paint(*paint, 1);
        }
        for row in 0..side - 1 {
            for south in (0..side - 1).map(|column| first + row * side + column) {
                let north = south + side;
                self.indices.extend([south, south + 1, north + 1, south, north + 1, north]);
            }
        }
    }

    /// Adds the faces of another.
    pub(crate) fn append(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.indices.extend(other.indices.iter().map(|index| first + index));
        self.positions.extend(other.positions);
        self.colours.extend(other.colours);
        self.normals.extend(other.normals);
        self.lights.extend(other.lights);
        self.bonds.extend(other.bonds);
        self.sections.extend(other.sections);
    }

    /// The box round all that has been drawn, unless nothing has.
    pub(crate) fn bounds(&self) -> Option<Aabb> {
        let points = self.positions.iter().copied().map(Vec3::from);
        // A roof that is cut away lies lower than it was drawn.
        let lowered = points.clone().zip(&self.sections).map(|(point, it)| point.with_y(it.stump));
        Aabb::enclosing(points.chain(lowered))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// Hands over the faces that have been drawn as a mesh, and starts afresh.
    pub(crate) fn take_mesh(&mut self) -> Mesh {
        let fresh = Self { part_list: self.part_list.take(), ..default() };
        let Self { positions, colours, normals, lights, bonds, indices, sections, .. } =
            std::mem::replace(self, fresh);
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(COLOUR, colours)
            .with_inserted_attribute(NORMAL, VertexAttributeValues::Snorm8x4(normals))
            .with_inserted_attribute(LIGHT, VertexAttributeValues::Unorm8x4(lights))
            .with_inserted_attribute(BOND, VertexAttributeValues::Unorm8x4(bonds))
            .with_inserted_indices(Indices::U32(indices));
        if sections.is_empty() {
            return mesh;
        }
        let packed = |pack: fn(&Section) -> [f32; 4]| Vec::from_iter(sections.iter().map(pack));
        mesh.with_inserted_attribute(SECTION_AREA, packed(Section::packed_area))
            .with_inserted_attribute(SECTION_HEIGHTS, packed(Section::packed_heights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solids_are_wound_to_face_outwards() {
        let mut model = Model::default();
        model.cuboid(Vec3::NEG_ONE, Vec3::ONE, Paint::WHITE);
        model.ball(Vec3::ZERO, 8, 1.0, Paint::WHITE);
        model.bar(Vec3::NEG_ONE, Vec3::ONE, 0.5, Paint::WHITE);
        model.stroke(Vec3::Y, Vec3::ONE, 0.5, Paint::WHITE);
        model.chevron(Vec3::Y, Vec3::X, 0.5, Paint::WHITE);
        model.disc(Vec3::Y, 6, 1.0, Paint::WHITE);
        for triangle in model.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|i| Vec3::from(model.positions[triangle[i] as usize]));
            assert!((b - a).cross(c - a).dot(a) > -1e-6, "{a} {b} {c}");
        }
    }
}
