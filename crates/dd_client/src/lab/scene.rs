//! What a scene is made of.

use dd_game::{clear_run, overlay::Diagram};
use dd_level::script::{Script, ScriptError};
use dd_physics::{Explained, Rules};
use dd_words::Phrase;

use crate::prelude::*;

/// A goal's flag is reached from so many cells away.
pub(crate) const FLAG_RADIUS: f32 = 1.2;

/// A scene's text, which is English, as something to say. That of the game's own scenes is translated.
pub(crate) fn scene_words(english: &str) -> Phrase {
    Phrase::known("lab", english)
}

/// A scene that shows one thing. As a command, it opens.
#[derive(Clone, Copy, Debug)]
pub struct LabScene {
    /// Its heading.
    pub title: &'static str,
    /// Spawns its obstacles and its player.
    pub spawn: fn(&mut Commands) -> Result,
    /// What to try.
    pub advice: &'static str,
    /// The constants whose sliders to show.
    pub sliders: &'static [&'static str],
    /// An input script, in real time, that plays over and over until the player steers. A line may end in
    /// `# a caption`, which shows while its keys play.
    pub demo: &'static str,
    /// Something to do in it.
    pub goal: Option<SceneGoal>,
    /// Draws more under the advice. It is told whether the scene is still demonstrating itself.
    pub widget: Option<fn(&mut Ui, bool)>,
    /// Draws over the world, in place of the usual arrows. It is given the player, and the constants.
    pub marks: Option<fn(&Diagram, &Explained, &Tuning)>,
}

/// Something to do in a scene, with no fall since its start.
#[derive(Clone, Copy, Debug)]
pub enum SceneGoal {
    /// Ride to a flag on this cell.
    Flag(IVec2),
    /// Do what the words say. The function is asked after every tick.
    Feat(&'static str, fn(&Explained) -> bool),
}

impl SceneGoal {
    /// Whether this tick meets it.
    pub fn is_met(&self, now: &Explained) -> bool {
        let Explained { courier, events, .. } = now;
        events.fell.is_none()
            && match self {
                Self::Flag(cell) => {
                    let is_near = courier.position.at.distance(cell.as_vec2()) <= FLAG_RADIUS;
                    is_near && !courier.stance.is_airborne()
                }
                Self::Feat(_, is_done) => is_done(now),
            }
    }

    /// What to do.
    pub fn words(&self) -> &'static str {
        match self {
            Self::Flag(_) => "Reach the flag",
            Self::Feat(words, _) => words,
        }
    }
}

impl LabScene {
    /// A scene with nothing but its obstacles yet.
    pub const fn new(title: &'static str, spawn: fn(&mut Commands) -> Result) -> Self {
        Self {
            title,
            spawn,
            advice: "",
            sliders: &[],
            demo: "",
            goal: None,
            widget: None,
            marks: None,
        }
    }

    /// Sets [`Self::advice`](field@Self::advice).
    #[must_use]
    pub const fn advice(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// Sets [`Self::sliders`](field@Self::sliders).
    #[must_use]
    pub const fn sliders(self, sliders: &'static [&'static str]) -> Self {
        Self { sliders, ..self }
    }

    /// Sets [`Self::demo`](field@Self::demo).
    #[must_use]
    pub const fn demo(self, demo: &'static str) -> Self {
        Self { demo, ..self }
    }

    /// Makes its goal a [feat](SceneGoal::Feat).
    #[must_use]
    pub const fn goal(self, words: &'static str, is_done: fn(&Explained) -> bool) -> Self {
        Self { goal: Some(SceneGoal::Feat(words, is_done)), ..self }
    }

    /// Makes its goal a [flag](SceneGoal::Flag).
    #[must_use]
    pub const fn flag(self, x: i32, y: i32) -> Self {
        Self { goal: Some(SceneGoal::Flag(IVec2::new(x, y))), ..self }
    }

    /// Sets [`Self::widget`](field@Self::widget).
    #[must_use]
    pub const fn widget(self, widget: fn(&mut Ui, bool)) -> Self {
        Self { widget: Some(widget), ..self }
    }

    /// Sets [`Self::marks`](field@Self::marks).
    #[must_use]
    pub const fn marks(self, marks: fn(&Diagram, &Explained, &Tuning)) -> Self {
        Self { marks: Some(marks), ..self }
    }

    /// Replaces whatever is in a world with this scene, under the default constants.
    pub fn stage(&self, world: &mut World) -> Result {
        clear_run(world);
        world.insert_resource(ActiveRules(Rules::default()));
        let spawned = (self.spawn)(&mut world.commands());
        world.flush();
        spawned
    }

    /// The keys of its demonstration.
    pub fn script(&self) -> Result<Script, ScriptError> {
        Vec::from_iter(self.demo_lines().map(|(keys, _)| keys)).join(" ").parse()
    }

    /// The latest caption, so many ticks into the demonstration.
    pub fn caption(&self, tick: u32) -> &'static str {
        let (mut end, mut latest) = (0, "");
        for (keys, caption) in self.demo_lines() {
            latest = if caption.is_empty() { latest } else { caption };
            end += keys.parse().map_or(0, |keys: Script| keys.len());
            if tick < end {
                break;
            }
        }
        latest
    }

    fn demo_lines(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let lines = self.demo.lines().map(|line| line.split_once('#').unwrap_or((line, "")));
        lines.map(|(keys, caption)| (keys, caption.trim()))
    }
}
