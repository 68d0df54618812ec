//! Records on a real disk, with other processes, kills and failing writes.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use bevy::prelude::{KeyCode, World};
use dd_client::{
    flow::choose_tuning,
    storage::{Folders, RecordKey, Records},
};
use dd_game::{ActiveRules, Replay, Run, Setup, Simulation};
use dd_level::{Delivery, Level};
use dd_physics::{Clock, Direction, IVec2, Key, Tuning};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{client::Client, rig::case};

/// A short errand. Each `variant` is a level of its own.
fn errand(variant: i32) -> Setup {
    let mut level = Level::new("Errand", IVec2::new(8 + variant, 3));
    level.start = IVec2::new(0, 1);
    level.deliveries.push(Delivery { from: IVec2::new(1, 1), to: IVec2::new(3, 1) });
    Setup::new(level)
}

/// Rides the errand after waiting so many ticks, so that a lower `delay` is a better run.
fn ride_with(setup: Setup, delay: u32, meddle: impl FnOnce(&mut Simulation)) -> Replay {
    let mut simulation = Simulation::new(setup);
    (0..delay).for_each(|_| _ = simulation.play(Key::Wait));
    meddle(&mut simulation);
    (0..200).for_each(|_| _ = simulation.play(Key::Push(Direction::E)));
    let replay = simulation.replay();
    assert!(replay.finished());
    replay
}

fn ride(variant: i32, delay: u32) -> Replay {
    ride_with(errand(variant), delay, |_| {})
}

fn folders(home: &Path) -> Folders {
    Folders::within(home, home)
}

/// The ticks of the best run on disk, having checked that the book and its replay agree.
fn saved_best(home: &Path, variant: i32) -> u32 {
    let mut records = Records::open(&folders(home));
    assert_eq!(records.take_notices(), [""; 0]);
    let key = RecordKey::of(&errand(variant));
    let ticks = records.best(&key).unwrap().ticks;
    assert_eq!(Replay::load(&records.best_replay(&key).unwrap()).unwrap().ticks(), ticks);
    ticks
}

#[test]
fn the_best_run_and_the_last_are_kept_and_a_beaten_one_is_not() {
    let home = tempfile::tempdir().unwrap();
    let mut records = Records::open(&folders(home.path()));
    assert!(records.is_first_launch());
    let runs = [20, 10, 30].map(|delay| ride(0, delay));
    let outcomes = runs.each_ref().map(|run| {
        records.keep_last(run).unwrap();
        let submitted = records.submit(run).unwrap();
        (submitted.is_record, submitted.previous.map(|record| record.ticks))
    });
    let [first, best, _] = runs.each_ref().map(Replay::ticks);
    assert_eq!(outcomes, [(true, None), (true, Some(first)), (false, Some(best))]);

    assert_eq!(saved_best(home.path(), 0), best);
    let records = Records::open(&folders(home.path()));
    assert!(!records.is_first_launch());
    assert_eq!(Replay::load(&records.last_replay().unwrap()).unwrap().hash(), runs[2].hash());
    assert_eq!(fs::read_dir(folders(home.path()).replays).unwrap().count(), 2);
}

#[test]
fn no_marked_run_touches_the_standard_record() {
    let home = tempfile::tempdir().unwrap();
    let mut records = Records::open(&folders(home.path()));
    let standard = ride(0, 200);
    records.submit(&standard).unwrap();

    let mut hasty = Tuning::default();
    hasty.set("pace", 5.0).unwrap();
    let switch_clock = |run: &mut Simulation| {
        run.world().resource_mut::<ActiveRules>().set_clock(Clock::Turn);
    };
    for unranked in [
        ride_with(errand(0).with_tuning(hasty), 0, |_| {}),
        ride_with(errand(0), 10, |run| dd_game::rewind(run.world(), 5)),
        ride_with(errand(0), 1, switch_clock),
        Simulation::new(errand(0)).replay(),
    ] {
        assert!(!records.submit(&unranked).unwrap().is_record, "{:?}", unranked.marks());
    }

    let mut assisted = errand(0);
    assisted.assisted = true;
    let slow_down = |run: &mut Simulation| run.world().resource_mut::<Run>().marks.slowed = true;
    for apart in [
        ride_with(assisted, 0, |_| {}),
        ride_with(errand(0), 0, slow_down),
        ride_with(errand(0).with_clock(Clock::Turn), 0, |_| {}),
    ] {
        let submitted = records.submit(&apart).unwrap();
        assert_eq!((submitted.is_record, submitted.previous), (true, None));
    }
    assert_eq!(saved_best(home.path(), 0), standard.ticks());
}

