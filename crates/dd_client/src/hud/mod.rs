//! What is written over a ride: the gauges, the minimap, markers for jobs, and rising cash.

mod checkpoints;
mod contest;
mod credit;
mod destinations;
mod draw;
mod gauges;
mod markers;
mod minimap;
mod popups;
mod splits;
mod standings;
mod stops;
mod summary;
mod tag;
mod threats;

use crate::{
    flow::shows_instruments,
    input::{Action, Actions},
    prelude::*,
};

pub(crate) use self::{draw::edged_text, splits::split_against, summary::shift_summary};

pub(crate) fn plugin(app: &mut App) {
    let gauges =
        || (gauges::show.run_if(not(contest::is_on)), contest::show_gauges.run_if(contest::is_on));
    let progress = (
        gauges::show_news,
        checkpoints::show_progress,
        splits::show.run_if(in_state(Screen::Playing)),
    );
    let rows = (gauges().run_if(not(is_narrow)), progress.chain().run_if(not(contest::is_on)));
    let stops = (stops::show, destinations::show_on_the_map_view).chain().run_if(shows_map);
    let markers = (standings::name_couriers, threats::show, popups::show, markers::show, stops);
    let layers = (
        // The standings make way for the tuning panel's readouts.
        (minimap::show, standings::show).run_if(has_no_sheet).in_set(Cards::Minimap),
        gauges().run_if(is_narrow.and_then(has_no_sheet)).in_set(Cards::TopRow),
        rows.chain().run_if(has_no_sheet).in_set(Cards::Rows),
        checkpoints::show_wait.in_set(Cards::Messages).run_if(in_state(Screen::Playing)),
        contest::show_table.run_if(contest::is_on).in_set(Cards::Sides),
        markers.chain().in_set(Cards::Markers),
    );
    let layers = layers.run_if(in_state(ShowsRun).and_then(shows_instruments));
    let credit = credit::show.run_if(in_state(ShowsRun).or_else(in_state(Screen::Results)));
    // The map view fills the window, and so does the pause menu a compact one. The cards make way.
    let cards =
        || (Cards::TopRow, Cards::Dial, Cards::Sides, Cards::Minimap, Cards::Rows, Cards::Messages);
    app.init_resource::<RouteHint>()
        .init_resource::<dd_game::Places>()
        .add_plugins((minimap::plugin, popups::plugin))
        .configure_sets(EguiPrimaryContextPass, cards().run_if(not(shows_map)))
        .configure_sets(
            EguiPrimaryContextPass,
            (cards(), Cards::Markers).run_if(not(is_under_pause_menu)),
        )
        .add_systems(EguiPrimaryContextPass, (layers, credit.in_set(Cards::Markers)));
}

fn shows_map(actions: Res<Actions>) -> bool {
    actions.held(Action::Map)
}

fn is_under_pause_menu(screen: Res<State<Screen>>, layout: Res<Layout>) -> bool {
    *screen == Screen::Paused && layout.is_compact()
}

fn is_narrow(layout: Res<Layout>) -> bool {
    layout.is_narrow()
}

/// Beside the sheet of a compact window there is only room for the ride itself.
fn has_no_sheet(layout: Res<Layout>) -> bool {
    !layout.has_sheet()
}

/// What the courier in a seat has of a mode's state.
fn of_seat<'a, T: Component>(couriers: &'a Query<(&Seat, &T)>, seat: Seat) -> Option<&'a T> {
    couriers.iter().find(|(own, _)| **own == seat).map(|(_, state)| state)
}
