//! What the picker offers: the campaign's levels, and the files in the player's folder.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_egui::{EguiContexts, EguiTextureHandle};
use dd_level::Medals;
use dd_view::{PortraitKey, Portraits};

use super::picture::picture;
use crate::{
    campaign::{Campaign, Progress},
    prelude::*,
    storage::{RecordKey, Records, name_of},
};

/// The title of the last row.
pub(super) const OWN_LEVELS: &str = "Your levels";

/// A titled row of levels.
#[derive(Default)]
pub(super) struct LevelRow {
    pub title: String,
    pub entries: Vec<RouteEntry>,
    /// The stars that have been won on them, and those that there are.
    pub stars: usize,
    pub most_stars: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    BuiltIn(String),
    File(PathBuf),
}

pub(super) struct RouteEntry {
    pub origin: Origin,
    name: Phrase,
    pub level: Result<Arc<Level>, FileError>,
    /// The player's best times, in seconds.
    bests: Vec<(Clock, f32)>,
    older_bests: Vec<(Clock, f32)>,
    /// Its side goals, each with whether it has been met.
    pub goals: Vec<(Goal, bool)>,
    /// Its level's, or 0 if that is broken.
    pub fingerprint: u64,
    looks: Looks,
    picture: Option<egui::TextureHandle>,
    portrait_key: Option<PortraitKey>,
    /// How it looks in the game, once that picture has been taken.
    pub portrait: Option<egui::TextureId>,
    pub is_on_show: bool,
}

impl LevelRow {
    /// The campaign's chapters, and last the player's own levels.
    pub fn all(
        campaign: &Campaign,
        folder: &Path,
        records: &Records,
        kinds: &ObstacleKinds,
        looks: &Looks,
    ) -> Vec<Self> {
        let built_in = |name: &String| {
            let level = campaign.bundled.level(name)?;
            let entry = RouteEntry::new(Origin::BuiltIn(name.clone()), name, level, records, looks);
            let goals = campaign
                .goals(name)
                .iter()
                .map(|it| (*it, records.has_met(entry.fingerprint, *it)));
            Some(RouteEntry { goals: goals.collect(), ..entry })
        };
        let chapters = campaign.chapters.iter().map(|chapter| Self {
            title: chapter.title.clone(),
            entries: chapter.levels.iter().filter_map(built_in).collect(),
            ..default()
        });
        let mut files = file::store::files_in(folder);
        files.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")));
        let own = files.iter().map(|path| {
            let level = file::load(path, |text| Level::parse_with(text, kinds));
            RouteEntry::new(Origin::File(path.clone()), &name_of(path), level, records, looks)
        });
        let own = Self { title: OWN_LEVELS.to_owned(), entries: own.collect(), ..default() };
        chapters.chain([own]).collect()
    }

    /// The name of its tab, which is its title as far as any colon.
    pub fn tab(&self) -> &str {
        self.title.split_once(':').map_or(&self.title, |(tab, _)| tab)
    }

    pub fn count_stars(&mut self, progress: &Progress, records: &Records) {
        let has = |name: &str| {
            self.entries.iter().any(|it| matches!(&it.origin, Origin::BuiltIn(own) if own == name))
        };
        let levels = Vec::from_iter(progress.levels.iter().filter(|level| has(&level.name)));
        self.stars = levels.iter().map(|level| level.stars(records)).sum();
        self.most_stars = levels.iter().map(|level| level.most_stars()).sum();
    }
}

impl RouteEntry {
    fn new(
        origin: Origin,
        fallback_title: &str,
        level: Result<Level, FileError>,
        records: &Records,
        looks: &Looks,
    ) -> Self {
        let level = level.map(Arc::new);
        let name = level.as_ref().ok().filter(|it| !it.name.trim().is_empty());
        let name = name.map_or_else(|| fallback_title.to_phrase(), |level| level.title());
        let [bests, older_bests] = [Records::best, Records::best_under_older_rules].map(|find| {
            let best = |clock| {
                let key = RecordKey::of(&Setup::new(level.clone().ok()?).with_clock(clock));
                Some((clock, find(records, &key)?.seconds()))
            };
            [Clock::Real, Clock::Turn].into_iter().filter_map(best).collect()
        });
        Self {
            origin,
            name,
            fingerprint: level.as_ref().map_or(0, |level| level.fingerprint()),
            level,
            bests,
            older_bests,
            goals: Vec::new(),
            looks: looks.clone(),
            picture: None,
            portrait_key: None,
            portrait: None,
            is_on_show: false,
        }
    }

    /// A better time than [`Self::best`], which needed older rules.
    pub fn older_best(&self, clock: Clock) -> Option<f32> {
        self.older_bests.iter().find(|best| best.0 == clock).map(|best| best.1)
    }

    pub fn title(&self, ui: &Ui) -> String {
        in_reading_order(&ui.say(&self.name))
    }

    pub fn best(&self, clock: Clock) -> Option<f32> {
        self.bests.iter().find(|best| best.0 == clock).map(|best| best.1)
    }

    pub fn medals(&self, clock: Clock) -> Option<&Medals> {
        self.level.as_ref().ok()?.medals_on(clock)
    }

    pub fn earned(&self, clock: Clock) -> Option<Medal> {
        Medal::earned(self.medals(clock)?, self.best(clock)?)
    }

    /// Asks for its portrait, while it is on show.
    pub fn fetch_portrait(&mut self, portraits: &mut Portraits, contexts: &mut EguiContexts) {
        if std::mem::take(&mut self.is_on_show)
            && let Ok(level) = &self.level
        {
            let key = *self.portrait_key.get_or_insert_with(|| PortraitKey::of(level));
            let image = portraits.get(key, level);
            self.portrait = image.map(|it| contexts.add_image(EguiTextureHandle::Weak(it.id())));
        }
    }

    /// Its plan, which is drawn the first time that it is on show. A broken level has none.
    pub fn plan(&mut self, context: &egui::Context) -> Option<egui::Image<'static>> {
        let level = self.level.as_ref().ok()?;
        let smooth = egui::TextureOptions::LINEAR;
        let draw = || context.load_texture(&level.name, picture(level, &self.looks), smooth);
        Some(egui::Image::from_texture(&*self.picture.get_or_insert_with(draw)))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::storage::Folders;

    #[test]
    fn a_broken_level_shows_its_error_and_hides_no_other() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::within(home.path(), home.path());
        fs::create_dir_all(&folders.levels).unwrap();
        let yard = Level::new("Yard", (4, 4).into()).to_ron();
        for (name, text) in [("a.ron", "(version: 1,\n nope"), ("b.RON", &yard), ("notes.txt", "")]
        {
            fs::write(folders.levels.join(name), text).unwrap();
        }
        let campaign = Campaign::from_world(&mut World::new());
        let rows = LevelRow::all(
            &campaign,
            &folders.levels,
            &Records::open(&folders),
            &ObstacleKinds::default(),
            &Looks::default(),
        );
        let [broken, sound] = &rows[0].entries[..] else { panic!("expected two levels") };
        assert!(broken.level.as_ref().unwrap_err().to_string().contains("a.ron:2:"));
        assert_eq!([broken.name.clone(), sound.name.clone()], ["a.ron", "Yard"]);
    }
}
