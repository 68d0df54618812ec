//! What the player wears and rides. None of it changes the ride.

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// The first seat's looks.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outfit {
    /// Underfoot.
    pub board: Board,
    /// On top.
    pub helmet: Helmet,
    /// Behind.
    pub trail: Trail,
}

/// A skateboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say how they look")]
pub enum Board {
    #[default]
    Standard,
    Longboard,
    Surfboard,
    Rocket,
    Golden,
    Neon,
}

/// What is on the helmet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say how they look")]
pub enum Helmet {
    #[default]
    Standard,
    Propeller,
    Ears,
    Horns,
    Crown,
    Halo,
}

/// The marks that the wheels leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say how they look")]
pub enum Trail {
    #[default]
    Standard,
    Chalk,
    Neon,
    Fire,
    Rainbow,
    Stardust,
}
