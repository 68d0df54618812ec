//! The entities that show the [parts](crate::Model::part) of a frame. They are kept, and only moved.

use bevy::{light::NotShadowCaster, mesh::MeshTag, platform::collections::HashMap, prelude::*};

use super::{
    canvas::Canvas,
    material::{DrawLayer, LayerMaterials},
};
use crate::{
    frame::ViewSystems,
    shapes::{Paint, PartId, PartStyle},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Parts>().add_systems(PostUpdate, move_parts.in_set(ViewSystems::Upload));
}

/// The meshes of all shapes so far, and the entities that show them.
#[derive(Resource, Default)]
struct Parts {
    meshes: HashMap<PartId, Handle<Mesh>>,
    /// Each with how many of its entities are in use in this frame.
    pools: HashMap<(PartId, DrawLayer), (Vec<Entity>, usize)>,
}

#[derive(Component)]
struct Part;

/// Moves an entity to each part on the canvas, and hides the rest.
fn move_parts(
    mut canvas: ResMut<Canvas>,
    mut parts: ResMut<Parts>,
    mut entities: Query<(&mut Transform, &mut MeshTag, &mut Visibility), With<Part>>,
    mut assets: ResMut<Assets<Mesh>>,
    materials: Res<LayerMaterials>,
    mut commands: Commands,
) {
    let Parts { meshes, pools } = &mut *parts;
    for (model, solid) in canvas.layers() {
        let Some(part_list) = &mut model.part_list else { continue };
        for (shape, mut model) in part_list.new.drain(..).filter(|(_, model)| !model.is_empty()) {
            meshes.entry(shape).or_insert_with(|| assets.add(model.take_mesh()));
        }
        for (shape, frame, style) in part_list.placed.drain(..) {
            let Some(mesh) = meshes.get(&shape) else { continue };
            let transform = Transform::from_matrix(frame.into());
            for (layer, tag) in style.layers(solid) {
                let (pool, used) = pools.entry((shape, layer)).or_default();
                let kept = pool.get(*used).and_then(|entity| entities.get_mut(*entity).ok());
                if let Some((mut place, mut old_tag, mut visibility)) = kept {
                    place.set_if_neq(transform);
                    old_tag.set_if_neq(tag);
                    visibility.set_if_neq(Visibility::Visible);
                } else {
                    let mut entity = materials.spawn(&mut commands, layer, mesh.clone());
                    entity.insert_if(NotShadowCaster, || style == PartStyle::Outline);
                    pool.push(entity.insert((Part, transform, tag, Visibility::Visible)).id());
                }
                *used += 1;
            }
        }
    }
    for (pool, used) in pools.values_mut() {
        let mut spare = entities.iter_many_mut(pool.iter().skip(std::mem::take(used)));
        while let Some((.., mut visibility)) = spare.fetch_next() {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}

impl PartStyle {
    /// The layers that a part shows in, each with the colour that the shader reads from its tag.
    fn layers(self, solid: DrawLayer) -> impl Iterator<Item = (DrawLayer, MeshTag)> {
        let tag = |paint: Paint| {
            MeshTag(u32::from_le_bytes(paint.rgba().map(|part| (part * 255.0) as u8)))
        };
        let layers = match self {
            Self::Solid | Self::Outline => [Some((solid, MeshTag(0))), None],
            Self::Screened(paint) => {
                [Some((solid, MeshTag(0))), Some((DrawLayer::Silhouettes, tag(paint)))]
            }
            Self::Ghost(paint) => [Some((DrawLayer::Ghosts, tag(paint))), None],
        };
        layers.into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::{render::LayerMaterial, shapes::Model};

    #[test]
    fn a_part_is_meshed_once_and_then_only_moved() {
        let mut world = World::new();
        world.init_resource::<Assets<Mesh>>();
        world.init_resource::<Assets<LayerMaterial>>();
        world.init_resource::<LayerMaterials>();
        world.init_resource::<Parts>();
        world.insert_resource(Canvas { figures: Model::with_parts(), ..default() });
        for (frame, count) in [3, 3, 1].into_iter().enumerate() {
            let model = &mut world.resource_mut::<Canvas>().into_inner().figures;
            for _ in 0..count {
                model.limb(Vec3::X * frame as f32, Vec3::ONE, 0.1, Paint::WHITE);
            }
            assert!(model.is_empty());
            world.run_system_once(move_parts).unwrap();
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
