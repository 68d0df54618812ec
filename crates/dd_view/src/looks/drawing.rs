//! What a [`Look`] draws with.

use bevy::prelude::*;
use dd_game::{Dice, Ground, Happened, What};
use dd_level::Level;
use dd_physics::Terrain;

use super::Look;
use crate::{
    Moment, ViewSystems,
    canvas::Canvas,
    figures::Figure,
    model::Model,
    paint::Paint,
    relief::{PAINT_DEPTH, height_in, lift, to_world},
    sight::Sights,
};

/// With more cells than this across the picture, only [marks](super::far) are large enough to see.
const WIDEST_SIGHT: i32 = 190;

/// How far from its cell's middle a look may draw without popping in at the picture's edge.
const REACH: f32 = 2.5;

/// The seconds for which a bounce is remembered.
const BOUNCE_MEMORY: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Activity>()
        .add_systems(PostUpdate, note_activity.after(ViewSystems::Pose).before(ViewSystems::Draw));
}

/// One cell of an obstacle, being drawn. The models are in world space: see [`Self::ground`].
#[non_exhaustive]
pub struct CellDrawing<'a> {
    /// The cell.
    pub cell: IVec2,
    /// The ground, for looking at the cells around.
    pub terrain: &'a Terrain,
    /// A clock to animate by.
    pub seconds: f32,
    /// The time of the run, for what keeps a timetable.
    pub moment: Moment,
    /// For what is solid. Marks on the ground can lie on it.
    pub solid: &'a mut Model,
    /// For what is solid and stands up, so that marks on the ground go behind it.
    pub bold: &'a mut Model,
    /// For see-through marks on the ground.
    pub decals: &'a mut Model,
    /// For see-through things in the air.
    pub glows: &'a mut Model,
    activity: &'a Activity,
}

impl<'a> CellDrawing<'a> {
    pub(super) fn new(
        canvas: &'a mut Canvas,
        terrain: &'a Terrain,
        activity: &'a Activity,
    ) -> Self {
        let Canvas { obstacles: solid, decals, figures: bold, glows, .. } = canvas;
        Self {
            cell: IVec2::ZERO,
            terrain,
            seconds: 0.0,
            moment: default(),
            solid,
            bold,
            decals,
            glows,
            activity,
        }
    }

    /// The point just above the street at an offset east and north of the cell's middle.
    pub fn ground(&self, offset: Vec2) -> Vec3 {
        self.ground_of(self.cell, offset)
    }

    pub(super) fn ground_of(&self, cell: IVec2, offset: Vec2) -> Vec3 {
        let at = cell.as_vec2() + offset;
        lift(at, height_in(self.terrain, cell, at) + PAINT_DEPTH)
    }

    /// Paints over the whole cell and the street's own markings, following any slope.
    pub fn cover(&mut self, paint: Paint) {
        let knots = [-0.5, 0.0, 0.5].map(|y| {
            [-0.5, 0.0, 0.5].map(|x| self.ground(Vec2::new(x, y)) + Vec3::Y * PAINT_DEPTH / 2.0)
        });
        let is_level = knots.as_flattened().iter().all(|knot| knot.y == knots[1][1].y);
        let stride = if is_level { 2 } else { 1 };
        for row in (0..2).step_by(stride) {
            for column in (0..2).step_by(stride) {
                let (south, north) = (knots[row], knots[row + stride]);
                let corners =
                    [south[column], south[column + stride], north[column + stride], north[column]];
                self.solid.face(corners, paint);
            }
        }
    }

    /// Dice that roll the same for this cell in every frame.
    pub fn dice(&self) -> Dice {
        Dice::new(self.terrain.index(self.cell).unwrap_or(0) as u64)
    }

    /// How far the nearest courier or prop in sight is from the cell's middle.
    pub fn distance_to_nearest_body(&self) -> f32 {
        let middle = self.ground(Vec2::ZERO);
        self.activity.feet.iter().map(|foot| foot.distance(middle)).fold(f32::MAX, f32::min)
    }

    /// The seconds since a courier bounced off a bumper on this cell, if that was a moment ago.
    pub fn seconds_since_bounce(&self) -> Option<f32> {
        self.activity.bounces.iter().rfind(|(cell, _)| *cell == self.cell).map(|(_, age)| *age)
    }
}

/// What obstacles react to.
#[derive(Resource, Default)]
pub(super) struct Activity {
    feet: Vec<Vec3>,
    /// Cells, and the seconds since a bounce there.
    bounces: Vec<(IVec2, f32)>,
}

fn note_activity(
    mut activity: ResMut<Activity>,
    mut happenings: MessageReader<Happened>,
    figures: Query<&Figure>,
    time: Res<Time<Real>>,
) {
    activity.feet.clear();
    activity.feet.extend(figures.iter().filter_map(|figure| figure.foot));
    activity.bounces.retain_mut(|(_, age)| {
        *age += time.delta_secs();
        *age < BOUNCE_MEMORY
    });
    for happened in happenings.read() {
        if let What::Bumper(cell) = happened.what {
            activity.bounces.push((cell, 0.0));
        }
    }
}

pub(super) fn draw_cells<T: Look>(
    obstacles: Query<&T>,
    (ground, activity, time, moment): (Res<Ground>, Res<Activity>, Res<Time<Real>>, Res<Moment>),
    sights: Sights,
    mut canvas: ResMut<Canvas>,
) {
    if sights.width() >= WIDEST_SIGHT {
        return;
    }
    let mut drawing = CellDrawing {
        seconds: time.elapsed_secs_wrapped(),
        moment: *moment,
        ..CellDrawing::new(&mut canvas, &ground, &activity)
    };
    for obstacle in &obstacles {
        let mark = obstacle.map_mark();
        for cell in sights.cells(|area| mark.cells_within(area)) {
            let Some(low) = ground.ground(cell) else { continue };
            let levels = [low, ground.position(cell).height];
            if levels.iter().any(|it| sights.show(to_world(cell.as_vec2(), *it as f32), REACH)) {
                drawing.cell = cell;
                obstacle.draw(&mut drawing);
            }
        }
    }
}

/// Draws a level's obstacles of one kind within an area, as they are at the start.
pub(super) fn draw_still<T: Look>(
    canvas: &mut Canvas,
    level: &Level,
    terrain: &Terrain,
    area: IRect,
) {
    let activity = Activity::default();
    let mut drawing = CellDrawing::new(canvas, terrain, &activity);
    for obstacle in T::in_level(level) {
        for cell in
            obstacle.map_mark().cells_within(area).filter(|cell| terrain.ground(*cell).is_some())
        {
            drawing.cell = cell;
            obstacle.draw(&mut drawing);
        }
    }
}
