//! Bunting, washing and strings of lights, hung across the streets above head height.

use super::{
    builder::ChunkBuilder,
    buildings::clothes,
    footprint::LandUse,
    paints::{LANTERN, LANTERN_HALO, TRIM},
};
use crate::prelude::*;

/// The widest street, in cells, that a garland spans.
const WIDEST: i32 = 7;

/// The cells between one garland and the next along a street.
const SPACING: i32 = 9;

const HEIGHT: f32 = 2.1;
const SAG: f32 = 0.35;

const FLAGS: [Paint; 4] =
    [Paint::hex(0xC4_68_60), TRIM, Paint::hex(0x60_94_A8), Paint::hex(0xD4_B4_6C)];

impl ChunkBuilder<'_> {
    /// Hangs a garland eastwards from a street cell, if there is a house at either end.
    pub fn garland(&mut self, cell: IVec2) {
        let (plan, style) = (self.plan, self.plan.style(cell));
        let is_house = |step: i32| {
            let used_as = plan.footprint(cell + IVec2::X * step).map(|it| it.used_as);
            matches!(used_as, Some(LandUse::Building { .. } | LandUse::Yard | LandUse::Landmark))
        };
        if cell.y % SPACING != 0 || style == Style::Depot || !is_house(-1) {
            return;
        }
        // A rail's rider would go through it.
        let is_free = |cell: &IVec2| {
            plan.terrain.spans_at(*cell).next().is_none() && plan.roof(*cell).is_none()
        };
        let cells = (0..WIDEST).map(|step| cell + IVec2::X * step).take_while(is_free);
        let levels: Vec<i32> = cells.map_while(|cell| plan.street(cell)).collect();
        let width = levels.len() as i32;
        let Some(level) = levels.into_iter().max().filter(|_| width >= 3 && is_house(width)) else {
            return;
        };
        let west = lift(cell.as_vec2() - Vec2::X * 0.56, level as f32 * LEVEL + HEIGHT);
        let (span, links) = (width as f32 + 0.12, width as usize * 2);
        let knot = |link: usize| {
            let share = link as f32 / links as f32;
            west + v(share * span, -SAG * share * (1.0 - share) * 4.0, 0.0)
        };
        for end in [knot(0), knot(links)] {
            self.solid.bar(end - Vec3::Y * HEIGHT, end, 0.06, IRON);
        }
        let mut dice = CellDice::at(cell, 14);
        let is_washing = dice.chance(0.4);
        for link in 0..links {
            let (from, to) = (knot(link), knot(link + 1));
            self.solid.bar(from, to, 0.025, IRON);
            if is_washing {
                let (left, right) = (from.lerp(to, 0.12), from.lerp(to, dice.between(0.6, 0.95)));
                let drop = v(0.03, -dice.between(0.2, 0.38), 0.16);
                let cloth = if dice.chance(0.4) { TRIM } else { clothes(&mut dice) };
                self.solid.sheet([left, left + drop, right + drop, right], cloth);
            } else if style == Style::OldTown {
                let tip = from.midpoint(to) + v(0.0, -0.28, 0.14);
                let flag = [from.lerp(to, 0.15), tip, from.lerp(to, 0.85)];
                self.solid.sheet(flag, FLAGS[link % FLAGS.len()]);
            } else if link % 2 == 1 {
                self.solid.block(from - Vec3::Y * 0.12, Vec3::splat(0.1), LANTERN);
                self.glow.halo(from, 0.35, LANTERN_HALO);
            }
        }
    }
}
