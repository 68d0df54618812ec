//! The depot: brick sheds with sawtooth roofs, tanks, silos and a chimney.

use super::plot::{Plot, bays, shutter, window, wooden_crate};
use crate::{
    prelude::*,
    town::{footprint::STOREY, paints::TRIM},
};

pub const ZINC: Paint = Paint::hex(0xA4_AC_A4);
/// Dim, or the roofs would outshine the streets.
const SKYLIGHT: Paint = Paint::hex(0xA0_78_48).lamp();
pub const CONCRETE: Paint = Paint::hex(0xA8_A4_9C);
const STEEL: Paint = Paint::hex(0xC8_CC_D0);
const BRICK: Paint = Paint::hex(0xA0_60_4C);
pub const OCHRE: Paint = Paint::hex(0xC0_98_50);

pub const BRICKWORK: Bond = Bond::new(0.34, 0.17, 0.2, 0.3);

pub fn brick(dice: &mut CellDice) -> Paint {
    dice.pick([BRICK, BRICK.shade(0.75), Paint::hex(0xB8_8C_68), Paint::hex(0x84_94_84)])
}

pub fn shed(plot: &mut Plot, storeys: u8) {
    let wall = brick(&mut plot.dice);
    let (eaves, door) = (plot.eaves, plot.dice.pick([OCHRE, ZINC, Paint::hex(0x5C_84_78)]));
    plot.walls(wall.laid(BRICKWORK));
    plot.facades(|model, width, dice| {
        model.panel(v(0.0, eaves - 0.12, 0.012), width, 0.12, CONCRETE);
        for (bay, x) in bays(width - 0.1, 1.15).enumerate() {
            if bay % 2 == 0 {
                shutter(model, x, 0.72, door);
            } else {
                window(model, v(x, 0.36, 0.0), Vec2::new(0.62, 0.36), dice);
            }
            for storey in 1..storeys {
                let sill = v(x, 0.42 + f32::from(storey) * STOREY, 0.0);
                window(model, sill, Vec2::new(0.7, 0.34), dice);
            }
        }
    });
    if plot.dice.chance(0.68) {
        sawtooth(plot, wall);
    } else {
        vented_roof(plot, wall);
    }
}

/// Ridges whose steep, glazed sides face south.
fn sawtooth(plot: &mut Plot, wall: Paint) {
    const RISE: f32 = 0.42;
    let (x, y) = (plot.half.x, plot.eaves);
    let roof = plot.dice.pick([ZINC, ZINC, Paint::hex(0xB4_84_60), Paint::hex(0x74_98_80)]);
    let depth = plot.half.y / bays(plot.half.y * 2.0, 1.0).count() as f32;
    for z in bays(plot.half.y * 2.0, 1.0) {
        let (front, back, top) = (z + depth, z - depth, y + RISE);
        let roof = roof.laid(Bond::new(0.2, 4.0, 0.22, 0.16));
        let slope = [v(-x, top, front), v(x, top, front), v(x, y, back), v(-x, y, back)];
        plot.model.gradient(slope, roof.shade(1.25), roof.shade(0.8));
        plot.model.panel(v(0.0, y, front), x * 2.0, RISE, IRON.mix(wall, 0.3));
        for end in [-x, x] {
            plot.model.sheet([v(end, y, front), v(end, y, back), v(end, top, front)], wall);
        }
        for pane in bays(x * 2.0 - 0.1, 0.45).filter(|_| plot.fine) {
            let glass = if plot.dice.chance(0.45) { SKYLIGHT } else { Paint::hex(0x78_90_B0) };
            plot.model.panel(v(pane, y + 0.1, front + 0.012), 0.34, RISE - 0.18, glass);
        }
    }
}

/// Corrugated sheets with cowls along the ridge. It is pitched, since a flat roof is one to ride on.
fn vented_roof(plot: &mut Plot, wall: Paint) {
    let eastward = plot.half.x >= plot.half.y;
    let sheets = plot.dice.pick([ZINC, Paint::hex(0x8C_7C_70), Paint::hex(0x6C_80_78)]);
    let rise = plot.gable(eastward, 0.45, sheets, wall);
    let ridge = if eastward { Vec3::X } else { Vec3::Z };
    for along in bays(plot.half.max_element() * 2.0, 1.3).filter(|_| plot.fine) {
        let cowl = [(0.11, 0.0), (0.11, 0.25), (0.2, 0.25), (0.0, 0.42)];
        plot.model.lathe(ridge * along + Vec3::Y * (plot.eaves + rise), 6, &cowl, STEEL);
    }
}

