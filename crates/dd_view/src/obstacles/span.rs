//! What carries a rail through the air: a lattice girder with sleepers, hung from stays at its ends and
//! held by brackets along the way. Nothing beneath it stops a rider, so all that stands keeps to an edge.

use std::f32::consts::FRAC_PI_2;

use dd_physics::{Rail, RailSpot};

use super::{
    drawing::CellDrawing,
    rail::{SHADOW, SHADOW_LIFT, TUBE},
};
use crate::prelude::*;

const GIRDER: Paint = Paint::hex(0x2E_58_66);
const LATTICE: Paint = Paint::hex(0x4C_84_88);
const SLEEPER: Paint = Paint::hex(0xE0_D4_BC);
const STAY: Paint = Paint::hex(0xD8_D8_E0);
const BULB: Paint = Paint::hex(0xFF_E0_A0).bright();

const GIRDER_DEPTH: f32 = 0.4;

/// There is a bracket at one in so many cells, if there is a place for it within [`LONGEST_ARM`] cells.
const BRACKET_SPACING: u32 = 4;
const LONGEST_ARM: i32 = 4;

/// A mast's height above the rail, and how far out it leans to leave the rider room.
const MAST_HEIGHT: f32 = 2.3;
const MAST_SPREAD: f32 = 0.95;

/// A span gets masts if it is at least so many cells long, and stays at these cells from them.
const SHORTEST_STAYED: i32 = 4;
const STAYS: [i32; 3] = [2, 4, 6];

/// The girder's cross-section at one place.
#[derive(Clone, Copy)]
struct Rib {
    /// The middle of its top.
    top: Vec3,
    /// From there to its left edge.
    left: Vec3,
}

impl Rib {
    fn at(terrain: &Terrain, leg: &Rail, spot: RailSpot) -> Self {
        let (half_width, rise) = if leg.mode() == RailMode::Grind {
            (0.3, RAIL_TOP - TUBE - 0.05)
        } else {
            (0.44, -0.04)
        };
        let top = rail_bed(terrain, spot.at, spot.altitude) + Vec3::Y * rise;
        Self { top, left: lift(spot.axis.perp() * half_width, 0.0) }
    }

    fn in_cell(terrain: &Terrain, leg: &Rail, cell: IVec2) -> Self {
        Self::at(terrain, leg, leg.spots_in::<3>(cell)[1])
    }

    /// A point across its top: 1 is its left edge, and -1 its right.
    fn across(self, share: f32) -> Vec3 {
        self.top + self.left * share
    }

    fn keel(self) -> Vec3 {
        self.top - Vec3::Y * GIRDER_DEPTH
    }
}

/// One cell of a span.
pub(super) fn draw(drawing: &mut CellDrawing, leg: &Rail) {
    let CellDrawing { cell, terrain, .. } = *drawing;
    let ribs = leg.spots_in::<5>(cell).map(|spot| Rib::at(terrain, leg, spot));
    let is_bend = ribs[0].left != ribs[4].left;
    let stride = if is_bend { 1 } else { 4 };
    for index in (0..4).step_by(stride) {
        let (from, to) = (ribs[index], ribs[index + stride]);
        for side in [-1.0, 1.0] {
            drawing.solid.bar(from.across(side), to.across(side), 0.08, GIRDER);
        }
        drawing.solid.bar(from.keel(), to.keel(), 0.1, GIRDER);
        shadow_between(drawing, from, to);
    }
    for side in [-1.0, 1.0] {
        for end in [ribs[0], ribs[4]] {
            drawing.solid.bar(ribs[2].across(side), end.keel(), 0.05, LATTICE);
        }
        drawing.solid.lathe(
            ribs[2].across(side * 1.15),
            4,
            &[(0.0, -0.07), (0.07, 0.0), (0.0, 0.07)],
            BULB,
        );
    }
    for rib in [ribs[1], ribs[3]].into_iter().filter(|_| leg.mode() == RailMode::Grind) {
        let [from, to] = [-1.25, 1.25].map(|side| rib.across(side) + Vec3::Y * 0.03);
        drawing.solid.bar(from, to, 0.08, SLEEPER);
    }
    let is_stayed = [-1, 1].map(|way| stays(drawing, leg, leg.direction().offset() * way));
    if is_stayed == [false; 2]
        && cell.chebyshev_distance(leg.ends().0) % BRACKET_SPACING == BRACKET_SPACING / 2
    {
        brackets(drawing, leg, ribs[2].keel());
    }
}

