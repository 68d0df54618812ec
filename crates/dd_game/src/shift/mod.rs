//! Shift mode: three jobs on offer at a time, against a clock that deliveries refill.

mod contest;
mod job;
mod offer;
mod round;
mod scoring;
mod tips;

use std::sync::Arc;

use bevy::prelude::*;
use dd_physics::TICK;

pub(crate) use self::offer::LONGEST_STROLL;
use self::offer::Offer;
pub use self::{
    job::{Job, Pay},
    scoring::{Rank, Scoring},
};
use crate::{
    delivery::{Badge, Parcel},
    digest::{Digest, StateHasher},
    obstacles::Ground,
    rival::{Dice, ErrandSystems, Roads},
    run::{Mode, Run, RunCleared, RunStarted, Setup},
    schedule::{SimSystems, SimTick},
    snapshot::RewindApp,
};

pub(crate) fn plugin(app: &mut App) {
    let is_on =
        |shift: Option<Res<Shift>>, run: Res<Run>| shift.is_some() && run.finished.is_none();
    let systems = (survey, tips::earn_tips, round::carry, contest::contest_offers, round::deal);
    app.rewind_resource::<Shift>()
        .add_observer(clock_on)
        .add_observer(|_: On<RunCleared>, mut commands: Commands| {
            commands.remove_resource::<Shift>();
        })
        .add_systems(
            SimTick,
            systems.chain().in_set(SimSystems::Score).after(ErrandSystems).run_if(is_on),
        );
}

/// How a shift stands. The resource exists in [`Mode::Shift`] only.
#[derive(Resource, Clone, Debug)]
pub struct Shift {
    scoring: Arc<Scoring>,
    dice: Dice,
    ticks_left: u32,
    /// The share of its par that the next delivery adds to the clock.
    refill_share: f32,
    /// A short, a middle and a long job, in the order of [`Badge::ALL`].
    offers: [Option<Offer>; 3],
    job: Option<Job>,
    summary: Summary,
    news: Option<(News, u32)>,
}

/// What a shift has come to so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The parcels handed over.
    pub deliveries: u32,
    /// Their pay, item by item.
    pub pay: Pay,
    /// The most that one of them paid.
    pub best_job: u32,
    /// The player's falls, carrying or not.
    pub falls: u32,
    /// The fragile parcels that falls ruined.
    pub ruined: u32,
    /// The offers that rivals got to first.
    pub snatched: u32,
}

/// A turn of events that the player should be told of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum News {
    /// A delivery.
    Paid {
        /// Its pay.
        pay: Pay,
        /// What it added to the clock.
        seconds: f32,
    },
    /// A fall with a parcel.
    Dropped {
        /// What it took off the pay.
        cash: u32,
    },
    /// A fall with a fragile parcel.
    Ruined,
    /// A rival took this offer.
    Snatched(Parcel),
}

/// What an offer asks, beyond what its [`Waypoint`](crate::Waypoint) shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terms {
    /// The length of its route.
    pub cells: f32,
    /// Whether its recipient walks about.
    pub walking: bool,
}

impl Shift {
    /// The cash banked.
    pub fn cash(&self) -> u32 {
        self.summary.pay.total()
    }

    /// The time on the clock.
    pub fn seconds_left(&self) -> f32 {
        self.ticks_left as f32 * TICK
    }

    /// The job in hand.
    pub fn job(&self) -> Option<&Job> {
        self.job.as_ref()
    }

    /// What the job in hand would pay now, and the multiplier that its tips include.
    pub fn pay_now(&self) -> Option<(Pay, u32)> {
        self.job.map(|job| (job.pay(&self.scoring), job.tips.multiplier(&self.scoring.tips)))
    }

    /// The terms of the offer that bears a badge.
    pub fn terms(&self, badge: Badge) -> Option<Terms> {
        let offer = self.offers.iter().flatten().find(|offer| offer.parcel.badge == badge)?;
        Some(Terms { cells: offer.cells, walking: offer.stroll != IVec2::ZERO })
    }

    /// The itemised result.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The latest news, and its tick.
    pub fn news(&self) -> Option<(News, u32)> {
        self.news
    }

    /// The highest rank that the cash has earned.
    pub fn rank(&self) -> Option<&Rank> {
        self.scoring.ranks.iter().filter(|rank| rank.cash <= self.cash()).max_by_key(|it| it.cash)
    }

    /// The rank after that.
    pub fn next_rank(&self) -> Option<&Rank> {
        self.scoring.ranks.iter().filter(|rank| rank.cash > self.cash()).min_by_key(|it| it.cash)
    }

    /// The stop of the [`Roads`] where the recipient lives.
    pub(crate) fn recipient_stop(&self) -> Option<usize> {
        self.job.map(|job| job.offer.to)
    }
}

fn clock_on(_: On<RunStarted>, setup: Res<Setup>, mut commands: Commands) {
    let Mode::Shift { seed, scoring } = &setup.mode else { return };
    commands.insert_resource(Shift {
        scoring: Arc::new(scoring.clone()),
        dice: Dice::new(*seed),
        ticks_left: (*scoring.clock.start / TICK) as u32,
        refill_share: 1.0,
        offers: [None; 3],
        job: None,
        summary: Summary::default(),
        news: None,
    });
    // The first offers are on show while the world waits for the first key.
    commands.run_system_cached(survey);
    commands.run_system_cached(round::deal);
}

fn survey(mut roads: ResMut<Roads>, ground: Res<Ground>, setup: Res<Setup>) {
    roads.survey(&ground, Some(&setup));
}

impl Digest for Shift {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.dice).add(&self.ticks_left).add(&self.refill_share);
        hasher.add(self.offers.as_slice()).add(&self.job).add(&self.cash());
    }
}
