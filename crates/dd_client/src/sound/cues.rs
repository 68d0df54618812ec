//! Decides what is heard, from what happens in the game.

use super::{
    Speakers,
    board::BoardLevels,
    effects::Effect,
    mixer::{Cue, MixLevels},
    touches::{self, TouchSound},
};
use crate::{
    prelude::*,
    settings::{Settings, Volumes},
    view::Viewed,
};

/// Rivals further from the player than this many cells are not heard.
const EARSHOT: f32 = 14.0;

/// The loudness of a rival right beside the player, whose own sounds have 1.
const RIVAL_GAIN: f32 = 0.6;

/// The share of the fall threshold at which the board starts to creak.
const CREAK_FROM: f32 = 0.5;

/// Turn by turn the world stands still between keys. After this many seconds, so does its sound.
const STILL_AFTER: f32 = 0.12;

/// The music's gain under the pause menu.
const PAUSED_MUSIC: f32 = 0.45;

/// The music's energy behind the menus, and how much of it can ebb in a second.
const MENU_ENERGY: f32 = 0.5;
const CALMING: f32 = 0.15;

/// For so long before a shift ends, the whole band plays.
const LAST_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Speakers>()
        .add_plugins(touches::plugin)
        .add_systems(Update, (play_effects, set_levels, sample_volume));
}

/// The scenes behind menus make no sound.
pub(super) fn is_audible(screen: &State<Screen>) -> bool {
    matches!(screen.get(), Screen::Playing | Screen::Watch)
}

fn play_effects(
    mut happened: MessageReader<Happened>,
    viewed: Viewed,
    couriers: Query<(), With<Courier>>,
    obstacles: Query<&TouchSound>,
    screen: Res<State<Screen>>,
    speakers: Res<Speakers>,
) {
    if !is_audible(&screen) {
        return happened.clear();
    }
    // A prop touches obstacles too, and is silent.
    let mut news = Vec::from_iter(happened.read().filter(|it| couriers.contains(it.body)));
    while let Some(&Happened { body, at, what }) = news.pop() {
        // A frame may hold several ticks, which the place tells apart.
        let of_one_tick = news.extract_if(.., |it| it.body == body && it.at == at);
        let tick = Vec::from_iter(of_one_tick.map(|it| it.what).chain([what]));
        let offset = viewed.offset_to(at.at).filter(|_| viewed.seat_of(body).is_none());
        let own = tick.iter().filter_map(|what| effect_of(*what, offset.is_some()));
        let effects = own.chain(touches::sounds_of(&tick, &obstacles));
        effects.filter_map(|effect| cue(effect, offset)).for_each(|cue| speakers.play(cue));
    }
}

/// The sound of something that happened to a courier, other than touching an obstacle.
fn effect_of(what: What, is_rival: bool) -> Option<Effect> {
    Some(match what {
        // One who cannot fall makes a splash all the same.
        What::Splash(_) => Effect::Splash,
        What::Fell(Fall::Balance) => Effect::Crash,
        What::Fell(Fall::Wall) => Effect::Splat,
        What::Fell(Fall::RailBalance | Fall::RailStall | Fall::RailDrop) => Effect::Clatter,
        What::Fell(Fall::Hit) => Effect::Wallop,
        What::Launched => Effect::Sweep,
        What::Landed { .. } => Effect::Knock,
        What::Bounce { strength } => touches::impact(strength)?,
        What::Dismounted => Effect::Dismount,
        // A chime always means good news for the player.
        _ if is_rival => return None,
        What::PickedUp => Effect::PickUp,
        What::Spilled | What::Ruined => Effect::Spill,
        What::Missed { .. } => Effect::Miss,
        What::Delivered { .. } => Effect::Deliver,
        What::Tip { multiplier, .. } => {
            Effect::Tip(multiplier.clamp(1, Effect::TOP_TIP.into()) as u8)
        }
        What::Finished => Effect::Finish,
        _ => return None,
    })
}

/// An effect of the player's own, or of a rival at an offset from the player.
fn cue(effect: Effect, rival: Option<Vec2>) -> Option<Cue> {
    let Some(offset) = rival else { return Some(Cue { effect, gain: 1.0, place: 0.0 }) };
    heard_from(offset, effect, RIVAL_GAIN)
}

/// A sound at an offset from the player, which has this gain from right beside them.
pub(super) fn heard_from(offset: Vec2, effect: Effect, gain: f32) -> Option<Cue> {
    let nearness = 1.0 - offset.length() / EARSHOT;
    let (gain, place) = (gain * nearness * nearness, offset.x / EARSHOT * 1.5);
    (nearness > 0.0).then_some(Cue { effect, gain, place })
}

