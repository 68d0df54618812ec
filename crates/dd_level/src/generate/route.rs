//! A generated route: one winding street through a grid of plots, with something in most of its stretches.

use bevy::math::{IRect, IVec2};
use dd_physics::Direction;

use super::short_cut::ShortCut;
use crate::{AnyObstacle, Delivery, Dice, District, Level, Style, Tile, Twist, obstacles::*};

/// The junctions along each side, and the cells from a street's middle to its side.
const JUNCTIONS: IVec2 = IVec2::new(4, 4);
const HALF_WIDTH: i32 = 2;

/// The cells between two junctions. It leaves plots that are large enough for a ramp.
const PITCH: i32 = 12;
const LOW_PITCH: i32 = 9;

const STRETCHES: usize = 9;
const WAYS: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];

/// The route of a seed, the same on every run, with a high line that cuts off part of its street. Only some seeds
/// give a good one: see `scripts/daily`.
///
/// ```
/// assert!(dd_level::generate::route(7).problems().is_empty());
/// ```
pub fn route(seed: u64) -> Level {
    let mut dice = Dice::new(seed);
    let style = pick_style(&mut dice);
    let (junctions, short_cut) = loop {
        let junctions = wander(PITCH, &mut dice);
        if let Some(&short_cut) = dice.pick(&ShortCut::all_of(&junctions)) {
            break (junctions, short_cut);
        }
    };
    let mut level = lay_out(seed, style, &junctions, &mut dice);
    short_cut.build(&mut level, HALF_WIDTH);
    // One delivery takes in the whole short cut.
    let hand_over = if short_cut.first >= 3 { short_cut.first - 1 } else { short_cut.last };
    add_deliveries(&mut level, &junctions, hand_over, &mut dice);
    level
}

/// A route with no high line, between smaller plots. Records were set on these, so they never change.
pub fn low_route(seed: u64) -> Level {
    let mut dice = Dice::new(seed);
    let style = pick_style(&mut dice);
    let junctions = wander(LOW_PITCH, &mut dice);
    let mut level = lay_out(seed, style, &junctions, &mut dice);
    add_deliveries(&mut level, &junctions, 4, &mut dice);
    level
}

fn pick_style(dice: &mut Dice) -> Style {
    [Style::Harbour, Style::OldTown, Style::Depot][dice.below(3)]
}

/// The street through some junctions, and its hazards.
fn lay_out(seed: u64, style: Style, junctions: &[IVec2], dice: &mut Dice) -> Level {
    let pitch = junctions[0].chebyshev_distance(junctions[1]) as i32;
    let mut level =
        Level::new(format!("Route {seed}"), (JUNCTIONS - 1) * pitch + 2 * HALF_WIDTH + 5);
    level.sky = crate::Sky::of_seed(seed);
    level.districts.push(District { style, from: IVec2::ZERO, to: level.map.size() - 1 });
    level.map.fill(level.map.cells(), Tile::Wall);
    for pair in junctions.windows(2) {
        let street = IRect::from_corners(pair[0], pair[1]).inflate(HALF_WIDTH);
        level.map.fill(cells_of(street), Tile::Ground(0));
    }
    for pair in junctions.windows(2).skip(1) {
        furnish(&mut level, style, pair[0], pair[1], dice);
    }
    level.start = junctions[0];
    level
}

/// One delivery from the second junction to the one with this number, and one from the next to the last.
fn add_deliveries(level: &mut Level, junctions: &[IVec2], hand_over: usize, dice: &mut Dice) {
    level.deliveries = [(1, hand_over), (hand_over + 1, STRETCHES)]
        .map(|(from, to)| Delivery { from: junctions[from], to: junctions[to] })
        .to_vec();
    level.twists.extend(dice.chance(0.3).then_some(Twist::Fragile(2)));
}

/// The cells of junctions in a row, none twice, that seldom go straight on.
fn wander(pitch: i32, dice: &mut Dice) -> Vec<IVec2> {
    let (mut path, grid) = (Vec::new(), IRect { min: IVec2::ZERO, max: JUNCTIONS - 1 });
    while path.len() <= STRETCHES {
        let Some(&here) = path.last() else {
            let mut below = |count: i32| dice.below(count as usize) as i32;
            path.push(IVec2::new(below(JUNCTIONS.x), below(JUNCTIONS.y)));
            continue;
        };
        let straight_on =
            path.iter().nth_back(1).map(|before| here * 2 - *before).filter(|_| dice.chance(0.85));
        let is_free =
            |it: &IVec2| grid.contains(*it) && !path.contains(it) && Some(*it) != straight_on;
        let free: Vec<_> = WAYS.iter().map(|way| here + way.offset()).filter(is_free).collect();
        match dice.pick(&free) {
            Some(next) => path.push(*next),
            None => path.clear(),
        }
    }
    path.into_iter().map(|it| it * pitch + HALF_WIDTH + 2).collect()
}

/// Puts something of the district's in the stretch between two junctions.
fn furnish(level: &mut Level, style: Style, start: IVec2, end: IVec2, dice: &mut Dice) {
    let ahead = (end - start).signum();
    let side = ahead.perp() * if dice.chance(0.5) { 1 } else { -1 };
    // Hazards are laid out for the shorter stretch, and keep to the middle of a longer one.
    let spare = start.chebyshev_distance(end) as i32 - LOW_PITCH;
    let at = |along: i32, across: i32| start + ahead * (along + spare / 2) + side * across;
    let way = |offset: IVec2| Direction::nearest(offset.as_vec2()).unwrap_or(Direction::N);
    let head_start = dice.below(8) as f32 / 2.0;
    let (from, to) = (at(3, -HALF_WIDTH), at(6, HALF_WIDTH));
    let (left, right) = (at(5, -HALF_WIDTH), at(5, HALF_WIDTH));
    let hazard: AnyObstacle = match (style, dice.below(5)) {
        (Style::Harbour, 0) => {
            let (from, to) = (at(5, -HALF_WIDTH), at(6, HALF_WIDTH));
            level.map.fill(cells_of(IRect::from_corners(from, to)), Tile::Water);
            for across in [1, 2] {
                level.add(Kicker { at: at(4, across), direction: way(ahead) });
            }
            Drawbridge { from, to: at(6, 0), down: 4.0, up: 1.5, head_start }.into()
        }
        (Style::Harbour, 1) => Wind { from, to, direction: way(side) }.into(),
        (Style::OldTown, 0 | 1) => Cobbles { from, to: at(LOW_PITCH + 1, HALF_WIDTH) }.into(),
        (Style::OldTown, 2) => {
            let path = vec![left, right];
            Traffic { path, speed: 1.2, kind: Vehicle::Person, wait: 0.5, head_start }.into()
        }
        (Style::Depot, 0) => {
            Barrier { from: left, to: right, open: 3.0, shut: 1.0, head_start }.into()
        }
        (Style::Depot, 1) => Mud { from, to: at(6, 0) }.into(),
        (Style::Harbour | Style::Depot, 2) => {
            Crane { from: left, to: right, period: 3.5, head_start }.into()
        }
        (_, 3) => {
            let path = vec![at(3, 2), at(7, 2)];
            Traffic { path, speed: 2.0, kind: Vehicle::Van, wait: 1.0, head_start }.into()
        }
        _ => return,
    };
    level.add(hazard);
}
