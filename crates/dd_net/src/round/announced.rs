//! A rollback runs ticks again, and what happened in them must not be seen and heard twice.

use std::mem::{Discriminant, discriminant};

use bevy::prelude::*;
use dd_game::{Happened, Run, TickLog, What};

/// The ticks by which a correction may move an event for it to be the same one.
const SAME_WITHIN: u32 = 48;

#[derive(Default)]
pub(crate) struct Announced(Vec<SentEvent>);

struct SentEvent {
    tick: u32,
    event: (Entity, Discriminant<What>),
    /// Its tick has been rolled back, and it has not happened again yet.
    is_undone: bool,
}

impl Announced {
    pub fn undo_after(&mut self, tick: u32) {
        self.0.iter_mut().for_each(|told| told.is_undone |= told.tick > tick);
    }

    /// Sends the latest tick's events as messages, but for those that have been sent before.
    pub fn announce(&mut self, world: &mut World) {
        let tick = world.resource::<Run>().tick;
        self.0.retain(|told| told.tick + SAME_WITHIN >= tick);
        let is_new = |happened: &Happened| {
            let event = (happened.body, discriminant(&happened.what));
            let told = SentEvent { tick, event, is_undone: false };
            let undone = self.0.iter().position(|old| old.is_undone && old.event == event);
            match undone {
                Some(index) => self.0[index] = told,
                None => self.0.push(told),
            }
            undone.is_none()
        };
        let events = Vec::from_iter(world.resource::<TickLog>().iter().copied().filter(is_new));
        world.write_message_batch(events);
    }
}
