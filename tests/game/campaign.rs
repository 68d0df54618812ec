//! The campaign's promises: every medal can be won, and no level is a trap.

use std::{fs, path::Path, process::Command};

use dangerous_deliveries::bundled;
use dd_client::campaign::Campaign;
use dd_game::{Goal, Replay, Setup};
use dd_level::{
    Level,
    obstacles::{Checkpoint, OneWay, RailPath, Wall},
    route::{FlowField, Streets},
};
use dd_physics::{Clock, Ruleset};
use dd_solver::{Line, Technique};

const STALE: &str = "is out of date; run scripts/campaign";

fn levels() -> Vec<(String, Level)> {
    let (bundled, campaign) = (bundled(), Campaign::load(&bundled()).unwrap());
    let load = |name: &str| (name.to_owned(), bundled.level(name).unwrap().unwrap());
    campaign.names().map(load).collect()
}

fn levels_of(ruleset: Ruleset) -> Vec<(String, Level)> {
    levels().into_iter().filter(|(_, level)| level.ruleset == ruleset).collect()
}

#[test]
fn the_campaign_is_a_week_and_24_classics_each_with_a_line_of_advice() {
    let levels = levels();
    let (week, classics) = levels.split_at(levels.len() - 24);
    assert!(week.iter().all(|(_, level)| level.ruleset == Ruleset::STANDARD));
    assert!(classics.iter().all(|(_, level)| level.ruleset == Ruleset::CLASSIC));
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels")).unwrap();
    let files = folders.filter_map(|it| fs::read_dir(it.unwrap().path()).ok()).flatten();
    assert_eq!(files.count(), levels.len(), "a level is in no chapter");
    for (name, level) in &levels {
        assert!(!level.hint.is_empty() && level.warnings().is_empty(), "{name}");
        let text = bundled().load(bundled().level_path(name).unwrap(), |text| Ok(text.to_owned()));
        assert_eq!(text.unwrap(), level.to_ron(), "{name} {STALE}");
    }
    let campaign = Campaign::load(&bundled()).unwrap();
    let chain = std::iter::successors(campaign.first_lesson(), |name| campaign.after(name));
    assert!(chain.take(levels.len() + 1).eq(levels.iter().map(|(name, _)| name)));
}

#[test]
fn every_top_medal_is_a_stored_run_that_verifies() {
    let campaign = Campaign::load(&bundled()).unwrap();
    for (name, level) in levels() {
        for clock in [Clock::Real, Clock::Turn] {
            let run = campaign.top_run(&name, clock).unwrap();
            let medals = level.medals.iter().find(|medals| medals.clock == clock).unwrap();
            assert!(*run.setup() == Setup::new(level.clone()).with_clock(clock), "{name} {STALE}");
            assert_eq!(run.verify(), Ok(()), "{name} {STALE}");
            assert!(run.finished() && run.marks().labels().is_empty(), "{name}");
            assert!(run.has_todays_rules(), "{name} {STALE}");
            assert_eq!(run.seconds(), medals.top, "{name} {STALE}");
        }
    }
}

#[test]
fn a_cautious_run_earns_every_classic_bronze() {
    for (name, level) in levels_of(Ruleset::CLASSIC) {
        for medals in &level.medals {
            let setup = Setup::new(level.clone()).with_clock(medals.clock);
            let seconds = dd_solver::cautious_seconds(setup, 2.0 * medals.bronze);
            assert!(
                seconds.is_some_and(|time| time <= medals.bronze),
                "{name} {STALE}: {seconds:?}"
            );
        }
    }
}

#[test]
fn wherever_a_courier_lands_it_can_still_finish() {
    let mut traps = Vec::new();
    for (name, level) in levels() {
        let terrain = level.terrain();
        let streets = Streets::new(&terrain);
        for goal in level.deliveries.iter().flat_map(|job| [job.from, job.to]) {
            let field = FlowField::new(&streets, &[goal]);
            let is_trap = |cell: &_| terrain.surface(*cell).is_some() && !field.leads_from(*cell);
            traps.extend(terrain.cells().find(is_trap).map(|cell| format!("{name} at {cell}")));
        }
    }
    traps.dedup();
    assert_eq!(traps, [""; 0]);
}

#[test]
fn every_classic_can_be_finished_without_its_rails() {
    for (name, mut level) in levels_of(Ruleset::CLASSIC) {
        level.obstacles.retain(|obstacle| !obstacle.is::<dd_game::Rail>());
        assert!(dd_solver::cautious_seconds(Setup::new(level), 200.0).is_some(), "{name}");
    }
}

