//! Who a rival is in a version 2 level: its name, its nerve, its stack and its earnings.

use bevy::prelude::*;
use dd_physics::Edition;

use super::pilot::Nerve;
use crate::{
    kernel::{BodyId, Digest, RewindApp, Rival, RunStarted, StateHasher},
    setup::Setup,
};

const NAMES: [&str; 16] = [
    "Swift", "Magpie", "Ferret", "Bolt", "Puffin", "Otter", "Dash", "Wren", "Badger", "Gull",
    "Comet", "Stoat", "Heron", "Pike", "Skip", "Marten",
];

pub(super) fn plugin(app: &mut App) {
    app.rewind_component::<Career>().add_observer(begin_careers);
}

/// A rival's name and how it is doing. Rivals have one in version 2 levels.
#[derive(Component, Clone, Copy, Debug)]
pub struct Career {
    id: u32,
    /// The most parcels that it takes at once.
    appetite: u8,
    load: u8,
    /// Whether it has begun to hand its stack over.
    is_unloading: bool,
    /// The length of the way that it is on, if it is carrying.
    hauled: f32,
    cash: u32,
}

impl Career {
    /// What it is called. In a crowd, names repeat.
    pub fn name(&self) -> &'static str {
        NAMES[self.id as usize % NAMES.len()]
    }

    /// What its deliveries have paid, in Shift.
    pub fn cash(&self) -> u32 {
        self.cash
    }

    pub(super) fn nerve(&self) -> Nerve {
        Nerve::RIVALS[self.id as usize % Nerve::RIVALS.len()]
    }

    pub(super) fn load(&self) -> u8 {
        self.load
    }

    /// Whether its next stop is for another parcel.
    pub(super) fn wants_more(&self) -> bool {
        self.load == 0 || !self.is_unloading && self.load < self.appetite
    }

    /// Notes the length of the way that it has set off on.
    pub(super) fn set_off(&mut self, cells: f32) {
        self.hauled = cells * f32::from(self.load.min(1));
    }

    pub(super) fn pick_up(&mut self) {
        self.is_unloading = false;
        self.load += 1;
    }

    /// Returns the pay.
    pub(super) fn hand_over(&mut self, fare_a_cell: f32) -> u32 {
        let pay = (self.hauled * fare_a_cell) as u32;
        self.is_unloading = true;
        self.load = self.load.saturating_sub(1);
        self.cash = self.cash.saturating_add(pay);
        pay
    }

    /// A rival does not stop to gather what it spills.
    pub(super) fn spill(&mut self) {
        self.load = 0;
    }
}

fn begin_careers(
    _: On<RunStarted>,
    setup: Res<Setup>,
    rivals: Query<(Entity, &BodyId), With<Rival>>,
    mut commands: Commands,
) {
    if setup.level.edition == Edition::First {
        return;
    }
    for (rival, &BodyId(id)) in &rivals {
        let appetite = 1 + (id / 2 % u32::from(setup.level.carry.max(1))) as u8;
        commands.entity(rival).insert(Career {
            id,
            appetite,
            load: 0,
            is_unloading: false,
            hauled: 0.0,
            cash: 0,
        });
    }
}

impl Digest for Career {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.load).add(&self.is_unloading).add(&self.hauled).add(&self.cash);
    }
}
