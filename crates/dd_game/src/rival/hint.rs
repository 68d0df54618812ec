//! The player's way to the next waypoint, along the streets.

use bevy::prelude::*;
use dd_level::route::{Field, Streets};
use dd_physics::cell_of;

use super::pilot::route_cell;
use crate::{
    body::{CourierState, Player},
    delivery::Waypoints,
    obstacles::Ground,
};

/// The cells beyond the player that a search takes in at first. A detour is seldom wider.
const MARGIN: i32 = 32;

/// The route to the nearest active waypoint. Insert this resource to have it kept up, once a frame;
/// the simulation never reads it.
#[derive(Resource, Debug, Default)]
pub struct RouteHint {
    cells: Vec<IVec2>,
    streets: Option<Streets>,
    /// One for each active waypoint.
    searches: Vec<Search>,
}

#[derive(Debug)]
struct Search {
    goal: IVec2,
    field: Field,
    is_whole_map: bool,
}

impl RouteHint {
    /// The cells from the player's to the waypoint's. Empty if there is none, or no way to it.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }

    fn update(&mut self, from: IVec2, goals: &[IVec2], ground: &Ground) {
        self.searches.retain(|it| {
            goals.contains(&it.goal) && (it.is_whole_map || it.field.leads_from(from))
        });
        for &goal in goals {
            if !self.searches.iter().any(|search| search.goal == goal) {
                let streets = self.streets.get_or_insert_with(|| Streets::new(ground));
                let near = Field::around(streets, goal, ((from - goal).abs() + MARGIN) * 2);
                let is_whole_map = !near.leads_from(from);
                let field = if is_whole_map { Field::new(streets, &[goal]) } else { near };
                self.searches.push(Search { goal, field, is_whole_map });
            }
        }
        let routes =
            self.searches.iter().filter_map(|it| Some((it.field.length(from)?, &it.field)));
        let nearest = routes.min_by(|a, b| a.0.total_cmp(&b.0));
        self.cells.clear();
        self.cells.extend(nearest.into_iter().flat_map(|(_, field)| field.path(from)));
    }
}

pub(super) fn follow_player(
    mut hint: ResMut<RouteHint>,
    ground: Res<Ground>,
    waypoints: Res<Waypoints>,
    players: Query<CourierState, With<Player>>,
) {
    if ground.is_changed() {
        *hint = RouteHint::default();
    }
    let Some(player) = players.iter().next() else { return hint.cells.clear() };
    let active = waypoints.iter().filter(|waypoint| waypoint.active);
    let goals: Vec<_> = active.map(|waypoint| cell_of(waypoint.position.at)).collect();
    hint.update(route_cell(&player.get()), &goals, &ground);
}
