//! What a body that is in sight keeps from frame to frame.

use dd_game::Crash;
use dd_physics::{TICK, Tuning};

use super::{
    body::Costume,
    crash::Tumble,
    riding::Motion,
    seat_styles::{SeatStyles, Wearer},
};
use crate::prelude::*;

/// How quickly a figure's height follows its pose, as a rate of decay a second.
const EASING: f32 = 24.0;

/// A body that moves further than this in a frame has been put there.
const LONGEST_STEP: f32 = 3.0;

/// No part of a courier is further than this from its wheels, even in a fall.
pub(super) const REACH: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Pose, Figure>()
        .add_systems(PostUpdate, animate.in_set(ViewSystems::Pose));
}

/// What animating a body has to remember from frame to frame.
#[derive(Component, Default)]
pub(crate) struct Figure {
    /// Where it stands, while it is in sight.
    pub foot: Option<Vec3>,
    /// The cells it has moved since the last frame.
    pub moved: f32,
    /// How far it is above the street, eased so that it hops on to a rail.
    pub(super) rise: f32,
    pub(super) travelled: f32,
    pub(super) motion: Motion,
    /// Its fall, while it is down and near enough to be seen.
    pub(super) tumble: Option<Tumble>,
}

impl Figure {
    /// Whether it got here without riding, and so left no mark on the way.
    pub fn was_put_there(&self) -> bool {
        self.moved >= LONGEST_STEP || self.tumble.is_some()
    }

    fn stand(&mut self, pose: &Pose, terrain: &Terrain, seconds: f32) {
        // A body that has just come into sight has no past to ease from, and a fall eases itself.
        let past = self.foot.filter(|_| pose.fallen.is_none());
        let quickly = past.map_or(1.0, |_| 1.0 - (-EASING * seconds).exp());

        let standing = underfoot(terrain, pose.at, pose.height);
        let over_water = if pose.climb.is_some() { WATER } else { standing.y };
        let street = height_at(terrain, pose.at).unwrap_or(over_water);
        let path = path_under(terrain, pose.at, pose.height);
        let on_strip = path == Some(RailMode::Boost)
            || terrain.rails_at(cell_of(pose.at)).any(|rail| rail.mode() == RailMode::Boost);
        let rail = if pose.grinding { RAIL_TOP } else { f32::from(on_strip) * STRIP_TOP };
        let before =
            self.foot.filter(|_| self.rise > RAIL_TOP).map_or(self.rise, |foot| foot.y - street);
        let last = self.foot.map_or(f32::MIN, |foot| foot.y);
        self.rise = match pose.climb {
            // A flight starts from the street's level, and is drawn from the kicker's lip.
            Some(0.0..) => (pose.height * LEVEL).max(last) - street,
            // One from a rail is drawn from its top, and sinks to its own line.
            Some(climb) => {
                (pose.height * LEVEL).max(last + (climb * LEVEL - 1.0) * seconds) - street
            }
            // Easing would lag behind a slope.
            None if path.is_some() && self.rise >= rail => standing.y + rail - street,
            None if terrain.is_water(cell_of(pose.at)) => rail,
            None => {
                before.lerp(standing.y + rail - street, quickly).max(kicker_rise(terrain, pose.at))
            }
        }
        .max(0.0);
        let foot = standing.with_y(street + self.rise);
        self.moved = self.foot.map_or(0.0, |last| last.xz().distance(foot.xz()));
        self.travelled += self.moved;
        self.foot = Some(foot);
        self.motion.ride(self.moved);
    }

    /// Works a fall out, unless it has been already.
    fn fall(&mut self, pose: &Pose, costume: &Costume, terrain: &Terrain, tuning: &Tuning) {
        let unknown = || Crash::at(pose.at, pose.height, (tuning.fall_time / TICK) as u32);
        let crash = pose.crash.unwrap_or_else(unknown);
        if self.tumble.as_ref().is_none_or(|it| it.crash != crash) {
            self.tumble = Some(Tumble::new(crash, costume.size(), costume.wheels, terrain, tuning));
        }
    }
}

fn animate(
    mut bodies: Query<(&Pose, Wearer, &mut Figure)>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    sights: Sights,
    styles: SeatStyles,
    time: Res<Time<Real>>,
) {
    let (tuning, seconds) = (rules.tuning(), time.delta_secs());
    for (pose, wearer, mut figure) in &mut bodies {
        let place = to_world(pose.at, pose.height);
        let Some(sight) = sights.showing(place, REACH) else {
            (figure.foot, figure.tumble) = (None, None);
            continue;
        };
        let is_new = figure.foot.is_none();
        figure.stand(pose, &ground, seconds);
        if pose.fallen.is_some() && !sight.is_far(place) {
            figure.fall(pose, &styles.costume(&wearer), &ground, tuning);
        } else {
            figure.tumble = None;
        }

        let Figure { motion, tumble, .. } = &mut *figure;
        match tumble {
            Some(tumble) => {
                *motion = Motion::facing(tumble.yaw).settled(&default(), tuning, &sight.eye);
            }
            None if is_new => *motion = motion.settled(pose, tuning, &sight.eye),
            None => motion.follow(pose, tuning, &sight.eye, seconds),
        }
    }
}
