//! The old town: plastered houses under red tiles, gardens, hedges, a clock tower and a mill.

use std::f32::consts::FRAC_PI_2;

use super::plot::{Plot, TIMBER, bays, tree, window, window_life};
use crate::{
    prelude::*,
    town::{
        footprint::STOREY,
        paints::{LANTERN, TRIM},
    },
};

pub const TILES: Paint = Paint::hex(0xAC_6C_58);
const SANDSTONE: Paint = Paint::hex(0xD8_C4_A4);
const HEDGE: Paint = Paint::hex(0x58_84_54);
const COPPER: Paint = Paint::hex(0x62_9C_90);

pub fn plaster(dice: &mut CellDice) -> Paint {
    Paint::hex(dice.pick([0xE8_DC_C4, 0xE8_DC_C4, 0xEC_CC_84, 0xE4_A4_94, 0xA4_CC_B0, 0x9C_BC_DC]))
}

pub fn house(plot: &mut Plot, storeys: u8) {
    let plaster = plaster(&mut plot.dice);
    let [ochre, plum, slate] = [0xBC_84_60, 0x94_58_58, 0x6C_74_88].map(Paint::hex);
    let roof = plot.dice.pick([TILES, TILES, ochre, plum, slate]);
    let roof = roof.shade(plot.dice.between(0.78, 1.2));
    plot.walls(plaster);
    let is_lavish = plot.is_lavish;
    plot.facades(|model, width, dice| {
        let is_shop = width > 1.5 && dice.chance(0.45);
        let entrance = dice.pick([0, 1]);
        for (bay, x) in bays(width - 0.2, 0.75).enumerate() {
            if bay == entrance {
                door(model, x, dice);
            } else if is_shop {
                model.panel(v(x, 0.12, 0.012), 0.72, 0.62, TIMBER);
                model.panel(v(x, 0.18, 0.024), 0.6, 0.5, LANTERN.shade(0.85));
            } else {
                window(model, v(x, 0.3, 0.0), Vec2::new(0.3, 0.4), dice);
            }
            for storey in 1..storeys {
                let sill = v(x, 0.38 + f32::from(storey) * STOREY, 0.0);
                window(model, sill, Vec2::new(0.3, 0.44), dice);
                if is_lavish {
                    window_life(model, sill, 0.3);
                }
            }
        }
        if is_shop {
            awning(model, width - 0.24, dice);
        }
    });
    let eastward = plot.dice.chance(if plot.half.x > plot.half.y { 0.85 } else { 0.25 });
    let rise = plot.gable(eastward, 0.8, roof, plaster);
    if !plot.fine {
        return;
    }
    let spot = plot.half * Vec2::new(plot.dice.pick([-0.45, 0.45]), -0.3);
    let chimney = v(spot.x, plot.eaves, spot.y);
    plot.model.block(chimney, v(0.26, rise + 0.25, 0.26), plaster.shade(0.8));
    plot.model.block(chimney + Vec3::Y * (rise + 0.25), v(0.16, 0.1, 0.16), IRON);
    if eastward && rise > 0.9 {
        for x in bays(plot.half.x * 2.0, 1.5) {
            let sill = v(x, plot.eaves + rise * 0.3, plot.half.y * 0.72);
            dormer(plot.model, sill, plaster, roof, &mut plot.dice);
        }
    }
}

pub fn door(model: &mut Model, x: f32, dice: &mut CellDice) {
    model.panel(v(x, 0.0, 0.012), 0.48, 0.74, TRIM);
    model.panel(v(x, 0.0, 0.024), 0.36, 0.68, dice.pick([TIMBER, COPPER.shade(0.5)]));
}

fn dormer(model: &mut Model, sill: Vec3, plaster: Paint, roof: Paint, dice: &mut CellDice) {
    model.at(sill, 0.0, |model| {
        model.cuboid(v(-0.22, -0.1, -0.5), v(0.22, 0.36, 0.0), plaster);
        model.face([v(-0.22, 0.36, 0.0), v(0.22, 0.36, 0.0), v(0.0, 0.54, 0.0)], plaster);
        window(model, Vec3::Y * 0.08, Vec2::splat(0.22), dice);
        for x in [-0.3, 0.3] {
            let slope =
                [v(x, 0.32, 0.06), v(x, 0.32, -0.6), v(0.0, 0.57, -0.8), v(0.0, 0.57, 0.06)];
            model.sheet(slope, roof);
        }
    });
}

pub fn awning(model: &mut Model, width: f32, dice: &mut CellDice) {
    let cloth = Paint::hex(dice.pick([0xB8_54_54, 0x4C_88_78, 0x54_70_A4]));
    let half = width / bays(width, 0.24).count() as f32 / 2.0;
    for (stripe, x) in bays(width, 0.24).enumerate() {
        let paint = if stripe % 2 == 0 { cloth } else { TRIM };
        let across = |y: f32, z: f32| [v(x - half, y, z), v(x + half, y, z)];
        let (top, lip, hem) = (across(1.0, 0.0), across(0.86, 0.28), across(0.77, 0.28));
        model.face([lip[0], lip[1], top[1], top[0]], paint);
        model.face([hem[0], hem[1], lip[1], lip[0]], paint);
    }
}

