//! A few seconds of a replay, or all attempts at a route, as a GIF.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::{
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use dd_game::{Playback, seek};

use super::outcome;
use crate::{
    flow::{Hidden, Watching},
    prelude::*,
    storage::{Folders, save_new},
};

/// How much a GIF holds.
#[derive(Clone, Copy)]
struct Clip {
    seconds: u32,
    /// The ticks between two frames.
    stride: u32,
    /// The longer side of each, in pixels.
    side: u32,
}

impl Clip {
    /// All attempts take a whole route, so their frames are fewer and smaller.
    fn of(watching: &Watching) -> Self {
        if watching.all_attempts {
            Self { seconds: 20, stride: 5, side: 480 }
        } else {
            Self { seconds: 4, stride: 4, side: 560 }
        }
    }
}

/// From 1, which finds the best colours, to 30, which is the quickest.
const ENCODER_SPEED: i32 = 20;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (capture, encode_and_save));
}

/// Present while frames are being taken.
#[derive(Resource)]
struct CapturingGif {
    next: u32,
    until: u32,
    /// How the replay was being played.
    before: Watching,
    frames: Frames,
}

struct Picture {
    tick: u32,
    /// Each is compressed as it comes, so that no more than the file is held in memory.
    frame: Task<gif::Frame<'static>>,
}

/// Whoever may still add a picture holds a copy.
type Frames = Arc<Mutex<Vec<Picture>>>;

#[derive(Component)]
enum GifJob {
    /// With its title.
    Capturing(Frames, String),
    Encoding(Task<io::Result<PathBuf>>),
}

/// The most that a GIF of this replay holds.
pub(crate) fn gif_seconds(watching: &Watching) -> u32 {
    Clip::of(watching).seconds
}

/// A command that makes a GIF of the replay on show from where it is, or near its end, its last seconds.
pub(crate) fn make_gif(world: &mut World) {
    let (Some(&before), Some(playback), Some(setup), None) = (
        world.get_resource::<Watching>(),
        world.get_resource::<Playback>(),
        world.get_resource::<Setup>(),
        world.get_resource::<CapturingGif>(),
    ) else {
        return;
    };
    let length = gif_seconds(&before) * TICKS_PER_SECOND;
    let until = playback.ticks.min(world.resource::<Run>().tick + length);
    let frames = Frames::default();
    world.spawn((Name::new("GIF"), GifJob::Capturing(frames.clone(), setup.level.name.clone())));
    let next = until.saturating_sub(length);
    seek(world, next);
    let hidden = if before.hidden == Hidden::Nothing { Hidden::Controls } else { before.hidden };
    world.insert_resource(Watching { paused: false, speed: 0.1, hidden, ..before });
    world.insert_resource(CapturingGif { next: next + 1, until, before, frames });
}

fn capture(
    mut capturing: If<ResMut<CapturingGif>>,
    watching: Option<ResMut<Watching>>,
    run: Res<Run>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let Some(mut watching) = watching else { return commands.remove_resource::<CapturingGif>() };
    if run.tick >= capturing.until || watching.paused {
        *watching = Watching { paused: true, ..capturing.before };
        return commands.remove_resource::<CapturingGif>();
    }
    let Clip { stride, side, .. } = Clip::of(&watching);
    // On a slow machine the replay slows down, so that no frame is missed.
    watching.speed = (stride as f32 * TICK / time.delta_secs().max(TICK)).min(1.0);
    if run.tick >= capturing.next {
        capturing.next = (run.tick + 1).max(capturing.next + stride);
        let (tick, frames) = (run.tick, capturing.frames.clone());
        let keep = move |shot: On<ScreenshotCaptured>| {
            if let Ok(image) = shot.image.clone().try_into_dynamic()
                && let Ok(mut frames) = frames.lock()
            {
                let small = image.thumbnail(side, side).into_rgb8();
                let frame = async move { compress(small.dimensions().into(), &small) };
                frames.push(Picture { tick, frame: AsyncComputeTaskPool::get().spawn(frame) });
            }
        };
        commands.spawn(Screenshot::primary_window()).observe(keep);
    }
}

fn encode_and_save(
    mut jobs: Query<(Entity, &mut GifJob)>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for (entity, mut job) in &mut jobs {
        match &mut *job {
            GifJob::Capturing(frames, title) => {
                if let Some(Ok(pictures)) = Arc::get_mut(frames).map(Mutex::get_mut) {
                    let (pictures, title, folder) =
                        (std::mem::take(pictures), title.clone(), folders.exports.clone());
                    *job = GifJob::Encoding(AsyncComputeTaskPool::get().spawn(async move {
                        save_new(&folder, &title, "gif", &encode(pictures).await?)
                    }));
                }
            }
            GifJob::Encoding(task) => {
                if let Some(saved) = check_ready(task) {
                    notices.push(outcome(saved));
                    commands.entity(entity).despawn();
                }
            }
        }
    }
}

fn compress(size: UVec2, rgb: &[u8]) -> gif::Frame<'static> {
    let [width, height] = size.as_u16vec2().to_array();
    let mut frame = gif::Frame::from_rgb_speed(width, height, rgb, ENCODER_SPEED);
    frame.make_lzw_pre_encoded();
    frame
}

async fn encode(mut pictures: Vec<Picture>) -> io::Result<Vec<u8>> {
    pictures.sort_by_key(|picture| picture.tick);
    let mut frames = Vec::new();
    for Picture { tick, frame } in pictures {
        frames.push((u64::from(tick) * 100 / u64::from(TICKS_PER_SECOND), frame.await));
    }
    let (_, first) = frames.first().ok_or_else(|| io::Error::other("no picture was taken"))?;
    let (width, height) = (first.width, first.height);
    // The window may have been resized meanwhile.
    frames.retain(|(_, frame)| (frame.width, frame.height) == (width, height));
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let (mut frames, mut delay) = (frames.into_iter().peekable(), 0);
    while let Some((hundredths, frame)) = frames.next() {
        // The last shows for as long as the one before.
        delay = frames.peek().map_or(delay, |(next, _)| (next - hundredths) as u16);
        encoder
            .write_lzw_pre_encoded_frame(&gif::Frame { delay, ..frame })
            .map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)
}
