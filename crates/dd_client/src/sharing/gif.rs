//! A few seconds of a replay as a GIF.

use std::{
    io,
    path::PathBuf,
    sync::mpsc,
    thread::{self, JoinHandle},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use dd_game::{Playback, Run, Setup, seek};
use dd_physics::{TICK, TICKS_PER_SECOND};

use super::{outcome, save_new};
use crate::{
    flow::{Hidden, Watching},
    notice::Notices,
    storage::Folders,
};

const LENGTH: u32 = 4 * TICKS_PER_SECOND;

/// The ticks between two frames, and the longer side of each in pixels.
const STRIDE: u32 = 4;
const SIDE: u32 = 560;

/// From 1, which finds the best colours, to 30, which is the quickest.
const HASTE: i32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (shoot, announce));
}

/// Present while frames are being taken.
#[derive(Resource)]
pub(crate) struct Filming {
    next: u32,
    until: u32,
    /// How the replay was being played.
    before: Watching,
    frames: mpsc::Sender<(u32, Image)>,
}

/// The thread that makes a file of the frames, once the last has come.
#[derive(Component)]
struct Developing(Option<JoinHandle<io::Result<PathBuf>>>);

/// A command that films the replay on show from where it is, or near its end, its last seconds.
pub(crate) fn film(world: &mut World) {
    let (Some(&before), Some(playback), Some(setup), None) = (
        world.get_resource::<Watching>(),
        world.get_resource::<Playback>(),
        world.get_resource::<Setup>(),
        world.get_resource::<Filming>(),
    ) else {
        return;
    };
    let until = playback.ticks.min(world.resource::<Run>().tick + LENGTH);
    let (folder, title) = (world.resource::<Folders>().exports.clone(), setup.level.name.clone());
    let (frames, taken) = mpsc::channel();
    match thread::Builder::new()
        .spawn(move || save_new(&folder, (&title, "gif"), &encode(taken.into_iter())?))
    {
        Ok(thread) => world.spawn(Developing(Some(thread))),
        Err(error) => return world.resource_mut::<Notices>().push(outcome(Err(error))),
    };
    let next = until.saturating_sub(LENGTH);
    seek(world, next);
    let hidden = if before.hidden == Hidden::Nothing { Hidden::Controls } else { before.hidden };
    world.insert_resource(Watching { paused: false, speed: 0.1, hidden, ..before });
    world.insert_resource(Filming { next: next + 1, until, before, frames });
}

fn shoot(
    mut filming: If<ResMut<Filming>>,
    watching: Option<ResMut<Watching>>,
    (run, time): (Res<Run>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let Some(mut watching) = watching else { return commands.remove_resource::<Filming>() };
    if run.tick >= filming.until || watching.paused {
        *watching = Watching { paused: true, ..filming.before };
        return commands.remove_resource::<Filming>();
    }
    // On a slow machine the replay slows down, so that no frame is missed.
    watching.speed = (STRIDE as f32 * TICK / time.delta_secs().max(TICK)).min(1.0);
    if run.tick >= filming.next {
        filming.next = (run.tick + 1).max(filming.next + STRIDE);
        let (tick, frames) = (run.tick, filming.frames.clone());
        commands.spawn(Screenshot::primary_window()).observe(
            move |shot: On<ScreenshotCaptured>| _ = frames.send((tick, shot.image.clone())),
        );
    }
}

/// Each picture comes with its tick.
fn encode(pictures: impl Iterator<Item = (u32, Image)>) -> io::Result<Vec<u8>> {
    let shrink = |(tick, picture): (u32, Image)| {
        Some((tick, picture.try_into_dynamic().ok()?.thumbnail(SIDE, SIDE).into_rgb8()))
    };
    let mut pictures = Vec::from_iter(pictures.filter_map(shrink));
    pictures.sort_by_key(|(tick, _)| *tick);
    let (width, height) =
        pictures.first().ok_or_else(|| io::Error::other("no picture was taken"))?.1.dimensions();
    // The window may have been resized meanwhile.
    pictures.retain(|(_, picture)| picture.dimensions() == (width, height));
    let hundredths = |tick: u32| u64::from(tick) * 100 / u64::from(TICKS_PER_SECOND);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    for (index, (tick, picture)) in pictures.iter().enumerate() {
        let mut frame = gif::Frame::from_rgb_speed(width as u16, height as u16, picture, HASTE);
        frame.delay = (hundredths(pictures.get(index + 1).map_or(tick + STRIDE, |next| next.0))
            - hundredths(*tick)) as u16;
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)
}

fn announce(
    mut jobs: Query<(Entity, &mut Developing)>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for (entity, mut job) in &mut jobs {
        if let Some(thread) = job.0.take_if(|thread| thread.is_finished()) {
            notices.push(outcome(
                thread.join().unwrap_or_else(|_| Err(io::Error::other("the encoder stopped"))),
            ));
            commands.entity(entity).despawn();
        }
    }
}
