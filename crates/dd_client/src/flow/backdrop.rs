//! The live scene behind the menus: a shift that rides itself.

use bevy::prelude::*;
use dd_game::{Mode, Player, Run, Setup, rival::Autopilot, shift::Scoring, start_run};
use dd_level::generate::{self, USUAL_RIVALS, USUAL_SIZE};

use crate::{
    bundled::Bundled,
    state::{Backdrop, ShowsRun},
    view::ShowGuides,
};

const BACKDROP_SEED: u64 = 7;

pub(super) fn plugin(app: &mut App) {
    let is_over = |run: Res<Run>| run.finished.is_some();
    app.add_systems(OnEnter(Backdrop), start_backdrop).add_systems(
        Update,
        (start_backdrop.run_if(in_state(Backdrop).and_then(is_over)), show_guides_over_a_run),
    );
}

/// The usual Shift for a seed, in that seed's own city.
pub fn city_shift(seed: u64, bundled: &Bundled) -> Result<Setup> {
    let scoring = bundled.load("scoring.ron", Scoring::parse)?;
    Ok(Setup::new(generate::city(seed, USUAL_SIZE, USUAL_RIVALS)?)
        .with_mode(Mode::Shift { seed, scoring }))
}

fn start_backdrop(world: &mut World) -> Result {
    let setup = city_shift(BACKDROP_SEED, world.resource())?;
    start_run(world, setup);
    let player = world.query_filtered::<Entity, With<Player>>().single(world)?;
    world.entity_mut(player).insert(Autopilot::default());
    Ok(())
}

fn show_guides_over_a_run(run: Option<Res<State<ShowsRun>>>, mut guides: ResMut<ShowGuides>) {
    guides.set_if_neq(ShowGuides(run.is_some()));
}
