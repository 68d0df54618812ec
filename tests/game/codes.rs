//! Share codes: their format, and finding them in what people send.

use std::fs;

use bevy::prelude::*;
use dd_client::campaign::Campaign;
use dd_game::*;
use dd_level::Level;
use dd_physics::Clock;
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib};
use rayon::prelude::*;

use crate::{
    client::Client,
    contests::{avenue, city, contest},
    rig::{self, data},
    shell::Shell,
};

fn read(text: &str) -> Result<Challenge, String> {
    Challenge::read(text, &default()).map_err(|error| error.to_string())
}

fn challenge() -> Challenge {
    Challenge::of_run(rig::ride(Setup::new(avenue()), "E+*400"), Some("Ada".to_owned().into()))
}

/// As `docs/commands.md` describes it.
pub fn unpacked(code: &str) -> String {
    let bytes = |group| u64::try_from(base62::decode(group).unwrap()).unwrap().to_be_bytes();
    let packed = Vec::from_iter(code.as_bytes()[3..].chunks(11).flat_map(bytes));
    String::from_utf8(decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

pub fn packed(text: &str) -> String {
    let mut packed = compress_to_vec_zlib(text.as_bytes(), 1);
    packed.resize(packed.len().next_multiple_of(8), 0);
    let digits = |group: &[u8; 8]| format!("{:0>11}", base62::encode(u64::from_be_bytes(*group)));
    format!("DD2{}", String::from_iter(packed.as_chunks().0.iter().map(digits)))
}

/// A code of each version.
fn codes() -> [String; 2] {
    let first = fs::read_to_string(data("first-day.code")).unwrap();
    [first.trim().to_owned(), challenge().to_code().unwrap()]
}

/// What people write around a code, which stands at `{}`.
const MESSAGES: [&str; 10] = [
    "Try my map: {}",
    "TODD99 - {}",
    "TODD2 {} DD1-ish, eh?",
    "DD2: {}",
    "version: 2 of my map: {} (hashes: none)",
    "(my map: {})",
    "ADD me! Beat this: “{}” lol",
    "**{}**zzzzzzzzzzzzzzzzzzzzzzzz",
    "[race me](https://example.org/#{})",
    "今天的挑战{}加油",
];

#[test]
fn every_built_in_level_but_the_long_ones_with_its_top_run_fits_a_chat_message() {
    let campaign = Campaign::load(&dangerous_deliveries::bundled()).unwrap();
    let length = |name| {
        let challenge =
            Challenge::of_run(campaign.top_run(name, Clock::Real).unwrap(), Some(default()));
        let is_long = challenge.level.all::<dd_level::obstacles::Checkpoint>().next().is_some();
        let code = challenge.to_code().unwrap();
        assert_eq!(read(&code), Ok(challenge));
        // Anything else is formatting in some chat, or ends the word that a double click selects.
        assert!(code.bytes().all(|it| it.is_ascii_alphanumeric()), "{code}");
        (!is_long).then_some(code.len())
    };
    let mut lengths: Vec<_> =
        Vec::from_iter(campaign.names()).into_par_iter().filter_map(length).collect();
    lengths.sort_unstable();
    println!(
        "{} to {} characters, with a median of {}",
        lengths[0],
        lengths[lengths.len() - 1],
        lengths[lengths.len() / 2]
    );
    assert!(lengths.iter().all(|length| *length <= 2000), "{lengths:?}");
}

#[test]
fn every_kind_of_run_comes_back_whole() {
    let mut retuned = rig::app_with(Setup::new(rig::busy_level()));
    rig::press(&mut retuned, rig::keys("E*40"));
    retuned.world_mut().resource_mut::<ActiveRules>().set_clock(Clock::Turn);
    rig::press(&mut retuned, rig::keys("N*3"));
    rewind(retuned.world_mut(), 5);
    let mut shift = dd_client::flow::city_shift(3, &dangerous_deliveries::bundled()).unwrap();
    shift.tuning.push = 0.5;
    let runs = [
        rig::ride(shift, "E*99"),
        rig::ride(contest(Format::Rush, city(1), 1, 4, 1), "N*99"),
        Replay::of(retuned.world_mut()).unwrap(),
    ];
    for challenge in runs.map(|run| Challenge::of_run(run, None)) {
        assert_eq!(read(&challenge.to_code().unwrap()), Ok(challenge));
    }
}

#[test]
fn a_code_survives_wrapping_and_quoting() {
    for code in codes() {
        let lines = Vec::from_iter(code.as_bytes().chunks(3).map(|it| str::from_utf8(it).unwrap()));
        for text in [
            format!("```\r\n{}\r\n```", lines.join("\r\n> ")),
            lines.join(" \u{200b}\u{a0}"),
            code.replace('_', "\\_"),
        ] {
            assert_eq!(read(&text), Ok(read(&code).unwrap()), "{text}");
        }
    }
}

#[test]
fn a_code_is_found_among_other_words() {
    for code in codes() {
        let after_a_failed_try = format!("{} oops, here is all of it: {{}}", &code[..99]);
        for message in MESSAGES.into_iter().chain([&*after_a_failed_try]) {
            let text = message.replace("{}", &code);
            assert!(Challenge::is_in(&text), "{message}");
            assert_eq!(read(&text), Ok(read(&code).unwrap()), "{message}");
        }
    }
}

#[test]
fn a_message_that_is_pasted_starts_the_race() {
    let mut client = Client::new();
    for message in &MESSAGES[..2] {
        client.paste(&message.replace("{}", &challenge().to_code().unwrap()));
        assert!(client.is_waiting() && client.shows("Ada did it in"), "{message}");
        client.tap(KeyCode::Escape).click("Leave");
    }
}

#[test]
fn words_alone_are_no_code_and_nor_is_a_file_that_quotes_one() {
    for message in MESSAGES {
        assert!(!Challenge::is_in(&message.replace("{}", "the usual place")), "{message}");
    }
    let quoting = format!("// After {}\n{}", codes()[0], avenue().to_ron());
    assert_eq!(read(&quoting), Ok(Challenge::of_level(avenue())));
    let broken = quoting.replace("start: (2, 4)", "start: (99, 4)");
    assert!(read(&broken).unwrap_err().contains("outside"));
}

#[test]
#[cfg(unix)]
fn commands_find_a_code_among_other_words() {
    let (shell, [_, code]) = (Shell::new(), codes());
    let expected = shell.run(&format!("verify {code}"));
    assert_eq!(expected.0, 0);
    for message in MESSAGES.map(|message| message.replace("{}", &code)) {
        assert_eq!(shell.sh(&format!("game verify '{message}'")), expected, "{message}");
        assert_eq!(shell.run_with_input("verify -", &message), expected, "{message}");
    }
    assert!(shell.run("check TODD99-map.ron").2.contains("no such file"));
}

#[test]
fn a_code_that_is_cut_newer_huge_or_untrue_is_refused_for_that() {
    let code = challenge().to_code().unwrap();
    for length in 14..code.len() - 11 {
        assert!(read(&code[..length]).unwrap_err().contains("cut off"), "{length}");
    }
    let text = unpacked(&code);
    assert_eq!(read(&packed(&text)), Ok(challenge()));
    let count = format!("E+*{}", challenge().run.unwrap().ticks());
    for (code, cause) in [
        (format!("TODD1 - {}", code.replacen("DD2", "DD3", 1)), "version, 3, is newer"),
        (code.replacen("DD2A", "DD2z", 1), "damaged"),
        (packed(&(text.clone() + &" ".repeat(20 << 20))), "too large"),
        (packed(&text.replace(&count, "E+*9000000")), "too long"),
        (packed(&text.replace(&count, "E+*60")), "do not lead to the result"),
        (packed(&text.replace("rules:", "rules:99")), "of the rules"),
        (packed(&text.replace("start: (2, 4)", "start: (99, 4)")), "outside"),
        (format!("{}A{}", &code[..40], &code[40..]), "the code cannot be used"),
    ] {
        assert!(read(&code).unwrap_err().contains(cause), "{cause}: {:?}", read(&code));
    }
}

#[test]
fn a_code_of_version_1_stays_readable() {
    let challenge = read(&fs::read_to_string(data("first-day.code")).unwrap()).unwrap();
    assert_eq!(
        (challenge.level.name.as_str(), challenge.sender.unwrap().to_string()),
        ("First day", "Ada".to_owned())
    );
    assert!(challenge.run.unwrap().finished());
}

#[test]
fn commands_take_a_code_in_place_of_a_file() {
    let shell = Shell::new();
    shell.run("simulate lane.ron --inputs E*400 --record run");
    let [level, run] =
        ["lane.ron", "run --name Ada"].map(|file| shell.run(&format!("share {file}")).1);
    assert_eq!((level.lines().count(), run.lines().count()), (1, 1));
    shell.write("message.txt", &format!("Try this:\r\n{run}"));
    let (level, run) = (level.trim(), run.trim());
    for (command, file, code) in [
        ("verify", "run", run),
        ("verify", "run", "message.txt"),
        ("solve", "lane.ron", level),
        ("simulate --inputs E*9", "lane.ron", run),
    ] {
        assert_eq!(
            shell.json(&format!("{command} {code}")),
            shell.json(&format!("{command} {file}"))
        );
    }
    assert_eq!(
        (shell.run(&format!("check {level}")).1, shell.run(&format!("share {run}")).1.trim()),
        ("<code>: ok\n".to_owned(), run)
    );
    for (line, cause) in [
        (format!("verify {level}"), "no run"),
        (format!("check {}", &level[..50]), "cut off"),
        ("share bad.ron".to_owned(), "bad.ron:"),
    ] {
        let (status, _, errors) = shell.run(&line);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn playing_a_code_keeps_its_level_and_its_run() {
    let message = format!("Try my map: {}", challenge().to_code().unwrap());
    let desktop = crate::desktop::Desktop::start(tempfile::tempdir().unwrap(), &["play", &message]);
    let folders = desktop.folders();
    assert_eq!(Level::load(&folders.levels.join("Avenue.ron")), Ok(avenue()));
    assert_eq!(Replay::load(&folders.replays.join("Ada on Avenue.replay")).ok(), challenge().run);
}
