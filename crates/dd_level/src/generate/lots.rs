//! What is built between the streets. Each district draws on its own list, and so rides its own way.

use bevy::math::IVec2;
use dd_physics::{Direction, RailMode};
use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{
    plan::{Lot, STREET_LEVEL, Ward},
    rect::Rect,
};
use crate::{
    Level, Style, Tile,
    obstacles::{Bumper, OneWay, PropStart, Rail},
};

/// The masses of a ball, a bin, a barrel and a cart.
const BALL: f32 = 8.0;
const BIN: f32 = 20.0;
const BARREL: f32 = 45.0;
const CART: f32 = 120.0;

const ALLEY_WIDTH: i32 = 3;
const SLIPWAY: i32 = 3;

/// A dock is no wider than this, so that a grind across it ends before the wobble tells.
const WIDEST_DOCK: i32 = 12;

/// The cells from a lot's edge to a kerbside rail. It leaves one to fall on.
const KERB: i32 = 2;

const CORNERS: [IVec2; 4] = [IVec2::ONE, IVec2::new(1, -1), IVec2::NEG_ONE, IVec2::new(-1, 1)];

type Design = fn(&mut Site);

/// Builds on every lot of a ward. Designs are dealt like cards, so that none is missing for long.
pub(super) fn build(ward: &Ward, level: &mut Level, rng: &mut ChaCha8Rng) {
    let grind_cutting: Design = |site| cutting(site, RailMode::Grind, 1);
    // Nothing holds a courier on a boost rail, so it gets more room.
    let boost_cutting: Design = |site| cutting(site, RailMode::Boost, 2);
    let designs: &[Design] = match ward.style {
        Style::Harbour => &[dock, dock, houses, houses, houses, quay, alley],
        Style::OldTown => &[square, alley, alley, houses, houses],
        Style::Depot => &[grind_cutting, boost_cutting, siding, siding, yard],
    };
    let mut deck: Vec<Design> = Vec::new();
    for &lot in &ward.lots {
        if deck.is_empty() {
            deck.extend(designs);
            deck.shuffle(rng);
        }
        if let Some(design) = deck.pop() {
            design(&mut Site { lot, level, rng });
        }
    }
}

/// Removes the obstacles on a lot, so that it can be built on again.
pub(super) fn clear(level: &mut Level, lot: Rect) {
    level.obstacles.retain(|obstacle| match obstacle.get() {
        Some(&Rail { from, to, .. }) => {
            ![from, to, (from + to) / 2].into_iter().any(|cell| lot.contains(cell))
        }
        None => !lot.contains(obstacle.bounds().min),
    });
}

/// A lot under construction.
struct Site<'a> {
    lot: Lot,
    level: &'a mut Level,
    rng: &'a mut ChaCha8Rng,
}

impl Site<'_> {
    fn any_corner(&mut self) -> IVec2 {
        CORNERS[self.rng.random_range(0..CORNERS.len())]
    }

    fn rail(&mut self, from: IVec2, to: IVec2, mode: RailMode) {
        self.level.add(Rail { from, to, height: STREET_LEVEL, mode });
    }

    /// Puts props on a few of those `cells` that are bare.
    fn scatter(&mut self, cells: impl Iterator<Item = IVec2>, masses: &[f32]) {
        let mut bare: Vec<_> =
            cells.filter(|c| self.level.map.get(*c) != Some(Tile::Wall)).collect();
        bare.shuffle(self.rng);
        let props = bare.into_iter().zip(masses).map(|(at, &mass)| PropStart { at, mass }.into());
        self.level.obstacles.extend(props);
    }
}

/// A solid block, with a forecourt at one corner that eases the turn.
fn houses(site: &mut Site) {
    let (area, side) = (site.lot.area, site.any_corner());
    let size = IVec2::new(site.rng.random_range(2..=4), site.rng.random_range(2..=3));
    let forecourt: Vec<_> = area.corner(side, size).cells().collect();
    site.level.map.fill(area.cells().filter(|cell| !forecourt.contains(cell)), Tile::Wall);
    site.scatter(forecourt.into_iter(), &[BIN]);
}

/// Houses with a lane through them, the short way, and a row of gates halfway along.
fn alley(site: &mut Site) {
    let area = site.lot.area;
    let along = if area.size().x >= area.size().y { Direction::N } else { Direction::E };
    let direction = if site.rng.random() { along } else { along.turned(4) };
    let (along, across) = (along.offset(), IVec2::ONE - along.offset());
    let in_lane = |cell: &IVec2| (cell - area.centre()).dot(across).abs() <= ALLEY_WIDTH / 2;
    site.level.map.fill(area.cells().filter(|cell| !in_lane(cell)), Tile::Wall);
    let gates = area.cells().filter(in_lane).filter(|at| (at - area.centre()).dot(along) == 0);
    site.level.obstacles.extend(gates.map(|at| OneWay { at, direction }.into()));
}

