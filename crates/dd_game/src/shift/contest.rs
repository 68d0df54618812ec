//! Rivals who go for the player's offers.

use bevy::prelude::*;
use dd_physics::{TICKS_PER_SECOND, cell_of};

use super::{News, Shift};
use crate::{
    body::{BodyId, Player, Position, Rival},
    delivery::Cargo,
    rival::{Errand, Roads},
    run::Run,
};

/// The ticks between one rival taking an interest and the next.
const INTEREST_INTERVAL: u32 = 3 * TICKS_PER_SECOND / 2;

/// One offer of the three is always left to the player.
const MOST_CONTESTED: usize = 2;

/// A rival joins in only with a route this much longer than the player's, so that the race can be
/// won by setting off at once.
const HEAD_START: f32 = 6.0;

/// And only from within this many cells, as the crow flies.
const EARSHOT: f32 = 40.0;

/// Settles the races that have been won, and starts new ones.
pub(super) fn contest_offers(
    mut shift: ResMut<Shift>,
    (run, roads): (Res<Run>, Res<Roads>),
    players: Query<&Position, With<Player>>,
    mut rivals: Query<(&BodyId, &Position, &mut Cargo, &mut Errand), With<Rival>>,
) {
    for slot in 0..shift.offers.len() {
        let Some(offer) = shift.offers[slot].as_mut().filter(|it| it.rival.is_some()) else {
            continue;
        };
        match rivals.iter_mut().find(|rival| Some(*rival.0) == offer.rival) {
            // It was empty-handed when it set off.
            Some((.., mut cargo, mut errand)) if cargo.is_some() => {
                (**cargo, *errand) = (Some(offer.parcel), Errand::to(offer.to));
                let news = News::Snatched(offer.parcel);
                (shift.offers[slot], shift.news) = (None, Some((news, run.tick)));
                shift.summary.snatched += 1;
            }
            Some((.., errand)) if errand.goal() == Some(offer.from) => {}
            _ => offer.rival = None,
        }
    }

    let racing = shift.offers.map(|offer| offer.and_then(|offer| offer.rival));
    let is_due = shift.job.is_none() && run.tick.is_multiple_of(INTEREST_INTERVAL);
    if !is_due || racing.iter().flatten().count() >= MOST_CONTESTED {
        return;
    }
    let slot = shift.dice.below(racing.len());
    let Some(offer) = shift.offers[slot].as_mut().filter(|it| it.rival.is_none()) else { return };
    let stop = &roads.stops()[offer.from];
    let route = |position: &Position| stop.field.length(cell_of(position.at));
    let shortest = players.iter().next().and_then(route).unwrap_or(0.0) + HEAD_START;
    let idle = rivals.iter_mut().filter(|(id, position, cargo, _)| {
        let in_earshot = position.at.distance(stop.cell.as_vec2()) <= EARSHOT;
        in_earshot && cargo.is_none() && !racing.contains(&Some(**id))
    });
    let entrants = idle.filter_map(|(id, position, _, errand)| {
        Some((route(position).filter(|length| *length >= shortest)?, *id, errand))
    });
    if let Some((_, id, mut errand)) =
        entrants.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
    {
        (offer.rival, *errand) = (Some(id), Errand::to(offer.from));
    }
}
