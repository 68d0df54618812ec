//! What is to be played, and the setup of each of its rounds.

use std::sync::Arc;

use dd_game::{Contest, shift::Scoring};
use dd_level::{Dice, generate};
use dd_net::CupRound;

use crate::{
    campaign::Campaign,
    flow::{TuningChanges, random_seed},
    prelude::*,
    storage::Records,
};

const CUP: [Format; 4] = [Format::Race, Format::Rush, Format::Race, Format::Rush];

/// Smaller than a Shift's, so that couriers meet.
const CITY: IVec2 = IVec2::new(64, 48);

/// What a gathering is going to play.
#[derive(Resource, Clone, Debug)]
pub struct Programme {
    /// With `None` it is a cup.
    pub format: Option<Format>,
    /// With `None`, each Race is on a newcomer's route or one that is drawn by lot, and the rest are in new cities.
    pub level: Option<Arc<Level>>,
    /// Rivals make the players up to so many.
    pub seats: usize,
    /// The time on the clock of a Rush or a Crew, if it is not the usual.
    pub seconds: Option<u16>,
    /// Decides the lots of a cup, or of one round.
    pub seed: u64,
}

impl Default for Programme {
    fn default() -> Self {
        let (seats, seed) = (Seat::ALL.len(), random_seed());
        Self { format: Some(Format::Race), level: None, seats, seconds: None, seed }
    }
}

impl Programme {
    /// A race on this level.
    pub fn on(level: Arc<Level>) -> Self {
        Self { level: Some(level), ..default() }
    }

    /// Its round of this number on `level`, with the level's standard constants.
    pub fn round(
        &self,
        number: u8,
        level: Arc<Level>,
        players: &[Entrant],
        scoring: Scoring,
    ) -> Setup {
        let field = Entrant::field(players.iter().cloned(), self.seats);
        let mut contest =
            Contest::new(self.format_of(number), field, self.seed.wrapping_add(number.into()));
        contest.seconds = self.seconds.unwrap_or(contest.seconds);
        Setup::new(level).with_contest(contest, scoring)
    }

    fn format_of(&self, number: u8) -> Format {
        self.format.unwrap_or(CUP[usize::from(number.saturating_sub(1)) % CUP.len()])
    }

    /// The round of this number, under the player's constants.
    pub(super) fn prepare(
        world: &mut World,
        number: u8,
        players: &[Entrant],
    ) -> Result<(Setup, CupRound)> {
        let (programme, bundled) = (world.resource::<Self>(), world.resource::<Bundled>());
        let level = match (&programme.level, programme.format_of(number)) {
            (Some(level), _) if programme.format.is_some() => level.clone(),
            (_, Format::Race) => {
                let campaign @ Campaign { races, .. } = world.resource();
                let lot = Dice::new(programme.seed).below(races.len()) + usize::from(number);
                let drawn = races.iter().cycle().nth(lot);
                let name = gentle_race(campaign, world.resource()).or(drawn);
                let name = name.ok_or("there are no routes to race")?;
                bundled.level(name).ok_or("a route is missing")??.into()
            }
            _ => generate::city(programme.seed.wrapping_add(number.into()), CITY, 0)?.into(),
        };
        let setup = programme.round(number, level, players, bundled.scoring()?);
        let of = if programme.format.is_some() { 1 } else { CUP.len() as u8 };
        let leg = CupRound { number, of, ..CupRound::ONLY };
        let tuning = world.resource::<TuningChanges>().on(setup.tuning);
        if leg.number == leg.of {
            world.resource_mut::<Self>().seed = random_seed();
        }
        Ok((setup.with_tuning(tuning), leg))
    }
}

/// The name of the route for a race that is left to chance, while few rounds have been played here.
pub(super) fn gentle_race<'a>(campaign: &'a Campaign, records: &Records) -> Option<&'a String> {
    campaign.gentle_races.get(records.new_round_number() as usize - 1)
}