#[test]
fn the_weeks_medals_and_goals_are_all_won_by_stored_runs() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let mut unmet = Vec::new();
    for (name, level) in levels_of(Ruleset::STANDARD) {
        let medals = level.medals_on(Clock::Real).unwrap();
        let mut open: Vec<Goal> = campaign.goals(&name).to_vec();
        assert_eq!(open.len(), if campaign.is_lesson(&name) { 0 } else { 2 }, "{name}");
        // Where two riders are level, the slower medal is a tenth behind.
        let mut better = 0.0;
        for (file, time) in [
            ("real", medals.top),
            ("gold", medals.gold),
            ("silver", medals.silver),
            ("bronze", medals.bronze),
        ] {
            let run = bundled().load(&format!("runs/{name}-{file}.ron"), Replay::parse).unwrap();
            assert!(
                run.finished() && *run.setup().level == level && run.verify().is_ok(),
                "{name} {STALE}"
            );
            assert!(run.has_todays_rules(), "{name} {STALE}");
            let latest = run.seconds().max(std::mem::replace(&mut better, time)) + 0.11;
            assert!(run.seconds() <= time && time < latest, "{name} {file}");
            let met = run.goals_met(&open);
            open.retain(|goal| !met.contains(goal));
        }
        unmet.extend(open.into_iter().map(|goal| format!("{name}: {goal}")));

        let is_long = level.obstacles.iter().any(|it| it.is::<Checkpoint>());
        let seconds = if is_long { 60.0..=180.0 } else { 15.0..=45.0 };
        let lasts = seconds.contains(&medals.gold) && seconds.contains(&medals.silver);
        assert!(campaign.is_lesson(&name) || lasts, "{name}");
    }
    assert_eq!(unmet, [""; 0]);
}

#[test]
fn the_weeks_top_runs_take_heights_and_rails() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let week = levels_of(Ruleset::STANDARD);
    let line_of = |name: &str| Line::of(&campaign.top_run(name, Clock::Real).unwrap());
    let lines: Vec<_> = week.iter().map(|(name, _)| line_of(name)).collect();
    assert!(lines.iter().filter(|line| line.heights.len() >= 3).count() >= 20);
    assert!(lines.iter().filter(|line| line.rails > 0).count() >= 20);
    assert!(
        week.iter().filter(|(_, it)| it.obstacles.iter().any(|it| it.is::<OneWay>())).count() >= 8
    );

    // A high line that the top run leaves alone is not worth the risk to anyone.
    for ((name, level), line) in week.iter().zip(&lines) {
        let has_high_line = level.obstacles.iter().any(|it| it.is::<RailPath>());
        assert!(!has_high_line || line.rails > 0 && line.heights.len() >= 3, "{name}");
    }
}

#[test]
fn the_sprint_lesson_and_the_jump_lesson_cannot_be_finished_without() {
    let (mut walked, mut jumpless) = (week("full-tilt"), week("mind-the-gap"));
    walked.tuning.set("sprint_push", 1.0).unwrap();
    let outcome = dd_solver::solve(&Setup::new(walked), |_| std::ops::ControlFlow::Continue(()));
    assert_eq!(outcome.err(), Some(dd_solver::SolveError::RanOut));

    jumpless.obstacles.retain(|it| !it.is::<dd_level::obstacles::Kicker>());
    assert!(jumpless.warnings().iter().any(|it| it.message.contains("cannot be reached")));
}

#[test]
fn the_rail_lessons_cannot_be_finished_without_their_rails() {
    for (name, technique) in [("handrail", Technique::Grind), ("the-hoist", Technique::Boost)] {
        let top = Campaign::load(&bundled()).unwrap().top_run(name, Clock::Real).unwrap();
        assert!(Technique::used_in(&top).contains(&technique), "{name}");
        let mut level = week(name);
        level.obstacles.retain(|it| !it.is::<RailPath>());
        assert!(!leads_to_every_stop(&level), "{name}");
    }
}

#[test]
fn the_heights_lesson_and_the_gates_lesson_cannot_be_finished_without() {
    let upstairs = week("upstairs");
    let height = |cell| upstairs.terrain().ground(cell).unwrap();
    assert!(upstairs.obstacles.is_empty());
    assert!(height(upstairs.deliveries[0].to) > height(upstairs.start) + 1);

    let mut walled = week("one-way");
    assert!(leads_to_every_stop(&walled));
    for obstacle in &mut walled.obstacles {
        if let Some(&OneWay { at, .. }) = obstacle.get() {
            *obstacle = Wall::at(at).into();
        }
    }
    assert!(!leads_to_every_stop(&walled));
}

