//! A scene's demonstration: it plays until the player steers, and comes back when they have stopped.

use bevy::window::CursorMoved;
use dd_game::{hindsight::RideLoop, restart};

use super::OpenScene;
use crate::{
    flow::{Restart, TimeRequests},
    input::Actions,
    prelude::*,
};

/// The seconds with no key and no mouse after which it comes back.
const IDLE_TIME: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_off.run_if(in_state(Phase::Ready)))
        .add_systems(FixedPreUpdate, demonstrate.run_if(in_state(Screen::Playing)))
        .add_systems(Update, (hand_over, come_back).run_if(in_state(Screen::Playing)));
}

/// A command that plays the demonstration from its start.
pub(crate) struct WatchDemo;

impl Command for WatchDemo {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Some(mut open) = world.get_resource_mut::<OpenScene>() else { return };
        open.is_demonstrating = true;
        world.resource_mut::<ActiveRules>().set_clock(Clock::Real);
        world.resource_mut::<TimeRequests>().frozen = false;
        Restart.apply(world);
    }
}

/// A command that makes it the loop.
pub(crate) struct LoopDemo;

impl Command for LoopDemo {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Some(demo) = world.get_resource::<OpenScene>().map(|it| it.demo.clone()) else {
            return;
        };
        world.resource_mut::<Controls>().release_all();
        let mut ride_loop = world.resource_mut::<RideLoop>();
        ride_loop.pin(demo);
        ride_loop.play();
    }
}

/// A demonstration waits for no key.
fn set_off(open: If<Res<OpenScene>>, mut next: ResMut<NextState<Phase>>) {
    if open.is_demonstrating && matches!(*next, NextState::Unchanged) {
        next.set(Phase::Riding);
    }
}

fn demonstrate(
    open: If<Res<OpenScene>>,
    run: Res<Run>,
    rules: Res<ActiveRules>,
    ride_loop: Res<RideLoop>,
    mut controls: ResMut<Controls>,
    mut commands: Commands,
) {
    if open.is_demonstrating && rules.clock() == Clock::Real && !ride_loop.is_on_show() {
        controls.release_all();
        match open.script.input(run.tick) {
            Some(input) => {
                controls.sprint(input.sprint);
                controls.hold(input.key);
            }
            None => commands.queue(restart),
        }
    }
}

fn hand_over(
    mut open: If<ResMut<OpenScene>>,
    actions: Res<Actions>,
    mut controls: ResMut<Controls>,
    mut requests: ResMut<TimeRequests>,
    mut commands: Commands,
) {
    if open.is_demonstrating && actions.just_steered() {
        open.is_demonstrating = false;
        requests.frozen = false;
        controls.release_all();
        commands.queue(Restart);
    }
}

fn come_back(
    open: If<Res<OpenScene>>,
    controls: Res<Controls>,
    ride_loop: Res<RideLoop>,
    requests: Res<TimeRequests>,
    rules: Res<ActiveRules>,
    mut mouse: MessageReader<CursorMoved>,
    time: Res<Time<Real>>,
    mut idle_for: Local<f32>,
    mut commands: Commands,
) {
    let is_thinking = requests.frozen || rules.clock() == Clock::Turn || ride_loop.is_on_show();
    let is_in_use = mouse.read().count() > 0 || controls.has_key() || is_thinking;
    let is_due = !open.is_demonstrating && !open.script.is_empty() && open.exercise.is_none();
    *idle_for = if is_due && !is_in_use { *idle_for + time.delta_secs() } else { 0.0 };
    if *idle_for > IDLE_TIME {
        commands.queue(WatchDemo);
    }
}
