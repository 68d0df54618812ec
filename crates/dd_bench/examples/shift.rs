//! A tick of a Shift in traffic. Given the path of another build of this program, it times the two in
//! turns. It also compiles in the release fc92761, so it uses only what that has.

use std::{env, path::Path, process::Command, time::Duration};

use bevy::prelude::Result;
use dd_bench::timed;
use dd_game::{Mode, Setup, Simulation, shift::Scoring};
use dd_level::Level;
use dd_physics::{Direction, Key};

const SHIFTS: u64 = 10;
const TURNS: usize = 15;

fn main() -> Result {
    let Some(other) = env::args_os().nth(1) else {
        println!("{:.3} µs a tick", microseconds_a_tick()?);
        return Ok(());
    };
    let (programs, mut turns) = ([env::current_exe()?, other.into()], Vec::new());
    for _ in 0..TURNS {
        turns.push((time_of(&programs[0])?, time_of(&programs[1])?));
    }
    turns.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    let (ours, theirs) = turns[TURNS / 2];
    println!("the median turn: {ours:.1} µs against {theirs:.1}, or {:.2} times", theirs / ours);
    Ok(())
}

/// Whole shifts, in which the player rides in circles.
fn microseconds_a_tick() -> Result<f64> {
    let level = Level::parse(include_str!("shift.ron"))?;
    let (mut spent, mut ticks) = (Duration::ZERO, 0);
    for seed in 0..SHIFTS {
        let scoring = Scoring::parse(include_str!("../../../assets/scoring.ron"))?;
        let setup = Setup::new(level.clone()).with_mode(Mode::Shift { seed, scoring });
        let mut simulation = Simulation::new(setup);
        spent += timed(|| {
            while simulation.run().finished.is_none() {
                let eighths = simulation.run().tick as i32 / 40;
                simulation.play(Key::Push(Direction::N.turned(eighths)));
            }
        });
        ticks += simulation.run().tick;
    }
    Ok(spent.as_secs_f64() * 1e6 / f64::from(ticks))
}

fn time_of(program: &Path) -> Result<f64> {
    let printed = String::from_utf8(Command::new(program).output()?.stdout)?;
    Ok(printed.split(' ').next().unwrap_or_default().parse()?)
}
