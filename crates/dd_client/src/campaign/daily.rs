//! The route of the day, which is the same everywhere.

use dd_level::{Level, Medals, file, generate};
use dd_physics::Clock;
use serde::Deserialize;

use super::Campaign;

const VERSION: u32 = 1;

/// `assets/daily.ron`: seeds, each with its top, gold, silver and bronze times.
#[derive(Deserialize)]
struct List {
    routes: Vec<(u64, [f32; 4])>,
}

impl Campaign {
    /// The route of a day, counted from 1970 in UTC. It has medals in real time.
    pub fn daily_route(&self, day: u64) -> Option<Level> {
        let read =
            |text: &str| file::check_version(text, VERSION).and_then(|_| file::parse::<List>(text));
        let routes = self.bundled.load("daily.ron", read).ok()?.routes;
        let (seed, [top, gold, silver, bronze]) =
            routes[day.checked_rem(routes.len() as u64)? as usize];
        let mut level = generate::route(seed);
        level.name = "Today's route".to_owned();
        level.hint = "Everyone rides this one today. Tomorrow there is another.".to_owned();
        level.medals.push(Medals { clock: Clock::Real, top, gold, silver, bronze });
        Some(level)
    }
}
