//! The hash of a run's state, which replays store. This is a format: it must give the same number in
//! every release, wherever the state is kept and whatever becomes of its types.
//!
//! The hash is a wrapping sum of *terms*, so no order of spawning changes it. A term is what a
//! [`StateHasher`] makes of the values that this file feeds it. Every term of a body begins with the body's
//! id, except that the first seat's terms as a seat do not. A few terms hold nothing else.
//! What other plugins declare is left out, so that a replay verifies in a program that lacks them.

use bevy::{ecs::query::QueryData, prelude::*};
use dd_physics::{Build, Key};

use crate::{
    courier::{
        Badge, CourierState, Intent, Mass, Parcel, ParcelKind, Position, Seat, Speed, Stack,
    },
    modes::{
        Itinerary, ParcelPlace, Racer, Rush,
        shift::{Job, Offer, Shift, TipJar},
    },
    rivals::{Career, Errand},
    tick::{BodyId, Digest, Marks, Run, StateHasher, hash_declared},
};

pub(super) fn plugin(app: &mut App) {
    let bodies = Bodies(Some(app.world_mut().query()));
    app.insert_resource(bodies);
}

/// A hash of the exact state of the run, with what other plugins have [declared](crate::RewindApp).
pub fn state_hash(world: &mut World) -> u64 {
    replay_hash(world).wrapping_add(hash_declared(world))
}

/// A hash of the game's own state, as replays hold it.
pub fn replay_hash(world: &mut World) -> u64 {
    let mut sum = Sum::default();
    let run = world.resource::<Run>();
    sum.term(None, |term| term.add(&run.tick).add(&run.finished).add(&run.score));
    sum.term(None, |term| term);
    if let Some(rush) = world.get_resource::<Rush>() {
        sum.term(None, |term| term.add(rush));
    }
    let mut bodies = world.resource_mut::<Bodies>().0.take().unwrap_or_else(|| world.query());
    bodies.iter(world).for_each(|body| sum.body(&body));
    world.resource_mut::<Bodies>().0 = Some(bodies);
    sum.0
}

/// The hash that a replay ends in, given the [`replay_hash`] of its last tick. The keys of a run that was
/// restarted from a checkpoint are those of an unbroken one, so only this tells them apart once the mark has been
/// taken out of a file.
pub(super) fn final_hash_of(state: u64, marks: Marks) -> u64 {
    let mut sum = Sum(state);
    if marks.restarted {
        sum.term(None, |term| term.add(&state));
    }
    sum.0
}

/// Kept, since building a query allocates.
#[derive(Resource)]
struct Bodies(Option<QueryState<HashedBody>>);

#[derive(QueryData)]
struct HashedBody {
    id: &'static BodyId,
    position: &'static Position,
    speed: &'static Speed,
    mass: &'static Mass,
    courier: Option<(CourierState, &'static Intent, &'static Stack)>,
    errand: Option<&'static Errand>,
    career: Option<&'static Career>,
    racer: Option<&'static Racer>,
    seat: Option<&'static Seat>,
    itinerary: Option<&'static Itinerary>,
    shift: Option<&'static Shift>,
}

#[derive(Default)]
struct Sum(u64);

impl Sum {
    fn term(
        &mut self,
        id: Option<&BodyId>,
        feed: impl FnOnce(&mut StateHasher) -> &mut StateHasher,
    ) {
        let mut term = StateHasher::default();
        if let Some(id) = id {
            term.add(id);
        }
        self.0 = self.0.wrapping_add(feed(&mut term).finish());
    }

    fn body(&mut self, body: &HashedBodyItem) {
        let id = Some(body.id);
        self.term(id, |term| term);
        self.term(id, |term| term.add(&body.position.at).add(&body.position.height));
        self.term(id, |term| term.add(&body.speed.0));
        self.term(id, |term| term.add(&body.mass.0));
        let Some((state, intent, stack)) = &body.courier else { return };
        let courier = state.get();
        self.term(id, |term| term.add(&courier.balance));
        self.term(id, |term| term.add(&courier.stance));
        self.term(id, |term| term.add(&courier.handling));
        self.term(id, |term| term.add(&courier.turn));
        self.term(id, |term| term.add(&intent.0));
        self.term(id, |term| term.add(&state.pass_through().0));
        self.term(id, |term| term.add(&stack.top()));
        if let Some(errand) = body.errand {
            self.term(id, |term| term.add(errand));
        }
        if let Some(career) = body.career {
            self.term(id, |term| {
                term.add(&stack.load())
                    .add(&career.is_unloading)
                    .add(&career.hauled)
                    .add(&career.cash())
            });
        }
        if let Some(racer) = body.racer {
            self.term(id, |term| term.add(&racer.waypoints_reached()).add(&racer.finished()));
        }
        let Some(seat) = body.seat else { return };
        let id = id.filter(|_| *seat != Seat::FIRST);
        if id.is_some() {
            self.term(id, |term| term);
        }
        if let Some(itinerary) = body.itinerary {
            self.term(id, |term| term.add(itinerary));
        }
        if let Some(shift) = body.shift {
            self.term(id, |term| term.add(shift));
        }
    }
}

