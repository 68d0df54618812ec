//! What a [`Look`](crate::Look) draws with.

use bevy::ecs::entity::EntityHashMap;
use dd_level::Dice;

use crate::{figures::Figure, prelude::*};

/// The seconds for which a touch is remembered.
const TOUCH_MEMORY: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Activity>()
        .add_systems(PostUpdate, note_activity.after(ViewSystems::Pose).before(ViewSystems::Draw));
}

/// One cell of an obstacle, being drawn. The models are in world space: see [`Self::ground`].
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
    /// The obstacle's entity, unless it is of a level that is not being ridden.
    pub(super) obstacle: Option<Entity>,
    activity: &'a Activity,
}

impl<'a> CellDrawing<'a> {
    pub(super) fn new(
        canvas: &'a mut Canvas,
        terrain: &'a Terrain,
        activity: &'a Activity,
    ) -> Self {
        let Canvas { obstacles: solid, decals, figures: bold, glows, .. } = canvas;
        let (cell, seconds, moment, obstacle) = default();
        Self { cell, terrain, seconds, moment, solid, bold, decals, glows, obstacle, activity }
    }

    /// The point just above the street at an offset east and north of the cell's middle.
    pub fn ground(&self, offset: Vec2) -> Vec3 {
        on_street(self.terrain, self.cell, offset)
    }

    /// A [frame](Model::in_frame) on the street at the cell's middle. What is drawn flat in it follows any slope.
    pub fn surface(&self) -> Affine3A {
        surface(self.terrain, self.cell)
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
        self.activity.distance_to_nearest_body(self.ground(Vec2::ZERO))
    }

    /// The seconds since a body touched this obstacle, if that was in the last two. Its kind has to
    /// [report touches](dd_game::ObstacleApp::report_touches), as one with a [`Burst`](crate::Burst) does.
    pub fn seconds_since_touch(&self) -> Option<f32> {
        self.activity.touches.get(&self.obstacle?).copied()
    }
}

/// What obstacles react to.
#[derive(Resource, Default)]
pub(super) struct Activity {
    feet: Vec<Vec3>,
    /// For an obstacle, the seconds since its latest touch.
    touches: EntityHashMap<f32>,
}

impl Activity {
    pub fn distance_to_nearest_body(&self, point: Vec3) -> f32 {
        self.feet.iter().map(|foot| foot.distance(point)).fold(f32::MAX, f32::min)
    }
}

fn note_activity(
    mut activity: ResMut<Activity>,
    mut happenings: MessageReader<Happened>,
    figures: Query<&Figure>,
    time: Res<Time<Real>>,
) {
    activity.feet.clear();
    activity.feet.extend(figures.iter().filter_map(|figure| figure.foot));
    activity.touches.retain(|_, age| {
        *age += time.delta_secs();
        *age < TOUCH_MEMORY
    });
    for happened in happenings.read() {
        if let What::Touched(obstacle) = happened.what {
            activity.touches.insert(obstacle, 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_touch_is_remembered_for_a_while_and_for_that_obstacle_only() {
        let mut app = App::new();
        app.add_message::<Happened>().init_resource::<Time<Real>>().init_resource::<Activity>();
        let world = app.world_mut();
        let [body, touched, other] = [(); 3].map(|()| world.spawn_empty().id());
        let terrain = Terrain::flat(IVec2::ONE);
        let after = |world: &mut World, seconds: u64| {
            world.resource_mut::<Time<Real>>().advance_by(Duration::from_secs(seconds));
            world.run_system_once(note_activity).unwrap();
            world.resource_mut::<Messages<Happened>>().clear();
            let mut canvas = Canvas::default();
            let mut drawing = CellDrawing::new(&mut canvas, &terrain, world.resource());
            [touched, other].map(|obstacle| {
                drawing.obstacle = Some(obstacle);
                drawing.seconds_since_touch()
            })
        };
        world.write_message(Happened { body, at: default(), what: What::Touched(touched) });
        assert_eq!(after(world, 0), [Some(0.0), None]);
        assert_eq!(after(world, 1), [Some(1.0), None]);
        assert_eq!(after(world, 2), [None, None]);
    }
}
