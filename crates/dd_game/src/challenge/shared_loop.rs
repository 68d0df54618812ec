//! A tuning loop as a share code: where it is ridden, its start, its keys and the constants.

use std::sync::Arc;

use bevy::prelude::*;
use dd_level::{
    Level, MASS_RANGE, MAX_CARRY, ObstacleKinds, file::FileError, script::Script,
    tuning_file::Overrides,
};
use dd_physics::{
    Body, Clock, Courier, Handling, Input, MAX_HEIGHT, NearbyProps, PassThrough, Position, Tuning,
    cell_of,
};
use serde::{Deserialize, Serialize};

use super::{
    code::{self, CodeError},
    level_from, level_line,
};
use crate::{
    ground::Ground,
    replay::hindsight::{Choice, History, RideLoop, Stretch},
    setup::apply_edits,
    tick::ActiveRules,
};

/// What is packed starts with this, and a challenge does not.
pub(super) const MARK: &str = "Loop";

/// No Speed or Balance of a code is greater than this, nor a tick later than that.
const LARGEST_VECTOR: f32 = 1e3;
const LATEST_TICK: u32 = 1 << 30;

/// Where a loop is ridden.
#[derive(Clone, Debug, PartialEq)]
pub enum LoopPlace {
    /// On a level, which the code holds.
    Level(Arc<Level>),
    /// In a scene that both games have, by its title.
    Scene(String),
}

/// A [`RideLoop`] with its constants, to pass on.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedLoop {
    /// Where.
    pub place: LoopPlace,
    header: Header,
}

/// The first line of what is packed. The rest is the level's file, if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    scene: Option<String>,
    clock: Clock,
    /// Both sets are over the default constants.
    ridden: Overrides,
    tuned: Overrides,
    start: Start,
    props: Vec<StoredProp>,
    /// One word for each tick or turn.
    keys: String,
    /// Each word at which the load changes, or the time does not follow on, with both.
    breaks: Vec<(usize, u32, u8)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    at: Vec2,
    height: i32,
    speed: Vec2,
    balance: Vec2,
    input: Input,
    excused: bool,
    assisted: bool,
    dry_cell: Option<IVec2>,
    pass_through: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredProp {
    id: u32,
    at: Vec2,
    height: i32,
    speed: Vec2,
    mass: f32,
}

impl SharedLoop {
    /// A stretch under the constants that it is being tried with.
    pub fn new(place: LoopPlace, stretch: &Stretch, tuning: &Tuning) -> Self {
        let Stretch { rules, start, props, choices } = stretch;
        let (mut keys, mut breaks) = (Script::default(), Vec::new());
        for (index, &Choice { tick, input, load }) in choices.iter().enumerate() {
            keys.push(input, 1);
            let before = index.checked_sub(1).map(|index| choices[index]);
            if before.is_none_or(|it| (it.tick + 1, it.load) != (tick, load)) {
                breaks.push((index, tick, load));
            }
        }
        let stored = |&Body { id, position, speed, mass, .. }: &Body| StoredProp {
            id,
            at: position.at,
            height: position.height,
            speed,
            mass,
        };
        let header = Header {
            scene: if let LoopPlace::Scene(title) = &place { Some(title.clone()) } else { None },
            clock: rules.clock(),
            ridden: Overrides::between(&Tuning::default(), rules.tuning()),
            tuned: Overrides::between(&Tuning::default(), tuning),
            start: Start {
                at: start.position.at,
                height: start.position.height,
                speed: start.speed,
                balance: start.balance,
                input: start.handling.input(),
                excused: start.handling.excused,
                assisted: start.handling.assisted,
                dry_cell: start.handling.dry_cell,
                pass_through: props.pass_through.0,
            },
            props: props.bodies.iter().map(stored).collect(),
            keys: keys.to_string(),
            breaks,
        };
        Self { place, header }
    }

    /// Its code, unless the level is too large for one.
    pub fn to_code(&self) -> Result<String, FileError> {
        let header = ron::to_string(&self.header).map_err(FileError::new)?;
        let level = if let LoopPlace::Level(it) = &self.place { level_line(it) } else { default() };
        code::write(format!("{MARK}{header}\n{level}").as_bytes()).map_err(FileError::new)
    }

    /// Reads the code in some text. It is `None` if that holds no loop, which leaves it to
    /// [`Challenge::read`](super::Challenge::read).
    pub fn read(text: &str, kinds: &ObstacleKinds) -> Option<Result<Self, FileError>> {
        let code = Some(text).filter(|text| super::Challenge::is_in(text))?;
        let packed = String::from_utf8(code::read(code).ok()?).ok()?;
        let (header, level) = packed.strip_prefix(MARK)?.split_once('\n')?;
        let header = ron::from_str(header).ok().filter(Header::is_within_limits);
        let shared = header.ok_or_else(|| CodeError::Damaged.to_string()).and_then(|header| {
            let place = match &header.scene {
                Some(title) => LoopPlace::Scene(title.clone()),
                None => LoopPlace::Level(level_from(level, kinds)?.into()),
            };
            Ok(Self { place, header })
        });
        Some(shared.map_err(super::unusable))
    }

