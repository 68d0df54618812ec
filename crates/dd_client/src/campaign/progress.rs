//! Where the player is in the campaign, and so which level is next.

use dd_level::Medals;
use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::{
    flow::Ride,
    prelude::*,
    storage::{Folders, RecordKey, Records, SavedFile},
};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Progress>()
        .add_systems(PostStartup, read)
        .add_systems(OnEnter(UnsavedRun), note_latest);
}

/// The campaign's levels, and the one that was ridden last.
#[derive(Resource, Default)]
pub(crate) struct Progress {
    /// In the campaign's order.
    pub levels: Vec<CampaignLevel>,
    pub latest: Option<String>,
}

/// What is needed of a level to tell how the player stands on it.
pub(crate) struct CampaignLevel {
    /// Its built-in name.
    pub name: String,
    pub title: Phrase,
    pub fingerprint: u64,
    pub goals: Vec<Goal>,
    pub medals: Vec<(RecordKey, Medals)>,
    /// Every key that a finish can be kept under: on either clock, with or without help.
    keys: Vec<RecordKey>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Progress", deny_unknown_fields)]
struct ProgressFile {
    version: u32,
    latest: String,
}

impl Progress {
    /// The first level that has not been finished, from the latest onwards and then from the start. Once
    /// all have been, it is the first of those with the lowest medal.
    pub fn next(&self, records: &Records) -> Option<&CampaignLevel> {
        let latest = self.levels.iter().position(|it| Some(&it.name) == self.latest.as_ref());
        let (earlier, onwards) = self.levels.split_at(latest.unwrap_or(0));
        onwards.iter().chain(earlier).min_by_key(|it| (it.is_finished(records), it.medal(records)))
    }
}

impl CampaignLevel {
    fn of(name: &str, campaign: &Campaign) -> Option<Self> {
        // The built-in levels are known to be sound, and checking them all would slow the launch.
        let read = |text: &str| Level::parse_draft(text, &ObstacleKinds::default());
        let level = campaign.bundled.load(campaign.bundled.level_path(name)?, read).ok()?;
        let setup = Setup::new(level);
        let key = |clock, assisted| RecordKey::of(&Setup { clock, assisted, ..setup.clone() });
        let keys = [Clock::Real, Clock::Turn].map(|clock| [key(clock, false), key(clock, true)]);
        Some(Self {
            name: name.to_owned(),
            title: setup.level.title(),
            fingerprint: setup.level.fingerprint(),
            goals: campaign.goals(name).to_vec(),
            medals: setup.level.medals.iter().map(|it| (key(it.clock, false), *it)).collect(),
            keys: keys.into_iter().flatten().flat_map(|key| [key, key.slowed(true)]).collect(),
        })
    }

    pub fn is_finished(&self, records: &Records) -> bool {
        self.keys.iter().any(|key| best_seconds(key, records).is_some())
    }

    /// Its best medal on either clock.
    pub fn medal(&self, records: &Records) -> Option<Medal> {
        let earned =
            |(key, it): &(RecordKey, Medals)| Medal::earned(it, best_seconds(key, records)?);
        self.medals.iter().filter_map(earned).max()
    }
}

/// Under any rules.
fn best_seconds(key: &RecordKey, records: &Records) -> Option<f32> {
    records.best_under_older_rules(key).or(records.best(key)).map(|best| best.seconds())
}

fn saved_file(folders: &Folders) -> SavedFile<ProgressFile> {
    let parse = |text: &str| file::check_version(text, VERSION).and_then(|_| file::parse(text));
    SavedFile { path: folders.data.join("progress.ron"), version: VERSION, parse }
}

fn read(
    campaign: Res<Campaign>,
    folders: Res<Folders>,
    mut progress: ResMut<Progress>,
    mut notices: ResMut<Notices>,
) {
    let mut news = Vec::new();
    progress.levels = campaign.names().filter_map(|it| CampaignLevel::of(it, &campaign)).collect();
    progress.latest = saved_file(&folders).load(&mut news).map(|file| file.latest);
    news.into_iter().for_each(|it| notices.push(it));
}

/// A race against a chosen ghost, such as a friend's, is no step of the campaign.
fn note_latest(
    ride: If<Res<Ride>>,
    folders: Res<Folders>,
    mut progress: ResMut<Progress>,
    mut notices: ResMut<Notices>,
) {
    let name = ride.built_in.as_ref().filter(|_| ride.ghost.is_none());
    let is_new = |name: &&String| {
        progress.latest.as_ref() != Some(name) && progress.levels.iter().any(|it| it.name == **name)
    };
    let Some(latest) = name.filter(is_new).cloned() else { return };
    progress.latest = Some(latest.clone());
    let text = ron::to_string(&ProgressFile { version: VERSION, latest });
    let text = text.expect("it holds only a number and a name") + "\n";
    let mut news = Vec::new();
    let saved = saved_file(&folders).lock(&mut news).and_then(|(file, _)| file.write(&text));
    news.extend(saved.err().map(|error| error.to_phrase()));
    news.into_iter().for_each(|it| notices.push(it));
}
