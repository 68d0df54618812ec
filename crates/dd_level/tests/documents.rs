//! Levels, tunings and scripts as people write them.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

use bevy::math::IVec2;
use dd_level::{
    file,
    obstacles::{Bumper, OneWay, Platform, PropStart, Rail, Wall},
    script::Script,
    *,
};
use dd_physics::{Clock, Direction, Feature, RailMode, Tuning};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Version 1, which must always load.
const FIRST_RAIL: &str = r##"(
    version: 1,
    name: "First rail",
    // One character a cell: 0-9 and a-z are platforms, # is a wall. (A stray " or [ is harmless.)
    map: [
        "000000000112",
        "000000000112",
        "0000000#0112",
        "000000000112",
    ],
    start: (0, 2),
    obstacles: [
        Rail(from: (2, 2), to: (6, 2), height: 0, mode: Grind), // or Boost
        Wall(at: (5, 0)),
        Platform(at: (0, 0), height: 1),
        OneWay(at: (8, 3), direction: E),
        Bumper(at: (3, 0)),
        Prop(at: (7, 3), mass: 20.0), /* a courier's /* mass */ is 70 */
    ],
    deliveries: [(from: (1, 2), to: (11, 1))],
)"##;

#[test]
fn north_is_up() {
    let terrain = Level::parse(FIRST_RAIL).unwrap().terrain();
    assert_eq!(terrain.feature(IVec2::new(7, 1)), Some(Feature::Wall));
    assert_eq!(
        [(0, 0), (0, 3), (11, 0)].map(|cell| terrain.ground(cell.into())),
        [1, 0, 2].map(Some)
    );
}

