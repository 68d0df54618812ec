//! Parcels, and a level's own list of deliveries.

use std::sync::Arc;

use bevy::prelude::*;
use dd_level::Delivery;

use crate::{
    body::{BodyId, Events, Player, Position, Stance},
    digest::{Digest, StateHasher},
    happened::{Happened, TickLog, What},
    obstacles::Ground,
    run::{Mode, Run, RunCleared, RunStarted, Setup},
    schedule::{SimSystems, SimTick},
    snapshot::RewindApp,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Waypoints>()
        .rewind_component::<Cargo>()
        .rewind_resource::<Waypoints>()
        .rewind_resource::<Itinerary>()
        .add_observer(plan_itinerary)
        .add_observer(drop_itinerary)
        .add_systems(SimTick, follow_itinerary.in_set(SimSystems::Score).in_set(ItinerarySystems));
}

/// The first part of [`SimSystems::Score`]. Other scoring goes after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ItinerarySystems;

/// What makes a parcel harder to carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ParcelKind {
    /// Nothing.
    #[default]
    Plain,
    /// It adds to its courier's mass.
    Heavy,
    /// One fall ruins it.
    Fragile,
}

/// The shape that ties a parcel to its recipient and its mark on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are shapes")]
pub enum Badge {
    #[default]
    Circle,
    Triangle,
    Square,
}

impl Badge {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Circle, Self::Triangle, Self::Square];
}

/// A thing to deliver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parcel {
    /// How it rides.
    pub kind: ParcelKind,
    /// Its mark.
    pub badge: Badge,
}

/// What a courier carries.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Cargo(pub Option<Parcel>);

/// Which end of a delivery a waypoint is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointKind {
    /// The parcel waits here.
    PickUp,
    /// The recipient waits here.
    HandOver,
}

/// A place for the player to ride to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is now. Recipients may walk.
    pub position: dd_physics::Position,
    /// Which end of the delivery it is.
    pub kind: WaypointKind,
    /// The parcel concerned.
    pub parcel: Parcel,
    /// Whether passing it now would count. If not, it shows what comes next.
    pub active: bool,
    /// What the job pays, in Shift.
    pub fare: Option<u32>,
    /// The rival who is going for it too.
    pub rival: Option<BodyId>,
}

impl Waypoint {
    /// An active waypoint with no fare and no rival.
    pub fn new(position: dd_physics::Position, kind: WaypointKind, parcel: Parcel) -> Self {
        Self { position, kind, parcel, active: true, fare: None, rival: None }
    }
}

/// What there is to ride to, in any mode. The view and the HUD read this and need know no more.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Waypoints(pub Vec<Waypoint>);

impl Waypoints {
    /// The cells of those that would count now.
    pub fn active_cells(&self) -> Vec<IVec2> {
        let active = self.iter().filter(|waypoint| waypoint.active);
        active.map(|waypoint| dd_physics::cell_of(waypoint.position.at)).collect()
    }
}

/// The player's way through a level's deliveries, which are done in order.
#[derive(Resource, Clone, Debug)]
pub struct Itinerary {
    deliveries: Arc<[Delivery]>,
    /// Pick-ups and hand-overs, counted alike.
    reached: usize,
}

impl Itinerary {
    /// The deliveries made so far, and in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.reached / 2, self.deliveries.len())
    }

    /// The pick-ups and hand-overs made so far.
    pub fn waypoints_reached(&self) -> usize {
        self.reached
    }

    fn waypoint(&self, index: usize, ground: &Ground) -> Option<Waypoint> {
        let delivery = self.deliveries.get(index / 2)?;
        let (cell, kind) = match index % 2 {
            0 => (delivery.from, WaypointKind::PickUp),
            _ => (delivery.to, WaypointKind::HandOver),
        };
        let parcel = Parcel { badge: Badge::ALL[index / 2 % Badge::ALL.len()], ..default() };
        Some(Waypoint {
            active: index == self.reached,
            ..Waypoint::new(ground.position(cell), kind, parcel)
        })
    }

    /// The next waypoint and the one after, so that the player can plan a line through the first.
    fn show(&self, waypoints: &mut Waypoints, ground: &Ground) {
        waypoints.clear();
        waypoints.extend((self.reached..self.reached + 2).filter_map(|i| self.waypoint(i, ground)));
    }
}

fn plan_itinerary(
    _: On<RunStarted>,
    setup: Res<Setup>,
    ground: Res<Ground>,
    mut waypoints: ResMut<Waypoints>,
    mut commands: Commands,
) {
    if setup.mode == Mode::Route && !setup.level.deliveries.is_empty() {
        let itinerary =
            Itinerary { deliveries: setup.level.deliveries.as_slice().into(), reached: 0 };
        itinerary.show(&mut waypoints, &ground);
        commands.insert_resource(itinerary);
    }
}

fn drop_itinerary(_: On<RunCleared>, mut waypoints: ResMut<Waypoints>, mut commands: Commands) {
    waypoints.clear();
    commands.remove_resource::<Itinerary>();
}

fn follow_itinerary(
    itinerary: Option<ResMut<Itinerary>>,
    mut players: Query<(Entity, &Position, &Events, &Stance, &mut Cargo), With<Player>>,
    ground: Res<Ground>,
    mut waypoints: ResMut<Waypoints>,
    mut run: ResMut<Run>,
    mut log: ResMut<TickLog>,
) {
    let (Some(mut itinerary), Some(player)) = (itinerary, players.iter_mut().next()) else {
        return;
    };
    let (body, position, events, stance, mut cargo) = player;
    let passed =
        |next: &Waypoint| !stance.is_fallen() && position.passed(next.position, events.moved);
    while let Some(waypoint) = itinerary.waypoint(itinerary.reached, &ground).filter(passed) {
        let mut note = |what| log.push(Happened { body, at: **position, what });
        itinerary.reached += 1;
        itinerary.show(&mut waypoints, &ground);
        **cargo = (waypoint.kind == WaypointKind::PickUp).then_some(waypoint.parcel);
        note(if cargo.is_some() { What::PickedUp } else { What::Delivered { cash: 0 } });
        if waypoints.is_empty() {
            run.finish();
            note(What::Finished);
        }
    }
}

impl Digest for Parcel {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.kind as u32)).add(&(self.badge as u32));
    }
}

impl Digest for Cargo {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

impl Digest for Itinerary {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.reached);
    }
}

impl Digest for Waypoints {
    /// Waypoints only show state that is held, and hashed, elsewhere.
    fn digest(&self, _: &mut StateHasher) {}
}
