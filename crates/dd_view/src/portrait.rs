//! Pictures of levels that are not being ridden, for menus. A level's busiest part is built on another
//! thread, and shown for a moment to a camera of its own, under its own sky.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, TextureFormat},
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use dd_level::{Level, Sky};
use dd_physics::Terrain;

use crate::{
    ActiveQuality, Looks, Quality, ViewSystems, camera,
    canvas::Canvas,
    material::{Layer, LayerMaterial, LayerMaterials},
    model::Model,
    movers,
    relief::{PITCH, to_world},
    town,
};

const SIZE: UVec2 = UVec2::new(384, 240);
const DISTANCE: f32 = 19.0;
/// The cells that show from there, from the subject.
const AREA: IRect = IRect { min: IVec2::new(-15, -8), max: IVec2::new(15, 14) };
/// Obstacles within so many cells of each other are one sight.
const NEARBY: u32 = 7;
/// No more than so many obstacles are looked at for the busiest part.
const MOST_CANDIDATES: usize = 200;
/// Beyond so many pictures, the oldest is forgotten.
const MOST_KEPT: usize = 200;
/// The renderer runs a frame behind, and has to be seen to be ready.
const EXPOSURE_FRAMES: u8 = 2;
const STUDIO: RenderLayers = RenderLayers::layer(31);

pub(crate) fn plugin(app: &mut App) {
    let is_compiling = Arc::new(AtomicBool::new(false));
    app.insert_resource(Studio { is_compiling: is_compiling.clone(), sitting: None })
        .init_resource::<Portraits>()
        .add_systems(PostUpdate, take_portraits.in_set(ViewSystems::Draw));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let report = move |pipelines: Res<PipelineCache>| {
            is_compiling.store(pipelines.waiting_pipelines().next().is_some(), Ordering::Relaxed);
        };
        renderer.add_systems(Render, report.in_set(RenderSystems::Cleanup));
    }
}

/// Tells one level's picture from another's. It takes a while to work out, so keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortraitKey(u64, Sky);

impl PortraitKey {
    /// That of a level.
    pub fn of(level: &Level) -> Self {
        Self(level.fingerprint(), level.sky)
    }
}

/// Pictures of levels, 384 by 240 pixels.
#[derive(Resource, Default)]
pub struct Portraits {
    taken: VecDeque<(PortraitKey, Handle<Image>)>,
    /// The first that was asked for in vain in this frame.
    wanted: Option<(PortraitKey, Arc<Level>)>,
}

impl Portraits {
    /// A level's picture, if it has been taken. If not, it will be, for as long as it is asked for in each frame.
    pub fn get(&mut self, key: PortraitKey, level: &Arc<Level>) -> Option<&Handle<Image>> {
        let found = self.taken.iter().find(|(other, _)| *other == key);
        if found.is_none() && self.wanted.is_none() {
            self.wanted = Some((key, level.clone()));
        }
        found.map(|(_, image)| image)
    }
}

#[derive(Resource)]
struct Studio {
    is_compiling: Arc<AtomicBool>,
    sitting: Option<(PortraitKey, Stage)>,
}

enum Stage {
    Building(Task<(Vec3, Vec<(Model, Layer)>)>),
    Exposing { scene: Entity, image: Handle<Image>, frames_left: u8 },
}

fn take_portraits(
    (mut portraits, mut studio, looks): (ResMut<Portraits>, ResMut<Studio>, Res<Looks>),
    (mut meshes, mut materials, mut images): (
        ResMut<Assets<Mesh>>,
        ResMut<Assets<LayerMaterial>>,
        ResMut<Assets<Image>>,
    ),
    (quality, mut commands): (Res<ActiveQuality>, Commands),
) {
    let wanted = portraits.wanted.take();
    let Studio { is_compiling, sitting } = &mut *studio;
    match sitting {
        None => {
            *sitting = wanted.map(|(key, level)| {
                let looks = looks.clone();
                (
                    key,
                    Stage::Building(
                        AsyncComputeTaskPool::get().spawn(async move { build(level, &looks) }),
                    ),
                )
            });
        }
        Some((key, Stage::Building(task))) => {
            let Some((subject, models)) = check_ready(task) else { return };
            let image = images.add(Image::new_target_texture(
                SIZE.x,
                SIZE.y,
                TextureFormat::Rgba8UnormSrgb,
                None,
            ));
            let scene = commands.spawn((Transform::default(), Visibility::Visible)).id();
            let rotation = Quat::from_rotation_x(-PITCH);
            let eye = Transform::from_translation(subject + rotation * Vec3::Z * DISTANCE)
                .with_rotation(rotation);
            commands
                .spawn((
                    camera::lens(-1),
                    RenderTarget::from(image.clone()),
                    eye,
                    STUDIO,
                    ChildOf(scene),
                ))
                .insert(if **quality == Quality::Low { Msaa::Off } else { Msaa::Sample4 });
            let materials = LayerMaterials::new(&mut materials, key.1);
            for (mut model, layer) in models.into_iter().filter(|(model, _)| !model.is_empty()) {
                materials
                    .spawn(&mut commands, layer, meshes.add(model.take_mesh()))
                    .insert((STUDIO, ChildOf(scene)));
            }
            *sitting = Some((*key, Stage::Exposing { scene, image, frames_left: EXPOSURE_FRAMES }));
        }
        Some((_, Stage::Exposing { frames_left: frames @ 1.., .. })) => {
            *frames =
                if is_compiling.load(Ordering::Relaxed) { EXPOSURE_FRAMES } else { *frames - 1 };
        }
        Some((key, Stage::Exposing { scene, image, .. })) => {
            commands.entity(*scene).despawn();
            portraits.taken.push_front((*key, image.clone()));
            portraits.taken.truncate(MOST_KEPT);
            *sitting = None;
        }
    }
}

/// What to look at, and all that shows from there.
fn build(level: Arc<Level>, looks: &Looks) -> (Vec3, Vec<(Model, Layer)>) {
    let terrain = Arc::new(level.terrain());
    let subject = busiest_cell(&level, &terrain, looks);
    let area = IRect { min: AREA.min + subject, max: AREA.max + subject };
    let mut canvas = Canvas::default();
    looks.draw_still(&mut canvas, &level, &terrain, area);
    movers::draw_still(&mut canvas, &terrain, area);
    let mut models = town::build_still(level, terrain.clone(), area);
    models.extend(canvas.layers().map(|(model, layer)| (std::mem::take(model), layer)));
    (to_world(subject.as_vec2(), terrain.ground(subject).unwrap_or(0) as f32), models)
}

fn busiest_cell(level: &Level, terrain: &Terrain, looks: &Looks) -> IVec2 {
    let movers = terrain.movers().iter().map(|mover| dd_physics::cell_of(mover.pose(0, 0.0).at));
    let marks = looks.marks_in_level(level).into_iter().map(|mark| (mark.from + mark.to) / 2);
    let sights = Vec::from_iter(movers.chain(marks).take(MOST_CANDIDATES));
    let company = |cell: &&IVec2| {
        sights.iter().filter(|other| other.chebyshev_distance(**cell) <= NEARBY).count()
    };
    let cell = sights.iter().max_by_key(company).copied().unwrap_or(level.start);
    let margin = IVec2::new(8, 3).min(terrain.size() / 2);
    cell.min(terrain.size() - margin).max(margin)
}
