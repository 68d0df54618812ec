//! How parcels change hands, and how a stack of them is spilled.

use std::ops::Range;

use glam::IVec2;

use crate::{
    advance::Courier,
    body::{Events, Handling, Position},
    consignment::Consignment,
    key::Direction,
    rules::{Edition, Rules},
    terrain::{Terrain, cell_of},
};

/// A spilled parcel rolls so many cells, if it can. That is too far to reach from where one fell.
const ROLLS: [i32; 3] = [2, 3, 1];

/// Where one parcel of a [`Round`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    /// At its pick-up.
    Waiting,
    /// On the stack.
    Carried,
    /// On this cell, after a fall.
    Spilled([i16; 2]),
    /// Handed over.
    Delivered,
}

/// Which of a level's parcels a courier has picked up, spilled and delivered.
///
/// With room for one parcel they go in order, and it is never spilled. With room for more, they go
/// in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// Used only with room for more than one.
    stack: [Whereabouts; Self::MOST_DELIVERIES],
    deliveries: usize,
    reached: usize,
    carry: u8,
    load: u8,
}

impl Round {
    /// The most deliveries that can go in any order.
    pub const MOST_DELIVERIES: usize = 16;

    /// A round of so many deliveries, none begun, with room for `carry` parcels at once.
    pub fn new(deliveries: usize, carry: u8) -> Self {
        let carry = if deliveries > Self::MOST_DELIVERIES { 1 } else { carry.max(1) };
        Self { stack: [Whereabouts::Waiting; _], deliveries, reached: 0, carry, load: 0 }
    }

    /// Where one delivery's parcel is.
    pub fn whereabouts(&self, parcel: usize) -> Whereabouts {
        if self.carry > 1 {
            return self.stack.get(parcel).copied().unwrap_or(Whereabouts::Waiting);
        }
        match self.reached.saturating_sub(2 * parcel) {
            0 => Whereabouts::Waiting,
            1 => Whereabouts::Carried,
            _ => Whereabouts::Delivered,
        }
    }

    /// The most that can be carried at once.
    pub fn carry(&self) -> u8 {
        self.carry
    }

    /// How many are being carried.
    pub fn load(&self) -> u8 {
        self.load
    }

    /// The pick-ups and hand-overs so far. Gathering a spilled parcel is neither.
    pub fn reached(&self) -> usize {
        self.reached
    }

    /// How many have been handed over.
    pub fn delivered(&self) -> usize {
        let is_under_way = |it: &&_| matches!(it, Whereabouts::Carried | Whereabouts::Spilled(_));
        (self.reached - self.stack.iter().filter(is_under_way).count()) / 2
    }

    /// Whether all are delivered.
    pub fn is_over(&self) -> bool {
        self.reached == 2 * self.deliveries
    }

    /// The parcels that may be dealt with next.
    pub fn open_parcels(&self) -> Range<usize> {
        let next = self.reached / 2;
        if self.carry > 1 { 0..self.deliveries } else { next..self.deliveries.min(next + 1) }
    }

    /// Whether passing a parcel's [next stop](Self::next_stop) now would count.
    pub fn is_due(&self, parcel: usize) -> bool {
        let has_room = self.load < self.carry;
        self.open_parcels().contains(&parcel)
            && match self.whereabouts(parcel) {
                Whereabouts::Waiting | Whereabouts::Spilled(_) => has_room,
                Whereabouts::Carried => true,
                Whereabouts::Delivered => false,
            }
    }

    /// Where to ride next for a parcel.
    pub fn next_stop(
        &self,
        parcel: usize,
        Consignment { from, to, .. }: Consignment,
    ) -> Option<IVec2> {
        match self.whereabouts(parcel) {
            Whereabouts::Waiting => Some(from),
            Whereabouts::Spilled(cell) => Some(cell.map(i32::from).into()),
            Whereabouts::Carried => Some(to),
            Whereabouts::Delivered => None,
        }
    }

    /// Picks a parcel up or hands it over, if that [is due](Self::is_due).
    pub fn reach(&mut self, parcel: usize) {
        if !self.is_due(parcel) {
            return;
        }
        let before = self.whereabouts(parcel);
        let hands_over = before == Whereabouts::Carried;
        self.reached += usize::from(!matches!(before, Whereabouts::Spilled(_)));
        self.load = if hands_over { self.load - 1 } else { self.load + 1 };
        if self.carry > 1 {
            self.stack[parcel] =
                if hands_over { Whereabouts::Delivered } else { Whereabouts::Carried };
        }
    }