#[test]
fn an_empty_or_cut_off_book_is_kept_aside_and_the_player_is_told() {
    let home = tempfile::tempdir().unwrap();
    let folders = folders(home.path());
    Records::open(&folders).submit(&ride(0, 0)).unwrap();
    let book = folders.data.join("records.ron");
    let sound = fs::read_to_string(&book).unwrap();
    for (text, kept_as) in
        [("", "records.damaged-1.ron"), (&sound[..sound.len() / 2], "records.damaged-2.ron")]
    {
        fs::write(&book, text).unwrap();
        let mut records = Records::open(&folders);
        assert!(records.take_notices()[0].to_string().contains(kept_as));
        assert!(records.submit(&ride(0, 0)).unwrap().is_record);
        assert_eq!(fs::read_to_string(folders.data.join(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_newer_book_and_its_replays_stay_whole_while_this_version_keeps_records_beside_it() {
    let home = tempfile::tempdir().unwrap();
    let (folders, key) = (folders(home.path()), RecordKey::of(&errand(0)));
    let mut running = Records::open(&folders);
    running.submit(&ride(0, 20)).unwrap();
    let (book, replay) = (folders.data.join("records.ron"), running.best_replay(&key).unwrap());
    let older = fs::read_to_string(&book).unwrap();
    let newer = older.replace("version: 3", "version: 99, hats: 3");
    fs::write(&book, &newer).unwrap();

    // Both a copy that was running when the newer one saved, and one that starts after.
    running.submit(&ride(1, 0)).unwrap();
    let mut records = Records::open(&folders);
    assert!(records.take_notices()[0].to_string().contains("newer version"));
    assert!(records.submit(&ride(0, 10)).unwrap().is_record);
    assert_eq!(Records::open(&folders).best(&key).unwrap().ticks, ride(0, 10).ticks());
    assert_eq!(fs::read_to_string(&book).unwrap(), newer);
    assert_eq!(Replay::load(&replay).unwrap(), ride(0, 20));

    // A version that reads both has the best of both.
    fs::write(&book, older).unwrap();
    assert_eq!([0, 1].map(|it| saved_best(home.path(), it)), [10, 0].map(|it| ride(0, it).ticks()));
}

#[test]
fn a_book_that_an_older_version_set_aside_counts_again() {
    let home = tempfile::tempdir().unwrap();
    let (best, data) = (save_slowest(home.path()), folders(home.path()).data);
    fs::rename(data.join("records.ron"), data.join("records.newer-1.ron")).unwrap();
    assert_eq!(saved_best(home.path(), 0), best);
}

#[test]
fn a_record_and_a_run_that_failed_to_be_saved_are_saved_on_any_way_out() {
    let ways: [fn(&mut Client); 3] = [
        Client::close_window,
        |client| _ = client.focus(false).frames(2),
        |client| _ = client.tap(KeyCode::Escape),
    ];
    for way in ways {
        let mut client = Client::new();
        let folders = client.folders();
        dd_level::file::write_atomic(&folders.replays, "in the folder's way").unwrap();
        assert!(client.ride(case("yard")).finish().frames(60).shows("Could not save"));
        fs::remove_file(&folders.replays).unwrap();
        way(&mut client);
        let best = Records::open(&folders).best_replay(&RecordKey::of(&Setup::new(case("yard"))));
        assert_eq!(Replay::load(&best.unwrap()).unwrap(), client.last_run().unwrap());
    }
}

#[test]
fn constants_from_the_command_line_leave_the_last_tuning_alone() {
    let push = |client: &Client| client.app.world().resource::<ActiveRules>().tuning().push;
    let mut given = Tuning::default();
    given.set("push", 0.25).unwrap();
    let mut client = Client::with_settings("last_tuning: (push: 0.5)");
    client.apply(move |world: &mut World| choose_tuning(world, given, Tuning::default()));
    for level in ["yard", "long-name"] {
        assert_eq!(push(client.ride(case(level)).hold(KeyCode::KeyD, 20)), 0.25);
    }
    assert_eq!(push(client.relaunch().ride(case("yard")).tap(KeyCode::F4)), 0.5);
}

#[test]
fn copies_of_the_game_saving_at_once_lose_no_record() {
    const COPIES: i32 = 4;
    const LEVELS_EACH: i32 = 4;
    let home = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for copy in 0..COPIES {
            let mut records = Records::open(&folders(home.path()));
            let own = (0..LEVELS_EACH).map(|level| ride(1 + copy * LEVELS_EACH + level, 0));
            let runs = Vec::from_iter(own.chain([ride(0, copy as u32)]));
            scope.spawn(move || runs.iter().for_each(|run| _ = records.submit(run).unwrap()));
        }
    });
    let best = ride(0, 0).ticks();
    assert!((0..=COPIES * LEVELS_EACH).all(|variant| saved_best(home.path(), variant) == best));
}

/// The delay of the run that [`saver`] has to beat.
const SLOWEST: u32 = 40;

/// The other process of the tests below: saves ever better runs, and reports each.
#[test]
#[ignore = "started by other tests"]
fn saver() {
    let Some(home) = env::var_os("SAVER_HOME") else { return };
    let mut records = Records::open(&folders(home.as_ref()));
    let runs = Vec::from_iter((0..SLOWEST).rev().map(|delay| ride(0, delay)));
    for run in runs {
        match records.keep_last(&run).and_then(|()| records.submit(&run)) {
            Ok(_) => println!("\nsaved {}", run.ticks()),
            Err(error) => println!("\n{error}"),
        }
    }
}

const SAVER: [&str; 4] = ["saves::saver", "--exact", "--ignored", "--nocapture"];

/// Saves the run that [`saver`] has to beat, and returns its ticks.
fn save_slowest(home: &Path) -> u32 {
    let run = ride(0, SLOWEST);
    let mut records = Records::open(&folders(home));
    records.keep_last(&run).unwrap();
    records.submit(&run).unwrap();
    run.ticks()
}

fn kill_while_saving(kills: u32) {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut cut_short = 0;
    for _ in 0..kills {
        let home = tempfile::tempdir().unwrap();
        let fastest = save_slowest(home.path()) - SLOWEST;
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(SAVER).env("SAVER_HOME", home.path()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        let first = saved.next().unwrap();
        thread::sleep(Duration::from_micros(random.random_range(0..8000)));
        child.kill().unwrap();
        child.wait().unwrap();

        let old = saved.last().unwrap_or(first);
        assert!([old, old - 1].contains(&saved_best(home.path(), 0)));
        Replay::load(&Records::open(&folders(home.path())).last_replay().unwrap()).unwrap();
        cut_short += u32::from(old > fastest);
    }
    println!("{cut_short} of {kills} kills came before the last save");
}

#[test]
fn killed_while_saving_leaves_the_old_record_or_the_new() {
    kill_while_saving(8);
}

#[test]
#[ignore = "takes minutes"]
fn killed_five_hundred_times() {
    kill_while_saving(500);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_halfway_keeps_the_old_save_and_says_so() {
    let home = tempfile::tempdir().unwrap();
    let old = save_slowest(home.path());
    // Files may grow to 512 bytes, which is part of a replay.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" "$@""#]);
    limited.arg(env::current_exe().unwrap()).args(SAVER).env("SAVER_HOME", home.path());
    let said = String::from_utf8(limited.output().unwrap().stdout).unwrap();
    assert!(said.contains("Could not save") && !said.contains("saved "), "{said}");
    assert_eq!(saved_best(home.path(), 0), old);
    let last = Records::open(&folders(home.path())).last_replay().unwrap();
    assert_eq!(Replay::load(&last).unwrap().ticks(), old);
}

/// Leaves room for no file, for the replay alone, and for everything.
#[test]
#[ignore = "fills the file system that SMALL_DISK names"]
fn a_full_disk_keeps_the_old_record_until_there_is_room() {
    const PAGE: usize = 4096;
    let disk =
        env::var_os("SMALL_DISK").expect("SMALL_DISK names a folder on a disk of 1 MiB at most");
    let mut failures = 0;
    for free_pages in 0..4 {
        let home = tempfile::tempdir_in(&disk).unwrap();
        let (old, better) = (save_slowest(home.path()), ride(0, 0));
        let filler = home.path().join("filler");
        fs::write(&filler, vec![1; 512 * PAGE]).expect_err("the disk is too large to fill");
        let file = fs::File::options().write(true).open(&filler).unwrap();
        file.set_len(file.metadata().unwrap().len() - (free_pages * PAGE) as u64).unwrap();
        drop(file);

        let mut records = Records::open(&folders(home.path()));
        let outcome = records.submit(&better);
        println!("{free_pages} pages free: {outcome:?}");
        assert_eq!(saved_best(home.path(), 0), if outcome.is_ok() { better.ticks() } else { old });
        failures += u32::from(outcome.is_err());

        fs::remove_file(filler).unwrap();
        records.save_pending().unwrap();
        assert_eq!(saved_best(home.path(), 0), better.ticks());
    }
    assert_eq!(failures, 2);
}
