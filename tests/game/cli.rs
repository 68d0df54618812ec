//! The program's commands, run with no display.

use std::{fs, io::Read, path::Path, process::Stdio};

use serde_json::json;

use crate::shell::{BINARY, Shell, program};

#[test]
fn simulate_prints_a_line_for_each_tick_or_turn() {
    let shell = Shell::new();
    let ticks = shell.json("simulate lane.ron --inputs .+E*2");
    let first = json!({"tick": 1, "position": [1.0, 1.0], "height": 0, "speed": [0.0, 0.0], "balance": [0.0, 0.0], "state": "running", "load": 0, "events": []});
    assert_eq!((ticks.len(), &ticks[0]), (3, &first));
    assert_eq!(shell.json("simulate lane.ron --inputs .+E*2 --last"), ticks[2..]);
    let turns = shell.json("simulate lane.ron --clock turn --set push=0.5 --inputs E");
    assert_eq!((&turns[0]["tick"], &turns[0]["speed"]), (&json!(59), &json!([0.5, 0.0])));
}

#[test]
fn the_turn_of_a_fall_says_fallen() {
    let shell = Shell::new();
    let line = &shell
        .json("simulate lane.ron --clock turn --set fall_threshold=0.5 --inputs E*3+W --last")[0];
    assert_eq!((&line["state"], &line["events"]), (&json!("fallen"), &json!(["fell:balance"])));
}

#[test]
fn a_recorded_run_verifies_and_ends_with_its_finish() {
    let shell = Shell::new();
    let last = &shell.json("simulate lane.ron --inputs E*999 --last --record run.replay")[0];
    assert_eq!(last["events"], json!(["delivered", "finished"]));
    fs::remove_file(shell.folder().join("lane.ron")).unwrap();
    let verdict = &shell.json("verify run.replay")[0];
    assert_eq!((&verdict["ticks"], &verdict["finished"]), (&last["tick"], &json!(true)));
}

#[test]
fn every_built_in_level_and_a_city_pass_check() {
    let shell = Shell::new();
    let (_, names, _) = shell.run("levels");
    assert!(names.lines().any(|name| name == "playground"));
    assert_eq!(shell.run("city --seed 3 -o city.ron").0, 0);
    let (status, _, warnings) = shell.run(&format!("check {}city.ron", names.replace('\n', " ")));
    // `traps.rs` has the one that is known.
    assert_eq!((status, warnings.matches("warning:").count()), (0, 1), "{warnings}");
}

#[test]
fn a_generated_city_is_the_same_every_time() {
    let shell = Shell::new();
    let city = |name: &str| {
        assert_eq!(shell.run(&format!("city --seed 5 --size 48x40 --rivals 3 -o {name}")).0, 0);
        fs::read(shell.folder().join(name)).unwrap()
    };
    assert_eq!(city("a.ron"), city("b.ron"));
    assert_eq!(shell.json("simulate a.ron --shift 1 --inputs .*10").len(), 10);
}

#[test]
fn bad_input_exits_1_with_its_cause_and_wrong_usage_exits_2() {
    let shell = Shell::new();
    for (line, status, cause) in [
        ("check lane.ron bad.ron", 1, "bad.ron:5:12: the start at (12, 1) is inside a wall"),
        ("check missing.ron", 1, "missing.ron: no such file"),
        ("check .", 1, "cannot read"),
        ("simulate lane.ron --inputs E+up", 1, "word 2, `up`"),
        ("simulate lane.ron --inputs E+x3", 1, "E*3"),
        ("simulate lane.ron --inputs @missing", 1, "missing: cannot read"),
        ("simulate lane.ron --inputs E --tuning Ice", 1, "classic, forgiving, ice"),
        ("simulate lane.ron --inputs E*99999999999999", 1, "limit"),
        ("simulate lane.ron --inputs E --set speed_damp=1", 1, "strictly between 0 and 1"),
        ("simulate lane.ron --inputs E --set pace=NaN", 1, "`pace` must be a finite number"),
        ("simulate lane.ron --inputs E --set spin=1", 1, "unknown constant `spin`"),
        ("simulate lane.ron --inputs E --tuning lane.ron", 1, "lane.ron:3:"),
        ("simulate lane.ron --inputs E --record lane.ron/run", 1, "cannot write"),
        ("city --seed 1 --size 99999999999x9 -o c.ron", 1, "x"),
        ("verify lane.ron", 1, "not a replay"),
        ("watch lane.ron", 1, "not a replay"),
        ("simulate lane.ron", 2, "--inputs"),
        ("simulate lane.ron --inputs E --clock fast", 2, "fast"),
        ("rate lane.ron --clock turn", 2, "unexpected argument"),
        ("fly", 2, "fly"),
    ] {
        let (actual, _, errors) = shell.run(line);
        assert!(actual == status && errors.contains(cause), "{line}: {actual}, {errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_explained_in_one_line() {
    let (status, _, errors) = Shell::new().run("play playground");
    assert!(
        status == 1 && errors.lines().count() == 1 && errors.contains("no display"),
        "{errors}"
    );
}

#[test]
fn a_trace_that_nobody_reads_ends_quietly() {
    let shell = Shell::new();
    let mut command = program(
        Path::new(BINARY),
        shell.folder(),
        &["simulate", "lane.ron", "--inputs", ".*9999999"],
    );
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_binary_alone_runs_from_any_folder() {
    // Beside the build, so that a link will do. A copy is open for writing while other tests fork.
    let folder = tempfile::Builder::new()
        .prefix("café au lait")
        .tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap();
    let alone = folder.path().join(Path::new(BINARY).file_name().unwrap());
    fs::hard_link(BINARY, &alone).unwrap();
    let arguments = ["simulate", "playground", "--tuning", "ice", "--inputs", "E"];
    assert!(program(&alone, folder.path(), &arguments).output().unwrap().status.success());
}

#[test]
fn a_script_comes_from_a_file_or_from_standard_input() {
    let shell = Shell::new();
    shell.write("keys.txt", "\u{feff}E*20\r\nN*5 \r\n");
    let expected = shell.json("simulate lane.ron --inputs E*20+N*5");
    assert_eq!(shell.json("simulate lane.ron --inputs @keys.txt"), expected);
    let (_, piped, _) = shell.run_with_input("simulate lane.ron --inputs -", "E*20 N*5");
    assert_eq!(piped, shell.run("simulate lane.ron --inputs @keys.txt").1);
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let shell = Shell::new();
    shell.write("loud.ron", &shell.read("lane.ron").replace("Lane", "\x1b[2J\u{9b}"));
    shell.write("broken.ron", &shell.read("loud.ron").replace("map:", "\x1b[2Jmap:"));
    for line in [
        "solve loud.ron",
        "check broken.ron",
        "check \x1b[2J.ron",
        "simulate lane.ron --inputs \x1b[2J",
        "simulate lane.ron --inputs E --set \x1b[2J=1",
        "simulate lane.ron --inputs E --clock \x1b[2J",
    ] {
        let (_, out, errors) = shell.run(line);
        let printed = out + &errors;
        assert!(printed.contains("\\u001b[2J"), "{line:?}: {printed:?}");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n'), "{printed:?}");
    }
}

#[test]
fn a_ghost_from_another_course_is_refused_with_the_reason() {
    let shell = Shell::new();
    shell.json("simulate lane.ron --inputs E*9 --record lane.replay");
    let (status, _, errors) = shell.run("play playground --ghost lane.replay");
    assert!(status == 1 && errors.contains("another course, \"Lane\""), "{errors}");
}
