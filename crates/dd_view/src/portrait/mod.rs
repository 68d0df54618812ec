//! Pictures of levels that are not being ridden, for menus. A level's busiest part is built on another
//! thread, and shown for a moment to a camera of its own, under its own sky.

mod scene;

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    render::{
        Render, RenderApp, RenderSystems,
        render_resource::{PipelineCache, TextureFormat},
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use self::scene::build_scene;
use crate::{camera::town_camera, obstacles::Looks, prelude::*, render::LayerMaterial};

const SIZE: UVec2 = UVec2::new(384, 240);
const DISTANCE: f32 = 19.0;
/// Steeper than a ride's camera, since nothing is cut away here.
const PORTRAIT_PITCH: f32 = 48.0_f32.to_radians();
/// Beyond so many pictures, the oldest is forgotten.
const MOST_KEPT: usize = 200;
/// The renderer runs a frame behind, and has to be seen to be ready.
const EXPOSURE_FRAMES: u8 = 2;
const PORTRAIT_LAYER: RenderLayers = RenderLayers::layer(31);

pub(crate) fn plugin(app: &mut App) {
    let is_compiling = Arc::new(AtomicBool::new(false));
    app.insert_resource(PortraitInProgress { is_compiling: is_compiling.clone(), current: None })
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
struct PortraitInProgress {
    is_compiling: Arc<AtomicBool>,
    current: Option<(PortraitKey, PortraitStep)>,
}

enum PortraitStep {
    Building(Task<(Vec3, Vec<(Model, DrawLayer)>)>),
    Exposing { scene: Entity, image: Handle<Image>, frames_left: u8 },
}

fn take_portraits(
    mut portraits: ResMut<Portraits>,
    mut in_progress: ResMut<PortraitInProgress>,
    looks: Res<Looks>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<LayerMaterial>>,
    mut images: ResMut<Assets<Image>>,
    quality: Res<ActiveQuality>,
    mut commands: Commands,
) {
    let wanted = portraits.wanted.take();
    let PortraitInProgress { is_compiling, current } = &mut *in_progress;
    match current {
        None => {
            *current = wanted.map(|(key, level)| {
                let looks = looks.clone();
                let build = async move { build_scene(level, &looks) };
                (key, PortraitStep::Building(AsyncComputeTaskPool::get().spawn(build)))
            });
        }
        Some((key, PortraitStep::Building(task))) => {
            let Some((subject, models)) = check_ready(task) else { return };
            let format = TextureFormat::Rgba8UnormSrgb;
            let image = images.add(Image::new_target_texture(SIZE.x, SIZE.y, format, None));
            let scene = commands
                .spawn((Name::new("Portrait"), Transform::IDENTITY, Visibility::Visible))
                .id();
            let rotation = Quat::from_rotation_x(-PORTRAIT_PITCH);
            let eye = Transform::from_translation(subject + rotation * Vec3::Z * DISTANCE);
            let msaa = if **quality == Quality::Low { Msaa::Off } else { Msaa::Sample4 };
            let target = RenderTarget::from(image.clone());
            commands.spawn((Name::new("Portrait camera"), town_camera(-1), target)).insert((
                eye.with_rotation(rotation),
                msaa,
                PORTRAIT_LAYER,
                ChildOf(scene),
            ));
            let materials = LayerMaterials::new(&mut materials, key.1);
            for (mut model, layer) in models.into_iter().filter(|(model, _)| !model.is_empty()) {
                materials
                    .spawn(&mut commands, layer, meshes.add(model.take_mesh()))
                    .insert((PORTRAIT_LAYER, ChildOf(scene)));
            }
            *current =
                Some((*key, PortraitStep::Exposing { scene, image, frames_left: EXPOSURE_FRAMES }));
        }
        Some((_, PortraitStep::Exposing { frames_left: frames @ 1.., .. })) => {
            *frames =
                if is_compiling.load(Ordering::Relaxed) { EXPOSURE_FRAMES } else { *frames - 1 };
        }
        Some((key, PortraitStep::Exposing { scene, image, .. })) => {
            commands.entity(*scene).despawn();
            portraits.taken.push_front((*key, image.clone()));
            portraits.taken.truncate(MOST_KEPT);
            *current = None;
        }
    }
}