/// An open square to cut across, between bumpers and a market's clutter.
fn square(site: &mut Site) {
    let area = site.lot.area;
    let (inner, side) = (area.grown(-1), site.any_corner());
    site.level.map.fill(area.corner(side, IVec2::splat(3)).cells(), Tile::Wall);
    let others = CORNERS.into_iter().filter(|corner| *corner != side);
    let bumpers: Vec<_> = others.map(|c| inner.corner_cell(c)).chain([area.centre()]).collect();
    site.level.obstacles.extend(bumpers.iter().map(|&at| Bumper { at }.into()));
    site.scatter(inner.cells().filter(|cell| !bumpers.contains(cell)), &[BALL, BALL, BIN, CART]);
}

/// A dry dock with a rail from corner to corner. Who falls in rides out by a slipway.
fn dock(site: &mut Site) {
    let (area, side) = (site.lot.area, site.any_corner());
    let width = area.size().min_element().min(WIDEST_DOCK);
    let basin = area.corner(side, IVec2::splat(width));
    site.level.map.fill(basin.cells(), Tile::Ground(STREET_LEVEL - 2));
    // From below, the rail is a wall, so each half needs a slipway of its own.
    for corner in [side.perp(), -side.perp()] {
        let slipway = basin.corner(corner, IVec2::splat(SLIPWAY));
        site.level.map.fill(slipway.cells(), Tile::Ground(STREET_LEVEL - 1));
    }
    let banks = basin.grown(1);
    site.rail(banks.corner_cell(side), banks.corner_cell(-side), RailMode::Grind);

    // What is left of a long lot takes a warehouse, a street's width from the basin.
    let spare = area.size().x - width - 5;
    if spare >= 3 {
        site.level.map.fill(area.corner(-side, area.size().with_x(spare)).cells(), Tile::Wall);
    }
}

/// A warehouse along one side, a stack of containers along the other, and barrels in between.
fn quay(site: &mut Site) {
    let (area, side) = (site.lot.area, site.any_corner());
    let shed = area.size().with_y((area.size().y - ALLEY_WIDTH) / 2);
    site.level.map.fill(area.corner(side, shed).cells(), Tile::Wall);
    site.level
        .map
        .fill(area.corner(-side, IVec2::new(shed.x - ALLEY_WIDTH, 2)).cells(), Tile::Wall);
    let bollard = area.corner_cell(side * IVec2::new(1, -1));
    site.level.add(Bumper { at: bollard });
    site.scatter(area.grown(-1).cells(), &[BARREL; 3]);
}

/// Sheds with a rail slanting through them, and `margin` cells to spare on each side.
fn cutting(site: &mut Site, mode: RailMode, margin: i32) {
    let (area, side) = (site.lot.area, site.any_corner());
    let from = area.corner_cell(side);
    let to = from - side * (area.size().min_element() - 1);
    let is_shed = |cell: &IVec2| (cell - from).perp_dot(side).abs() > margin + 1;
    site.level.map.fill(area.cells().filter(is_shed), Tile::Wall);
    site.rail(from, to, mode);
}

/// A shed with a rail along its front. A street wide enough gets a boost rail as well.
fn siding(site: &mut Site) {
    let Lot { area, frontage } = site.lot;
    site.level.map.fill(area.cells(), Tile::Wall);
    let mut ends = [area.low.x, area.high.x - 1];
    ends.shuffle(site.rng);
    let mut lay = |out, mode| {
        let [from, to] = ends.map(|x| IVec2::new(x, area.low.y - out));
        site.rail(from, to, mode);
    };
    lay(KERB, RailMode::Grind);
    if frontage >= 3 * KERB {
        lay(frontage - 1, RailMode::Boost);
    }
}

/// Silos at the corners of a yard, and a boost rail down the middle.
fn yard(site: &mut Site) {
    let area = site.lot.area;
    let silo = ((area.size() - 3) / 2).min(IVec2::new(5, 3));
    for corner in CORNERS {
        site.level.map.fill(area.corner(corner, silo).cells(), Tile::Wall);
    }
    let mut ends = [area.low.x, area.high.x - 1];
    ends.shuffle(site.rng);
    let [from, to] = ends.map(|x| area.centre().with_x(x));
    site.rail(from, to, RailMode::Boost);
    site.scatter(area.cells().filter(|cell| (cell.y - from.y).abs() > 1), &[BIN, CART]);
}
