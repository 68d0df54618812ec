//! The viewer's choice of camera for replays, and the controls of the orbit.

use bevy::input::{
    mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    touch::Touches,
};
use bevy_egui::input::EguiWantsInput;
use dd_view::{Director, Shot};

use crate::{
    input::{Action, Actions},
    prelude::*,
};

/// The radians that the orbit turns for a pixel of a drag, and for a second of a key or the stick.
const DRAG: f32 = 0.006;
const TURN_RATE: Vec2 = Vec2::new(2.0, 1.0);

/// A stick rests anywhere within this share of its travel.
const DEAD_ZONE: f32 = 0.2;

/// The factor that it zooms by for a notch of the wheel, and for a second of a key.
const NOTCH: f32 = 1.12;
const ZOOM_RATE: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    let controls = (switch, orbit, orbit_by_touch).chain().run_if(in_state(Screen::Watch));
    app.init_resource::<ReplayCamera>().add_systems(Update, controls.before(super::choose_shot));
}

/// It lasts until the game is closed.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ReplayCamera {
    /// As it was ridden.
    #[default]
    North,
    Follow,
    Trackside,
    Orbit,
}

impl ReplayCamera {
    pub const ALL: [Self; 4] = [Self::North, Self::Follow, Self::Trackside, Self::Orbit];

    pub fn name(self) -> Phrase {
        match self {
            Self::North => phrase!("camera-north"),
            Self::Follow => phrase!("camera-follow"),
            Self::Trackside => phrase!("camera-trackside"),
            Self::Orbit => phrase!("camera-orbit"),
        }
    }

    pub(super) fn shot(self) -> Option<Shot> {
        match self {
            Self::North => None,
            Self::Follow => Some(Shot::Follow),
            Self::Trackside => Some(Shot::Trackside),
            Self::Orbit => Some(Shot::Orbit),
        }
    }
}

fn switch(actions: Res<Actions>, mut camera: ResMut<ReplayCamera>) {
    if actions.just_pressed_one_of(KeyCode::KeyC, GamepadButton::North) {
        *camera = ReplayCamera::ALL[(*camera as usize + 1) % ReplayCamera::ALL.len()];
    }
}

/// Touching any of its controls begins an orbit from where the camera is.
fn orbit(
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    window: Single<&Window>,
    actions: Res<Actions>,
    buttons: Res<ButtonInput<MouseButton>>,
    wheel: Res<AccumulatedMouseScroll>,
    egui_wants: Res<EguiWantsInput>,
    time: Res<Time<Real>>,
    mut moves: MessageReader<CursorMoved>,
    mut pointer: Local<Vec2>,
    mut is_dragging: Local<bool>,
    mut camera: ResMut<ReplayCamera>,
    mut director: ResMut<Director>,
) {
    let is_free = !egui_wants.wants_any_pointer_input();
    let before = *pointer;
    *pointer = moves.read().last().map_or(before, |it| it.position);
    // The town moves with the pointer, so the camera goes the other way.
    let dragged = (*pointer - before) * Vec2::new(-DRAG, DRAG) * f32::from(*is_dragging);
    *is_dragging = buttons.get_pressed().next().is_some()
        && (*is_dragging || is_free && buttons.get_just_pressed().next().is_some());

    let way = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let by_keys = Vec2::new(way(KeyCode::KeyA, KeyCode::KeyD), way(KeyCode::KeyS, KeyCode::KeyW));
    let sticks = gamepads
        .iter()
        .map(Gamepad::right_stick)
        .filter(|it| window.focused && it.length() > DEAD_ZONE);
    let turn = dragged + (by_keys + sticks.sum::<Vec2>()) * TURN_RATE * time.delta_secs();

    let notches = match wheel.unit {
        _ if !is_free => 0.0,
        MouseScrollUnit::Line => wheel.delta.y,
        MouseScrollUnit::Pixel => wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    // With no shot, the zoom keys are the ride's own.
    let held = |action| f32::from(actions.held(action) && director.shot.is_some());
    let by_keys = (held(Action::ZoomIn) - held(Action::ZoomOut)) * time.delta_secs();
    let zoom = NOTCH.powf(notches) * ZOOM_RATE.powf(by_keys);
    if turn != Vec2::ZERO || zoom != 1.0 {
        *camera = ReplayCamera::Orbit;
        director.orbit(turn, zoom);
    }
}

/// One finger drags the orbit round, and two pinch it.
fn orbit_by_touch(
    touches: Res<Touches>,
    mut gui: Gui,
    mut before: Local<Vec<(u64, Vec2)>>,
    mut camera: ResMut<ReplayCamera>,
    mut director: ResMut<Director>,
) {
    let zoom = gui.context().zoom_factor();
    let is_on_a_card =
        |at: Vec2| gui.layout.taken().any(|it| it.contains(egui::pos2(at.x, at.y) / zoom));
    let fingers = touches.iter().filter(|touch| !is_on_a_card(touch.start_position()));
    let now = Vec::from_iter(fingers.map(|touch| (touch.id(), touch.position())));
    let way = |(id, to): &(u64, Vec2)| Some([before.iter().find(|it| it.0 == *id)?.1, *to]);
    let (turn, zoom) = match Vec::from_iter(now.iter().filter_map(way))[..] {
        [[from, to]] => ((to - from) * Vec2::new(-DRAG, DRAG), 1.0),
        [[a, new_a], [b, new_b]] => {
            (Vec2::ZERO, new_a.distance(new_b).max(1.0) / a.distance(b).max(1.0))
        }
        _ => (Vec2::ZERO, 1.0),
    };
    *before = now;
    if turn != Vec2::ZERO || zoom != 1.0 {
        *camera = ReplayCamera::Orbit;
        director.orbit(turn, zoom);
    }
}
