//! Figures and vehicles are put together from rigid parts. Each shape of part is meshed once, and after
//! that only the entities that show it move. Posing one is still plain code that runs in every frame.

use std::hash::{BuildHasher, Hash};

use bevy::{
    math::Affine3A,
    mesh::MeshTag,
    platform::{
        collections::{HashMap, HashSet},
        hash::FixedHasher,
    },
    prelude::*,
};

use crate::{
    material::{Layer, LayerMaterials},
    model::{Model, v},
    paint::Paint,
};

/// Tells one shape of part from another.
type Shape = u64;

/// How parts show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Manner {
    #[default]
    Solid,
    /// Solid, and hatched in this colour where scenery hides it.
    Screened(Paint),
    /// All in this colour, which may be see-through.
    Ghost(Paint),
}

/// The parts that a [`Model`] has been given in this frame.
#[derive(Default)]
pub(crate) struct Kit {
    known: HashSet<Shape>,
    /// Shapes that are yet to be handed to the renderer.
    new: Vec<(Shape, Model)>,
    placed: Vec<(Shape, Affine3A, Manner)>,
    manner: Manner,
}

impl Model {
    /// A rigid part in the current frame. `build` runs once for each different `design`, and being a
    /// plain function it can depend on nothing else.
    pub(crate) fn part<T: Hash>(&mut self, design: T, build: fn(&mut Self, T)) {
        let Some(kit) = &mut self.kit else { return build(self, design) };
        let shape = FixedHasher.hash_one((build as usize, &design));
        if kit.known.insert(shape) {
            let mut model = Self::all_round();
            build(&mut model, design);
            kit.new.push((shape, model));
        }
        kit.placed.push((shape, self.frame, kit.manner));
    }

    /// A box of any size that stands on `foot`, as a part.
    pub(crate) fn lump(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        self.within(Transform::from_translation(foot).with_scale(size), |model| {
            model.part(paint, |model, paint| model.block(Vec3::ZERO, Vec3::ONE, paint));
        });
    }

    /// A square bar between two points, as a part.
    pub(crate) fn limb(&mut self, from: Vec3, to: Vec3, thickness: f32, paint: Paint) {
        let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.within(Transform::from_translation(from).with_rotation(along), |model| {
            model.lump(Vec3::ZERO, v(thickness, from.distance(to).max(1e-3), thickness), paint);
        });
    }

    /// Draws parts in a manner of their own.
    pub(crate) fn shown(&mut self, manner: Manner, draw: impl FnOnce(&mut Self)) {
        let set =
            |model: &mut Self, manner| model.kit.iter_mut().for_each(|kit| kit.manner = manner);
        set(self, manner);
        draw(self);
        set(self, Manner::Solid);
    }
}

/// The meshes of all shapes so far, and the entities that show them.
#[derive(Resource, Default)]
pub(crate) struct Parts {
    meshes: HashMap<Shape, Handle<Mesh>>,
    /// Each with how many of its entities are in use in this frame.
    pools: HashMap<(Shape, Layer), (Vec<Entity>, usize)>,
}

/// The entities of [`Parts`].
pub(crate) type PartEntities<'w, 's> = Query<
    'w,
    's,
    (&'static mut Transform, &'static mut MeshTag, &'static mut Visibility),
    With<Part>,
>;

#[derive(Component)]
pub(crate) struct Part;

impl Parts {
    /// Moves an entity to each part of these kits, whose solid parts are of the layer beside them, and
    /// hides the rest.
    pub fn show<'a>(
        &mut self,
        kits: impl Iterator<Item = (&'a mut Kit, Layer)>,
        (commands, entities): (&mut Commands, &mut PartEntities),
        (meshes, materials): (&mut Assets<Mesh>, &LayerMaterials),
    ) {
        for (kit, solid) in kits {
            for (shape, mut model) in kit.new.drain(..).filter(|(_, model)| !model.is_empty()) {
                self.meshes.entry(shape).or_insert_with(|| meshes.add(model.take_mesh()));
            }
            for (shape, frame, manner) in kit.placed.drain(..) {
                let Some(mesh) = self.meshes.get(&shape) else { continue };
                let transform = Transform::from_matrix(frame.into());
                for (layer, tag) in manner.layers(solid) {
                    let (pool, used) = self.pools.entry((shape, layer)).or_default();
                    match pool.get(*used).and_then(|entity| entities.get_mut(*entity).ok()) {
                        Some((mut place, mut old_tag, mut visibility)) => {
                            place.set_if_neq(transform);
                            old_tag.set_if_neq(tag);
                            visibility.set_if_neq(Visibility::Visible);
                        }
                        None => pool.push(
                            materials
                                .spawn(commands, layer, mesh.clone())
                                .insert((Part, transform, tag, Visibility::Visible))
                                .id(),
                        ),
                    }
                    *used += 1;
                }
            }
        }
        for (pool, used) in self.pools.values_mut() {
            let mut spare = entities.iter_many_mut(pool.iter().skip(std::mem::take(used)));
            while let Some((.., mut visibility)) = spare.fetch_next() {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }
}

impl Manner {
    /// The layers that a part shows in, each with the colour that the shader reads from its tag.
    fn layers(self, solid: Layer) -> impl Iterator<Item = (Layer, MeshTag)> {
        let tag = |paint: Paint| {
            MeshTag(u32::from_le_bytes(paint.rgba().map(|part| (part * 255.0) as u8)))
        };
        let layers = match self {
            Self::Solid => [Some((solid, MeshTag(0))), None],
            Self::Screened(paint) => {
                [Some((solid, MeshTag(0))), Some((Layer::Silhouettes, tag(paint)))]
            }
            Self::Ghost(paint) => [Some((Layer::Ghosts, tag(paint))), None],
        };
        layers.into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::material::LayerMaterial;

    fn show(
        InMut(model): InMut<Model>,
        (mut commands, mut entities): (Commands, PartEntities),
        (mut parts, mut meshes, materials): (
            ResMut<Parts>,
            ResMut<Assets<Mesh>>,
            Res<LayerMaterials>,
        ),
    ) {
        let kits = model.kit.iter_mut().map(|kit| (&mut **kit, Layer::Figures));
        parts.show(kits, (&mut commands, &mut entities), (&mut meshes, &materials));
    }

    #[test]
    fn a_part_is_meshed_once_and_then_only_moved() {
        let mut world = World::new();
        world.init_resource::<Assets<Mesh>>();
        world.init_resource::<Assets<LayerMaterial>>();
        world.init_resource::<LayerMaterials>();
        world.init_resource::<Parts>();
        let mut model = Model::with_kit();
        for (frame, count) in [3, 3, 1].into_iter().enumerate() {
            for _ in 0..count {
                model.limb(Vec3::X * frame as f32, Vec3::ONE, 0.1, Paint::WHITE);
            }
            assert!(model.is_empty());
            world.run_system_once_with(show, &mut model).unwrap();
            let mut entities = world.query_filtered::<(&Transform, &Visibility), With<Part>>();
            assert_eq!(
                (entities.iter(&world).count(), world.resource::<Assets<Mesh>>().len()),
                (3, 1)
            );
            let shown = entities.iter(&world).filter(|it| it.1 != Visibility::Hidden);
            assert_eq!(
                Vec::from_iter(shown.map(|it| it.0.translation.x)),
                vec![frame as f32; count]
            );
        }
    }
}
