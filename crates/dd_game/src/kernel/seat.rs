//! Seats: the one to four couriers whose keys come from outside the simulation, and are recorded.

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};

use super::{
    body::{Courier, CourierState},
    digest::{Digest, StateHasher},
    run::Run,
    schedule::{Closing, SimTick},
    state,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seats>()
        .init_resource::<CourierQuery>()
        .add_observer(take_seat)
        .add_observer(leave_seat)
        .add_systems(SimTick, finish_with_the_last_seat.in_set(Closing::Finish));
    state::rewind_marker::<Seat>(app);
    state::rewind_marker::<Player>(app);
    // It only sums up state that is hashed elsewhere.
    state::rewind_unhashed::<Progress>(app);
}

/// Makes a courier one of the players. No two couriers should have the same seat.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(immutable)]
#[require(Courier, Progress)]
pub struct Seat(u8);

impl Seat {
    /// The seat of the [`Player`].
    pub const FIRST: Self = Self(0);

    /// Every seat, in order.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The courier in the first [`Seat`], which [`Controls`](crate::Controls) steers. There should be one.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Seat)]
pub struct Player;

/// How one seat's run stands. The run is over once every seat has finished.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The pick-ups and hand-overs that it has made of the level's own deliveries.
    pub waypoints_reached: usize,
    /// The cash that it has earned, in Shift.
    pub score: u32,
    /// The tick in which it finished.
    pub finished: Option<u32>,
}

/// Who is in each seat.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Seats([Option<Entity>; Seat::ALL.len()]);

impl Seats {
    /// The courier in a seat.
    pub fn get(&self, seat: Seat) -> Option<Entity> {
        self.0[seat.index()]
    }

    /// The seats that are taken, in order, with their couriers.
    pub fn iter(&self) -> impl Iterator<Item = (Seat, Entity)> + use<> {
        Seat::ALL.into_iter().zip(self.0).filter_map(|(seat, courier)| Some((seat, courier?)))
    }

    /// A copy of the courier in a seat of `world`.
    pub fn courier(world: &mut World, seat: Seat) -> Option<dd_physics::Courier> {
        let entity = world.resource::<Self>().get(seat)?;
        let kept = world.resource_mut::<CourierQuery>().0.take();
        let mut couriers = kept.unwrap_or_else(|| world.query());
        let courier = couriers.get(world, entity).ok().map(|state| state.get());
        world.resource_mut::<CourierQuery>().0 = Some(couriers);
        courier
    }

    /// Gives a seat its own `T`, which [`PerSeat`] finds again.
    pub fn give<T: Resource>(&self, commands: &mut Commands, seat: Seat, value: T) {
        if seat == Seat::FIRST {
            commands.insert_resource(value);
        } else if let Some(courier) = self.get(seat) {
            commands.entity(courier).insert(Own(value));
        }
    }

    fn vacate(&mut self, courier: Entity) {
        for place in &mut self.0 {
            place.take_if(|seated| *seated == courier);
        }
    }
}

/// Kept, since building a query allocates and this one runs in every tick.
#[derive(Resource, Default)]
struct CourierQuery(Option<QueryState<CourierState>>);

/// What the first seat has as the resource `T`, each of the others has on its courier as this.
#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Own<T: Resource>(pub T);

impl<T: Resource + Digest> Digest for Own<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        self.0.digest(hasher);
    }
}

/// Each seat's `T`, wherever it is kept: see [`Own`].
///
/// ```
/// # use dd_game::{Controls, PerSeat, Seat};
/// fn second_player_brakes(mut controls: PerSeat<Controls>) {
///     if let Some(controls) = controls.get_mut(Seat::ALL[1]) {
///         controls.hold(dd_physics::Key::Brake);
///     }
/// }
/// # bevy::ecs::system::assert_is_system(second_player_brakes);
/// ```
#[derive(SystemParam)]
pub struct PerSeat<'w, 's, T: Resource<Mutability = Mutable>> {
    seats: Res<'w, Seats>,
    first: Option<ResMut<'w, T>>,
    others: Query<'w, 's, &'static mut Own<T>>,
}

impl<T: Resource<Mutability = Mutable>> PerSeat<'_, '_, T> {
    /// A seat's `T`, if it has one.
    pub fn get(&self, seat: Seat) -> Option<&T> {
        if seat == Seat::FIRST {
            return self.first.as_deref();
        }
        self.others.get(self.seats.get(seat)?).ok().map(|own| &own.0)
    }

    /// A seat's `T`, to change it.
    pub fn get_mut(&mut self, seat: Seat) -> Option<&mut T> {
        if seat == Seat::FIRST {
            return self.first.as_deref_mut();
        }
        self.others.get_mut(self.seats.get(seat)?).ok().map(|own| &mut own.into_inner().0)
    }
}

/// Has every seat but the first begin with a default `T` of its own.
pub(super) fn equip_seats<T: Resource + Default>(app: &mut App) {
    app.init_resource::<T>().add_observer(
        |taken: On<Insert, Seat>, seats: Query<&Seat>, mut commands: Commands| {
            if seats.get(taken.entity).is_ok_and(|seat| *seat != Seat::FIRST) {
                commands.entity(taken.entity).insert_if_new(Own(T::default()));
            }
        },
    );
}

fn take_seat(taken: On<Insert, Seat>, couriers: Query<&Seat>, mut seats: ResMut<Seats>) {
    seats.vacate(taken.entity);
    if let Ok(seat) = couriers.get(taken.entity) {
        seats.0[seat.index()] = Some(taken.entity);
    }
}

fn leave_seat(left: On<Remove, Seat>, mut seats: ResMut<Seats>) {
    seats.vacate(left.entity);
}

fn finish_with_the_last_seat(seats: Query<&Progress>, mut run: ResMut<Run>) {
    if !seats.is_empty() && seats.iter().all(|progress| progress.finished.is_some()) {
        run.finish();
    }
}
