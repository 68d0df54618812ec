//! A rail along a path looks like a straight one, with stripes in its bends. Where it has open air
//! beneath it, it lies on a [span](super::span).

use dd_physics::RailSpot;

use super::{
    drawing::CellDrawing,
    look::Look,
    map_mark::MapMark,
    rail::{CHEVRON_SPEED, POST, SHADOW, SHADOW_LIFT, STONE, TUBE, colour_of},
    span,
};
use crate::{effects::Burst, prelude::*};

/// Half the width of a boost strip.
const HALF_STRIP: f32 = 0.42;

impl Look for RailPath {
    const BURST: Option<Burst> = Rail::BURST;

    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), colour_of(self.mode))
    }

    fn map_marks(&self) -> Vec<MapMark> {
        let legs = self.points.iter().zip(self.points.iter().skip(1));
        legs.map(|(from, to)| MapMark::line(from.at, to.at, colour_of(self.mode))).collect()
    }

    fn parts(&self) -> impl Iterator<Item = MapMark> {
        // Each corner once, with the leg that ends there.
        let before = self.points.first().into_iter().chain(&self.points);
        before.zip(&self.points).map(|(from, to)| {
            let step = to.at.saturating_sub(from.at).signum();
            MapMark::line(from.at.saturating_add(step), to.at, colour_of(self.mode))
        })
    }

    fn build(&self, drawing: &mut CellDrawing) {
        let CellDrawing { cell, terrain, .. } = *drawing;
        let mut legs = legs_at(self, terrain, cell).peekable();
        if legs.peek().is_none() {
            return peg_out(self, drawing);
        }
        for leg in legs {
            let spots = leg.spots_in::<5>(cell);
            let is_bend = spots[0].axis != spots[4].axis;
            let stride = if is_bend { 1 } else { 2 };
            for index in (0..4).step_by(stride) {
                let stripe = [palette::DANGER, palette::CREAM][index / 2];
                let colour = if is_bend { stripe } else { colour_of(self.mode) };
                piece(drawing, leg, [spots[index], spots[index + stride]], colour.into());
            }
            support(drawing, leg, spots);
        }
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let CellDrawing { cell, terrain, .. } = *drawing;
        if self.mode == RailMode::Boost {
            let legs = legs_at(self, terrain, cell);
            for leg in legs.filter(|leg| cell != leg.ends().0 || leg.has_tip_at(cell)) {
                chevron(drawing, leg);
            }
        }
    }
}

fn legs_at<'a>(
    path: &'a RailPath,
    terrain: &'a Terrain,
    cell: IVec2,
) -> impl Iterator<Item = &'a dd_physics::Rail> {
    terrain.rails_at(cell).chain(terrain.spans_at(cell)).filter(|leg| {
        let mut ends = path.points.windows(2).map(|pair| (pair[0].at, pair[1].at));
        leg.is_open() && leg.mode() == path.mode && ends.any(|ends| ends == leg.ends())
    })
}

/// The pegs of a path that is not yet a rail, as in the editor after the first click.
fn peg_out(path: &RailPath, drawing: &mut CellDrawing) {
    let (foot, paint) = (drawing.ground(Vec2::ZERO), Paint::from(colour_of(path.mode)).bright());
    drawing.decals.disc(foot, 8, 0.12, paint);
    for point in path.points.iter().filter(|point| point.at == drawing.cell) {
        let top = to_world(point.at.as_vec2(), point.height.into()) + Vec3::Y * RAIL_TOP;
        drawing.bold.bar(foot, top, 0.1, POST);
        drawing.bold.ball(top, 8, 0.2, paint);
    }
}

fn bed(terrain: &Terrain, spot: RailSpot) -> Vec3 {
    rail_bed(terrain, spot.at, spot.altitude)
}

