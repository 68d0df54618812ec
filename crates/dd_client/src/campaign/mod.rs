//! The built-in lessons and routes, and their medals.

mod awards;
mod daily;
mod lessons;
mod progress;

pub(crate) mod wardrobe;

use std::collections::BTreeMap;

use serde::{Deserialize, de::DeserializeOwned};

use crate::{flow::Ride, prelude::*};

pub(crate) use self::{
    awards::{Awards, Stars, goal_list},
    progress::Progress,
};

/// Of the campaign and of the lists of daily routes.
const VERSION: u32 = 1;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Campaign>().add_plugins((awards::plugin, progress::plugin));
}

/// The order of the built-in levels, from `assets/campaign.ron`, and their stored runs.
#[derive(Resource, Clone, Debug, Deserialize)]
pub struct Campaign {
    pub(crate) chapters: Vec<Chapter>,
    #[serde(default)]
    pub(crate) goals: BTreeMap<String, Vec<Goal>>,
    /// The lessons, each with what it brings.
    #[serde(default)]
    pub(crate) teaches: BTreeMap<String, Vec<dd_solver::Technique>>,
    /// A newcomer's first races, in order.
    #[serde(default)]
    pub(crate) gentle_races: Vec<String>,
    /// The routes that suit a race of several.
    #[serde(default)]
    pub(crate) races: Vec<String>,
    #[serde(skip)]
    pub(crate) bundled: Bundled,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub title: String,
    pub levels: Vec<String>,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    file::check_version(text, VERSION)?;
    file::parse(text)
}

impl FromWorld for Campaign {
    fn from_world(world: &mut World) -> Self {
        let bundled = world.get_resource::<Bundled>().cloned().unwrap_or_default();
        // An app with assets of its own need not have a campaign.
        let (chapters, goals, teaches, gentle_races, races) = default();
        let load = Self::load(&bundled);
        load.unwrap_or(Self { chapters, goals, teaches, gentle_races, races, bundled })
    }
}

impl Campaign {
    /// Reads the campaign among the built-in files.
    pub fn load(bundled: &Bundled) -> Result<Self, FileError> {
        Ok(Self { bundled: bundled.clone(), ..bundled.load("campaign.ron", parse)? })
    }

    /// The built-in names of the routes that a Race draws from.
    pub fn races(&self) -> &[String] {
        &self.races
    }

    /// The built-in names of its levels, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.chapters.iter().flat_map(|chapter| &chapter.levels).map(String::as_str)
    }

    /// The name of the level that a new player begins with.
    pub fn first_lesson(&self) -> Option<&str> {
        self.names().next()
    }

    /// The name of the level that follows `name`.
    pub fn after(&self, name: &str) -> Option<&str> {
        self.names().skip_while(|other| *other != name).nth(1)
    }

    /// A ride on a built-in level, which leads back to the picker.
    pub fn ride(&self, name: &str, clock: Clock) -> Option<Ride> {
        let setup = Setup::new(self.bundled.level(name)?.ok()?).with_clock(clock);
        Some(Ride { built_in: Some(name.to_owned()), ..Ride::new(setup, Screen::Routes) })
    }

    /// The solver's run that sets a level's top medal.
    pub fn top_run(&self, name: &str, clock: Clock) -> Option<Replay> {
        self.medal_run(name, clock, Medal::Top)
    }

    /// A level's side goals.
    pub fn goals(&self, name: &str) -> &[Goal] {
        self.goals.get(name).map_or(&[], Vec::as_slice)
    }

    /// The run that sets a medal's time. Below the top, the Classic routes have none, and the others only in real time.
    pub(crate) fn medal_run(&self, name: &str, clock: Clock, medal: Medal) -> Option<Replay> {
        self.bundled.load(&self.medal_run_path(name, clock, medal)?, Replay::parse).ok()
    }

    pub(crate) fn medal_run_path(&self, name: &str, clock: Clock, medal: Medal) -> Option<String> {
        let file = match (medal, clock) {
            (Medal::Top, _) => run_file_name(name, clock),
            (_, Clock::Real) => format!("{name}-{}.ron", medal.name().to_lowercase()),
            (_, Clock::Turn) => return None,
        };
        Some(format!("runs/{file}")).filter(|path| self.bundled.bytes(path).is_some())
    }
}

/// The name of the file that holds a level's top run on a clock.
pub fn run_file_name(level: &str, clock: Clock) -> String {
    format!("{level}-{}.ron", if clock == Clock::Real { "real" } else { "turn" })
}