impl Digest for Key {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.heading()).add(&(*self == Self::Brake));
    }
}

impl Digest for dd_physics::Stance {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Running => hasher.add(&0),
            Self::OnRail(rail) => hasher.add(&1).add(&rail.ends().0),
            Self::Grinding { rail, sideways, approach } => {
                hasher.add(&2).add(&rail.ends().0).add(sideways).add(approach)
            }
            Self::Fallen { ticks_left } => hasher.add(&3).add(ticks_left),
            Self::Airborne { altitude, climb } => hasher.add(&4).add(altitude).add(climb),
        };
    }
}

impl Digest for dd_physics::Turn {
    fn digest(&self, hasher: &mut StateHasher) {
        match self {
            Self::Ready => hasher.add(&0),
            Self::Moving { from, ticks_left } => hasher.add(&1).add(from).add(ticks_left),
            Self::Waiting { ticks_left } => hasher.add(&2).add(ticks_left),
            Self::GettingUp => hasher.add(&3),
            Self::Flying => hasher.add(&4),
        };
    }
}

impl Digest for dd_physics::Handling {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.key).add(&self.excused).add(&self.assisted);
        if self.sprint || self.load > 0 || self.grace > 0 || self.dry_cell.is_some() {
            hasher.add(&self.sprint).add(&self.load).add(&self.grace).add(&self.dry_cell);
        }
        if self.build != Build::Middle {
            hasher.add(&self.build.mass());
        }
    }
}

impl Digest for Parcel {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&match self.kind {
            ParcelKind::Plain => 0,
            ParcelKind::Heavy => 1,
            ParcelKind::Fragile => 2,
        });
        hasher.add(&match self.badge {
            Badge::Circle => 0,
            Badge::Triangle => 1,
            Badge::Square => 2,
        });
    }
}

impl Digest for Errand {
    fn digest(&self, hasher: &mut StateHasher) {
        let (best, since) = self.watchdog.best.unzip();
        hasher.add(&self.goal()).add(&best).add(&since).add(&self.watchdog.shakes);
    }
}

impl Digest for Itinerary {
    fn digest(&self, hasher: &mut StateHasher) {
        let parcels = self.parcels();
        hasher.add(&parcels.reached());
        if parcels.carry() > 1 {
            for (index, trip) in self.deliveries().iter().enumerate() {
                hasher.add(&parcels.next_stop(index, *trip));
            }
        }
    }
}

impl Digest for Shift {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.dice).add(&self.ticks_left).add(&self.refill_share);
        hasher.add(self.offers.as_slice()).add(&self.jobs().count());
        self.jobs().for_each(|job| job.digest(hasher));
        hasher.add(&self.cash());
    }
}

impl Digest for Offer {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.from).add(&self.to).add(&self.parcel).add(&self.fare);
        hasher.add(&self.stroll).add(&self.rival);
    }
}

impl Digest for Job {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.offer)
            .add(&self.par)
            .add(&self.ticks_left)
            .add(&self.falls)
            .add(&self.tips);
        if let Some(cell) = self.spilled {
            hasher.add(&cell);
        }
    }
}

impl Digest for TipJar {
    fn digest(&self, hasher: &mut StateHasher) {
        let (rail, cells) = self.grind.unzip();
        let (passing, is_clean) = self.passing.unzip();
        let (hit, when) = self.hit.unzip();
        hasher.add(&self.cash).add(&self.kinds).add(&self.done.iter().flatten().count());
        hasher.add(&rail).add(&cells).add(&passing).add(&is_clean).add(&hit).add(&when);
        hasher.add(&self.teetering);
        if self.take_off.is_some() || self.shaving.is_some() {
            let (mover, is_clean) = self.shaving.unzip();
            hasher.add(&self.take_off).add(&mover).add(&is_clean);
        }
    }
}

impl Digest for Rush {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.dice)
            .add(&self.ticks_left)
            .add(&self.refill_share)
            .add(self.cash.as_slice());
        for job in self.jobs.iter().flatten() {
            hasher.add(&job.to).add(&job.fare).add(&job.place.cell());
            if let ParcelPlace::Carried(seat) = job.place {
                hasher.add(&seat.index());
            }
        }
    }
}
