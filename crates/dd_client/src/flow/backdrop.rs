//! The live scene behind the menus: a shift that rides itself.

use dd_game::{Autopilot, Edited, Mode, RunCleared};
use dd_view::{Director, ShowGuides};

use crate::{prelude::*, storage::CityKind};

const BACKDROP_SEED: u64 = 7;

pub(super) fn plugin(app: &mut App) {
    let is_over = |run: Res<Run>| run.finished.is_some();
    let is_edited = resource_equals(Edited(true));
    let is_showing = || in_state(Backdrop).and_then(resource_exists::<BackdropRun>);
    app.add_systems(PostStartup, start_first_backdrop)
        .add_systems(OnEnter(Backdrop), start_backdrop.run_if(resource_exists::<Launched>))
        .add_systems(FixedPreUpdate, remove::<BackdropRun>.run_if(is_showing().and_then(is_edited)))
        .add_systems(Update, start_backdrop.run_if(is_showing().and_then(is_over)))
        .add_systems(Update, show_guides_over_a_run)
        .add_observer(|_: On<RunCleared>, commands: Commands| remove::<BackdropRun>(commands));
}

/// Present once the app's own start-up systems have had their chance to fill the world.
#[derive(Resource)]
struct Launched;

/// Present while the world holds the backdrop and nothing else, and so may be replaced unasked.
#[derive(Resource)]
struct BackdropRun;

/// The usual Shift for a seed, in that seed's city.
pub fn city_shift(seed: u64, bundled: &Bundled) -> Result<Setup> {
    shift_in(CityKind::High, seed, bundled)
}

/// The same in its quiet city, which has no traffic and no sprint.
pub fn quiet_shift(seed: u64, bundled: &Bundled) -> Result<Setup> {
    shift_in(CityKind::Quiet, seed, bundled)
}

pub(crate) fn shift_in(city: CityKind, seed: u64, bundled: &Bundled) -> Result<Setup> {
    let scoring = bundled.scoring()?;
    Ok(Setup::new(city.generate(seed)?).with_mode(Mode::Shift { seed, scoring }))
}

/// A world that the app has filled is its own backdrop.
fn start_first_backdrop(world: &mut World) -> Result {
    world.insert_resource(Launched);
    let is_filled = world.resource::<Edited>().0 || world.contains_resource::<Setup>();
    if is_filled || current::<Backdrop>(world).is_none() { Ok(()) } else { start_backdrop(world) }
}

fn start_backdrop(world: &mut World) -> Result {
    let setup = city_shift(BACKDROP_SEED, world.resource())?;
    start_run(world, setup);
    let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
    world.entity_mut(player).insert(Autopilot::default());
    world.insert_resource(BackdropRun);
    Ok(())
}

fn show_guides_over_a_run(
    run: Option<Res<State<ShowsRun>>>,
    watching: Option<Res<super::Watching>>,
    director: Res<Director>,
    mut guides: ResMut<ShowGuides>,
) {
    guides.set_if_neq(ShowGuides(run.is_some() && super::shows_instruments(watching, director)));
}
