//! The built-in lessons and routes, and their medals.

mod medal;

use bevy::prelude::*;
use dd_game::{Replay, Setup};
use dd_level::file::{self, FileError};
use dd_physics::Clock;
use serde::Deserialize;

pub(crate) use self::medal::{Medal, medal_table, medal_times};
use crate::{Bundled, Screen, flow::Ride};

const CAMPAIGN_VERSION: u32 = 1;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Campaign>();
}

/// The order of the built-in levels, from `assets/campaign.ron`, and their stored runs.
#[derive(Resource, Clone, Debug)]
pub struct Campaign {
    pub(crate) chapters: Vec<Chapter>,
    pub(crate) bundled: Bundled,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub title: String,
    pub levels: Vec<String>,
}

impl FromWorld for Campaign {
    fn from_world(world: &mut World) -> Self {
        let bundled = world.get_resource::<Bundled>().cloned().unwrap_or_default();
        // An app with assets of its own need not have a campaign.
        Self::load(&bundled).unwrap_or(Self { chapters: Vec::new(), bundled })
    }
}

impl Campaign {
    /// Reads the campaign among the built-in files.
    pub fn load(bundled: &Bundled) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Contents {
            chapters: Vec<Chapter>,
        }
        let Contents { chapters } = bundled.load("campaign.ron", |text| {
            file::check_version(text, CAMPAIGN_VERSION)?;
            file::parse(text)
        })?;
        Ok(Self { chapters, bundled: bundled.clone() })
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
        self.bundled.load(&format!("runs/{}", run_file_name(name, clock)), Replay::parse).ok()
    }
}

/// The name of the file that holds a level's top run on a clock.
pub fn run_file_name(level: &str, clock: Clock) -> String {
    format!("{level}-{}.ron", if clock == Clock::Real { "real" } else { "turn" })
}
