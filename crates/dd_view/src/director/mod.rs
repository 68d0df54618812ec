//! Shots for where nobody steers, in which the camera turns and comes close.

mod clearance;
mod close_up;
mod fly_over;
mod framing;
mod group;
#[cfg(test)]
mod tests;
mod trackside;

use std::mem::{Discriminant, discriminant};

use dd_game::RunStarted;

pub use self::fly_over::FlyOver;
use self::{
    clearance::Skyline,
    framing::{Framing, Orbiting, Scene, Subject},
};
use crate::{
    camera::{Covered, Directing, ShowMap, Vantage},
    prelude::*,
    render::Graphics,
    town::Town,
};

/// A frame that takes longer than this, say to build the town, does not use up a shot.
const LONGEST_FRAME: f32 = 0.25;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Director>()
        .register_required_components::<Pane, CurrentShot>()
        .add_observer(start_afresh)
        .add_systems(PostUpdate, (fly_over::advance, direct).chain().in_set(Directing));
}

/// Takes the camera over from the [`CameraRig`](crate::CameraRig), in every pane.
///
/// Keys mean north and east whichever way the camera looks, so set no shot while anyone steers.
/// Without one, the camera is the rig's again in the same frame.
#[derive(Resource, Clone, Debug, Default)]
pub struct Director {
    /// What to show.
    pub shot: Option<Shot>,
    orbiting: Orbiting,
}

impl Director {
    /// Moves a [`Shot::Orbit`]: to the camera's right and upwards by so many radians, and so many
    /// times as near.
    pub fn orbit(&mut self, turn: Vec2, zoom: f32) {
        self.orbiting.turn += turn;
        self.orbiting.zoom *= zoom;
    }

    /// Whether a [`FlyOver`] is under way.
    pub fn is_flying_over(&self) -> bool {
        matches!(self.shot, Some(Shot::FlyOver(_)))
    }
}

/// A way to show a pane's courier. None of them stands inside a house, and those from close by
/// rise or move until no house is in the way.
#[derive(Clone, Debug, PartialEq)]
pub enum Shot {
    /// Along a way, and back to the rig. It ends by itself.
    FlyOver(FlyOver),
    /// From the front, or from whichever side is open. With [`Graphics::shake`] off it cuts to its
    /// angle and holds it.
    CloseUp,
    /// From behind.
    Follow,
    /// From one fixed spot after another.
    Trackside,
    /// From wherever [`Director::orbit`] has put it.
    Orbit,
    /// Northwards, from far enough for as many of these points as will fit round the first.
    Group(Vec<Vec3>),
}

impl Shot {
    /// One that looks north has the houses cut away as a ride does.
    fn may_turn(&self) -> bool {
        match self {
            Self::Group(_) => false,
            Self::FlyOver(flight) => flight.settling().is_none(),
            _ => true,
        }
    }
}

/// The kind of shot that a pane shows, and how far that has got.
#[derive(Component, Default)]
struct CurrentShot(Option<(Discriminant<Shot>, Framing)>);

fn start_afresh(_: On<RunStarted>, mut panes: Query<&mut CurrentShot>) {
    panes.iter_mut().for_each(|mut current| current.0 = None);
}

fn direct(
    mut director: ResMut<Director>,
    mut panes: Query<(&Pane, &mut Sight, &mut Vantage, &mut CurrentShot)>,
    seats: Res<Seats>,
    poses: Query<&Pose>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    town: Res<Town>,
    graphics: Res<Graphics>,
    show_map: Res<ShowMap>,
    covered: Res<Covered>,
    real_time: Res<Time<Real>>,
    play_time: PlayTime,
) {
    let orbiting = std::mem::take(&mut director.bypass_change_detection().orbiting);
    for (pane, mut sight, mut vantage, mut current) in &mut panes {
        sight.is_directed = !show_map.0 && director.shot.as_ref().is_some_and(Shot::may_turn);
        let pose = seats.get(pane.seat).and_then(|it| poses.get(it).ok());
        let Some((shot, pose)) = director.shot.as_ref().zip(pose) else {
            current.0 = None;
            continue;
        };
        let scene = Scene {
            subject: Subject::of(pose, &ground, rules.tuning().pace),
            skyline: Skyline(&|cell| town.skyline(cell)),
            rig: *vantage,
            spread: sight.spread(),
            room: covered.room_in(sight.picture),
            orbiting,
            real_seconds: real_time.delta_secs().min(LONGEST_FRAME),
            play_seconds: play_time.delta(),
            may_swing: graphics.shake,
        };
        let (kind, framing) =
            current.0.get_or_insert((discriminant(shot), Framing::new(scene.rig)));
        if std::mem::replace(kind, discriminant(shot)) != discriminant(shot) {
            *framing = Framing::new(framing.vantage);
        }
        let directed = framing.advance(shot, &scene);
        if !show_map.0 {
            *vantage = directed;
        }
    }
}
