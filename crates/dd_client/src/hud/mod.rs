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
    let alone =
        (gauges::show, checkpoints::show_progress, splits::show.run_if(in_state(Screen::Playing)))
            .chain();
    let together =
        (contest::show_table.in_set(Cards::Sides), contest::show_gauges.in_set(Cards::Rows));
    let stops = (stops::show, destinations::show_on_the_map_view).chain().run_if(shows_map);
    let markers = (standings::name_couriers, threats::show, popups::show, markers::show, stops);
    let layers = (
        // The standings make way for the tuning panel's readouts.
        (minimap::show, standings::show).in_set(Cards::Minimap),
        alone.in_set(Cards::Rows).run_if(not(contest::is_on)),
        checkpoints::show_wait.in_set(Cards::Messages).run_if(in_state(Screen::Playing)),
        together.run_if(contest::is_on),
        markers.chain().in_set(Cards::Markers),
    );
    let layers = layers.run_if(in_state(ShowsRun).and_then(shows_instruments));
    let credit = credit::show.run_if(in_state(ShowsRun).or_else(in_state(Screen::Results)));
    // The map view fills the window, so the cards make way for it.
    let cards = (Cards::Dial, Cards::Sides, Cards::Minimap, Cards::Rows, Cards::Messages);
    app.init_resource::<RouteHint>()
        .init_resource::<dd_game::Places>()
        .add_plugins((minimap::plugin, popups::plugin))
        .configure_sets(EguiPrimaryContextPass, cards.run_if(not(shows_map)))
        .add_systems(EguiPrimaryContextPass, (layers, credit.in_set(Cards::Markers)));
}

fn shows_map(actions: Res<Actions>) -> bool {
    actions.held(Action::Map)
}

/// What the courier in a seat has of a mode's state.
fn of_seat<'a, T: Component>(couriers: &'a Query<(&Seat, &T)>, seat: Seat) -> Option<&'a T> {
    couriers.iter().find(|(own, _)| **own == seat).map(|(_, state)| state)
}
