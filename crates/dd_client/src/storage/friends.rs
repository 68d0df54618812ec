//! Taking up a friend's run, and saving it among the others.

use std::path::{Path, PathBuf};

use dd_game::Nickname;
use dd_words::Phrase;

use super::{
    folders::Folders,
    friends_runs::{FriendsRun, FriendsRuns, VERSION},
    saved_file::{SaveError, SavedFile, name_of},
};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let mut news = Vec::new();
    let runs = saved_file(app.world().resource()).load(&mut news).unwrap_or_default();
    news.into_iter().for_each(|it| notify(app.world_mut(), it));
    app.insert_resource(runs);
}

impl FriendsRun {
    /// The entry for a run that is saved as `path`, if it is one player's finish of a route.
    pub fn of(run: &Replay, name: Nickname, path: &Path) -> Option<Self> {
        let setup = run.setup();
        (run.finished() && setup.seats == 1 && setup.mode.scoring().is_none()).then(|| Self {
            route: setup.level.fingerprint(),
            clock: setup.clock,
            name,
            ticks: run.ticks(),
            is_standard: run.marks().labels().is_empty(),
            replay: name_of(path),
        })
    }

    pub fn path(&self, folders: &Folders) -> PathBuf {
        folders.replays.join(name_of(Path::new(&self.replay)))
    }
}

impl FriendsRuns {
    /// Enters a run, and saves it with whatever another copy of the game has entered. If that fails, it
    /// is saved with the next.
    pub fn enter(
        &mut self,
        run: FriendsRun,
        folders: &Folders,
        notices: &mut Vec<Phrase>,
    ) -> Result<(), SaveError> {
        self.offer(run);
        let (file, on_disk) = saved_file(folders).lock(notices)?;
        let own = std::mem::take(&mut self.0);
        let others = on_disk.unwrap_or_default().0.into_iter().filter(|run| !own.contains(run));
        others.chain(own.iter().cloned()).for_each(|run| self.offer(run));
        file.write(&self.to_ron())
    }
}

fn saved_file(folders: &Folders) -> SavedFile<FriendsRuns> {
    SavedFile {
        path: folders.data.join("friends.ron"),
        version: VERSION,
        parse: FriendsRuns::parse,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::friends_runs::{MOST_IN_ALL, MOST_ON_A_ROUTE};

    fn run(route: u64, name: &str, ticks: u32) -> FriendsRun {
        let (replay, name) = (format!("{name} {ticks}.replay"), name.to_owned().into());
        FriendsRun { route, clock: Clock::Real, name, ticks, is_standard: true, replay }
    }

    fn board(runs: &FriendsRuns, route: u64) -> Vec<String> {
        runs.on(route, Clock::Real).iter().map(|it| format!("{} {}", it.name, it.ticks)).collect()
    }

    #[test]
    fn a_friend_keeps_their_best_and_a_marked_run_comes_last() {
        let mut runs = FriendsRuns::default();
        runs.offer(FriendsRun { is_standard: false, ..run(1, "Cy", 10) });
        for (name, ticks) in [("Ada", 90), ("Ada", 70), ("Ada", 80), ("", 60), ("", 75), ("", 60)] {
            runs.offer(run(1, name, ticks));
        }
        assert_eq!(board(&runs, 1), ["Courier 60", "Ada 70", "Courier 75", "Cy 10"]);
        assert!(runs.on(1, Clock::Turn).is_empty() && runs.on(2, Clock::Real).is_empty());
    }

    #[test]
    fn the_oldest_entries_make_room() {
        let mut runs = FriendsRuns::default();
        (0..20).for_each(|ticks| runs.offer(run(0, "", ticks)));
        assert_eq!((runs.0.len(), runs.0[0].ticks), (MOST_ON_A_ROUTE, 12));
        (1..=2000).for_each(|route| runs.offer(run(route, "Ada", 1)));
        assert_eq!((runs.0.len(), runs.0[0].route), (MOST_IN_ALL, 1001));
    }

    #[test]
    fn two_copies_of_the_game_lose_nothing_and_any_name_reads_back() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::within(home.path(), home.path());
        for (name, ticks) in [("Ada", 70), ("\"),(\\ // 😀", 80)] {
            FriendsRuns::default().enter(run(1, name, ticks), &folders, &mut Vec::new()).unwrap();
        }
        let read = saved_file(&folders).load(&mut Vec::new()).unwrap();
        assert_eq!(board(&read, 1), ["Ada 70", "\"),(\\ // 😀 80"]);
    }

    #[test]
    fn the_first_version_keeps_its_spelling_and_names_no_file_outside_the_replays() {
        let text = r#"(version: 1, runs: [(route: 7, clock: Real, name: "Ada", ticks: 640,
            is_standard: true, replay: "../Ada on Yard.replay")])"#;
        let folders = Folders::within(Path::new("data"), Path::new("config"));
        let runs = FriendsRuns::parse(text).unwrap();
        assert_eq!(board(&runs, 7), ["Ada 640"]);
        assert_eq!(runs.0[0].path(&folders), folders.replays.join("Ada on Yard.replay"));
    }
}
