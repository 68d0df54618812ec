//! The sound of each kind of obstacle, which hangs on [`What::Touched`] as any app's may.

use super::effects::Effect;
use crate::prelude::*;

/// Changes in Speed: below the first an impact is silent, and above the second it is a knock.
const FAINTEST_IMPACT: f32 = 0.15;
const HARD_IMPACT: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    give::<Rail>(app, TouchSound::Always(Effect::Mount));
    give::<dd_game::RailPath>(app, TouchSound::Always(Effect::Mount));
    give::<Bumper>(app, TouchSound::Always(Effect::Spring));
    give::<Checkpoint>(app, TouchSound::Always(Effect::Tip(Effect::TOP_TIP)));
    give::<Wall>(app, TouchSound::Impact);
    give::<Platform>(app, TouchSound::Impact);
}

/// What is heard when a courier touches this obstacle.
#[derive(Component, Clone, Copy)]
pub(super) enum TouchSound {
    Always(Effect),
    /// As hard as the courier rebounded. Rolling on to it is silent, and a fall has its own sound.
    Impact,
}

fn give<T: Obstacle>(app: &mut App, sound: TouchSound) {
    app.report_touches::<T>().add_observer(move |added: On<Add, T>, mut commands: Commands| {
        commands.entity(added.entity).try_insert(sound);
    });
}

/// The sound of a change in Speed.
pub(super) fn impact(strength: f32) -> Option<Effect> {
    let effect = if strength > HARD_IMPACT { Effect::Knock } else { Effect::Tap };
    (strength > FAINTEST_IMPACT).then_some(effect)
}

/// The sounds of what a courier ran into or on to, given all that happened to it in one tick.
pub(super) fn sounds_of(tick: &[What], obstacles: &Query<&TouchSound>) -> Vec<Effect> {
    let rebounds = tick.iter().filter_map(|what| match *what {
        What::Rebound { strength } => Some(strength),
        _ => None,
    });
    let rebound = rebounds.reduce(f32::max).and_then(impact);
    let touched = tick.iter().filter_map(|what| match *what {
        What::Touched(obstacle) => obstacles.get(obstacle).ok(),
        _ => None,
    });
    let mut effects = Vec::from_iter(touched.filter_map(|sound| match *sound {
        TouchSound::Always(effect) => Some(effect),
        TouchSound::Impact => rebound,
    }));
    // A parapet, a gate or a van has no sound of its own.
    if !rebound.is_some_and(|it| effects.contains(&it)) {
        effects.extend(rebound);
    }
    // Obstacles may overlap.
    effects.dedup();
    effects
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::{Speakers, cues::tests::app};

    /// What is first heard of a player who rides east, towards an obstacle in the cell (3, 2).
    fn heard_on_meeting(obstacle: impl Bundle) -> Vec<Effect> {
        let mut app = app();
        let world = app.world_mut();
        world.spawn(Platform::area((0, 0), (3, 4), 0));
        world.spawn(obstacle);
        world.spawn((Player, Position::on((1, 2))));
        world.resource_mut::<Controls>().hold(Key::Push(Direction::E));
        let heard = (0..200).find_map(|_| {
            app.update();
            let requests = app.world().resource::<Speakers>().requests();
            (!requests.cues.is_empty()).then(|| requests.cues.iter().map(|it| it.effect).collect())
        });
        heard.unwrap_or_default()
    }

    #[test]
    fn a_kind_has_its_own_sound_and_a_parapet_is_heard_without_one() {
        assert!(heard_on_meeting(Bumper { at: IVec2::new(3, 2) }).contains(&Effect::Spring));
        assert!(matches!(
            heard_on_meeting(Wall::at((3, 2)))[..],
            [Effect::Tap | Effect::Knock | Effect::Splat]
        ));
        assert!(matches!(heard_on_meeting(())[..], [Effect::Tap | Effect::Knock]));
    }
}