/// The tube or the strip between two spots.
fn piece(drawing: &mut CellDrawing, leg: &dd_physics::Rail, spots: [RailSpot; 2], paint: Paint) {
    let CellDrawing { cell, terrain, .. } = *drawing;
    if terrain.ground(cell).is_some()
        && !terrain.is_span(leg, cell)
        && leg.mode() == RailMode::Grind
    {
        // Pieces share their edges, since an overlap in a bend would show darker.
        let [left, right] = [0.12, -0.12].map(|side| {
            spots.map(|spot| {
                drawing.ground(spot.at + spot.axis.perp() * side - cell.as_vec2())
                    + Vec3::Y * SHADOW_LIFT
            })
        });
        drawing.decals.face([right[0], right[1], left[1], left[0]], SHADOW);
    }
    let model = &mut *drawing.solid;
    if leg.mode() == RailMode::Grind {
        let [from, to] = spots.map(|spot| {
            // A tip that is on the ground dips, so that it can be seen to be ridden on to.
            let is_tip = leg.has_tip_at(cell) && is_outermost(leg, cell, spot);
            let dips = is_tip && terrain.ground(cell) == Some(leg.level_at(cell));
            bed(terrain, spot) + Vec3::Y * if dips { 0.02 } else { RAIL_TOP - TUBE / 2.0 }
        });
        model.bar(from, to, TUBE, paint.shade(1.05));
        let crown = Vec3::Y * (TUBE / 2.0 + 0.01);
        model.stroke(from + crown, to + crown, TUBE * 0.5, paint.bright());
    } else {
        let edge = |side: f32| {
            spots.map(|spot| bed(terrain, spot) + lift(spot.axis.perp() * side, STRIP_TOP))
        };
        let (left, right) = (edge(HALF_STRIP), edge(-HALF_STRIP));
        let floor = Paint::from(palette::BOOST).glowing().shade(0.13);
        model.sheet([right[0], right[1], left[1], left[0]], floor);
        for [from, to] in [left, right] {
            model.bar(from, to, 0.08, paint.glowing().shade(0.8).bright());
        }
    }
}

/// Whether a spot lies at the far edge of a cell at one end of a leg.
fn is_outermost(leg: &dd_physics::Rail, cell: IVec2, spot: RailSpot) -> bool {
    let outwards = if cell == leg.ends().0 { -spot.axis } else { spot.axis };
    (spot.at - cell.as_vec2()).dot(outwards) > 0.4
}

/// What holds one cell of a leg up.
fn support(drawing: &mut CellDrawing, leg: &dd_physics::Rail, spots: [RailSpot; 5]) {
    let CellDrawing { cell, terrain, .. } = *drawing;
    let rise = Vec3::Y * if leg.mode() == RailMode::Grind { RAIL_TOP - TUBE } else { 0.0 };
    let [start, middle, end] = [0, 2, 4].map(|index| bed(terrain, spots[index]) + rise);
    let Some(ground) = terrain.ground(cell).filter(|_| !terrain.is_span(leg, cell)) else {
        return span::draw(drawing, leg);
    };
    let foot = drawing.ground(spots[2].at - cell.as_vec2());
    if leg.level_at(cell) > ground + 1 {
        // From two levels down a rail is a wall, and has to look like one.
        let centre = drawing.ground(Vec2::ZERO);
        let top = (start.y.min(end.y) - rise.y - centre.y).max(LEVEL);
        let (min, max) = (v(-0.46, -LEVEL, -0.46), v(0.46, top, 0.46));
        drawing.solid.tapered(centre + min, centre + max, 0.0, STONE.shade(0.3), STONE);
    }
    if middle.y - foot.y > 0.1 {
        drawing.solid.bar(
            foot,
            middle,
            if leg.mode() == RailMode::Grind { 0.1 } else { 0.3 },
            POST,
        );
        drawing.solid.block(foot, v(0.26, 0.04, 0.26), POST);
    }
}

fn chevron(drawing: &mut CellDrawing, leg: &dd_physics::Rail) {
    let CellDrawing { cell, terrain, seconds, .. } = *drawing;
    let along = (seconds * CHEVRON_SPEED).fract() - 0.5;
    let spot = leg.spot(cell.as_vec2() + leg.direction().offset().as_vec2() * along);
    // They fade in and out at the tips, so that none pops up or runs off the strip.
    let room = match leg.has_tip_at(cell) {
        true if cell == leg.ends().0 => along + 0.3,
        true => 0.3 - along,
        false => 1.0,
    };
    let paint = Paint::from(palette::BOOST).bright().faded((room * 4.0).clamp(0.0, 1.0));
    let ahead = lift(spot.axis, spot.slope * LEVEL) * 0.24;
    drawing.glows.chevron(bed(terrain, spot) + Vec3::Y * (STRIP_TOP + 0.04), ahead, 0.32, paint);
}
