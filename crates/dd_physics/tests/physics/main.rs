//! The rules, checked against their worked values, outside oracles and their own laws.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod contacts;
mod equations;
mod laws;
mod obstacles;
mod rails;
mod scene;
mod vectors;
mod zones;
