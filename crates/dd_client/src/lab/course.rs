//! A course in tuning: six loops, each of which one constant puts right.

use std::ops::RangeInclusive;

use dd_game::hindsight::{History, Trace};
use dd_level::{
    obstacles::{Kicker, Water},
    tuning_file::Overrides,
};
use dd_words::{Phrase, phrase};

use super::LabScene;
use crate::prelude::*;

/// A scene whose demonstration has to be tuned until it meets some conditions.
#[derive(Clone, Copy, Debug)]
pub struct Exercise {
    /// Its advice is the task, and its sliders the constants that may change.
    pub scene: LabScene,
    /// The one of those that does it.
    pub constant: &'static str,
    /// What there was to learn.
    pub lesson: &'static str,
    conditions: fn(&Trace, &Tuning) -> Vec<Check>,
}

/// One condition of an [`Exercise`].
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// What is asked, and what the ride gives.
    pub words: Phrase,
    /// Whether that will do.
    pub is_met: bool,
}

impl Check {
    /// The message has the `$value` and what is `$asked`.
    fn within(key: &'static str, value: f32, wanted: RangeInclusive<f32>) -> Self {
        let asked = match (*wanted.start(), *wanted.end()) {
            (f32::MIN, most) => phrase!("check-at-most", most),
            (least, f32::MAX) => phrase!("check-or-more", least),
            (least, most) => phrase!("check-between", least, most),
        };
        // What is shown is what is judged.
        let value = (value * 100.0).round() / 100.0;
        Self { words: phrase!(key, value, asked), is_met: wanted.contains(&value) }
    }

    fn peak_lean(ride: &Trace, tuning: &Tuning, least: f32) -> Self {
        let share = (100.0 * ride.peak_lean() / tuning.fall_threshold).round();
        Self::within("check-leans", share, least..=f32::MAX)
    }
}

impl Exercise {
    /// Rides `demo`, the scene's demonstration, under `tuning`.
    pub fn check(&self, demo: &History, tuning: Tuning, terrain: &Terrain) -> Vec<Check> {
        let ride = demo.stretch(0..usize::MAX).unwrap_or_default().trace(tuning, terrain);
        let mut checks = (self.conditions)(&ride, &tuning);
        checks.push(Check { words: phrase!("check-stays-up"), is_met: !ride.falls() });
        let changes = Overrides::between(&Tuning::default(), &tuning);
        let others =
            changes.as_slice().iter().filter(|(name, _)| !self.scene.sliders.contains(name));
        checks.extend(
            others.map(|(name, _)| Check {
                words: phrase!("check-leaves-alone", name),
                is_met: false,
            }),
        );
        checks
    }
}

/// The course, in order.
pub const COURSE: [Exercise; 6] = [
    Exercise {
        scene: LabScene::new("Stop short", square)
            .advice("Stop from a sprint within two cells, without losing top speed.")
            .sliders(&["speed_damp", "brake_damp", "push"])
            .demo("E+*200 brake*90"),
        constant: "brake_damp",
        lesson: "brake_damp acts only while you brake. Top speed is push / (1 - speed_damp).",
        conditions: |ride, _| {
            vec![
                Check::within("check-stops-in-cells", cells_after(ride, 200), f32::MIN..=2.0),
                Check::within("check-top-speed", ride.top_speed(), 3.35..=f32::MAX),
            ]
        },
    },
    Exercise {
        scene: LabScene::new("The long glide", square)
            .advice("Let go after a second, and glide on for 8 to 12 cells.")
            .sliders(&["speed_damp", "brake_damp", "push"])
            .demo("E*64 .*200"),
        constant: "speed_damp",
        lesson: "speed_damp sets both the top speed and how long it lasts, so a little goes a long way.",
        conditions: |ride, _| {
            vec![Check::within("check-glides-cells", cells_after(ride, 64), 8.0..=12.0)]
        },
    },
    Exercise {
        scene: LabScene::new("Turn on the spot", square)
            .advice("Make a U-turn at full speed possible, but only just.")
            .sliders(&["brake_damp", "turn_factor", "sprint_lean"])
            .demo("E*150 W*130 brake*60"),
        constant: "turn_factor",
        lesson: "turn_factor scales the lean of every turn alike, so it decides which is the sharpest safe one.",
        conditions: |ride, tuning| vec![Check::peak_lean(ride, tuning, 75.0)],
    },
    Exercise {
        scene: LabScene::new("A lean that lingers", square)
            .advice("After this gentle turn, still be leaning a second later.")
            .sliders(&["balance_damp", "turn_factor", "brake_damp"])
            .demo("E*100 NE*20 .*110"),
        constant: "balance_damp",
        lesson: "balance_damp is the lean's memory: the higher it is, the more one turn adds to the next.",
        conditions: |ride, tuning| {
            let lean = ride.get(120 + 64).map_or(0.0, |it| it.lean / tuning.fall_threshold);
            vec![Check::within("check-still-leans", (100.0 * lean).round(), 5.0..=f32::MAX)]
        },
    },
    Exercise {
        scene: LabScene::new("No hands", long_rail)
            .advice(
                "Grind this rail to its end with no correction, and keep it a little frightening.",
            )
            .sliders(&["rail_damp", "rail_wobble", "rail_correction"])
            .demo("E*310 brake*70"),
        constant: "rail_wobble",
        lesson: "On a rail the lean grows by rail_wobble a step, so that sets the longest rail with no correction.",
        conditions: |ride, tuning| vec![Check::peak_lean(ride, tuning, 50.0)],
    },
    Exercise {
        scene: LabScene::new("Over the canal", canal)
            .advice("Clear the canal at a run, and keep your feet on the far side.")
            .sliders(&["kicker_lift", "landing_lean", "balance_damp"])
            .demo("E*260 brake*70"),
        constant: "kicker_lift",
        lesson: "A jump climbs at kicker_lift times the Speed, so its length grows with the square of the Speed.",
        conditions: |_, _| Vec::new(),
    },
];

/// How far a ride goes after so many ticks.
fn cells_after(ride: &Trace, ticks: usize) -> f32 {
    let from = ride.get(ticks - 1).map_or(ride.end(), |point| point.position);
    from.at.distance(ride.end().at)
}

fn square(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (39, 12), 0));
    commands.spawn((Player, Position::on((3, 5))));
    Ok(())
}

fn long_rail(commands: &mut Commands) -> Result {
    commands.spawn(Rail::new((5, 5), (32, 5), 0, RailMode::Grind).ok_or("a crooked rail")?);
    square(commands)
}

fn canal(commands: &mut Commands) -> Result {
    commands.spawn(Water::area((12, 0), (16, 12)));
    commands.spawn_batch([4, 5, 6].map(|y| Kicker { at: ivec2(11, y), direction: Direction::E }));
    square(commands)
}
