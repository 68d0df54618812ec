//! What a frame draws beside the town. Marks and what moves of obstacles are drawn afresh into a few shared meshes,
//! which keeps animation plain code. Figures are posed from [parts](crate::Model::part).

use bevy::{camera::visibility::NoFrustumCulling, ecs::system::SystemParam, prelude::*};
use dd_game::Seat;

use super::{
    material::{DrawLayer, LayerMaterials},
    pane::{Pane, own_layer},
};
use crate::{frame::ViewSystems, shapes::Model};

pub(super) fn plugin(app: &mut App) {
    let (obstacles, figures) = (Model::with_parts(), Model::with_parts());
    app.insert_resource(Canvas { obstacles, figures, ..default() })
        .init_resource::<OwnCanvases>()
        .add_systems(Startup, spawn_layers)
        .add_systems(PostUpdate, upload.in_set(ViewSystems::Upload));
}

/// A drawing, by [`DrawLayer`]. The resource is this frame's.
#[derive(Resource, Default)]
pub(crate) struct Canvas {
    pub obstacles: Model,
    pub decals: Model,
    pub guides: Model,
    pub figures: Model,
    pub glows: Model,
}

impl Canvas {
    pub fn layers(&mut self) -> [(&mut Model, DrawLayer); 5] {
        [
            (&mut self.obstacles, DrawLayer::Obstacles),
            (&mut self.decals, DrawLayer::Decals),
            (&mut self.guides, DrawLayer::Guides),
            (&mut self.figures, DrawLayer::Figures),
            (&mut self.glows, DrawLayer::Glows),
        ]
    }
}

/// For each place of a split screen, what the other panes do not show.
#[derive(Resource, Default)]
struct OwnCanvases([Canvas; Seat::ALL.len()]);

/// Where to draw what is for one seat's eyes alone.
#[derive(SystemParam)]
pub(crate) struct Canvases<'w> {
    shared: ResMut<'w, Canvas>,
    own: ResMut<'w, OwnCanvases>,
}

impl Canvases<'_> {
    pub fn of(&mut self, pane: &Pane) -> &mut Canvas {
        self.at(pane.place)
    }

    fn at(&mut self, place: Option<usize>) -> &mut Canvas {
        place.map_or(&mut *self.shared, |place| &mut self.own.0[place])
    }
}

/// The entity that shows a layer: its canvas's place, and its own among that one's layers.
#[derive(Component)]
struct CanvasLayer(Option<usize>, usize);

fn spawn_layers(
    mut commands: Commands,
    mut canvases: Canvases,
    meshes: Res<Assets<Mesh>>,
    materials: Res<LayerMaterials>,
) {
    for place in (0..Seat::ALL.len()).map(Some).chain([None]) {
        for (index, (_, layer)) in canvases.at(place).layers().into_iter().enumerate() {
            materials
                .spawn(&mut commands, layer, meshes.reserve_handle())
                .insert((CanvasLayer(place, index), NoFrustumCulling, Visibility::Hidden))
                .insert(place.map(own_layer).unwrap_or_default());
        }
    }
}

fn upload(
    mut canvases: Canvases,
    mut layers: Query<(&CanvasLayer, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (&CanvasLayer(place, index), mesh, mut visibility) in &mut layers {
        let (model, _) = &mut canvases.at(place).layers()[index];
        if model.is_empty() {
            visibility.set_if_neq(Visibility::Hidden);
        } else {
            visibility.set_if_neq(Visibility::Visible);
            meshes.insert(mesh, model.take_mesh())?;
        }
    }
    Ok(())
}