/// A concrete base with a hazard band. Returns its height.
fn pad(plot: &mut Plot, height: f32) -> f32 {
    plot.eaves = height;
    plot.walls(CONCRETE);
    plot.lid(CONCRETE);
    plot.facades(|model, width, _| {
        model.panel(v(0.0, height - 0.24, 0.006), width, 0.2, OCHRE);
        for x in bays(width - 0.1, 0.3) {
            let [low, high] =
                [v(x - 0.05, height - 0.24, 0.018), v(x + 0.05, height - 0.04, 0.018)];
            let half = Vec3::X * 0.065;
            model.face([low - half, low + half, high + half, high - half], IRON);
        }
    });
    height
}

pub fn fence(plot: &mut Plot) {
    let top = pad(plot, 0.5);
    for cell in plot.cells() {
        if plot.dice.chance(0.4) {
            wooden_crate(plot.model, cell.with_y(top), 0.52, &mut plot.dice);
        } else if plot.fine && plot.dice.chance(0.7) {
            let paint = plot.dice.pick([OCHRE, BRICK, Paint::hex(0x54_78_94)]);
            for offset in [v(-0.17, top, -0.1), v(0.19, top, 0.12)] {
                plot.model.drum(cell + offset, 7, 0.17, 0.4, paint);
            }
        }
    }
}

/// Round vessels of one height, as many as fit.
fn vessels(plot: &mut Plot, height: f32, paint: Paint, band: Paint) {
    let top = pad(plot, 0.4);
    let count = (plot.half * 2.0 / 1.6).round().max(Vec2::ONE);
    let radius = (plot.half / count).min_element() - 0.06;
    for z in bays(plot.half.y * 2.0, 1.6) {
        for x in bays(plot.half.x * 2.0, 1.6) {
            let (foot, stripe) = (v(x, top, z), height - 0.42);
            plot.model.lathe(foot, 10, &[(radius, 0.0), (radius, stripe)], paint);
            plot.model.lathe(foot, 10, &[(radius, stripe), (radius, stripe + 0.22)], band);
            let dome = [(radius, stripe + 0.22), (radius, height), (0.16, height + radius * 0.4)];
            plot.model.lathe(foot, 10, &dome, paint);
            plot.model.drum(foot + Vec3::Y * height, 6, 0.18, radius * 0.4 + 0.08, band);
        }
    }
}

pub fn tanks(plot: &mut Plot) {
    let paint = plot.dice.pick([STEEL, TRIM, Paint::hex(0x8C_A8_98)]);
    vessels(plot, 0.8, paint, OCHRE);
}

pub fn silos(plot: &mut Plot) {
    const HEIGHT: f32 = 2.9;
    vessels(plot, HEIGHT, STEEL, BRICK);
    let gantry = Vec3::Y * (HEIGHT + 0.8);
    plot.model.block(gantry, v(plot.half.x * 1.4, 0.3, 0.4), OCHRE);
    plot.model.block(Vec3::ZERO, v(0.36, gantry.y + 0.6, 0.36), ZINC);
    plot.beacon(gantry + Vec3::Y * 0.7, 0.11);
}

pub fn boiler_house(plot: &mut Plot) {
    shed(plot, 1);
    let foot = v(plot.half.x - 0.55, 0.0, 0.0);
    plot.model.lathe(foot, 8, &[(0.52, 0.0), (0.37, 3.6)], BRICK);
    plot.model.lathe(foot, 8, &[(0.37, 3.6), (0.35, 3.95)], TRIM);
    plot.model.lathe(foot, 8, &[(0.35, 3.95), (0.4, 4.4), (0.28, 4.4)], BRICK);
    plot.model.disc(foot + Vec3::Y * 4.39, 8, 0.3, IRON);
    for puff in [1.0, 2.0, 3.0] {
        let centre = foot + v(0.14 * puff * puff, 4.3 + 0.42 * puff, 0.0);
        plot.model.ball(centre, 6, 0.14 + 0.08 * puff, TRIM.shade(1.2));
    }
}
