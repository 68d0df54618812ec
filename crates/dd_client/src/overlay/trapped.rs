//! Tells a player who can no longer get anywhere how to start again.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};
use dd_game::{CourierState, Ground, Player, Setup, Waypoints, rival::RouteHint};
use dd_level::route::{Reach, Region};
use dd_physics::{Stance, cell_of};

use crate::{
    input::{Action, Actions},
    layout::{Cards, Layout},
    palette::DANGER,
    state::{Screen, Stage},
    theme,
};

pub(super) fn plugin(app: &mut App) {
    let riding = || in_state(Screen::Playing).and_then(in_state(Stage::Riding));
    app.init_resource::<Escape>()
        .add_systems(Update, look_for_a_way.run_if(riding()))
        .add_systems(EguiPrimaryContextPass, show.run_if(riding()).in_set(Cards::Messages));
}

#[derive(Resource, Default)]
struct Escape {
    /// The goals that were last asked about, and the cells that lead to one of them.
    known: Option<(Vec<IVec2>, Region)>,
    is_trapped: bool,
}

fn look_for_a_way(
    mut escape: ResMut<Escape>,
    (ground, setup): (Res<Ground>, Option<Res<Setup>>),
    (waypoints, hint): (Res<Waypoints>, Res<RouteHint>),
    player: Single<CourierState, With<Player>>,
) {
    let mut goals = waypoints.active_cells();
    // On a free ride, the way out of anywhere is back to the start.
    goals.extend(setup.filter(|_| goals.is_empty()).map(|setup| setup.level.start));
    escape.known.take_if(|(known, _)| *known != goals || ground.is_changed());
    let player = player.get();
    // The hint knows the streets alone, so only its silence needs a closer look.
    escape.is_trapped =
        player.stance == Stance::Running && hint.cells().is_empty() && !goals.is_empty() && {
            let survey = || (goals.clone(), Reach::new(&ground).leading_to(&goals));
            !escape.known.get_or_insert_with(survey).1.contains(cell_of(player.position.at))
        };
}

fn show(
    mut contexts: EguiContexts,
    mut layout: ResMut<Layout>,
    (escape, actions): (Res<Escape>, Res<Actions>),
) -> Result {
    if escape.is_trapped {
        layout.card(contexts.ctx_mut()?, ("trapped", Align2::CENTER_BOTTOM), 340.0, |ui| {
            ui.vertical_centered(|ui| {
                ui.label(theme::strong("No way out from here", 19.0, DANGER));
                let [restart, rewind] =
                    [Action::Restart, Action::Rewind].map(|it| actions.label(it));
                ui.label(format!("Press {restart} to restart, or hold {rewind} to rewind."));
            });
        });
    }
    Ok(())
}
