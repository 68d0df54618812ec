//! The game as a whole. One binary, because each is another link of Bevy.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod allocation;
mod attempts;
mod bookmark;
mod campaign;
mod checkpoints;
mod cli;
mod client;
mod coach;
mod codes;
mod contests;
mod custom_obstacle;
mod daily_result;
mod danger;
mod determinism;
mod devices;
mod diagnostics;
mod directing;
mod editing;
mod fairness;
mod faults;
mod folders;
mod friends;
mod guidance;
mod high_lines;
mod hindsight;
mod host;
mod import;
mod lab;
mod languages;
mod layout;
mod lessons;
mod low_city;
mod menus;
mod network;
mod obstacles;
mod older_rules;
mod pasting;
mod phones;
mod places;
mod properties;
mod race_hud;
mod rail_paths;
mod random_levels;
mod rating;
mod reach;
mod released;
mod replays;
mod rewards;
mod rig;
mod rivals;
mod rollback;
mod saves;
mod seats;
mod session;
mod shell;
mod shift;
mod soak;
mod solver;
mod test_rides;
mod together;
mod touch;
mod traffic;
mod traps;
mod tuning;
mod twists;

#[cfg(unix)]
mod files;

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod drawing;
#[cfg(target_os = "linux")]
mod driver;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod failures;
#[cfg(target_os = "linux")]
mod opening;
#[cfg(target_os = "linux")]
mod window;