/// The girder's shadow, straight beneath it on the ground or the water.
fn shadow_between(drawing: &mut CellDrawing, from: Rib, to: Rib) {
    let is_dry = drawing.terrain.ground(drawing.cell).is_some();
    let beneath = |point: Vec3| {
        let ground = drawing.ground(flatten(point) - drawing.cell.as_vec2());
        ground.with_y(if is_dry { ground.y } else { WATER } + SHADOW_LIFT)
    };
    // Pieces share their edges, since an overlap in a bend would show darker.
    let lines = [-1.7, -0.8, 0.8, 1.7].map(|side| [from, to].map(|rib| beneath(rib.across(side))));
    let paints = [0.0, 1.2, 1.2, 0.0].map(|opacity| SHADOW.faded(opacity));
    for (lines, paints) in lines.windows(2).zip(paints.windows(2)) {
        let corners = [lines[0][0], lines[0][1], lines[1][1], lines[1][0]];
        drawing.decals.gradient(corners, paints[0], paints[1]);
    }
}

/// This cell's part of the masts and stays at the end of the span that lies a few `step`s away.
/// Returns whether they hold it.
fn stays(drawing: &mut CellDrawing, leg: &Rail, step: IVec2) -> bool {
    let CellDrawing { cell, terrain, .. } = *drawing;
    let is_span = |cell| leg.covers(cell) && terrain.is_span(leg, cell);
    let Some(steps) = (1..=STAYS[2]).find(|steps| !is_span(cell + step * *steps)) else {
        return false;
    };
    let bank = cell + step * steps;
    if !leg.covers(bank) || !(1..=SHORTEST_STAYED).all(|steps| is_span(bank - step * steps)) {
        return false;
    }
    let (foot, here) = (Rib::in_cell(terrain, leg, bank), Rib::in_cell(terrain, leg, cell));
    let brink = foot.top - lift(step.as_vec2() * 0.4, 0.0);
    for side in [-1.0, 1.0] {
        let out = foot.left.normalize() * side;
        let tip = brink + out * MAST_SPREAD + Vec3::Y * MAST_HEIGHT;
        if steps == 1 {
            let root = brink + out * 0.42 - Vec3::Y * 0.5;
            drawing.solid.bar(root, tip, 0.13, GIRDER);
            drawing.solid.bar(root, brink - Vec3::Y * 0.5, 0.13, GIRDER);
            drawing.solid.ball(tip + Vec3::Y * 0.1, 6, 0.14, BULB);
        }
        if STAYS.contains(&steps) {
            drawing.solid.bar(tip, here.across(side), 0.03, STAY);
        }
    }
    true
}

/// A post with a curved arm to the girder, on each side where there is a wall, a bank or an edge for it
/// to keep to, as a lamp does. Two make an arch. In open water the girder has a pier instead.
fn brackets(drawing: &mut CellDrawing, leg: &Rail, keel: Vec3) {
    let CellDrawing { cell, terrain, .. } = *drawing;
    if terrain.is_water(cell) && terrain.deck_level(cell).is_none() {
        let foot = keel.with_y(WATER);
        drawing.solid.drum(foot, 8, 0.26, 0.45, SLEEPER.shade(0.6));
        return drawing.solid.bar(foot, keel, 0.16, GIRDER);
    }
    let way = leg.direction();
    let sides = if way.is_diagonal() { [1, 5] } else { [2, 6] }.map(|turn| way.turned(turn));
    for side in sides {
        let is_below = |foot: &IVec2| {
            street(terrain, *foot).is_some_and(|level| level + 1 < leg.level_at(cell))
        };
        let is_an_edge = |foot: &IVec2| {
            let is_clear = !terrain.is_lane(*foot) && terrain.rails_at(*foot).next().is_none();
            is_clear && !terrain.can_step(*foot, side) && !terrain.is_ledge(*foot)
        };
        let places = (0..=LONGEST_ARM).map(|cells| cell + side.offset() * cells);
        if let Some(foot) = places.take_while(is_below).find(is_an_edge) {
            bracket(drawing.solid, on_street(terrain, foot, side.unit() * 0.42), keel);
        }
    }
}

fn bracket(model: &mut Model, foot: Vec3, keel: Vec3) {
    const PIECES: u32 = 4;
    let top = foot.with_y(keel.y);
    model.block(foot, v(0.24, 0.3, 0.24), GIRDER);
    model.bar(foot, top + Vec3::Y * 0.25, 0.14, GIRDER);
    model.ball(top + Vec3::Y * 0.33, 6, 0.11, BULB);
    model.bar(top, keel, 0.11, GIRDER);
    let (reach, drop) = ((keel - top).clamp_length_max(1.3), Vec3::Y * (keel.y - foot.y) * 0.4);
    let arc = |piece: u32| {
        let turn = Vec2::from_angle(FRAC_PI_2 * piece as f32 / PIECES as f32);
        top + reach * (1.0 - turn.x) - drop * (1.0 - turn.y)
    };
    for piece in 0..PIECES {
        model.bar(arc(piece), arc(piece + 1), 0.08, LATTICE);
    }
}
