//! A run of two to four couriers who compete or work together, and who they are.

use std::fmt;

use dd_physics::Build;
use serde::{Deserialize, Serialize};

use super::{Mode, Setup, scoring::Scoring};
use crate::{courier::Seat, palette};

/// What several couriers are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// A level's own deliveries, each with parcels of their own. The first to finish wins.
    Race,
    /// Shared jobs until the time is up, where a fall spills a stack for anyone. The richest wins.
    Rush,
    /// The same jobs with one purse, against a clock that deliveries refill.
    Crew,
}

/// A run of several.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    /// What they are doing.
    pub format: Format,
    /// Who is in each seat.
    pub entrants: Vec<Entrant>,
    /// Decides who starts in which lane, and the jobs.
    pub seed: u64,
    /// The time on the clock at the start of a Rush or a Crew.
    pub seconds: u16,
    /// What the jobs of a Rush or a Crew pay. [`Setup::with_contest`] sets it.
    pub scoring: Option<Scoring>,
}

impl Contest {
    /// With the usual time on the clock. Entrants beyond the fourth are left out, and namesakes are numbered.
    pub fn new(format: Format, entrants: impl IntoIterator<Item = Entrant>, seed: u64) -> Self {
        let seconds = if format == Format::Crew { 60 } else { 120 };
        let mut entrants = Vec::from_iter(entrants.into_iter().take(Seat::ALL.len()));
        let names = Entrant::names(&entrants);
        entrants.iter_mut().zip(names).for_each(|(entrant, name)| entrant.name = name);
        Self { format, entrants, seed, seconds, scoring: None }
    }
}

/// One courier of a [`Contest`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// What it is called.
    pub name: Nickname,
    /// Its place among the [jackets](palette::JACKETS), counting round.
    pub jacket: u8,
    /// How heavily it is built.
    pub build: Build,
    /// Whether it steers itself.
    pub is_rival: bool,
}

impl Entrant {
    /// A player of middle build.
    pub fn new(name: &str, jacket: u8) -> Self {
        Self { name: name.to_owned().into(), jacket, ..Self::default() }
    }

    /// Its jacket, in sRGB bytes.
    pub fn colour(&self) -> [u8; 3] {
        palette::JACKETS[usize::from(self.jacket) % palette::JACKETS.len()]
    }

    /// What each of a field is called in a contest, where namesakes are numbered.
    pub fn names(field: &[Self]) -> Vec<Nickname> {
        let mut names = Vec::new();
        for entrant in field.iter().take(Seat::ALL.len()) {
            let (mut name, mut digit) = (entrant.name.clone(), 1);
            while names.contains(&name) {
                digit += 1;
                name = entrant.name.numbered(digit);
            }
            names.push(name);
        }
        names
    }

    /// Adds rivals to some players until there are so many, and sees that no two wear one jacket.
    pub fn field(players: impl IntoIterator<Item = Self>, seats: usize) -> Vec<Self> {
        let rivals = ["Swift", "Magpie", "Ferret", "Bolt"]
            .map(|name| Self { is_rival: true, ..Self::new(name, 0) });
        let mut field: Vec<Self> = players.into_iter().take(Seat::ALL.len()).collect();
        field.extend(
            rivals.into_iter().take(seats.min(Seat::ALL.len()).saturating_sub(field.len())),
        );
        for index in 0..field.len() {
            while field[..index].iter().any(|other| other.colour() == field[index].colour()) {
                field[index].jacket = (field[index].jacket % palette::JACKETS.len() as u8) + 1;
            }
        }
        field
    }
}

/// A name that is short, on one line, and cannot rearrange the text round it, wherever it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Nickname(String);

impl Nickname {
    /// The most characters in one.
    pub const LONGEST: usize = 14;

    /// The same with a digit after it, for which a long name makes room.
    #[must_use]
    pub fn numbered(&self, digit: u8) -> Self {
        let stem: String = self.0.chars().take(Self::LONGEST - 2).collect();
        format!("{} {digit}", stem.trim_end()).into()
    }
}

impl From<String> for Nickname {
    fn from(text: String) -> Self {
        let is_layout = |c: &char| {
            c.is_control()
                || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name: String =
            text.trim().chars().filter(|c| !is_layout(c)).take(Self::LONGEST).collect();
        Self(Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Courier").to_owned())
    }
}

impl Default for Nickname {
    fn default() -> Self {
        String::new().into()
    }
}

impl From<Nickname> for String {
    fn from(name: Nickname) -> Self {
        name.0
    }
}

impl fmt::Display for Nickname {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Setup {
    /// The same as a contest, which is in real time and has no assist. `scoring` pays a Rush or a Crew.
    #[must_use]
    pub fn with_contest(self, contest: Contest, scoring: Scoring) -> Self {
        let (seats, scoring) =
            (contest.entrants.len(), (contest.format != Format::Race).then_some(scoring));
        let mode = Mode::Contest(Contest { scoring, ..contest });
        Self { mode, clock: dd_physics::Clock::Real, assisted: false, ..self }.with_seats(seats)
    }

    /// Who is in a seat of a contest.
    pub fn entrant(&self, seat: Seat) -> Option<&Entrant> {
        self.mode.contest()?.entrants.get(seat.index())
    }
}
