//! The front of a building whose roof can be ridden. Such a roof has any outline, so its walls are
//! built one cell at a time.

use super::{
    depot, harbour, old_town,
    plot::{TIMBER, shutter, window, window_life},
};
use crate::{
    prelude::*,
    town::{
        footprint::STOREY,
        paints::{LANTERN, TRIM, stone},
    },
};

const CORNICE: f32 = 0.2;

/// One cell's width of wall. The origin is the middle of its foot, and +z points out of it.
pub struct Frontage {
    pub style: Style,
    pub wall: Paint,
    pub height: f32,
    /// Whether ground lies at its foot, so that it can have a door.
    pub is_on_street: bool,
    /// Whether its building ends at its left, and at its right.
    pub ends: [bool; 2],
    pub is_lavish: bool,
}

/// The walls of the building whose south-west cell is `corner`.
pub fn wall_paint(style: Style, corner: IVec2) -> Paint {
    let dice = &mut CellDice::at(corner, 33);
    match style {
        Style::OldTown => old_town::plaster(dice),
        Style::Harbour => harbour::boards(dice).laid(harbour::BOARDING),
        Style::Depot => depot::brick(dice).laid(depot::BRICKWORK),
    }
}

impl Frontage {
    pub fn wall(&self, model: &mut Model) {
        let corners = [(-0.5, 0.0), (0.5, 0.0), (0.5, self.height), (-0.5, self.height)];
        model.gradient(corners.map(|(x, y)| v(x, y, 0.0)), self.wall.shade(0.62), self.wall);
    }

    /// Its cornice, corners, windows and door.
    pub fn trimmings(&self, model: &mut Model, dice: &mut CellDice) {
        let trim = if self.style == Style::Depot { depot::CONCRETE } else { TRIM };
        let eaves = self.height - CORNICE;
        model.panel(v(0.0, eaves - 0.07, 0.008), 1.0, 0.07, self.wall.shade(0.4));
        model.cuboid(v(-0.5, eaves, 0.0), v(0.5, self.height - 0.02, 0.08), trim);
        model.panel(Vec3::Z * 0.006, 1.0, 0.14, stone(self.style).shade(0.5));
        for (x, _) in [-0.45, 0.45].into_iter().zip(self.ends).filter(|(_, is_end)| *is_end) {
            model.panel(v(x, 0.0, 0.01), 0.1, eaves, trim.shade(0.85));
        }
        let storeys = (eaves / STOREY + 0.15).floor().max(1.0);
        let size = if self.style == Style::Depot { vec2(0.58, 0.38) } else { vec2(0.36, 0.44) };
        for storey in 0..storeys as u32 {
            if storey == 0 && self.is_on_street && dice.chance(0.6) {
                self.entrance(model, dice);
                continue;
            }
            let sill = Vec3::Y * ((storey as f32 + 0.56) * eaves / storeys - size.y / 2.0);
            window(model, sill, size, dice);
            if self.is_lavish && storey > 0 && self.style == Style::OldTown {
                window_life(model, sill, size.x);
            }
        }
    }

    fn entrance(&self, model: &mut Model, dice: &mut CellDice) {
        match self.style {
            Style::OldTown if dice.chance(0.5) => old_town::door(model, 0.0, dice),
            Style::OldTown => {
                model.panel(v(0.0, 0.12, 0.012), 0.76, 0.62, TIMBER);
                model.panel(v(0.0, 0.18, 0.024), 0.64, 0.5, LANTERN.shade(0.85));
                model.at(v(0.0, -0.02, -0.06), 0.0, |model| old_town::awning(model, 0.92, dice));
            }
            Style::Harbour => shutter(model, 0.0, 0.66, TIMBER),
            Style::Depot => shutter(model, 0.0, 0.66, depot::OCHRE),
        }
    }
}
