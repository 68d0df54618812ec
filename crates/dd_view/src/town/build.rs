//! Builds one square of the town.

use super::{
    builder::{ChunkBuilder, Detail},
    buildings::{Plot, build_on},
    edges::Edge,
    footprint::{Footprint, LandUse, PLINTH, SETBACK},
    light::Light,
    paints::stone,
    plan::{SIDES, TownPlan},
};
use crate::prelude::*;

impl<'a> ChunkBuilder<'a> {
    pub fn build(plan: &'a TownPlan, area: IRect, detail: Detail) -> Self {
        let fine = matches!(detail, Detail::Lavish | Detail::Fine);
        let (solid, ground, sea, glow, buildings, roofs, roof_outlines) = default();
        let light = Light::over(plan, area);
        let mut builder = Self {
            plan,
            light,
            fine,
            detail,
            solid,
            ground,
            sea,
            glow,
            buildings,
            roofs,
            roof_outlines,
        };
        for cell in cells_of(area) {
            if let Some(footprint) = plan.footprint(cell).filter(|it| it.cells.min == cell) {
                builder.in_section(plan.section(cell), |builder| builder.footprint(footprint));
            }
        }
        for cell in cells_of(area).filter(|cell| plan.street(*cell).is_some()) {
            builder.in_section(plan.section(cell), |builder| {
                builder.edges(cell);
                builder.street(cell);
                builder.street_lamp(cell);
            });
            builder.notches(cell);
            match plan.roof(cell) {
                Some(lot) => builder.roof_outline(cell, lot),
                None if fine => builder.garland(cell),
                None => {}
            }
        }
        builder.ornament(area);
        builder.water(area);
        builder
    }

    pub fn into_layers(self) -> impl Iterator<Item = (Model, DrawLayer)> + use<> {
        [
            (self.solid, DrawLayer::Scenery),
            (self.buildings, DrawLayer::Buildings),
            (self.ground, DrawLayer::Ground),
            (self.roofs, DrawLayer::Roofs),
            (self.sea, DrawLayer::Water),
            (self.glow, DrawLayer::Decals),
            (self.roof_outlines, DrawLayer::RoofOutlines),
        ]
        .into_iter()
    }

    fn footprint(&mut self, footprint: &Footprint) {
        if footprint.used_as == LandUse::Slant {
            self.slant(footprint);
        }
        let (plan, min) = (self.plan, footprint.cells.min);
        let origin =
            lift(footprint.cells.as_rect().center(), footprint.floor as f32 * LEVEL + PLINTH);
        let half = footprint.size().as_vec2() / 2.0;

        let mut screened = SIDES.map(|side| {
            let is_low = |cell| plan.top(cell) < origin.y + footprint.eaves();
            let beside = || rim(footprint.cells, side).map(|cell| cell + side);
            let screened = beside().map(|cell| plan.screen(cell)).fold(f32::INFINITY, f32::min);
            (self.fine && beside().any(is_low)).then_some(screened)
        });
        if self.detail != Detail::Lavish {
            // Low spares the walls that face other walls, since little of them shows from any side.
            for (side, screened) in SIDES.into_iter().zip(&mut screened).skip(1) {
                if rim(footprint.cells, side).all(|cell| plan.footprint(cell + side).is_some()) {
                    *screened = None;
                }
            }
        }
        self.solid.at(origin, 0.0, |model| {
            let (half, eaves, dice) = (half - SETBACK, footprint.eaves(), CellDice::at(min, 10));
            let (lights, fine, is_lavish) = (Vec::new(), self.fine, self.detail == Detail::Lavish);
            let mut plot = Plot { model, lights, half, eaves, screened, fine, is_lavish, dice };
            build_on(&mut plot, footprint.style, footprint.used_as);
            self.glow.at(origin, 0.0, |glow| plot.light_up(glow));
        });
        self.plinth(footprint, origin, half);
    }

    /// The dark base that fills a footprint exactly, and so shows where it is solid.
    fn plinth(&mut self, footprint: &Footprint, top: Vec3, half: Vec2) {
        let foot = footprint.foot.map_or(WATER, |level| level as f32 * LEVEL);
        let stone = stone(footprint.style);
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
            .map(|(x, z)| top + v(x * half.x, 0.0, z * half.y));
        self.solid.face(corners, stone.shade(0.4));
        for (side, ends) in SIDES.into_iter().zip([[1, 2], [2, 3], [3, 0], [0, 1]]) {
            if top.y - foot <= LEVEL {
                self.masonry(corners[ends[0]], corners[ends[1]], foot, stone);
                continue;
            }
            for cell in rim(footprint.cells, side) {
                let [left, right] = [-side.perp(), side.perp()]
                    .map(|along| lift(cell.as_vec2() + (side + along).as_vec2() / 2.0, top.y));
                // High over a street, it is the lower storeys of what stands on it.
                let is_on_street =
                    self.plan.street(cell + side).is_some_and(|it| Some(it) == footprint.foot);
                let edge = Edge { left, right };
                if !(is_on_street && self.frontage(footprint.cells, cell, side, edge, foot)) {
                    self.masonry(left, right, foot, stone);
                }
            }
        }
    }
}

/// The cells along one side of a rectangle.
fn rim(cells: IRect, side: IVec2) -> impl Iterator<Item = IVec2> {
    cells_of(cells).filter(move |cell| !cells.contains(cell + side))
}
