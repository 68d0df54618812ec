//! A grind rail is a tube on posts, and a boost rail a strip along which chevrons run.

use super::{drawing::CellDrawing, look::Look, map_mark::MapMark};
use crate::{
    effects::{Burst, ParticleKind},
    prelude::*,
};

pub(super) const POST: Paint = Paint::hex(0xA8_A8_B8);
pub(super) const STONE: Paint = Paint::hex(0x8C_88_94);
pub(super) const SHADOW: Paint = Paint::hex(0x10_0C_28).faded(0.4).glowing();

/// A rail's shadow lies straight beneath it, and this far above the street's paint.
pub(super) const SHADOW_LIFT: f32 = 0.03;

/// The thickness of a grind rail, in cells.
pub(super) const TUBE: f32 = 0.15;

/// Chevrons run this many cells a second.
pub(super) const CHEVRON_SPEED: f32 = 1.8;

pub(super) fn colour_of(mode: RailMode) -> [u8; 3] {
    if mode == RailMode::Grind { palette::GRIND } else { palette::BOOST }
}

impl Look for Rail {
    const BURST: Option<Burst> = Some(Burst::new(ParticleKind::Spark, 14.0));

    fn map_mark(&self) -> MapMark {
        MapMark::line(self.from, self.to, colour_of(self.mode))
    }

    fn build(&self, drawing: &mut CellDrawing) {
        let Some(line) = self.line() else { return };
        let step = line.direction().offset().as_vec2();
        let at = |along: f32| drawing.cell.as_vec2() + step * along;
        let bed =
            [-0.5, 0.0, 0.5].map(|along| rail_bed(drawing.terrain, at(along), self.height.into()));
        let (ground, middle) = (drawing.ground(Vec2::ZERO), bed[1]);
        // From two levels down a rail is a wall, and has to look like one.
        let is_aloft = middle.y - ground.y > 1.5 * LEVEL;
        if is_aloft {
            let (half, top) = (v(step.length() / 2.0, 0.0, 0.46), middle.y - ground.y - 0.01);
            drawing.solid.at(ground, step.to_angle(), |model| {
                let (min, max) = ((-half).with_y(-LEVEL), half.with_y(top));
                model.tapered(min, max, 0.0, STONE.shade(0.3), STONE);
            });
        }
        let support = if is_aloft { middle } else { ground };
        if self.mode == RailMode::Grind {
            tube(drawing, &line, bed, support);
        } else {
            strip(drawing, &line, bed, support);
        }
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        if let Some(line) = self.line().filter(|_| self.mode == RailMode::Boost) {
            chevron(drawing, &line);
        }
    }
}

fn tube(drawing: &mut CellDrawing, rail: &dd_physics::Rail, bed: [Vec3; 3], support: Vec3) {
    let (paint, (first, last)) = (Paint::from(palette::GRIND).shade(1.05), rail.ends());
    // The ends dip, so that a rail can be seen to be ridden on to.
    let rise = |is_end: bool| Vec3::Y * if is_end { 0.02 } else { RAIL_TOP - TUBE / 2.0 };
    let top = bed[1] + rise(false);
    let (start, end) = (bed[0] + rise(drawing.cell == first), bed[2] + rise(drawing.cell == last));
    for (from, to) in [(start, top), (top, end)] {
        drawing.solid.bar(from, to, TUBE, paint);
        let crown = Vec3::Y * (TUBE / 2.0 + 0.01);
        drawing.solid.stroke(from + crown, to + crown, TUBE * 0.5, paint.bright());
    }
    drawing.solid.bar(support, top, 0.1, POST);
    drawing.solid.block(support, v(0.22, 0.04, 0.3), POST);
    let step = rail.direction().offset().as_vec2();
    let [from, to] = [-0.5, 0.5].map(|along| drawing.ground(step * along) + Vec3::Y * SHADOW_LIFT);
    drawing.decals.stroke(from, to, 0.24, SHADOW);
}

fn strip(drawing: &mut CellDrawing, rail: &dd_physics::Rail, bed: [Vec3; 3], support: Vec3) {
    let paint = Paint::from(palette::BOOST).glowing();
    let side = lift(rail.direction().unit().perp(), 0.0) * 0.42;
    let [from, middle, to] = bed.map(|point| point + Vec3::Y * STRIP_TOP);
    for (from, to) in [(from, middle), (middle, to)] {
        drawing.solid.stroke(from, to, 0.84, paint.shade(0.13));
        for edge in [side, -side] {
            drawing.solid.bar(from + edge, to + edge, 0.08, paint.shade(0.8).bright());
        }
    }
    if bed[1].y - support.y > 0.1 {
        drawing.solid.bar(support, bed[1], 0.3, IRON);
    }
}

fn chevron(drawing: &mut CellDrawing, rail: &dd_physics::Rail) {
    let CellDrawing { cell, terrain, seconds, .. } = *drawing;
    let along = (seconds * CHEVRON_SPEED).fract() - 0.5;
    let at = cell.as_vec2() + rail.direction().offset().as_vec2() * along;
    let ahead = rail.direction().unit() * 0.24;
    let [back, tip] =
        [at - ahead, at + ahead].map(|at| rail_bed(terrain, at, rail.height() as f32));
    let (first, last) = rail.ends();
    // They fade in and out at the ends, so that none pops up or runs off the strip.
    let room = match cell {
        _ if cell == first => along + 0.3,
        _ if cell == last => 0.3 - along,
        _ => 1.0,
    };
    let paint = Paint::from(palette::BOOST).bright().faded((room * 4.0).clamp(0.0, 1.0));
    let slope = ((tip - back) / 2.0).clamp(Vec3::splat(-RAIL_TOP), Vec3::splat(RAIL_TOP));
    drawing.decals.chevron(back.midpoint(tip) + Vec3::Y * (STRIP_TOP + 0.04), slope, 0.32, paint);
}
