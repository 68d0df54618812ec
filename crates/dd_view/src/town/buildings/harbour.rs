//! The harbour: boarded warehouses under slate, containers, cranes and a lighthouse.

use super::plot::{Plot, TIMBER, bays, shutter, window, wooden_crate};
use crate::{
    prelude::*,
    town::{
        footprint::STOREY,
        paints::{LANTERN, TRIM},
    },
};

pub const SLATE: Paint = Paint::hex(0x48_74_A4);
const RED_LEAD: Paint = Paint::hex(0xC0_58_4C);

const CONTAINER_HEIGHT: f32 = 0.66;

pub const BOARDING: Bond = Bond::new(3.0, 0.17, 0.22, 0.14);

pub fn boards(dice: &mut CellDice) -> Paint {
    Paint::hex(dice.pick([0xDC_E0_DC, 0x7C_A8_B0, 0xB0_5C_50, 0x6C_88_B0, 0xDC_C0_84]))
}

pub fn warehouse(plot: &mut Plot, storeys: u8) {
    let boards = boards(&mut plot.dice);
    let roof = plot.dice.pick([SLATE, SLATE, Paint::hex(0x44_90_90), Paint::hex(0xB4_6C_54)]);
    let eaves = plot.eaves;
    plot.walls(boards.laid(BOARDING));
    plot.facades(|model, width, dice| {
        for x in [-1.0, 1.0].map(|side| side * (width / 2.0 - 0.05)) {
            model.panel(v(x, 0.0, 0.012), 0.1, eaves, TRIM);
        }
        shutter(model, 0.0, 0.8, TIMBER.mix(boards, 0.3));
        for x in bays(width - 0.2, 0.8) {
            if x.abs() > 0.7 {
                window(model, v(x, 0.36, 0.0), Vec2::splat(0.32), dice);
            }
            for storey in 1..storeys {
                let sill = v(x, 0.45 + f32::from(storey) * STOREY, 0.0);
                window(model, sill, Vec2::splat(0.34), dice);
            }
        }
    });
    let eastward = plot.half.x > plot.half.y + 0.4;
    let rise = plot.gable(eastward, 0.55, roof, boards);
    if plot.fine && plot.dice.chance(0.6) {
        let vent = Vec3::Y * (eaves + rise - 0.1);
        plot.model.block(vent, Vec3::splat(0.36), TRIM);
        plot.model.panel(vent + v(0.0, 0.16, 0.19), 0.22, 0.14, LANTERN);
        plot.model.lathe(vent, 4, &[(0.36, 0.36), (0.0, 0.58)], roof.shade(0.8));
    }
}

/// Fills the footprint with containers. `stacked` is the share that have another on top.
pub fn containers(plot: &mut Plot, stacked: f32) {
    let eastward = plot.half.x >= plot.half.y;
    let half = if eastward { plot.half } else { plot.half.yx() };
    let length = half.x * 2.0 / bays(half.x * 2.0, 2.0).count() as f32;
    let (fine, dice) = (plot.fine, &mut plot.dice);
    plot.model.at(Vec3::ZERO, f32::from(!eastward) * std::f32::consts::FRAC_PI_2, |model| {
        for z in bays(half.y * 2.0, 1.0) {
            for x in bays(half.x * 2.0, 2.0) {
                for tier in 0..=u8::from(dice.chance(stacked)) {
                    let foot = v(x, f32::from(tier) * CONTAINER_HEIGHT, z);
                    container(model, foot, length - 0.06, fine, dice);
                }
            }
        }
    });
}

fn container(model: &mut Model, foot: Vec3, length: f32, ribbed: bool, dice: &mut CellDice) {
    let steel = Paint::hex(dice.pick([0xB0_5C_50, 0x4C_78_A0, 0x50_8C_80, 0xC4_9C_58, 0xC8_C8_C4]));
    let half = v(length / 2.0, 0.0, 0.43);
    model.tapered(foot - half, foot + half.with_y(CONTAINER_HEIGHT), 0.0, steel.shade(0.6), steel);
    for x in bays(length - 0.16, 0.3).filter(|_| ribbed) {
        let lid = foot + v(x, CONTAINER_HEIGHT + 0.01, 0.0);
        model.stroke(lid + Vec3::Z * 0.35, lid - Vec3::Z * 0.35, 0.12, steel.shade(0.8));
        for yaw in [0.0, std::f32::consts::PI] {
            model.at(foot + v(x, 0.07, 0.0), yaw, |model| {
                let rib = Vec3::Z * (half.z + 0.01);
                model.panel(rib, 0.12, CONTAINER_HEIGHT - 0.14, steel.shade(0.58));
            });
        }
    }
}

