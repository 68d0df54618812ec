//! Where the player is, kept so that a page which has to start again comes back to it.
//!
//! A browser may take a page's graphics away, and a phone ends pages that are out of sight.

use std::path::PathBuf;

use bevy::window::ExitSystems;
use dd_level::file::store;
use dd_ui::platform::{Arrival, PossibleExit};
use dd_view::Director;
use serde::{Deserialize, Serialize};

use super::{Ride, RideOutcome, Watch, WatchedReplay, Watching, choose_tuning, ride::RiddenSoFar};
use crate::{prelude::*, storage::RecordKey};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    if IS_BROWSER {
        // The page keeps this folder for as long as its tab is open.
        app.insert_resource(BookmarkFile("/tab/bookmark.ron".into()));
    }
    let may_end = |mut exit: PossibleExit| exit.is_near();
    let systems = (
        catch_up.run_if(in_state(Phase::Ready)),
        discard.run_if(state_changed::<Screen>),
        keep.run_if(may_end),
    );
    app.add_systems(PostStartup, come_back).add_systems(Last, systems.chain().after(ExitSystems));
}

/// While it is there, the game keeps its place in this file whenever it loses the focus, and starts
/// from that place. A page has one.
#[derive(Resource, Clone, Debug)]
pub struct BookmarkFile(pub PathBuf);

/// The invitation that the player is following, as its code. It leads back to their seat.
#[derive(Resource)]
pub(crate) struct Invited(pub String);

#[derive(Serialize, Deserialize)]
struct Bookmark {
    version: u32,
    place: Place,
}

/// Runs are the text of their files.
#[derive(Serialize, Deserialize)]
enum Place {
    Menu(Screen),
    Invitation(String),
    Ride(Box<KeptRide>),
    Replay { run: String, seconds: f32, back_to: Screen },
}

#[derive(Serialize, Deserialize)]
struct KeptRide {
    run: String,
    built_in: Option<String>,
    file: Option<PathBuf>,
    ghost: Option<String>,
    ghost_name: Option<dd_game::Nickname>,
    back_to: Screen,
    daily: Option<RecordKey>,
}

impl Place {
    fn of(world: &mut World) -> Option<Self> {
        if let Some(Invited(code)) = world.get_resource() {
            return Some(Self::Invitation(code.clone()));
        }
        let screen = current::<Screen>(world)?;
        Some(match current::<Session>(world).unwrap_or_default() {
            Session::Recorded => Self::Ride(KeptRide::of(world)?.into()),
            Session::Scene => Self::Menu(Screen::Lab),
            Session::Contest => Self::Menu(Screen::Together),
            Session::Test => Self::Menu(world.get_resource::<Ride>()?.back_to),
            Session::Idle if screen == Screen::Watch => Self::Replay {
                run: world.get_resource::<WatchedReplay>()?.0.to_text(),
                seconds: world.resource::<Run>().seconds(),
                back_to: world.get_resource::<Watching>()?.back_to,
            },
            Session::Idle => Self::Menu(screen),
        })
    }

    fn open(self, world: &mut World) -> Result {
        match self {
            Self::Menu(screen) => go_to(world, as_menu(screen)),
            Self::Invitation(code) => _ = world.write_message(Arrival::Pasted(code)),
            Self::Ride(ride) => ride.open(world)?,
            Self::Replay { run, seconds, back_to } => {
                let run = Replay::parse_with(&run, world.resource())?;
                Watch::checked(run, as_menu(back_to))?.paused_at(seconds).apply(world);
            }
        }
        Ok(())
    }
}

/// The editor offers its unsaved work by itself, when it is opened from the title.
fn as_menu(screen: Screen) -> Screen {
    use Screen::*;
    if matches!(screen, Playing | Paused | Results | Watch | Editor) { Title } else { screen }
}

impl KeptRide {
    fn of(world: &mut World) -> Option<Self> {
        let finished = world.get_resource::<RideOutcome>().map(|it| it.replay.clone());
        let run = finished.or_else(|| Replay::of(world))?.to_text();
        let Ride { built_in, file, ghost, ghost_name, back_to, daily, .. } =
            world.get_resource::<Ride>()?.clone();
        let ghost = ghost.map(|it| it.to_text());
        Some(Self { run, built_in, file, ghost, ghost_name, back_to, daily })
    }

    fn open(self, world: &mut World) -> Result {
        let Self { run, built_in, file, ghost, ghost_name, back_to, daily } = self;
        let parse = |text: &str| Replay::parse_with(text, world.resource());
        let (run, ghost) = (parse(&run)?, ghost.as_deref().map(parse).transpose()?);
        let setup = run.setup().clone();
        choose_tuning(world, setup.tuning, setup.level.standard());
        let ride = Ride { built_in, file, ghost, ghost_name, daily, ..Ride::new(setup, back_to) };
        ride.apply(world);
        if run.ticks() > 0 {
            world.insert_resource(RiddenSoFar(run));
        }
        Ok(())
    }
}

fn keep(world: &mut World) {
    let Some(BookmarkFile(path)) = world.get_resource().cloned() else { return };
    let Some(place) = Place::of(world) else { return };
    let text = ron::to_string(&Bookmark { version: VERSION, place }).unwrap_or_default();
    if let Err(error) = file::write_atomic(&path, text) {
        warn!("The player's place could not be kept: {error}");
    }
}

/// The player has moved on.
fn discard(file: If<Res<BookmarkFile>>) {
    let BookmarkFile(path) = &**file;
    store::remove(path).ok();
}

fn come_back(world: &mut World) {
    let Some(BookmarkFile(path)) = world.get_resource().cloned() else { return };
    if !store::exists(&path) {
        return;
    }
    let open = |world: &mut World| -> Result {
        let text = std::io::read_to_string(store::open(&path)?)?;
        match ron::from_str(&text)? {
            Bookmark { version: VERSION, place } => place.open(world),
            Bookmark { version, .. } => Err(format!("it has version {version}").into()),
        }
    };
    if let Err(error) = open(world) {
        warn!("The player's place could not be read: {error}");
        notify(world, phrase!("ride-game-could-not"));
    }
}

/// Rides the kept run again, and pauses. One that had finished goes on to its results.
fn catch_up(world: &mut World) {
    let Some(RiddenSoFar(run)) = world.remove_resource() else { return };
    world.resource_mut::<Director>().shot = None;
    if run.ride_again(world).is_err() {
        notify(world, phrase!("ride-game-changed-since"));
        return super::Restart.apply(world);
    }
    world.resource_mut::<NextState<Phase>>().set(Phase::Riding);
    if !run.finished() {
        go_to(world, Screen::Paused);
    }
}
