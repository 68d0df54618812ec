//! What a city adds to its streets: canals with jumps and bridges, surfaces, and traffic.

use bevy::math::IVec2;
use dd_physics::{Direction, Terrain};

use super::{lots, plan::Ward, rect::Rect};
use crate::{
    AnyObstacle, Dice, Level, Style, Tile,
    obstacles::{Cobbles, Crane, Drawbridge, Kicker, Mud, Traffic, Vehicle, Wind},
};

const CARRY: u8 = 3;

/// The cells from a lot's edge to the lane of the vans that go round it, and to its pavement.
const VAN_LANE: i32 = 2;
const PAVEMENT: i32 = 1;

/// A jump at a run clears a canal this wide.
const CANAL: i32 = 3;

/// The cells across each of the two ways over a canal.
const CROSSING: i32 = 2;

/// A tram needs a straight of this many cells, and keeps to one of at most so many.
const SHORTEST_LINE: i32 = 26;
const LONGEST_LINE: i32 = 44;

/// In cells a second. A courier runs at nearly 5.
const VAN_SPEEDS: [f32; 3] = [2.8, 3.3, 3.8];
const TRAM_SPEED: f32 = 4.0;
const STROLL: f32 = 0.9;

/// So few movers are added that a city of any size stays within the limits of a level.
const MOST_LOTS_WITH_TRAFFIC: usize = 1500;

pub(super) fn add_to(level: &mut Level, wards: &[Ward], dice: &mut Dice) {
    level.carry = CARRY;
    let lots = || wards.iter().flat_map(|ward| ward.lots.iter().map(|lot| (ward.style, lot)));
    let stride = lots().count().div_ceil(MOST_LOTS_WITH_TRAFFIC).max(1);
    for (style, lot) in lots().step_by(stride) {
        if style != Style::OldTown && dice.chance(if style == Style::Harbour { 0.5 } else { 0.2 }) {
            dig_canal(level, lot.area, dice);
        }
    }
    let terrain = level.terrain();
    let mut tram_ends = Vec::new();
    for (style, lot) in lots().step_by(stride) {
        let size = lot.area.size().with_y(lot.frontage);
        let street = Rect::new(lot.area.low - IVec2::Y * lot.frontage, size);
        let has_tram =
            style != Style::Harbour && run_tram(level, &terrain, street, &mut tram_ends, dice);
        if !has_tram && (dice.chance(0.1) || !drive_round(level, &terrain, lot.area, dice)) {
            add_hazard(level, style, street, dice);
        }
        stroll_beside(level, &terrain, lot.area, dice);
    }
}

/// Replaces a lot with a yard that a canal cuts in two: a jump on one side, a drawbridge on the other.
fn dig_canal(level: &mut Level, lot: Rect, dice: &mut Dice) {
    let Some(street) = level.map.get(lot.low - IVec2::Y) else { return };
    lots::clear(level, lot);
    let canal = Rect::new(lot.low.with_x(lot.centre().x - CANAL / 2), lot.size().with_x(CANAL));
    level.map.fill(lot.cells(), street);
    level.map.fill(canal.cells(), Tile::Water);
    // Sheds keep the canal's ends from opening on to the streets.
    for side in [IVec2::ONE, IVec2::NEG_ONE] {
        level.map.fill(canal.corner(side, IVec2::new(CANAL, 1)).cells(), Tile::Wall);
    }
    let direction = if dice.chance(0.5) { Direction::E } else { Direction::W };
    let bank = if direction == Direction::E { canal.low.x - 1 } else { canal.high.x };
    for y in 1..=CROSSING {
        level.add(Kicker { at: IVec2::new(bank, canal.low.y + y), direction });
    }
    let to = canal.high - IVec2::new(1, 2);
    let from = IVec2::new(canal.low.x, to.y - CROSSING + 1);
    let head_start = dice.below(7) as f32;
    level.add(Drawbridge { from, to, down: 4.5, up: 2.5, head_start });
}

