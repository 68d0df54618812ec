//! A window that takes a [gamma](super::gamma) picture's numbers as they are.
//!
//! Bevy fills a window with a shader, through which the driver encodes each pixel as sRGB. In software
//! that is a sixth of a frame, where copying the bytes would do. It has no setting for such a window, so
//! while a gamma picture shows, these systems keep the window's surface in its stead.

use bevy::{
    camera::{CameraOutputMode, CompositingSpace},
    ecs::schedule::ScheduleCleanupPolicy::RemoveSystemsOnly,
    image::ToExtents,
    prelude::*,
    render::{
        Extract, GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems,
        camera::ExtractedCamera,
        renderer::{RenderAdapter, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper},
        view::{
            ExtractedWindow, ExtractedWindows, ViewTarget, WindowSurfaces, create_surfaces,
            need_surface_configuration, prepare_windows, screenshot::Screenshot,
        },
    },
    window::PresentMode,
};
use wgpu::{CurrentSurfaceTexture, Surface, SurfaceConfiguration, TextureUsages};

use super::gamma::{FORMAT, is_gamma};

/// A screenshot needs Bevy's own surface. It keeps that for so many frames, in case more follow.
const SCREENSHOT_FRAMES: u8 = 60;

pub(super) fn plugin(app: &mut App) {
    let is_kept = || resource_equals(Keeper::Game);
    let prepare = (
        hand_over.run_if(resource_changed::<Keeper>),
        acquire.pipe(give_up_on_failure).run_if(is_kept()),
    );
    // Any sooner, and Bevy would draw nothing for such a camera.
    let skip = skip_bevys_shader.in_set(RenderSystems::Queue);
    let present = present.after(RenderSystems::Render).before(RenderSystems::Cleanup);
    app.sub_app_mut(RenderApp)
        .insert_resource(Keeper::Bevy)
        .init_gpu_resource::<PlainSurface>()
        .add_systems(RenderStartup, make_bevys_surfaces_optional)
        .add_systems(ExtractSchedule, choose_keeper)
        .add_systems(
            Render,
            prepare.chain().in_set(RenderSystems::PrepareViews).before(prepare_windows),
        )
        .add_systems(Render, (skip, present).run_if(is_kept()));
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
    let has_gamma = spaces.iter().any(|space| *space == CompositingSpace::Srgb);
    let is_plain = has_gamma && windows.count() == 1 && *frames_left == 0 && given_up.is_none();
    keeper.set_if_neq(if is_plain { Keeper::Game } else { Keeper::Bevy });
}

fn hand_over(
    mut windows: ResMut<ExtractedWindows>,
    (mut plain, mut bevys): (ResMut<PlainSurface>, ResMut<WindowSurfaces>),
) {
    windows.values_mut().for_each(release_texture);
    (*plain, *bevys) = default();
}

fn release_texture(window: &mut ExtractedWindow) {
    (window.swap_chain_texture_view, window.swap_chain_texture) = (None, None);
}

/// Gives the window a texture for this frame, without which Bevy draws nothing.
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
            window.swap_chain_texture_format = Some(FORMAT);
            window.swap_chain_texture_view_format = Some(FORMAT);
            window.swap_chain_texture_view = Some(frame.texture.create_view(&default()).into());
            window.swap_chain_texture = Some(frame.into());
            window.needs_initial_present = false;
        }
        CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
        _ => *configured = None,
    }
    Ok(())
}

fn skip_bevys_shader(mut cameras: Query<&mut ExtractedCamera>) {
    for mut camera in cameras.iter_mut().filter(|camera| is_gamma(camera)) {
        camera.output_mode = CameraOutputMode::Skip;
    }
}

fn present(
    (mut windows, pictures): (ResMut<ExtractedWindows>, Query<(&ViewTarget, &ExtractedCamera)>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let picture = pictures.iter().find(|(_, camera)| is_gamma(camera));
    let Some(((picture, _), window)) = picture.zip(windows.values_mut().next()) else { return };
    let Some(frame) = &window.swap_chain_texture else { return };
    let (from, to) = (picture.main_texture(), &frame.texture);
    // They differ for a frame when the window is resized.
    let size = UVec2::new(from.width().min(to.width()), from.height().min(to.height()));
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), size.to_extents());
    queue.submit([encoder.finish()]);
    window.present();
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
    let (able, usage) = (
        surface.get_capabilities(adapter),
        TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_DST,
    );
    let usual = usual
        .filter(|_| able.formats.contains(&FORMAT) && able.usages.contains(usage))
        .ok_or("the window takes no plain copy of the picture")?;
    let present_mode = match window.present_mode {
        PresentMode::AutoVsync | PresentMode::Fifo | PresentMode::FifoRelaxed => {
            wgpu::PresentMode::AutoVsync
        }
        _ => wgpu::PresentMode::AutoNoVsync,
    };
    Ok(SurfaceConfiguration { format: FORMAT, usage, present_mode, ..usual })
}
