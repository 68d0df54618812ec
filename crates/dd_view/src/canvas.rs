//! Everything that moves is drawn afresh each frame into a few shared meshes. That keeps animation
//! plain code, and a body that is out of sight costs no entity and no draw call.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use crate::{
    ViewSystems,
    material::{Layer, LayerMaterials},
    model::Model,
};

/// Figures are lit a little better than the town, to stand out from it.
const FIGURE_FILL_LIGHT: f32 = 0.16;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .add_systems(Startup, spawn_layers)
        .add_systems(PostUpdate, upload.in_set(ViewSystems::Upload));
}

/// This frame's drawing, by [`Layer`].
#[derive(Resource, Default)]
pub(crate) struct Canvas {
    pub scenery: Model,
    pub decals: Model,
    pub guides: Model,
    pub figures: Model,
    pub glows: Model,
}

/// The entity that shows one layer of the canvas.
#[derive(Component)]
struct CanvasLayer(Layer);

fn spawn_layers(mut commands: Commands, meshes: Res<Assets<Mesh>>, materials: Res<LayerMaterials>) {
    let figures = meshes.reserve_handle();
    for layer in Layer::ALL {
        let mesh = match layer {
            Layer::Silhouettes | Layer::Figures => figures.clone(),
            _ => meshes.reserve_handle(),
        };
        let hidden = Visibility::Hidden;
        commands.spawn((
            CanvasLayer(layer),
            Mesh3d(mesh),
            materials.of(layer),
            NoFrustumCulling,
            hidden,
        ));
    }
}

fn upload(
    mut canvas: ResMut<Canvas>,
    mut layers: Query<(&CanvasLayer, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let no_figures = canvas.figures.is_empty();
    for (layer, mesh, mut visibility) in &mut layers {
        let model = match layer.0 {
            Layer::Scenery => Some(&mut canvas.scenery),
            Layer::Decals => Some(&mut canvas.decals),
            Layer::Guides => Some(&mut canvas.guides),
            Layer::Figures => Some(&mut canvas.figures),
            Layer::Glows => Some(&mut canvas.glows),
            Layer::Silhouettes => None,
        };
        let empty = model.as_ref().map_or(no_figures, |model| model.is_empty());
        visibility.set_if_neq(if empty { Visibility::Hidden } else { Visibility::Visible });
        if let Some(model) = model.filter(|_| !empty) {
            meshes.insert(mesh, model.take_mesh())?;
        }
    }
    canvas.figures.fill_light = FIGURE_FILL_LIGHT;
    Ok(())
}