#[test]
fn every_fault_is_named_with_its_line_and_column() {
    for (from, to, expected) in [
        ("0000000#0112", "0000000#011", "8:9: ragged map: row 3 has 11 cells"),
        ("0000000#0112", "0000000é0112", "8:17: unknown map character 'é'"),
        ("start:", "begin:", "11:5: Unexpected field named `begin`"),
        ("Wall(at: (5, 0))", "Wall(at: (5, 0), high: 2)", "14:26: Unexpected field named `high`"),
        ("start: (0, 2)", "start: (7, 1)", "11:12: the start at (7, 1) is inside a wall"),
        ("start: (0, 2)", "start: (5, 0)", "11:12: the start at (5, 0) is inside a wall"),
        (
            "start: (0, 2)",
            "start: (-2147483648, 2)",
            "11:12: the start at (-2147483648, 2) is outside",
        ),
        ("to: (6, 2)", "to: (6, 3)", "13:9: the rail at (2, 2) is crooked"),
        ("to: (6, 2)", "to: (2, 2)", "13:9: the rail at (2, 2) has no length"),
        (
            "to: (6, 2)",
            "to: (-2147483648, 2)",
            "13:9: the rail's end at (-2147483648, 2) is outside",
        ),
        ("height: 1", "height: 36", "15:9: height 36 is above the limit of 35"),
        ("Bumper(at: (3, 0))", "Bumper(at: (7, 1))", "17:9: the bumper at (7, 1) is inside a wall"),
        ("20.0", "NaN", "18:9: `mass` must be a finite number"),
        ("20.0", "1e99", "18:9: `mass` must be a finite number"),
        ("to: (11, 1)", "to: (12, 1)", "20:18: the hand-over at (12, 1) is outside the 12 x 4 map"),
        ("version: 1,", "version: 4, hover: true,", "2:14: version 4 is newer"),
    ] {
        let error =
            Level::parse(&FIRST_RAIL.replace(from, to)).unwrap_err().in_file("a.ron").to_string();
        assert!(error.starts_with(&format!("a.ron:{expected}")), "{error}");
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{FIRST_RAIL}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 6] = [
        format!("\u{feff}{FIRST_RAIL}").into(),
        FIRST_RAIL.replace('\n', "  \r\n").into(),
        FIRST_RAIL.replace('\n', "\r").into(),
        FIRST_RAIL.replace("    ", "\t").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in variants {
        assert_eq!(Level::parse(&file::decode(&bytes).unwrap()), Level::parse(FIRST_RAIL));
    }
    let latin_1 = file::decode(b"(\n name: \"Caf\xe9\")").unwrap_err().to_string();
    assert_eq!(latin_1, "2:12: this is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn no_cut_off_level_panics_or_loads() {
    assert!((0..FIRST_RAIL.len()).all(|length| Level::parse(&FIRST_RAIL[..length]).is_err()));
}

#[test]
fn maps_load_up_to_the_limit_and_no_further() {
    let level = |width: usize, depth: usize| {
        let rows = format!("\"{}\",", "0".repeat(width)).repeat(depth);
        Level::parse(&format!("(version: 1, name: \"\", map: [{rows}], start: (0, 0))"))
    };
    assert_eq!(level(2048, 1024).unwrap().map.size(), IVec2::new(2048, 1024));
    assert!(level(2049, 1).unwrap_err().to_string().contains("the limit is 2048 x 2048"));
    assert!(level(0, 0).unwrap_err().to_string().contains("the map is empty"));
}

#[test]
fn any_level_survives_being_saved_and_loaded() {
    for seed in 0..200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let cell =
            |rng: &mut ChaCha8Rng| IVec2::new(rng.random_range(1..20), rng.random_range(1..20));
        let text = |rng: &mut ChaCha8Rng| -> String {
            (0..rng.random_range(0..9))
                .map(|_| {
                    ['"', '\\', '\n', '\r', '\0', '/', '#', 'é', '🛹', ' '][rng.random_range(0..10)]
                })
                .collect()
        };
        let mut level = Level::new(text(rng), cell(rng));
        (level.hint, level.start) = (text(rng), cell(rng));
        for at in level.map.cells() {
            level.map.set(
                at,
                if rng.random() { Tile::Wall } else { Tile::Ground(rng.random_range(0..36)) },
            );
        }
        for _ in 0..rng.random_range(0..3) {
            let (at, to, height, mass) =
                (cell(rng), cell(rng), rng.random_range(0..36), rng.random_range(0.001..1e6));
            level.obstacles.extend([
                Rail {
                    from: at,
                    to,
                    height,
                    mode: if rng.random() { RailMode::Grind } else { RailMode::Boost },
                }
                .into(),
                Wall::at(at).into(),
                Platform::area(at, at, height).into(),
                OneWay { at, direction: Direction::N.turned(height.into()) }.into(),
                Bumper { at }.into(),
                PropStart { at, mass }.into(),
            ]);
            level.deliveries.push(Delivery { from: at, to });
            level.rivals.push(RivalStart { at, mass });
            level.stops.push(to);
            level.districts.push(District { style: Style::Depot, from: at, to });
            level.medals.push(Medals {
                clock: Clock::Turn,
                top: mass,
                gold: 1.0,
                silver: 2.5,
                bronze: 0.1,
            });
        }
        let saved = level.to_ron();
        assert_eq!(
            Level::parse_draft(&file::decode(saved.as_bytes()).unwrap(), &ObstacleKinds::default()),
            Ok(level),
            "{saved}"
        );
        assert!(!file::has_comments(&saved));
    }
}

#[test]
fn tunings_keep_their_defaults_and_name_their_faults() {
    let mut tuning = Tuning::default();
    tuning.set("pace", 3.0).unwrap();
    assert_eq!(tuning_file::parse("\u{feff}(version: 1, pace: 3)"), Ok(tuning));
    assert_eq!(tuning_file::parse(&tuning_file::to_ron(&tuning)), Ok(tuning));
    for (text, expected) in [
        (
            "(\n  speed_damp: 1.0)",
            "2:15: `speed_damp` must be a finite number strictly between 0 and 1",
        ),
        ("(pace: inf)", "1:8: `pace` must be a finite number"),
        ("(space: 1.0)", "`space`"),
        ("(pace: 1.0, pace: 2.0)", "duplicate"),
        ("(version: 7, lift: 1.0)", "version 7 is newer"),
        (" ", "empty"),
    ] {
        let error = tuning_file::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_script_can_be_cut_anywhere() {
    let script: Script = "E*3 N*0 brake .*2".parse().unwrap();
    for length in 0..8 {
        let mut cut = script.clone();
        cut.truncate(length);
        assert!(cut.inputs().eq(script.inputs().take(length as usize)));
    }
    assert!(["E*", "E*-1", "E*1*2", "*3", "EE"].iter().all(|bad| bad.parse::<Script>().is_err()));
}
