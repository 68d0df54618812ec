//! A checkpoint is a chequered line under a string of pennants, with a hoop round each rail that spans it.

use std::f32::consts::TAU;

use super::{drawing::CellDrawing, look::Look, map_mark::MapMark};
use crate::{
    effects::{Burst, ParticleKind},
    prelude::*,
};

/// The height of the string: over a courier's head.
const STRING: f32 = 2.9;
const POLE: f32 = 3.7;
const HOOP_RADIUS: f32 = 1.5;

/// The squares of the line along one cell.
const SQUARES: u8 = 4;

/// The seconds for which it is lit once it has been passed.
const FLASH: f32 = 1.5;

const WHITE: Paint = IVORY.glowing();

impl Look for Checkpoint {
    const BURST: Option<Burst> = Some(Burst::new(ParticleKind::Confetti, 14.0));

    fn map_mark(&self) -> MapMark {
        MapMark::line(self.from, self.to, palette::CHECKPOINT)
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let CellDrawing { cell, terrain, .. } = *drawing;
        let step = self.step();
        let lit = drawing.seconds_since_touch().map_or(0.0, |age| (1.0 - age / FLASH).max(0.0));
        let paint = Paint::from(palette::CHECKPOINT).mix(Paint::WHITE, lit).glowing();
        for rail in terrain.spans_at(cell).filter(|it| it.direction().offset().perp_dot(step) != 0)
        {
            let on_the_rail = to_world(cell.as_vec2(), rail.level_at(cell) as f32);
            hoop(drawing.bold, on_the_rail, step.as_vec2().normalize_or(Vec2::X), paint);
        }
        let Some(level) = street(terrain, cell) else { return };
        drawing.solid.in_frame(drawing.surface(), |model| chequers(model, step.as_vec2()));
        pennants(drawing, step.as_vec2(), paint);
        for (way, end) in [(-step, self.from), (step, self.to)] {
            let goes_on = street(terrain, cell + way).is_some_and(|it| it.abs_diff(level) <= 1);
            if cell == end || !goes_on {
                let foot = drawing.ground(way.as_vec2() * 0.45);
                pole(drawing.bold, foot, drawing.seconds, paint);
            }
        }
    }
}

fn chequers(model: &mut Model, step: Vec2) {
    let (along, across) = (step / f32::from(SQUARES), step.perp() / f32::from(SQUARES));
    for square in 0..SQUARES {
        for (row, side) in [(0, -1.0), (1, 0.0), (2, 1.0)] {
            let start = along * f32::from(square) - step / 2.0 + across * side;
            let [from, to] = [start, start + along].map(|it| lift(it, 0.02));
            let paint = if (square + row) % 2 == 0 { WHITE.shade(0.85) } else { CHARCOAL };
            model.stroke(from, to, across.length(), paint);
        }
    }
}

fn pennants(drawing: &mut CellDrawing, step: Vec2, paint: Paint) {
    let on_string = |share: f32| drawing.ground(step * share) + Vec3::Y * STRING;
    let [first, middle, last] = [-0.5, 0.0, 0.5].map(on_string);
    drawing.bold.bar(first, last, 0.04, WHITE);
    // They blow sideways, or the camera would see those of a line that runs north edge on.
    let downwind = lift(step.perp().normalize_or_zero(), 0.0);
    for (from, to, paint) in [(first, middle, paint), (middle, last, WHITE)] {
        let flutter = (drawing.seconds * 4.0 + flatten(from).element_sum() * 2.0).sin() * 0.08;
        let tip = from.midpoint(to) + downwind * (0.32 + flutter) - Vec3::Y * 0.42;
        drawing.bold.sheet([from, to, tip], paint);
    }
}

fn pole(model: &mut Model, foot: Vec3, seconds: f32, paint: Paint) {
    model.block(foot, v(0.12, POLE, 0.12), WHITE.shade(0.8));
    let top = foot + Vec3::Y * POLE;
    let tip = top + v(0.85, -0.28, (seconds * 3.0 + foot.x).sin() * 0.15);
    model.sheet([top, top - Vec3::Y * 0.6, tip], paint);
}

fn hoop(model: &mut Model, on_the_rail: Vec3, along: Vec2, paint: Paint) {
    const SIDES: u8 = 12;
    let centre = on_the_rail + Vec3::Y * HOOP_RADIUS * 0.8;
    let corner = |index: u8| {
        let spoke = Vec2::from_angle(f32::from(index) * TAU / f32::from(SIDES)) * HOOP_RADIUS;
        centre + lift(along * spoke.x, spoke.y)
    };
    for side in 0..SIDES {
        let paint = if side % 2 == 0 { paint } else { WHITE };
        model.bar(corner(side), corner(side + 1), 0.13, paint);
    }
}
