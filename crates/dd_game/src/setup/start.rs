//! From a [`Setup`] to the entities of a run.

use bevy::prelude::*;
use dd_level::{Level, Obstacle};
use dd_physics::{Direction, Terrain};

use super::{Setup, lanes};
use crate::kernel::{
    ActiveRules, BodyId, Edited, Ground, Handling, Mass, Player, Position, Prop, Rival, RunStarted,
    Seat, SimTick, apply_edits, clear_run, spawn_obstacles,
};

/// Added to the number of each seat but the first for its id, so that a level's rivals and props
/// have the same ids for any number of players.
const SEAT_IDS: u32 = 1 << 29;

/// Room for the other seats is looked for among this many cells around the start.
const CELLS_SEARCHED: usize = 64;

/// Replaces whatever is in the world with a level, ready for its first tick.
pub fn start_run(world: &mut World, setup: Setup) {
    let seats = setup.seats;
    let setup = setup.with_seats(seats);
    clear_run(world);
    spawn_obstacles(world, &setup.level);
    apply_edits(world);
    spawn_seats(world, &setup);
    spawn_rivals_and_props(world, &setup.level);

    world.insert_resource(ActiveRules(setup.rules()));
    world.insert_resource(setup);
    apply_edits(world);
    world.trigger(RunStarted);
    world.flush();
    world.insert_resource(Edited(false));
    // Now, or else the first tick would be slow. Running the schedule reports any fault in it.
    world.try_schedule_scope(SimTick, |world, schedule| schedule.initialize(world).is_ok()).ok();
}

fn spawn_seats(world: &mut World, setup: &Setup) {
    for (seat, at) in Seat::ALL.into_iter().zip(starting_places(setup, world.resource::<Ground>()))
    {
        let mut handling = dd_physics::Handling::default();
        handling.assisted = setup.assisted;
        handling.build = setup.entrant(seat).map(|entrant| entrant.build).unwrap_or_default();
        let body = (
            Position(dd_physics::Position { at, height: 0 }),
            Mass(handling.build.mass()),
            Handling(handling),
        );
        if seat == Seat::FIRST {
            world.spawn((Player, BodyId(0), body));
        } else {
            world.spawn((seat, BodyId(SEAT_IDS + seat.index() as u32), body));
        }
    }
}

/// One for each seat.
fn starting_places(setup: &Setup, terrain: &Terrain) -> Vec<Vec2> {
    let Setup { level, seats, contest, .. } = setup;
    let huddled = || {
        let others = if *seats > 1 { free_cells_near_start(level, terrain) } else { Vec::new() };
        // Where there is no room they share the start, and the first ticks ease them apart.
        let cells = [level.start].into_iter().chain(others).chain(std::iter::repeat(level.start));
        cells.take(*seats).map(|cell| cell.as_vec2()).collect()
    };
    let Some(contest) = contest else { return huddled() };
    let mut places = lanes::abreast(level, terrain, *seats).unwrap_or_else(huddled);
    // One lane is always the inside one, so the seed draws them.
    places.rotate_left((contest.seed % *seats as u64) as usize);
    places
}

/// The bare cells that can be ridden to from the start and back, by a breadth-first search, so the
/// nearest come first.
fn free_cells_near_start(level: &Level, terrain: &Terrain) -> Vec<IVec2> {
    use Direction::*;
    let mut reached = vec![level.start];
    let mut next = 0;
    while let Some(&cell) = reached.get(next).filter(|_| reached.len() < CELLS_SEARCHED) {
        for way in [N, S, W, E] {
            let beside = cell + way.offset();
            let is_open = terrain.can_step(cell, way) && terrain.can_step(beside, way.turned(4));
            if is_open && !reached.contains(&beside) {
                reached.push(beside);
            }
        }
        next += 1;
    }
    let is_free = |cell: &IVec2| {
        let is_prop = |it: &Obstacle| matches!(it, Obstacle::Prop { at, .. } if at == cell);
        let is_taken =
            level.obstacles.iter().any(is_prop) || level.rivals.iter().any(|it| it.at == *cell);
        !is_taken && terrain.feature(*cell).is_none() && terrain.rails_at(*cell).next().is_none()
    };
    reached.into_iter().skip(1).filter(is_free).take(Seat::ALL.len() - 1).collect()
}

fn spawn_rivals_and_props(world: &mut World, level: &Level) {
    let mut ids = (1..).map(BodyId);
    let mut rivals: Vec<_> = level.rivals.iter().zip(&mut ids).collect();
    // Systems then visit them across the map row by row, which is kinder to the cache in a big city.
    rivals.sort_by_key(|(rival, _)| (rival.at.y, rival.at.x));
    for (rival, id) in rivals {
        world.spawn((Rival, id, Position::on(rival.at), Mass(rival.mass)));
    }
    for (obstacle, id) in level.obstacles.iter().zip(ids) {
        if let Obstacle::Prop { at, mass } = *obstacle {
            world.spawn((Prop, id, Position::on(at), Mass(mass)));
        }
    }
}
