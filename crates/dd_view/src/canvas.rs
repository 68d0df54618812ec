//! What a frame draws beside the town. Marks and obstacles are drawn afresh into a few shared meshes,
//! which keeps animation plain code. Figures are posed from [parts](crate::kit).

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use crate::{
    ViewSystems,
    kit::{Part, PartEntities, Parts},
    material::{Layer, LayerMaterials},
    model::Model,
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Canvas {
        obstacles: Model::with_kit(),
        figures: Model::with_kit(),
        ..default()
    })
    .init_resource::<Parts>()
    .add_systems(Startup, spawn_layers)
    .add_systems(PostUpdate, (upload, move_parts).chain().in_set(ViewSystems::Upload));
}

/// A drawing, by [`Layer`]. The resource is this frame's.
#[derive(Resource, Default)]
pub(crate) struct Canvas {
    pub obstacles: Model,
    pub decals: Model,
    pub guides: Model,
    pub figures: Model,
    pub glows: Model,
}

impl Canvas {
    pub fn layers(&mut self) -> [(&mut Model, Layer); 5] {
        [
            (&mut self.obstacles, Layer::Obstacles),
            (&mut self.decals, Layer::Decals),
            (&mut self.guides, Layer::Guides),
            (&mut self.figures, Layer::Figures),
            (&mut self.glows, Layer::Glows),
        ]
    }
}

/// The entity that shows one of the canvas's layers, by its place among them.
#[derive(Component)]
struct CanvasLayer(usize);

fn spawn_layers(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    meshes: Res<Assets<Mesh>>,
    materials: Res<LayerMaterials>,
) {
    for (index, (_, layer)) in canvas.layers().into_iter().enumerate() {
        materials.spawn(&mut commands, layer, meshes.reserve_handle()).insert((
            CanvasLayer(index),
            NoFrustumCulling,
            Visibility::Hidden,
        ));
    }
}

fn upload(
    mut canvas: ResMut<Canvas>,
    mut layers: Query<(&CanvasLayer, &Mesh3d, &mut Visibility), Without<Part>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let models = canvas.layers().map(|(model, _)| model);
    for (layer, mesh, mut visibility) in &mut layers {
        let model = &mut *models[layer.0];
        visibility.set_if_neq(if model.is_empty() {
            Visibility::Hidden
        } else {
            Visibility::Visible
        });
        if !model.is_empty() {
            meshes.insert(mesh, model.take_mesh())?;
        }
    }
    Ok(())
}

fn move_parts(
    (mut canvas, mut parts): (ResMut<Canvas>, ResMut<Parts>),
    (mut commands, mut entities): (Commands, PartEntities),
    (mut meshes, materials): (ResMut<Assets<Mesh>>, Res<LayerMaterials>),
) {
    let kits = canvas
        .layers()
        .into_iter()
        .filter_map(|(model, layer)| Some((model.kit.as_deref_mut()?, layer)));
    parts.show(kits, (&mut commands, &mut entities), (&mut meshes, &materials));
}