pub fn crates(plot: &mut Plot) {
    wooden_crate(plot.model, Vec3::ZERO, 0.8, &mut plot.dice);
    plot.model.at(Vec3::Y * 0.8, plot.dice.between(-0.5, 0.5), |model| {
        wooden_crate(model, Vec3::ZERO, 0.42, &mut plot.dice);
    });
}

pub fn crane(plot: &mut Plot) {
    const DECK: f32 = 2.3;
    containers(plot, 0.0);
    let feet = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| v(x, 0.0, z));
    for (foot, next) in feet.into_iter().zip(feet.into_iter().cycle().skip(1)) {
        plot.model.bar(foot * 0.8, (foot * 0.35).with_y(DECK), 0.15, RED_LEAD);
        plot.model.bar((foot * 0.62).with_y(0.9), (next * 0.4).with_y(DECK - 0.2), 0.08, RED_LEAD);
    }
    let yaw = plot.dice.pick([0.35, 2.8]);
    let (tip, mast) = (v(3.0, 1.5, 0.0), v(-0.2, 1.7, 0.0));
    plot.model.at(Vec3::Y * DECK, yaw, |model| {
        model.drum(Vec3::ZERO, 8, 0.6, 0.14, IRON);
        model.block(v(-0.1, 0.14, 0.0), v(1.2, 0.62, 0.8), TRIM);
        model.block(v(0.25, 0.38, 0.0), v(0.54, 0.26, 0.82), LANTERN);
        model.block(v(-0.1, 0.76, 0.0), v(1.3, 0.07, 0.9), RED_LEAD);
        model.block(v(-0.9, 0.14, 0.0), v(0.4, 0.5, 0.7), IRON);
        for z in [-0.25, 0.25] {
            model.bar(v(0.4, 0.5, z), tip, 0.13, RED_LEAD);
            model.bar(v(-0.2, 0.8, z), mast, 0.09, RED_LEAD);
        }
        for (from, to) in [(mast, tip), (mast, v(-0.9, 0.6, 0.0)), (tip, tip.with_y(0.4))] {
            model.bar(from, to, 0.045, IRON);
        }
        wooden_crate(model, tip.with_y(-0.1), 0.5, &mut plot.dice);
    });
    plot.beacon(Vec3::Y * DECK + Quat::from_rotation_y(yaw) * tip, 0.1);
}

pub fn lighthouse(plot: &mut Plot) {
    const BANDS: u8 = 5;
    const GALLERY: f32 = 3.6;
    plot.eaves = 0.5;
    let concrete = Paint::hex(0xA4_A8_AC);
    plot.walls(concrete);
    plot.lid(concrete);
    let ring = |band: u8| {
        let share = f32::from(band) / f32::from(BANDS);
        (0.85.lerp(0.5, share), 0.5.lerp(GALLERY, share))
    };
    for band in 0..BANDS {
        let paint = if band % 2 == 0 { TRIM } else { RED_LEAD };
        plot.model.lathe(Vec3::ZERO, 10, &[ring(band), ring(band + 1)], paint);
    }
    plot.model.panel(v(0.0, 0.5, 0.83), 0.34, 0.55, TIMBER);
    plot.model.drum(Vec3::Y * GALLERY, 10, 0.72, 0.12, IRON);
    plot.model.drum(Vec3::Y * (GALLERY + 0.12), 8, 0.38, 0.6, LANTERN);
    plot.model.lathe(Vec3::Y * (GALLERY + 0.72), 8, &[(0.48, 0.0), (0.0, 0.45)], RED_LEAD);
    plot.lights.push(Vec3::Y * (GALLERY + 0.4));
}
