//! The live scene behind the menus: a shift that rides itself.

use bevy::prelude::*;
use dd_game::{Mode, Player, Run, RunCleared, Setup, rival::Autopilot, shift::Scoring, start_run};
use dd_level::generate::{self, USUAL_RIVALS, USUAL_SIZE};

use super::{Screen, Underway};
use crate::{bundled::Bundled, view::ShowGuides};

const BACKDROP_SEED: u64 = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (start_backdrop.run_if(needs_backdrop), show_guides_while_riding))
        .add_observer(|_: On<RunCleared>, mut commands: Commands| {
            commands.remove_resource::<Backdrop>();
        });
}

/// Present while the world holds the backdrop.
#[derive(Resource)]
struct Backdrop;

/// The usual Shift for a seed, in that seed's own city.
pub fn city_shift(seed: u64, bundled: &Bundled) -> Result<Setup> {
    let scoring = bundled.load("scoring.ron", Scoring::parse)?;
    Ok(Setup::new(generate::city(seed, USUAL_SIZE, USUAL_RIVALS)?)
        .with_mode(Mode::Shift { seed, scoring }))
}

fn needs_backdrop(
    screen: Res<State<Screen>>,
    next: Res<NextState<Screen>>,
    underway: Option<Res<Underway>>,
    backdrop: Option<Res<Backdrop>>,
    run: Res<Run>,
) -> bool {
    let in_menus = underway.is_none()
        && matches!(*next, NextState::Unchanged)
        && !matches!(
            screen.get(),
            Screen::Playing | Screen::Paused | Screen::Watch | Screen::Editor
        );
    in_menus && (backdrop.is_none() || run.finished.is_some())
}

fn start_backdrop(world: &mut World) -> Result {
    let setup = city_shift(BACKDROP_SEED, world.resource())?;
    start_run(world, setup);
    let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
    world.entity_mut(player).insert(Autopilot::default());
    world.insert_resource(Backdrop);
    Ok(())
}

fn show_guides_while_riding(screen: Res<State<Screen>>, mut guides: ResMut<ShowGuides>) {
    guides.0 = matches!(screen.get(), Screen::Playing | Screen::Paused | Screen::Watch);
}
