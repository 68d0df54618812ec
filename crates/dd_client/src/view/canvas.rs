//! Everything that moves is drawn afresh each frame into a few shared meshes. That keeps animation
//! plain code, and a body that is out of sight costs no entity and no draw call.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::{
    ViewSystems,
    material::{Coats, Layer},
    model::Model,
};

/// Figures are lit a little better than the town, to stand out from it.
const FIGURE_FILL_LIGHT: f32 = 0.16;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>()
        .add_systems(Startup, spawn_sheets)
        .add_systems(PostUpdate, upload.in_set(ViewSystems::Upload));
}

/// This frame's drawing, by [`Layer`].
#[derive(Resource, Default)]
pub(super) struct Canvas {
    pub decals: Model,
    pub guides: Model,
    pub figures: Model,
    pub glows: Model,
}

/// The entity that shows one layer of the canvas.
#[derive(Component)]
struct Sheet(Layer);

fn spawn_sheets(mut commands: Commands, meshes: Res<Assets<Mesh>>, coats: Res<Coats>) {
    let figures = meshes.reserve_handle();
    for layer in [Layer::Decals, Layer::Guides, Layer::Silhouettes, Layer::Figures, Layer::Glows] {
        let mesh = match layer {
            Layer::Silhouettes | Layer::Figures => figures.clone(),
            _ => meshes.reserve_handle(),
        };
        let hidden = Visibility::Hidden;
        commands.spawn((Sheet(layer), Mesh3d(mesh), coats.of(layer), NoFrustumCulling, hidden));
    }
}

fn upload(
    mut canvas: ResMut<Canvas>,
    mut sheets: Query<(&Sheet, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let no_figures = canvas.figures.is_empty();
    for (sheet, mesh, mut visibility) in &mut sheets {
        let model = match sheet.0 {
            Layer::Decals => Some(&mut canvas.decals),
            Layer::Guides => Some(&mut canvas.guides),
            Layer::Figures => Some(&mut canvas.figures),
            Layer::Glows => Some(&mut canvas.glows),
            Layer::Scenery | Layer::Silhouettes => None,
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
