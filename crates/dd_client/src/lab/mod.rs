//! Small scenes with one obstacle each, which the examples define, and a course in tuning. The Lab lists both.

mod course;
mod demo;
mod goal;
mod passes;
mod scene;

use dd_game::{
    LoopPlace, SharedLoop,
    hindsight::{History, RideLoop},
};
use dd_level::script::Script;

pub use self::{
    course::{COURSE, Check, Exercise},
    scene::{LabScene, SceneGoal},
};
pub(crate) use self::{
    demo::{LoopDemo, WatchDemo},
    goal::Attempt,
    passes::Passes,
    scene::{FLAG_RADIUS, scene_words},
};
use crate::{flow::Leave, prelude::*};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Scenes>()
        .add_plugins((passes::plugin, demo::plugin, goal::plugin))
        .add_systems(OnEnter(Session::Scene), open)
        .add_systems(OnExit(Session::Scene), remove::<OpenScene>);
}

/// The scenes that the Lab lists.
#[derive(Resource, Clone, Debug, Default)]
pub struct Scenes(pub Vec<LabScene>);

impl Scenes {
    /// The scenes, and then those of the course.
    fn with_course(&self) -> impl Iterator<Item = LabScene> + Clone {
        self.0.iter().copied().chain(COURSE.iter().map(|exercise| exercise.scene))
    }

    /// What a scene leads on to.
    pub(crate) fn after(&self, scene: &LabScene) -> Option<LabScene> {
        self.with_course().skip_while(|it| it.title != scene.title).nth(1)
    }
}

/// The scene being ridden.
#[derive(Resource)]
pub(crate) struct OpenScene {
    pub scene: LabScene,
    /// What it is the scene of, in the course.
    pub exercise: Option<&'static Exercise>,
    pub script: Script,
    /// The ride that the script gives under the default constants.
    pub demo: History,
    pub is_demonstrating: bool,
    pub attempt: Attempt,
}

struct Opening {
    scene: LabScene,
    shared: Option<SharedLoop>,
}

impl Command for LabScene {
    type Out = ();

    fn apply(self, world: &mut World) {
        begin(world, Session::Scene);
        world.insert_resource(Pending(Opening { scene: self, shared: None }));
    }
}

/// A command that plays a friend's loop. Like all that is tried in the Lab, its constants stay there.
#[derive(Clone, Debug)]
pub struct OpenLoop(pub SharedLoop);

/// The scene of a loop that brings its own level.
const SHARED: LabScene = LabScene::new("A shared loop", |_| Ok(()));

impl Command for OpenLoop {
    type Out = ();

    fn apply(self, world: &mut World) {
        let scene = match &self.0.place {
            LoopPlace::Level(_) => Some(SHARED),
            LoopPlace::Scene(title) => {
                world.resource::<Scenes>().with_course().find(|it| it.title == title)
            }
        };
        let Some(scene) = scene else {
            return notify(world, phrase!("scene-loop-scene-game"));
        };
        begin(world, Session::Scene);
        world.insert_resource(Pending(Opening { scene, shared: Some(self.0) }));
    }
}

impl OpenScene {
    /// Whether it is a friend's level and no scene at all.
    pub fn is_a_level(&self) -> bool {
        self.scene.title == SHARED.title
    }
}

/// Triggered when a friend's loop has begun to play.
#[derive(Event)]
pub(crate) struct LoopOpened;

fn open(world: &mut World) {
    let Some(Pending(opening)) = world.remove_resource::<Pending<Opening>>() else { return };
    if let Err(error) = stage(opening, world) {
        notify(world, error.to_string().lines().next().unwrap_or_default());
        Leave.apply(world);
    }
}

fn stage(Opening { scene, shared }: Opening, world: &mut World) -> Result {
    scene.stage(world)?;
    let script = scene.script()?;
    let demo = History::of_script(world, &script);
    let exercise = COURSE.iter().find(|exercise| exercise.scene.title == scene.title);
    // The sliders have a ride to fan out from the first.
    world.resource_mut::<RideLoop>().pin(demo.clone());
    if let Some(shared) = &shared {
        if let LoopPlace::Level(level) = &shared.place {
            start_run(world, Setup::new(level.clone()));
        }
        shared.play_in(world)?;
        world.trigger(LoopOpened);
    } else if exercise.is_some() {
        world.resource_mut::<RideLoop>().play();
    }
    let is_demonstrating = !script.is_empty() && shared.is_none() && exercise.is_none();
    let attempt = Attempt::default();
    world.insert_resource(OpenScene { scene, exercise, script, demo, is_demonstrating, attempt });
    Ok(())
}
