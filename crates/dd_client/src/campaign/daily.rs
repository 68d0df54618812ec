//! The route of each day.

use dd_level::{Medals, generate};
use serde::Deserialize;

use super::{Campaign, parse};
use crate::{prelude::*, storage::Records};

/// Seeds, each with its top, gold, silver and bronze times.
#[derive(Deserialize)]
struct DailyRoutes {
    routes: Vec<(u64, [f32; 4])>,
}

impl Campaign {
    /// The route of a day, counted from 1970 in UTC. It has medals in real time.
    pub fn daily_route(&self, day: u64) -> Option<Level> {
        self.route_from("daily.ron", generate::route, day)
    }

    /// The route that a day had before the routes had high lines.
    pub fn low_daily_route(&self, day: u64) -> Option<Level> {
        self.route_from("daily-low.ron", generate::low_route, day)
    }

    /// The route of a day for the player with these records. A day that has a record stays the route that it was.
    pub fn daily_route_for(&self, day: u64, records: &Records) -> Option<Level> {
        let low = self.low_daily_route(day).filter(|low| records.keeps_low_route(day, low));
        low.or_else(|| self.daily_route(day))
    }

    fn route_from(&self, list: &str, generate: fn(u64) -> Level, day: u64) -> Option<Level> {
        let DailyRoutes { routes } = self.bundled.load(list, parse).ok()?;
        let (seed, [top, gold, silver, bronze]) =
            routes[day.checked_rem(routes.len() as u64)? as usize];
        let mut level = generate(seed);
        level.name = "Today's route".to_owned();
        level.hint = "Everyone rides this one today. Tomorrow there is another.".to_owned();
        level.medals.push(Medals { clock: Clock::Real, top, gold, silver, bronze });
        Some(level)
    }
}
