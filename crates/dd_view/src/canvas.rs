//! What a frame draws beside the town. Marks and obstacles are drawn afresh into a few shared meshes,
//! which keeps animation plain code. Figures are posed from [parts](crate::kit).

use bevy::{ecs::system::SystemParam, prelude::*};

use dd_game::Seat;

use crate::{
    ActiveQuality, Quality, ViewSystems,
    kit::{Part, PartEntities, Parts},
    material::{Layer, LayerMaterials},
    model::Model,
    pane::{Pane, filled_for},
    sight::Sight,
};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Canvas {
        obstacles: Model::with_kit(),
        figures: Model::with_kit(),
        ..default()
    })
    .init_resource::<Parts>()
    .init_resource::<OwnCanvases>()
    .add_systems(Startup, spawn_layers)
    .add_systems(PostUpdate, (share_out, upload, move_parts).chain().in_set(ViewSystems::Upload));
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
    for place in Pane::places() {
        for (index, (_, layer)) in canvases.at(place).layers().into_iter().enumerate() {
            materials
                .spawn(&mut commands, layer, meshes.reserve_handle())
                .insert((CanvasLayer(place, index), filled_for(place)));
        }
    }
}

/// Gives each pane of a split screen its part of the shared faces, or it would work through every pane's.
fn share_out(mut canvases: Canvases, panes: Query<(&Pane, &Sight)>, quality: Res<ActiveQuality>) {
    // Moving shadows need what is out of sight too.
    if **quality != Quality::Low || panes.iter().all(|(pane, _)| pane.place.is_none()) {
        return;
    }
    let shared = canvases.shared.layers().map(|(model, _)| model.take_faces());
    for (pane, sight) in &panes {
        let edges = sight.edges();
        for ((model, _), shared) in canvases.of(pane).layers().into_iter().zip(&shared) {
            let own = model.take_faces();
            model.copy_from(shared, |corners| edges.may_hold(corners));
            model.copy_from(&own, |_| true);
        }
    }
}

fn upload(
    mut canvases: Canvases,
    mut layers: Query<(&CanvasLayer, &Mesh3d, &mut Visibility), Without<Part>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (&CanvasLayer(place, index), mesh, mut visibility) in &mut layers {
        canvases.at(place).layers()[index].0.upload(mesh, &mut visibility, &mut meshes)?;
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

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::{paint::Paint, sight::tests::sight_of};

    #[test]
    fn a_pane_gets_the_shared_marks_in_its_sight_under_its_own() {
        let mut world = World::new();
        world.init_resource::<ActiveQuality>();
        let (mut shared, mut own) = (Canvas::default(), OwnCanvases::default());
        let subjects = [Vec3::ZERO, Vec3::X * 100.0];
        for (place, subject) in subjects.into_iter().enumerate() {
            let sight = sight_of(subject, 23.0, Vec2::new(640.0, 720.0));
            world.spawn((Pane { place: Some(place), ..default() }, sight));
            shared.guides.disc(subject, 3, 1.0, Paint::WHITE);
            own.0[place].guides.disc(subject + Vec3::Y, 3, 1.0, Paint::WHITE);
        }
        world.insert_resource(shared);
        world.insert_resource(own);
        world.run_system_once(share_out).unwrap();

        assert!(world.resource::<Canvas>().guides.is_empty());
        for (canvas, subject) in world.resource_mut::<OwnCanvases>().0.iter_mut().zip(subjects) {
            let mesh = canvas.guides.take_mesh();
            let hubs = Vec::from_iter(mesh.triangles().unwrap().map(|it| it.vertices[0]));
            assert_eq!(hubs, [[subject; 3], [subject + Vec3::Y; 3]].concat());
        }
    }
}