    /// Follows a courier's latest tick: a fall ruins what is fragile and spills a stack, and passing a stop
    /// hands a parcel over or picks one up. `tell` hears of each parcel's new whereabouts.
    pub fn follow(
        &mut self,
        deliveries: &[Consignment],
        (courier, events): (&mut Courier, &Events),
        (terrain, rules): (&Terrain, &Rules),
        mut tell: impl FnMut(Whereabouts),
    ) {
        for parcel in self.open_parcels().filter(|_| events.fell.is_some()) {
            if deliveries.get(parcel).is_some_and(|it| it.is_fragile)
                && self.whereabouts(parcel) == Whereabouts::Carried
            {
                (self.reached, self.load) = (self.reached - 1, self.load - 1);
                if self.carry > 1 {
                    self.stack[parcel] = Whereabouts::Waiting;
                }
                tell(Whereabouts::Waiting);
            }
        }
        if events.fell.is_some() && self.carry > 1 {
            let carried = self.stack.iter_mut().filter(|it| **it == Whereabouts::Carried);
            for (parcel, cell) in carried.zip(spill_cells(courier.position, terrain)) {
                *parcel = Whereabouts::Spilled(cell.to_array().map(|part| part as i16));
                tell(*parcel);
            }
            self.load = 0;
        }
        // The first test is only a quick way of failing the second.
        let range = rules.reach() + events.moved.abs().element_sum() + 0.01;
        let is_passed = |cell: IVec2| {
            cell.as_vec2().distance_squared(courier.position.at) <= range * range
                && courier.passes(terrain.position(cell), events, rules)
        };
        loop {
            let passed = self.open_parcels().filter(|&parcel| {
                let Some(job) = deliveries.get(parcel) else { return false };
                let is_there =
                    if job.aboard.is_some() && self.whereabouts(parcel) == Whereabouts::Carried {
                        job.doorstep(courier.position.at, terrain, courier.tick)
                            .is_some_and(|it| courier.passes(it, events, rules))
                    } else {
                        self.next_stop(parcel, *job).is_some_and(is_passed)
                    };
                is_there && self.is_due(parcel)
            });
            // Handing over comes first, since it makes room.
            let first = passed.min_by_key(|it| self.whereabouts(*it) != Whereabouts::Carried);
            let Some(parcel) = first else { break };
            self.reach(parcel);
            tell(self.whereabouts(parcel));
        }
        courier.handling.carry(self.load, rules);
    }
}

impl Courier {
    /// Whether, in the tick of these `events`, it came near enough for a parcel to change hands.
    pub fn passes(&self, target: Position, events: &Events, rules: &Rules) -> bool {
        !self.stance.is_fallen() && self.position.passed_within(rules.reach(), target, events.moved)
    }
}

impl Handling {
    /// Notes how many parcels the courier has. In a version 1 level they weigh nothing.
    pub fn carry(&mut self, parcels: u8, rules: &Rules) {
        self.load = if rules.edition() == Edition::First { 0 } else { parcels };
    }
}

/// Cells for parcels that a courier who lies here has spilled, without end. Each can be ridden to
/// from here and back in a straight line, and is out of the way of movers if any is.
pub fn spill_cells(position: Position, terrain: &Terrain) -> impl Iterator<Item = IVec2> {
    let here = cell_of(position.at);
    // Neighbours in this order are far apart, so that the parcels scatter.
    let ways = (0..8).map(|index| Direction::NE.turned(index * 3));
    let rolls = ROLLS.into_iter().flat_map(move |cells| ways.clone().map(move |way| (way, cells)));
    let is_open = move |&(way, cells): &(Direction, i32)| {
        let is_two_way = |step| {
            let from = here + way.offset() * step;
            terrain.can_step(from, way) && terrain.can_step(from + way.offset(), way.turned(4))
        };
        terrain.is_safe(here + way.offset() * cells) && (0..cells).all(is_two_way)
    };
    rolls
        .filter(is_open)
        .map(move |(way, cells)| here + way.offset() * cells)
        .chain(std::iter::repeat(here))
}