/// Whether a vehicle can go straight between two cells, with room at its sides.
fn is_clear(terrain: &Terrain, from: IVec2, to: IVec2) -> bool {
    let Some(way) = Direction::nearest((to - from).as_vec2()) else { return false };
    let mut cells = (0..from.chebyshev_distance(to) as i32).map(|step| from + way.offset() * step);
    cells.all(|cell| terrain.can_step(cell, way) && terrain.rails_at(cell).next().is_none())
}

/// Sends two vans round a lot, keeping to the right. Returns whether there was room.
fn drive_round(level: &mut Level, terrain: &Terrain, lot: Rect, dice: &mut Dice) -> bool {
    let lane = lot.grown(VAN_LANE);
    let path = [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(|side| lane.corner_cell(side.into()));
    if !(0..4).all(|side| is_clear(terrain, path[side], path[(side + 1) % 4])) {
        return false;
    }
    let speed = *dice.pick(&VAN_SPEEDS).unwrap_or(&VAN_SPEEDS[0]);
    let lap = 2.0 * (lane.size() - 1).element_sum() as f32 / speed;
    let first = dice.below(lap as usize) as f32;
    for head_start in [first, (first + lap / 2.0).round()] {
        let van = Traffic { path: path.to_vec(), speed, kind: Vehicle::Van, wait: 0.0, head_start };
        level.add(van);
    }
    true
}

/// Runs a tram eastwards from the middle of a street, unless one runs there. Returns whether one does.
fn run_tram(
    level: &mut Level,
    terrain: &Terrain,
    street: Rect,
    ends: &mut Vec<(IVec2, IVec2)>,
    dice: &mut Dice,
) -> bool {
    let from = IVec2::new(street.low.x, street.centre().y);
    if ends.iter().any(|(west, east)| west.y == from.y && (west.x..east.x + 6).contains(&from.x)) {
        return true;
    }
    let is_open = |length: &i32| {
        is_clear(terrain, from + IVec2::X * (length + 1), from + IVec2::X * (length + 3))
    };
    let length = (0..LONGEST_LINE).take_while(is_open).count() as i32;
    if length < SHORTEST_LINE || !dice.chance(0.3) {
        return false;
    }
    let to = from + IVec2::X * length;
    ends.push((from, to));
    let (path, head_start) = (vec![from, to], dice.below(16) as f32);
    level.add(Traffic { path, speed: TRAM_SPEED, kind: Vehicle::Tram, wait: 1.5, head_start });
    true
}

fn stroll_beside(level: &mut Level, terrain: &Terrain, lot: Rect, dice: &mut Dice) {
    let pavement = lot.grown(PAVEMENT);
    let sides = [[(-1, -1), (1, -1)], [(-1, -1), (-1, 1)], [(1, -1), (1, 1)]];
    let path = sides[dice.below(sides.len())].map(|side| pavement.corner_cell(side.into()));
    if is_clear(terrain, path[0], path[1]) {
        let (path, head_start) = (path.to_vec(), dice.below(20) as f32);
        level.add(Traffic { path, speed: STROLL, kind: Vehicle::Person, wait: 1.0, head_start });
    }
}

/// Gives a street with no traffic something else of its district's.
fn add_hazard(level: &mut Level, style: Style, street: Rect, dice: &mut Dice) {
    let (from, to, middle) = (street.low, street.high - 1, street.centre().x);
    let hazard: AnyObstacle = match style {
        Style::OldTown => Cobbles { from, to }.into(),
        Style::Harbour if dice.chance(0.5) => Wind { from, to, direction: Direction::N }.into(),
        Style::Depot if dice.chance(0.4) => {
            Mud { from: from.with_x(middle - 1), to: street.centre() + IVec2::X * 2 }.into()
        }
        Style::Harbour | Style::Depot => {
            let head_start = dice.below(4) as f32;
            Crane { from: from.with_x(middle), to: to.with_x(middle), period: 4.0, head_start }
                .into()
        }
    };
    level.add(hazard);
}
