//! Shift mode.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The scoring rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {}

pub(crate) fn plugin(_app: &mut App) {}
