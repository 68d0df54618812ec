//! A window that takes a [gamma](super::gamma) picture's numbers as they are.
//!
//! Bevy always asks for one whose driver encodes each pixel as sRGB, which in software is an eighth of
//! a frame. It has no setting for that, so while such a picture shows, these systems keep the window's
//! surface in its stead.

use bevy::{
    asset::uuid_handle,
    camera::CompositingSpace,
    core_pipeline::blit::BlitPipeline,
    ecs::schedule::ScheduleCleanupPolicy::RemoveSystemsOnly,
    prelude::*,
    render::{
        Extract, GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems,
        renderer::{RenderAdapter, RenderDevice, RenderInstance, WgpuWrapper},
        view::{
            ExtractedWindow, ExtractedWindows, WindowSurfaces, create_surfaces,
            need_surface_configuration, prepare_windows, screenshot::Screenshot,
        },
    },
    window::PresentMode,
};
use wgpu::{CurrentSurfaceTexture, Surface, SurfaceConfiguration, TextureFormat};

const COPY: Handle<Shader> = uuid_handle!("6f0c1d52-8b7e-4a39-9d14-2e5a7c3b90f1");

/// A screenshot needs Bevy's own surface. It keeps that for so many frames, in case more follow.
const SCREENSHOT_FRAMES: u8 = 60;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        hand_over.run_if(resource_changed::<Keeper>),
        acquire.pipe(give_up_on_failure).run_if(resource_equals(Keeper::Game)),
    );
    app.add_systems(Startup, add_shader);
    app.sub_app_mut(RenderApp)
        .insert_resource(Keeper::Bevy)
        .init_gpu_resource::<PlainSurface>()
        .add_systems(RenderStartup, make_bevys_surfaces_optional)
        .add_systems(ExtractSchedule, choose_keeper)
        .add_systems(
            Render,
            systems.chain().in_set(RenderSystems::PrepareViews).before(prepare_windows),
        );
}

/// Who has the window's surface. There can be only one.
#[derive(Resource, Clone, Copy, PartialEq)]
enum Keeper {
    Bevy,
    Game,
}

/// Present once the game has failed to keep it.
#[derive(Resource)]
struct GivenUp;

#[derive(Resource, Default)]
struct PlainSurface {
    surface: Option<WgpuWrapper<Surface<'static>>>,
    /// The size and the vsync that it is set up for.
    configured: Option<(u32, u32, PresentMode)>,
}

fn add_shader(mut shaders: ResMut<Assets<Shader>>) -> Result {
    Ok(shaders.insert(&COPY, Shader::from_wgsl(include_str!("copy.wgsl"), file!()))?)
}

/// A system that has been added takes no further condition, so it is added anew.
fn make_bevys_surfaces_optional(world: &mut World) -> Result {
    world.schedule_scope(Render, |world, schedule| {
        schedule.remove_systems_in_set(create_surfaces, world, RemoveSystemsOnly)?;
        let is_needed = resource_equals(Keeper::Bevy).and_then(need_surface_configuration);
        schedule.add_systems(
            create_surfaces.run_if(is_needed).after(hand_over).before(prepare_windows),
        );
        Ok(())
    })
}

fn choose_keeper(
    (spaces, windows): (Extract<Query<&CompositingSpace>>, Extract<Query<(), With<Window>>>),
    screenshots: Extract<Query<(), With<Screenshot>>>,
    (mut keeper, given_up): (ResMut<Keeper>, Option<Res<GivenUp>>),
    mut frames_left: Local<u8>,
) {
    *frames_left =
        if screenshots.is_empty() { frames_left.saturating_sub(1) } else { SCREENSHOT_FRAMES };
    let is_gamma = spaces.iter().any(|space| *space == CompositingSpace::Srgb);
    let is_plain = is_gamma && windows.count() == 1 && *frames_left == 0 && given_up.is_none();
    keeper.set_if_neq(if is_plain { Keeper::Game } else { Keeper::Bevy });
}

fn hand_over(
    (keeper, mut windows): (Res<Keeper>, ResMut<ExtractedWindows>),
    (mut plain, mut bevys): (ResMut<PlainSurface>, ResMut<WindowSurfaces>),
    (mut blit, mut converting): (ResMut<BlitPipeline>, Local<Option<Handle<Shader>>>),
) {
    windows.values_mut().for_each(release_texture);
    (*plain, *bevys) = default();
    let converting = converting.get_or_insert_with(|| blit.fragment_shader.clone());
    blit.fragment_shader = if *keeper == Keeper::Game { COPY } else { converting.clone() };
}

fn release_texture(window: &mut ExtractedWindow) {
    (window.swap_chain_texture_view, window.swap_chain_texture) = (None, None);
}

/// Gives the window a texture for this frame. Bevy draws into it, and presents it.
fn acquire(
    (mut windows, mut plain): (ResMut<ExtractedWindows>, ResMut<PlainSurface>),
    (instance, adapter, device): (Res<RenderInstance>, Res<RenderAdapter>, Res<RenderDevice>),
) -> Result {
    let Some(window) = windows.values_mut().next() else {
        *plain = default();
        return Ok(());
    };
    let PlainSurface { surface, configured } = &mut *plain;
    let surface = match surface {
        Some(surface) => surface,
        None => surface.insert(WgpuWrapper::new(surface_of(window, &instance)?)),
    };
    let wanted = Some((window.physical_width, window.physical_height, window.present_mode));
    if *configured != wanted {
        release_texture(window);
        device.configure_surface(surface, &configuration(window, surface, &adapter)?);
        *configured = wanted;
    }
    // The last one may not have been shown.
    if window.swap_chain_texture.is_some() {
        return Ok(());
    }
    match surface.get_current_texture() {
        CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
            window.swap_chain_texture_format = Some(frame.texture.format());
            window.swap_chain_texture_view_format = Some(frame.texture.format());
            window.swap_chain_texture_view = Some(frame.texture.create_view(&default()).into());
            window.swap_chain_texture = Some(frame.into());
        }
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
        _ => *configured = None,
    }
    Ok(())
}

fn give_up_on_failure(In(acquired): In<Result>, mut commands: Commands) {
    if let Err(error) = acquired {
        warn!("drawing will be slower: {error}");
        commands.insert_resource(GivenUp);
    }
}

#[expect(unsafe_code, reason = "Bevy lends a window in no other way")]
fn surface_of(window: &ExtractedWindow, instance: &RenderInstance) -> Result<Surface<'static>> {
    // SAFETY: only macOS wants a surface made on the main thread, and this plugin is not used there.
    Ok(instance.create_surface(unsafe { window.handle.get_handle() })?)
}

fn configuration(
    window: &ExtractedWindow,
    surface: &Surface,
    adapter: &RenderAdapter,
) -> Result<SurfaceConfiguration> {
    let usual = surface.get_default_config(adapter, window.physical_width, window.physical_height);
    let mut formats = surface.get_capabilities(adapter).formats.into_iter();
    let plain =
        formats.find(|it| matches!(it, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
    let (usual, format) = usual.zip(plain).ok_or("the window takes no plain 8-bit picture")?;
    let present_mode = match window.present_mode {
        PresentMode::AutoVsync | PresentMode::Fifo | PresentMode::FifoRelaxed => {
            wgpu::PresentMode::AutoVsync
        }
        _ => wgpu::PresentMode::AutoNoVsync,
    };
    Ok(SurfaceConfiguration { format, present_mode, ..usual })
}
