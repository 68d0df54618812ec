//! Who wears and rides what.

use bevy::ecs::{query::QueryData, system::SystemParam};
use dd_game::{Entrant, Mass, Rival};

use super::{
    body::{Costume, SKINS, Wheels},
    outfit::Outfit,
};
use crate::prelude::*;

/// Draws an entity that has a `Pose` as a see-through courier.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Ghost {
    /// Its colour.
    pub tint: Color,
}

/// Draws an entity that has a `Pose` as a solid courier of a player's size, in this colour.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Jacket(pub Color);

/// What settles a figure's looks.
#[derive(QueryData)]
pub(super) struct Wearer {
    pub seat: Option<&'static Seat>,
    pub ghost: Option<&'static Ghost>,
    pub mass: Option<&'static Mass>,
    jacket: Option<&'static Jacket>,
    id: Option<&'static dd_game::BodyId>,
    is_rival: Has<Rival>,
}

/// What the courier in a seat, or in none, wears and rides.
#[derive(SystemParam)]
pub(crate) struct SeatStyles<'w> {
    outfit: Res<'w, Outfit>,
    viewers: Res<'w, Viewers>,
    setup: Option<Res<'w, Setup>>,
}

impl SeatStyles<'_> {
    pub fn outfit(&self, seat: Option<&Seat>) -> Outfit {
        if seat == Some(&self.viewers.foremost()) { *self.outfit } else { default() }
    }

    pub fn jacket(&self, seat: Option<&Seat>) -> Paint {
        let usual = seat.map_or(palette::RIVAL, |seat| palette::SEATS[seat.index()]);
        self.entrant(seat).map_or(usual, Entrant::colour).into()
    }

    pub(super) fn costume(&self, wearer: &WearerItem) -> Costume {
        let WearerItem { seat, jacket, ghost, .. } = *wearer;
        // A player's wheels show their build, whatever they carry.
        let build = self.entrant(seat).map(|it| it.build).unwrap_or_default();
        let mass = wearer.mass.filter(|_| seat.is_none()).map_or(build.mass(), |mass| mass.0);
        let number = wearer.id.filter(|_| wearer.is_rival).map_or(0, |id| id.0 as usize);
        Costume {
            jacket: jacket.map_or_else(|| self.jacket(seat), |it| it.0.into()),
            skin: SKINS[seat.map_or(number, |seat| seat.index()) % SKINS.len()],
            wheels: Wheels::for_mass(mass),
            outfit: self.outfit(seat),
            is_player: seat.is_some() || jacket.is_some() || ghost.is_some(),
        }
    }

    fn entrant(&self, seat: Option<&Seat>) -> Option<&Entrant> {
        self.setup.as_ref()?.entrant(*seat?)
    }
}
