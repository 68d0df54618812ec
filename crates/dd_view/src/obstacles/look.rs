//! How a kind of obstacle looks, and having it draw those of its cells that are in sight.

use super::{
    drawing::{Activity, CellDrawing},
    map_mark::MapMark,
};
use crate::{effects::Burst, prelude::*};

/// How a kind of obstacle is drawn. `examples/custom_obstacle.rs` has one.
pub trait Look: Obstacle {
    /// The particles that a touch throws. Its system has to tell of touches, with [`dd_game::Touches`].
    const BURST: Option<Burst> = None;

    /// Its cells and its colour. The minimap, a level's picture and a far view of the town show this.
    fn map_mark(&self) -> MapMark;

    /// What the minimap and a level's picture show, if one mark is not enough.
    fn map_marks(&self) -> Vec<MapMark> {
        vec![self.map_mark()]
    }

    /// The marks whose cells it draws, and that a far view shows, if it does not fill its one mark.
    fn parts(&self) -> impl Iterator<Item = MapMark> {
        std::iter::once(self.map_mark())
    }

    /// Draws what never moves in one of those cells. That is kept until the obstacle or the ground changes.
    fn build(&self, _drawing: &mut CellDrawing) {}

    /// Draws the rest of its part of one of those cells. It is called in every frame, for each that is in sight.
    /// A kind that is made of movers can leave it out, since those are drawn anyway.
    fn draw(&self, _drawing: &mut CellDrawing) {}
}

/// How far from its cell's middle a look may draw without popping in at the picture's edge.
pub(super) const REACH: f32 = 2.5;

pub(super) fn draw_cells<T: Look>(
    obstacles: Query<(Entity, &T)>,
    ground: Res<Ground>,
    activity: Res<Activity>,
    time: Res<Time<Real>>,
    moment: Res<Moment>,
    sights: Sights,
    mut canvas: ResMut<Canvas>,
) {
    if sights.width() >= VERY_WIDE_SIGHT {
        return;
    }
    let mut drawing = CellDrawing::new(&mut canvas, &ground, &activity);
    drawing.seconds = time.elapsed_secs_wrapped();
    drawing.moment = *moment;
    for (entity, obstacle) in &obstacles {
        drawing.obstacle = Some(entity);
        let cells = |area| obstacle.parts().flat_map(move |mark| mark.cells_within(area));
        for cell in sights.cells(cells) {
            if levels_at(&ground, cell)
                .any(|it| sights.show(to_world(cell.as_vec2(), it as f32), REACH))
            {
                drawing.cell = cell;
                obstacle.draw(&mut drawing);
            }
        }
    }
}

/// The levels at which there is something to see in a cell: its ground and its rails.
fn levels_at(terrain: &Terrain, cell: IVec2) -> impl Iterator<Item = i32> {
    let rails = terrain.rails_at(cell).chain(terrain.spans_at(cell));
    terrain.ground(cell).into_iter().chain(rails.map(move |rail| rail.level_at(cell)))
}

/// Draws a level's obstacles of one kind within an area, as they are at the start.
pub(super) fn draw_still<T: Look>(
    canvas: &mut Canvas,
    level: &Level,
    terrain: &Terrain,
    area: IRect,
) {
    draw_area(canvas, level.all::<T>(), terrain, area, |obstacle, drawing| {
        obstacle.build(drawing);
        obstacle.draw(drawing);
    });
}

/// Calls `draw` for each of the obstacles' cells within an area, with the clocks at zero.
pub(super) fn draw_area<'a, T: Look>(
    canvas: &mut Canvas,
    obstacles: impl Iterator<Item = &'a T>,
    terrain: &Terrain,
    area: IRect,
    draw: impl Fn(&T, &mut CellDrawing),
) {
    let activity = Activity::default();
    let mut drawing = CellDrawing::new(canvas, terrain, &activity);
    for obstacle in obstacles {
        let cells = obstacle.parts().flat_map(|mark| mark.cells_within(area));
        for cell in cells.filter(|cell| levels_at(terrain, *cell).next().is_some()) {
            drawing.cell = cell;
            draw(obstacle, &mut drawing);
        }
    }
}