/// A low wall round a lawn. Returns the height of the lawn.
fn walled_lawn(plot: &mut Plot) -> f32 {
    const HEIGHT: f32 = 0.42;
    let corner = v(plot.half.x, 0.0, plot.half.y);
    plot.model.tapered(-corner, corner.with_y(HEIGHT), 0.0, SANDSTONE.shade(0.55), SANDSTONE);
    let lawn = corner - v(0.13, 0.0, 0.13);
    let (min, max) = ((-lawn).with_y(HEIGHT), lawn.with_y(HEIGHT + 0.05));
    plot.model.tapered(min, max, 0.05, HEDGE.shade(0.5), HEDGE);
    HEIGHT + 0.05
}

pub fn garden(plot: &mut Plot) {
    let lawn = walled_lawn(plot);
    for (index, cell) in plot.cells().into_iter().enumerate() {
        let spot = plot.dice.scatter(0.15);
        let foot = cell * 0.85 + v(spot.x, lawn, spot.y);
        if index == 0 || plot.dice.chance(0.35) {
            tree(plot.model, foot, plot.dice.between(0.8, 1.2), &mut plot.dice);
        } else if plot.fine && plot.dice.chance(0.5) {
            let bush =
                plot.dice.pick([HEDGE.shade(1.3), Paint::hex(0xC0_84_94), Paint::hex(0xD8_C8_90)]);
            plot.model.ball(foot + Vec3::Y * 0.06, 5, 0.2, bush);
        }
    }
}

pub fn hedge(plot: &mut Plot) {
    let lawn = walled_lawn(plot);
    let cells = plot.cells();
    for cell in &cells {
        let foot = cell.with_y(lawn);
        if cells.len() == 1 || plot.dice.chance(0.15) {
            tree(plot.model, foot, 0.85, &mut plot.dice);
        } else {
            let half = Vec2::splat(0.5).min(plot.half - 0.14);
            let (half, leaves) = (v(half.x, 0.0, half.y), HEDGE.shade(plot.dice.between(0.9, 1.2)));
            let top = half.with_y(plot.dice.between(0.32, 0.42));
            plot.model.tapered(foot - half, foot + top, 0.08, leaves.shade(0.5), leaves);
        }
    }
}

pub fn clock_tower(plot: &mut Plot) {
    const HALF: f32 = 0.62;
    const DIAL: f32 = 3.25;
    plot.walls(SANDSTONE);
    plot.facades(|model, width, dice| {
        for x in bays(width - 0.2, 0.7) {
            window(model, v(x, 0.35, 0.0), Vec2::new(0.26, 0.85), dice);
        }
    });
    plot.gable(true, 0.6, COPPER, SANDSTONE);
    plot.model.at(Vec3::Z * (plot.half.y - HALF + 0.04), 0.0, |model| {
        let (foot, top) = (SANDSTONE.shade(0.7), SANDSTONE.shade(1.15));
        model.tapered(v(-HALF, 0.0, -HALF), v(HALF, 3.9, HALF), 0.0, foot, top);
        for cornice in [1.55, 2.6, 3.85] {
            model.block(Vec3::Y * cornice, v(1.4, 0.1, 1.4), TRIM);
        }
        model.lathe(Vec3::Y * 3.95, 4, &[(0.98, 0.0), (0.45, 0.45), (0.0, 1.6)], COPPER);
        model.panel(v(0.0, 0.0, HALF + 0.02), 0.55, 0.95, TIMBER);
        model.panel(v(0.0, 1.85, HALF + 0.02), 0.2, 0.5, LANTERN);
        for quarters in [-1.0, 0.0, 1.0, 2.0] {
            let upright =
                Quat::from_rotation_y(quarters * FRAC_PI_2) * Quat::from_rotation_x(FRAC_PI_2);
            model.turned(Vec3::Y * DIAL, upright, |model| {
                let face = |depth: f32| Vec3::Y * (HALF + depth);
                model.disc(face(0.015), 12, 0.5, IRON);
                model.disc(face(0.03), 12, 0.43, LANTERN);
                model.stroke(face(0.045), face(0.045) + v(0.0, 0.0, -0.36), 0.07, IRON);
                model.stroke(face(0.045), face(0.045) + v(-0.2, 0.0, 0.14), 0.08, IRON);
            });
        }
    });
    plot.lights.push(v(0.0, DIAL, plot.half.y));
}

pub fn windmill(plot: &mut Plot) {
    let lawn = walled_lawn(plot);
    let model = &mut *plot.model;
    model.lathe(Vec3::Y * lawn, 8, &[(0.85, 0.0), (0.52, 2.3)], TRIM);
    model.lathe(Vec3::Y * lawn, 8, &[(0.66, 2.25), (0.5, 2.7), (0.0, 3.05)], TILES);
    model.panel(v(0.0, lawn, 0.8), 0.36, 0.6, TIMBER);
    window(model, v(0.0, lawn + 0.95, 0.67), Vec2::new(0.2, 0.3), &mut plot.dice);
    model.turned(v(0.0, lawn + 2.6, 0.85), Quat::from_rotation_x(1.2), |model| {
        model.ball(Vec3::ZERO, 6, 0.16, TIMBER);
        model.bar(Vec3::ZERO, Vec3::Y * -0.5, 0.12, TIMBER);
        for sail in [0.0, 1.0, 2.0, 3.0] {
            model.at(Vec3::ZERO, 0.5 + sail * FRAC_PI_2, |model| {
                model.bar(Vec3::ZERO, Vec3::X * 1.75, 0.08, TIMBER);
                for slat in bays(1.3, 0.33) {
                    let root = v(1.1 + slat, 0.0, 0.04);
                    model.block(root + Vec3::Z * 0.21, v(0.28, 0.02, 0.42), TRIM);
                }
            });
        }
    });
}