fn leads_to_every_stop(level: &Level) -> bool {
    let streets = Streets::new(&level.terrain());
    let mut stops = level.deliveries.iter().flat_map(|job| [job.from, job.to]);
    stops.all(|stop| FlowField::new(&streets, &[stop]).leads_from(level.start))
}

fn week(name: &str) -> Level {
    bundled().level(name).unwrap().unwrap()
}

#[test]
fn there_is_a_sound_route_for_each_day_of_the_list_and_its_gold_is_a_riders_time() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let route = |day| campaign.daily_route(day).unwrap();
    let later = (1..).map(route).take_while(|it| *it != route(0));
    let routes = Vec::from_iter([route(0)].into_iter().chain(later));
    let courses: std::collections::BTreeSet<_> = routes.iter().map(Level::fingerprint).collect();
    assert!(
        courses.len() == routes.len()
            && routes.len() >= 60
            && routes.iter().all(|it| it.problems().is_empty() && it.warnings().is_empty())
    );
    let outings = dd_solver::ModelRider::Bold.runs(&Setup::new(routes[0].clone()), 60.0);
    let gap = routes[0].medals[0].gold
        - dd_solver::RiderRun::median_clean(&outings).unwrap().run.seconds();
    assert!((0.0..0.11).contains(&gap), "assets/daily.ron is out of date; run scripts/daily");
}

/// Runs the program in `folder`, and returns its exit status, stdout and stderr.
fn run_in(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_dangerous-deliveries"));
    let output = program.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn lane(row: &str) -> String {
    let delivery = "(from: (5, 0), to: (1, 0))";
    format!("(version: 1, name: \"Lane\", map: [{row:?}], start: (0, 0), deliveries: [{delivery}])")
}

#[test]
fn solve_writes_a_replay_that_verify_accepts_or_says_why_not() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("open.ron"), lane("0000000")).unwrap();
    for clock in ["real", "turn"] {
        let (status, solved, progress) =
            run_in(home.path(), &format!("solve open.ron --clock {clock} -o run.ron"));
        assert!(
            status == Some(0) && solved.contains("\"finished\":true") && progress.contains('%')
        );
        assert_eq!(run_in(home.path(), "verify run.ron"), (Some(0), solved, String::new()));
    }
    fs::write(home.path().join("shut.ron"), lane("000#000")).unwrap();
    for (arguments, reason) in
        [("solve shut.ron", "is sealed off"), ("solve open.ron --set push=0", "ran out")]
    {
        let (status, _, error) = run_in(home.path(), arguments);
        assert!(status == Some(1) && error.contains(reason), "{error}");
    }
}

#[test]
fn rate_sends_out_the_riders_and_seeds_that_are_asked_for() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("lane.ron"), lane("0000000")).unwrap();
    let riders = |flags: &str| {
        let (_, rating, _) = run_in(home.path(), &format!("rate lane.ron {flags}"));
        serde_json::from_str::<serde_json::Value>(&rating).unwrap()["riders"].take()
    };
    let (all, some) = (riders("--seeds 5"), riders("--first-seed 2 --seeds 3 --riders bold"));
    assert!(all.as_object().unwrap().keys().eq(["bold", "careful", "keen"]));
    assert!(some.as_object().unwrap().keys().eq(["bold"]));
    let times = |riders: &serde_json::Value| riders["bold"]["times"].as_array().unwrap().clone();
    assert_eq!(times(&some), times(&all)[2..]);
    for (flags, reason) in [("--seeds 0", "0 is not in 1.."), ("--riders rash", "careful, keen")] {
        let (status, _, error) = run_in(home.path(), &format!("rate lane.ron {flags}"));
        assert!(status == Some(2) && error.contains(reason), "{error}");
    }
}

#[test]
fn proving_a_file_sets_its_medals_but_never_drops_a_comment() {
    let home = tempfile::tempdir().unwrap();
    let (path, commented) =
        (home.path().join("lane.ron"), format!("// Mine.\n{}", lane("0000000")));
    fs::write(&path, &commented).unwrap();
    assert_eq!(run_in(home.path(), "solve lane.ron --prove runs").0, Some(1));
    assert_eq!(fs::read_to_string(&path).unwrap(), commented);

    fs::write(&path, lane("0000000")).unwrap();
    assert_eq!(run_in(home.path(), "solve lane.ron --prove runs").0, Some(0));
    let run = dd_game::Replay::load(&home.path().join("runs/lane-turn.ron")).unwrap();
    assert_eq!(Level::load(&path).unwrap().medals[1].top, run.seconds());
}