    /// Takes its constants and sets it playing, in a world that holds its [place](Self::place).
    pub fn play_in(&self, world: &mut World) -> Result<(), FileError> {
        apply_edits(world);
        let (ground, rules) =
            (world.resource::<Ground>().clone(), *world.resource::<ActiveRules>());
        let stretch = self.header.stretch(&ground, &rules);
        let stretch = stretch.ok_or_else(|| super::unusable(CodeError::Damaged))?;
        world.resource_mut::<ActiveRules>().set_tuning(self.header.tuned.tuning());
        let mut ride_loop = world.resource_mut::<RideLoop>();
        ride_loop.pin(History::of_stretch(&stretch, &ground));
        ride_loop.play();
        Ok(())
    }
}

impl Header {
    /// All that can be checked without the map.
    fn is_within_limits(&self) -> bool {
        let is_slow = |it: Vec2| it.length() <= LARGEST_VECTOR;
        let is_body = |at: Vec2, height: i32, speed: Vec2| {
            at.is_finite() && (-1..=MAX_HEIGHT.into()).contains(&height) && is_slow(speed)
        };
        let is_prop =
            |it: &StoredProp| is_body(it.at, it.height, it.speed) && MASS_RANGE.contains(&it.mass);
        let is_break =
            |&(_, tick, load): &(usize, u32, u8)| tick < LATEST_TICK && load <= MAX_CARRY;
        let words = self.keys.parse::<Script>().map_or(0, |keys| keys.len() as usize);
        (1..=RideLoop::LONGEST).contains(&words)
            && is_body(self.start.at, self.start.height, self.start.speed)
            && is_slow(self.start.balance)
            && self.props.len() <= Stretch::MOST_PROPS
            && self.props.iter().all(is_prop)
            && self.breaks.len() <= RideLoop::LONGEST
            && self.breaks.iter().all(is_break)
    }

    /// `None` if anything is off the map or beyond a limit.
    fn stretch(&self, ground: &Ground, rules: &ActiveRules) -> Option<Stretch> {
        let places = self.props.iter().map(|it| it.at).chain([self.start.at]);
        let mut cells = places.map(cell_of).chain(self.start.dry_cell);
        if !self.is_within_limits() || cells.any(|cell| ground.index(cell).is_none()) {
            return None;
        }
        let prop = |&StoredProp { id, at, height, speed, mass }: &StoredProp| {
            Body::new(id, Position { at, height }, speed, mass)
        };
        let keys = self.keys.parse::<Script>().ok()?;
        let choices = keys.inputs().enumerate().map(|(index, input)| {
            let &(from, tick, load) = self.breaks.iter().rfind(|it| it.0 <= index)?;
            Some(Choice { tick: tick + (index - from) as u32, input, load })
        });
        let choices: Vec<_> = choices.collect::<Option<_>>()?;

        let Start { at, height, speed, balance, input, excused, assisted, dry_cell, pass_through } =
            self.start;
        let (key, sprint) = (input.key, input.sprint);
        Some(Stretch {
            rules: rules.with_tuning(self.ridden.tuning()).with_clock(self.clock),
            start: Courier {
                position: Position { at, height },
                speed,
                balance,
                handling: Handling { key, sprint, excused, assisted, dry_cell, ..default() },
                tick: choices[0].tick,
                ..default()
            },
            props: NearbyProps {
                bodies: self.props.iter().map(prop).collect(),
                pass_through: PassThrough(pass_through),
            },
            choices,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUND: &str = r#"Loop(scene: Some("Yard"), clock: Real, ridden: (), tuned: (),
        start: (at: (1.0, 1.0), height: 0, speed: (0.5, 0.0), balance: (0.0, 0.1), input: (key: Push(E),
        sprint: false), excused: false, assisted: false, dry_cell: None, pass_through: 0),
        props: [(id: 5, at: (3.0, 1.0), height: 0, speed: (0.25, 0.0), mass: 40.0)],
        keys: "E*20", breaks: [(0, 10, 0)])"#;

    fn read(header: &str) -> Result<SharedLoop, FileError> {
        let packed = header.replace('\n', "") + "\n";
        SharedLoop::read(&code::write(packed.as_bytes()).unwrap(), &default()).unwrap()
    }

    #[test]
    fn an_impossible_number_is_refused_before_any_level_opens() {
        assert_eq!(read(SOUND).unwrap().place, LoopPlace::Scene("Yard".into()));
        for (sound, impossible) in [
            ("40.0", "NaN"),
            ("0.25", "inf"),
            ("3.0", "NaN"),
            ("0.5", "1e9"),
            ("0.1", "NaN"),
            ("E*20", ""),
        ] {
            let refusal = read(&SOUND.replace(sound, impossible)).unwrap_err().to_string();
            assert!(refusal.contains("damaged"), "{sound}: {refusal}");
        }
    }
}
