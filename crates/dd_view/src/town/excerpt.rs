//! On Low, the faces that a pane can see are copied out of their chunks into one mesh for each layer.
//!
//! Most of a chunk at the picture's edge is outside it. A software renderer works through those
//! vertices on one core, and pays for each mesh too.

use bevy::prelude::*;

use super::{Site, Town};
use crate::{
    material::{Layer, LayerMaterials},
    model::Model,
    pane::{Pane, filled_for},
    sight::{Edges, Sight},
};

/// How far from its vantage a camera can be, in cells, before the faces are chosen again.
const SLACK: f32 = 0.75;

/// The entity that shows one layer of the town in the pane at one place.
#[derive(Component)]
pub(super) struct Excerpt {
    place: Option<usize>,
    layer: Layer,
    vantage: Option<Vantage>,
    /// The chunks that its faces came from.
    sources: Vec<Entity>,
}

/// A camera's place, give or take the [`SLACK`].
#[derive(Clone, Copy)]
struct Vantage {
    eye: Transform,
    picture: Vec2,
    edges: Edges,
}

impl Vantage {
    /// It is put ahead of a camera that has left the `last` one behind, and so lasts nearly twice as long.
    fn of(sight: &Sight, last: Option<Self>) -> Self {
        let travel = last.map_or(Vec3::ZERO, |it| sight.eye.translation - it.eye.translation);
        let lead = travel.clamp_length_max(SLACK * 0.8);
        Self {
            eye: sight.eye.with_translation(sight.eye.translation + lead),
            picture: sight.picture.size(),
            edges: sight.edges().moved(lead, SLACK),
        }
    }

    fn covers(&self, sight: &Sight) -> bool {
        (self.eye.rotation, self.picture) == (sight.eye.rotation, sight.picture.size())
            && self.eye.translation.distance(sight.eye.translation) <= SLACK
    }

    fn may_see(&self, corners @ [a, b, c]: [Vec3; 3]) -> bool {
        let outwards = || (b - a).cross(c - a).normalize_or_zero();
        self.edges.may_hold(corners) && outwards().dot(self.eye.translation - a) >= -SLACK
    }
}

pub(super) fn spawn(
    mut commands: Commands,
    (meshes, materials): (Res<Assets<Mesh>>, Res<LayerMaterials>),
) {
    for place in Pane::places() {
        for layer in Site::LAYERS {
            materials.spawn(&mut commands, layer, meshes.reserve_handle()).insert((
                Excerpt { place, layer, vantage: None, sources: Vec::new() },
                filled_for(place),
            ));
        }
    }
}

pub(super) fn renew(
    (town, panes): (Res<Town>, Query<(&Pane, &Sight)>),
    mut excerpts: Query<(&mut Excerpt, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for (mut excerpt, mesh, mut visibility) in &mut excerpts {
        let Some((_, sight)) = panes.iter().find(|(pane, _)| pane.place == excerpt.place) else {
            excerpt.vantage = None;
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let Excerpt { layer, vantage, sources, .. } = &mut *excerpt;
        let near =
            |vantage: Vantage| town.kept(*layer).filter(move |it| vantage.edges.may_hold_box(it.2));
        let has_same_chunks = |vantage| near(vantage).map(|it| it.0).eq(sources.iter().copied());
        if vantage.is_some_and(|it| it.covers(sight) && has_same_chunks(it)) {
            continue;
        }
        let last = vantage.take();
        let vantage = *vantage.insert(Vantage::of(sight, last));
        let mut chunks = Vec::from_iter(near(vantage));
        *sources = chunks.iter().map(|it| it.0).collect();
        // The nearest go first, since they may hide the rest.
        chunks.sort_by(|a, b| b.2.center.z.total_cmp(&a.2.center.z));
        let mut faces = Model::default();
        for (_, model, _) in chunks {
            faces.copy_from(model, |corners| vantage.may_see(corners));
        }
        faces.upload(mesh, &mut visibility, &mut meshes)?;
    }
    Ok(())
}
