//! What makes a roof that can be ridden look like one: skylights, and chimneys along its parapets.
//! While it is cut away, an outline shows where it is.

use super::{
    builder::ChunkBuilder,
    paints::{COPING, LANTERN, TRIM},
    plan::SIDES,
    roofs::RoofLot,
};
use crate::prelude::*;

const SKYLIGHT: Paint = Paint::hex(0xC8_98_58).lamp();
const BRICK: Paint = Paint::hex(0xA4_68_54).laid(Bond::new(0.24, 0.12, 0.2, 0.3));
const CLAY: Paint = Paint::hex(0xC8_84_5C);
const ZINC: Paint = Paint::hex(0xB4_BC_C0);

const GLASS: Paint = Paint::hex(0xF4_EC_E0).faded(0.1);
const GLASS_EDGE: Paint = GLASS.faded(6.0);

impl ChunkBuilder<'_> {
    /// A window that is flush with the roof, in the middle of some lots.
    pub fn skylight(&mut self, cell: IVec2, lot: &RoofLot) {
        let (terrain, mut dice) = (&self.plan.terrain, CellDice::at(lot.cells.min, 31));
        let is_clear = |cell| {
            self.plan.street(cell) == Some(lot.level)
                && terrain.rails_at(cell).next().is_none()
                && terrain.zone_at(cell).is_none()
        };
        let has_room = || cells_of(IRect::from_center_half_size(cell, IVec2::ONE)).all(is_clear);
        if cell != lot.cells.center() || !dice.chance(0.7) || !has_room() {
            return;
        }
        let (middle, panes) = (self.on_street(cell, Vec2::ZERO), dice.pick([2, 3]));
        let light = self.light.on(middle);
        let width = panes as f32 * 0.4;
        self.solid.plate(middle, width + 0.22, 0.92, IRON.shade(2.0).under(light));
        self.solid.plate(middle + Vec3::Y * 0.008, width + 0.1, 0.8, TRIM.under(light));
        for pane in cells_of(IRect::new(0, 0, panes - 1, 1)).map(|pane| pane.as_vec2() + 0.5) {
            let spot = middle + v(pane.x * 0.4 - width / 2.0, 0.016, (pane.y - 1.0) * 0.35);
            self.solid.plate(spot, 0.34, 0.29, SKYLIGHT.shade(dice.between(0.7, 1.2)));
        }
    }

    /// A chimney, a vent or an aerial, on the parapet at `foot`. `yaw` turns +z outwards.
    pub fn chimney(&mut self, cell: IVec2, foot: Vec3, yaw: f32) {
        let (style, mut dice) = (self.plan.style(cell), CellDice::at(cell, 32));
        self.solid.at(foot, yaw, |model| match style {
            _ if dice.chance(0.25) => {
                model.bar(Vec3::ZERO, Vec3::Y * 1.15, 0.04, IRON);
                for (height, reach) in [(0.8, 0.3), (0.94, 0.24), (1.08, 0.17)] {
                    model.bar(v(-reach, height, 0.0), v(reach, height, 0.0), 0.03, IRON);
                }
            }
            Style::OldTown | Style::Harbour => {
                model.tapered(
                    v(-0.32, 0.0, -0.17),
                    v(0.32, 0.66, 0.17),
                    0.0,
                    BRICK.shade(0.6),
                    BRICK,
                );
                model.block(Vec3::Y * 0.66, v(0.72, 0.07, 0.42), COPING);
                for x in [-0.17, 0.17] {
                    model.lathe(v(x, 0.73, 0.0), 6, &[(0.1, 0.0), (0.075, 0.24)], CLAY);
                    model.disc(v(x, 0.97, 0.0), 6, 0.075, CHARCOAL);
                }
            }
            Style::Depot => {
                let cowl = [(0.12, 0.0), (0.12, 0.6), (0.23, 0.6), (0.23, 0.7), (0.0, 0.88)];
                model.lathe(Vec3::ZERO, 7, &cowl, ZINC);
            }
        });
    }

    /// What a roof has in place of a street lamp.
    pub fn roof_lantern(&mut self, foot: Vec3) {
        self.solid.block(foot, v(0.2, 0.06, 0.2), IRON);
        self.solid.lathe(foot, 4, &[(0.1, 0.06), (0.15, 0.3)], LANTERN);
        self.solid.lathe(foot, 4, &[(0.17, 0.3), (0.0, 0.42)], IRON);
    }

    /// A cell's part of the glass that stands for a roof while that is cut away.
    pub fn roof_outline(&mut self, cell: IVec2, lot: &RoofLot) {
        let (plan, model) = (self.plan, &mut self.roof_outlines);
        let middle = to_world(cell.as_vec2(), lot.level as f32);
        model.section = Some(lot.section);
        model.plate(middle, 1.0, 1.0, GLASS);
        // The glass ends where the roof does, and where the rest of it stays standing.
        let is_like = |other: &RoofLot| {
            other.level == lot.level && other.section.hides_ground == lot.section.hides_ground
        };
        for side in SIDES.into_iter().filter(|side| !plan.roof(cell + *side).is_some_and(is_like)) {
            let (edge, along) =
                (lift(side.as_vec2() * 0.46, 0.0), lift(side.perp().as_vec2(), 0.0));
            model.stroke(
                middle + edge - along / 2.0,
                middle + edge + along / 2.0,
                0.08,
                GLASS_EDGE,
            );
            if plan.street(cell + side.perp()).is_some_and(|beside| beside < lot.level - 1) {
                let corner = middle + edge + along * 0.46;
                model.bar(corner.with_y(lot.section.stump), corner, 0.05, GLASS_EDGE);
            }
        }
    }
}