fn set_levels(
    viewed: Viewed,
    rules: Res<ActiveRules>,
    run: Res<Run>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    setup: Option<Res<Setup>>,
    shifts: Query<&Shift, With<Player>>,
    rush: Option<Res<Rush>>,
    mut latest_tick: Local<(u32, f32)>,
    mut energy: Local<f32>,
    speakers: Res<Speakers>,
) {
    if latest_tick.0 != run.tick {
        *latest_tick = (run.tick, time.elapsed_secs());
    }
    let moving = is_audible(&screen) && time.elapsed_secs() - latest_tick.1 < STILL_AFTER;
    // On a shared screen, the board that is heard is the one that leans most.
    let player = viewed.poses().max_by(|a, b| a.balance.length().total_cmp(&b.balance.length()));
    let pose = player.filter(|_| moving);
    let Volumes { master, music, effects } = settings.volumes;
    let ducking = if *screen.get() == Screen::Paused { PAUSED_MUSIC } else { 1.0 };
    let of_shift = shifts.single().ok().map(Shift::seconds_left);
    let time_left = of_shift.or(rush.as_deref().map(Rush::seconds_left));
    let is_urgent = time_left.is_some_and(|left| left < LAST_SECONDS);
    let wanted = match player.filter(|_| is_audible(&screen)) {
        Some(pose) => excitement(pose, rules.tuning(), is_urgent),
        None => MENU_ENERGY,
    };
    // A fall silences the band at once, and letting go of the sprint does not.
    *energy = if wanted == 0.0 { 0.0 } else { wanted.max(*energy - time.delta_secs() * CALMING) };
    // Squared, so that the middle of a slider sounds about half as loud as its end.
    speakers.set(MixLevels {
        music: (master * music).powi(2) * ducking,
        effects: (master * effects).powi(2),
        motion: pose.map(|pose| motion(pose, rules.tuning())).unwrap_or_default(),
        sky: setup.map(|setup| setup.level.sky).unwrap_or_default(),
        energy: *energy,
    });
}

/// How much is going on, from 0 to 1.
fn excitement(pose: &Pose, tuning: &Tuning, is_urgent: bool) -> f32 {
    if pose.fallen.is_some() {
        0.0
    } else if is_urgent || pose.sprint || pose.grinding || pose.climb.is_some() {
        1.0
    } else {
        0.2 + 0.5 * (pose.speed.length() / tuning.top_speed()).min(1.0)
    }
}

fn motion(pose: &Pose, tuning: &Tuning) -> BoardLevels {
    let speed = (pose.speed.length() / tuning.max_speed).min(1.0);
    let lean = pose.balance.length() / tuning.fall_threshold;
    BoardLevels {
        rolling: if pose.grinding { 0.0 } else { speed },
        grinding: if pose.grinding { speed.sqrt() } else { 0.0 },
        creaking: ((lean - CREAK_FROM) / (1.0 - CREAK_FROM)).clamp(0.0, 1.0),
    }
}

/// Plays an effect as its volume slider moves, since nothing else in the menus would.
fn sample_volume(settings: Res<Settings>, mut before: Local<Option<f32>>, speakers: Res<Speakers>) {
    if before.replace(settings.volumes.effects).is_some_and(|v| v != settings.volumes.effects) {
        speakers.play(Cue { effect: Effect::Tip(1), gain: 1.0, place: 0.0 });
    }
}

#[cfg(test)]
pub(super) mod tests {
    use bevy::{state::app::StatesPlugin, time::TimeUpdateStrategy};
    use dd_game::GamePlugin;
    use dd_physics::Fall;

    use super::*;

    #[test]
    fn a_rival_is_heard_from_its_side_and_only_when_near() {
        let fell = Effect::Crash;
        let left = cue(fell, Some(Vec2::new(-4.0, 0.0))).unwrap();
        assert!(left.place < 0.0 && left.gain < cue(fell, None).unwrap().gain);
        assert_eq!(cue(fell, Some(Vec2::splat(EARSHOT))), None);
        assert_eq!(effect_of(What::PickedUp, true), None);
    }

    #[test]
    fn each_cause_of_a_fall_has_a_sound_of_its_own() {
        let dry = [Fall::Balance, Fall::Wall, Fall::RailBalance, Fall::Hit].map(What::Fell);
        let falls = dry.into_iter().chain([What::Splash(Vec2::ZERO)]);
        let sounds = Vec::from_iter(falls.map(|what| effect_of(what, false).unwrap().render()));
        for (index, sound) in sounds.iter().enumerate() {
            assert!(!sounds[..index].contains(sound));
        }
    }

    pub(in crate::sound) fn app() -> App {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, GamePlugin, plugin))
            .insert_state(Screen::Playing)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<dd_view::Viewers>()
            .init_resource::<Settings>();
        app
    }

    #[test]
    fn with_no_sound_card_nothing_piles_up() {
        let mut app = app();
        let body = app.world_mut().spawn((dd_game::Player, dd_game::Position::on((0, 0)))).id();
        let mut play = |frames: u32| {
            for frame in 0..frames {
                let world = app.world_mut();
                let news = [What::Fell(Fall::Balance), What::Delivered { cash: 9 }];
                world.write_message_batch(news.map(|what| Happened { body, at: default(), what }));
                world.resource_mut::<Settings>().volumes.effects = (frame % 2) as f32;
                app.update();
            }
            (app.world().resource::<Speakers>().requests().cues.len(), app.world().entity_count())
        };
        let early = play(200);
        assert_eq!(early.0, 3);
        assert_eq!(play(500), early);
    }
}
