//! Ground that rides differently. Each kind has a colour and a pattern of its own.

use dd_level::obstacles::{Cobbles, Ice, Mud, Wind, Zone};
use dd_physics::Surface;

use super::{drawing::CellDrawing, look::Look, map_mark::MapMark};
use crate::prelude::*;

/// Marks lie this far above a cover.
const ABOVE: Vec3 = Vec3::new(0.0, 0.02, 0.0);
/// The seconds before a gust in which its streaks begin.
const GUST_NOTICE: f32 = 0.7;

impl Look for Ice {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0xA8, 0xD8, 0xF0])
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        if shown(drawing, Some(Surface::Ice)).is_none() {
            return;
        }
        let mut dice = CellDice::at(drawing.cell, 20);
        drawing.cover(Paint::hex(0xA0_D4_F8).shade(dice.between(0.92, 1.05)));
        let (middle, half) = (dice.scatter(0.2), Vec2::new(0.8, 0.55) * dice.between(0.1, 0.32));
        let glint = (drawing.seconds * 1.5 + dice.between(0.0, 7.0)).sin() * 0.25 + 0.45;
        let [from, to] = [middle - half, middle + half].map(|it| drawing.ground(it) + ABOVE);
        drawing.decals.stroke(from, to, 0.05, Paint::WHITE.bright().faded(glint));
    }
}

impl Look for Mud {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0x6C, 0x48, 0x2C])
    }

    fn build(&self, drawing: &mut CellDrawing) {
        if shown(drawing, Some(Surface::Mud)).is_none() {
            return;
        }
        let (mud, mut dice) = (Paint::hex(0x7C_56_30), CellDice::at(drawing.cell, 21));
        drawing.cover(mud.shade(dice.between(0.92, 1.08)));
        drawing.solid.in_frame(drawing.surface(), |model| {
            for (layer, shade) in [(1.0, 0.6), (1.3, 1.35)] {
                let spot = lift(dice.scatter(0.3), 0.0) + ABOVE * layer;
                model.disc(spot, 7, dice.between(0.1, 0.34) / layer, mud.shade(shade));
            }
        });
    }
}

impl Look for Cobbles {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0x70, 0x60, 0x58])
    }

    fn build(&self, drawing: &mut CellDrawing) {
        if shown(drawing, Some(Surface::Cobbles)).is_none() {
            return;
        }
        let (stone, mut dice) = (Paint::hex(0x8C_98_90), CellDice::at(drawing.cell, 22));
        drawing.cover(stone.shade(0.26));
        for middle in [(-0.3, -0.25), (0.2, -0.25), (-0.2, 0.25), (0.3, 0.25)].map(Vec2::from) {
            let (middle, paint) =
                (middle + dice.scatter(0.025), stone.shade(dice.between(0.55, 1.0)));
            let [west, east, south, north] = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y]
                .map(|side| drawing.ground(middle + side * 0.23) + ABOVE);
            let (spot, across) = (west.midpoint(east), (east - west) / 4.0);
            let [far, near] = [0.46, -0.46].map(|side| spot + (north - south) * side);
            let hexagon = [east, far + across, far - across, west, near - across, near + across];
            drawing.solid.face(hexagon, paint);
        }
    }
}

impl Look for Wind {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0x68, 0x88, 0x98])
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let Some(zone) = shown(drawing, Some(Surface::Wind(self.direction))) else { return };
        let timetable = zone.timetable();
        let strength = match timetable.map(|it| drawing.moment.within(it)) {
            Some((false, _, until)) => (1.0 - until / GUST_NOTICE).max(0.0) * 0.6,
            _ => 1.0,
        };
        let (way, air) = (lift(self.direction.unit(), 0.0), Paint::hex(0xE0_F4_FF).glowing());
        let (middle, mut dice) =
            (drawing.ground(Vec2::ZERO) + ABOVE, CellDice::at(drawing.cell, 23));
        let has_chevron = drawing.cell % 2 == IVec2::ZERO;
        drawing.decals.in_frame(drawing.surface(), |model| {
            model.plate(ABOVE, 1.0, 1.0, air.faded(0.04 + strength * 0.05));
            if has_chevron {
                model.chevron(ABOVE, way * 0.16, 0.26, air.faded(0.2 + strength * 0.3));
            }
        });
        let age = (drawing.moment.seconds() * 1.8 + dice.between(0.0, 1.0)).fract();
        let head =
            middle + lift(dice.scatter(0.5), dice.between(0.2, 1.1)) + way * (age * 2.4 - 1.0);
        let streak = air.faded(strength * age * (1.0 - age) * 3.0);
        drawing.glows.stroke(head - way * 0.9, head, 0.04, streak);
    }
}

impl Look for Zone {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0x88, 0x60, 0xC8])
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let Some(zone) = shown(drawing, None) else { return };
        let timetable = zone.timetable();
        let is_on = timetable.is_none_or(|it| drawing.moment.within(it).0);
        let paint = Paint::hex(0x88_60_C8).glowing().shade(if is_on { 0.8 } else { 0.25 });
        drawing.cover(paint);
        let turned = Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_4);
        drawing.solid.in_frame(drawing.surface() * turned, |model| {
            model.ring(ABOVE, 4, (0.24, paint.shade(1.7)), (0.34, paint.shade(1.7)));
        });
    }
}

/// The zone with this surface, if it is to be drawn on a cell. Wind blows over any ground, and two kinds of
/// ground that both act are chequered.
fn shown<'a>(drawing: &'a CellDrawing, surface: Option<Surface>) -> Option<&'a dd_physics::Zone> {
    let (terrain, cell) = (drawing.terrain, drawing.cell);
    street(terrain, cell)?;
    let is_wind = |surface| matches!(surface, Some(Surface::Wind(_)));
    if is_wind(surface) {
        return terrain.zones_at(cell).find(|it| it.surface() == surface);
    }
    let top = terrain.zones_at(cell).find(|it| !is_wind(it.surface()))?;
    let mut acting = terrain.zones_acting(terrain.zones_under(terrain.position(cell)), 0);
    let below = acting.find(|it| !is_wind(it.surface()) && it.surface() != top.surface());
    let zone = below.filter(|_| cell.element_sum() % 2 == 1).unwrap_or(top);
    (zone.surface() == surface).then_some(zone)
}
