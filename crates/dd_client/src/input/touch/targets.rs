//! Where the controls are. Everything here is in egui's points.

use bevy_egui::egui::{Pos2, Rect, pos2};
use dd_game::hindsight::RideLoop;
use dd_view::{Director, RingMarks};

use crate::{
    input::{Action, Seating, devices::InputSource},
    prelude::*,
};

/// The room for the stick at rest.
const STICK_ROOM: egui::Vec2 = vec2(132.0, 132.0);

/// The room for the other thumb, and the centre and the radius of each button in it, largest first.
const THUMB_ROOM: egui::Vec2 = vec2(164.0, 150.0);
const THUMB_BUTTONS: [(egui::Vec2, f32); 3] =
    [(vec2(120.0, 106.0), 43.0), (vec2(33.0, 117.0), 32.0), (vec2(116.0, 27.0), 26.0)];

/// The same in one row, which leaves a narrow window room for the ring's letters.
const ROW_ROOM: egui::Vec2 = vec2(226.0, 86.0);
const ROW_BUTTONS: [(egui::Vec2, f32); 3] =
    [(vec2(182.0, 43.0), 43.0), (vec2(95.0, 54.0), 32.0), (vec2(26.0, 60.0), 26.0)];

/// A thumb is not watched, so it may miss its button by this much.
const THUMB_SLACK: f32 = 22.0;

const TOOL: egui::Vec2 = vec2(50.0, 44.0);
const TOOL_GAP: f32 = 4.0;

/// How far beyond a mark of the ring a tap still chooses it.
const MARK_SLACK: f32 = 44.0;

/// Within this share of the way to a mark, a tap is on the courier and means no direction.
const RING_HUB: f32 = 0.35;

/// What a finger can land on, as of the latest frame.
#[derive(Resource, Debug, Default)]
pub(crate) struct Targets {
    /// Where the stick is shown while no thumb is on it.
    pub(super) stick: Option<Pos2>,
    /// Round buttons that are held while riding.
    pub(super) thumb_buttons: Vec<Target>,
    /// Small buttons, out of the thumbs' way.
    pub(super) tools: Vec<Target>,
    /// Turn by turn only.
    pub(super) ring: Option<Ring>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub action: Action,
    pub rect: Rect,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pub centre: Pos2,
    pub marks: [(Direction, Pos2); 8],
}

impl Targets {
    pub(super) fn thumb_button_at(&self, at: Pos2) -> Option<Action> {
        let miss = |it: &&Target| it.rect.center().distance(at) - it.rect.width() / 2.0;
        let near = self.thumb_buttons.iter().filter(|it| miss(it) < THUMB_SLACK);
        near.min_by(|a, b| miss(a).total_cmp(&miss(b))).map(|it| it.action)
    }

    pub(super) fn tool_at(&self, at: Pos2) -> Option<Action> {
        let is_hit = |it: &&Target| it.rect.expand(TOOL_GAP / 2.0).contains(at);
        self.tools.iter().find(is_hit).map(|it| it.action)
    }

    /// Marks are smaller than fingers, so each owns its whole eighth of the ring.
    pub(super) fn mark_at(&self, at: Pos2) -> Option<Direction> {
        let Ring { centre, marks } = self.ring?;
        let alignment = |mark: Pos2| (mark - centre).normalized().dot(at - centre);
        let (direction, mark) =
            marks.into_iter().max_by(|a, b| alignment(a.1).total_cmp(&alignment(b.1)))?;
        let radius = centre.distance(mark);
        (radius * RING_HUB..radius + MARK_SLACK).contains(&centre.distance(at)).then_some(direction)
    }
}

pub(super) fn clear(mut targets: ResMut<Targets>) {
    *targets = Targets::default();
}

pub(super) fn lay_out(
    mut gui: Gui,
    rules: Res<ActiveRules>,
    phase: Option<Res<State<Phase>>>,
    director: Res<Director>,
    ride_loop: Res<RideLoop>,
    ring: RingMarks,
    viewers: Res<Viewers>,
    seating: Option<Res<Seating>>,
    mut targets: ResMut<Targets>,
) {
    let seat = seating.map_or(Some(viewers.foremost()), |it| it.seat_of(InputSource::Finger(0)));
    if director.is_flying_over() {
        return *targets = Targets::default();
    }
    let context = gui.context();
    let (is_alone, is_by_turns) = (phase.is_some(), rules.clock() == Clock::Turn);
    let held = chosen([
        (Action::Sprint, rules.ruleset().can_sprint),
        (Action::Brake, true),
        (Action::Wait, is_by_turns),
    ]);
    let tools = chosen([(Action::Pause, true), (Action::Rewind, is_alone), (Action::Map, true)]);
    let in_points = |pixel: Vec2| pos2(pixel.x, pixel.y) / context.zoom_factor();
    let tools = place_tools(&tools, &mut gui.layout);
    if seat.is_none() || ride_loop.is_on_show() {
        return *targets = Targets { tools, ..default() };
    }
    // There the ring steers, and needs the room.
    let has_stick = !(is_by_turns && gui.layout.is_compact());
    let stick = has_stick.then(|| gui.layout.claim_corner(Align2::LEFT_BOTTOM, STICK_ROOM));
    let is_in_a_row = is_by_turns && gui.layout.is_narrow();
    *targets = Targets {
        stick: stick.flatten().map(|it| it.center()),
        thumb_buttons: place_thumb_buttons(&held, is_in_a_row, &mut gui.layout),
        tools,
        ring: seat.filter(|_| is_by_turns).and_then(|seat| ring.of(seat)).map(|ring| Ring {
            centre: in_points(ring.centre),
            marks: ring.marks.map(|(direction, at)| (direction, in_points(at))),
        }),
    };
}

fn chosen<const N: usize>(actions: [(Action, bool); N]) -> Vec<Action> {
    actions.into_iter().filter_map(|(action, is_wanted)| is_wanted.then_some(action)).collect()
}

fn place_thumb_buttons(actions: &[Action], is_in_a_row: bool, layout: &mut Layout) -> Vec<Target> {
    let (size, buttons) =
        if is_in_a_row { (ROW_ROOM, ROW_BUTTONS) } else { (THUMB_ROOM, THUMB_BUTTONS) };
    let Some(room) = layout.claim_corner(Align2::RIGHT_BOTTOM, size) else { return vec![] };
    let place = |(&action, (centre, radius))| Target {
        action,
        rect: Rect::from_center_size(room.min + centre, egui::Vec2::splat(2.0 * radius)),
    };
    actions.iter().zip(buttons).map(place).collect()
}

/// In a line along the picture's longer side, with the first in the corner.
fn place_tools(actions: &[Action], layout: &mut Layout) -> Vec<Target> {
    let is_upright = layout.is_narrow() && !layout.has_sheet();
    let step =
        if is_upright { vec2(0.0, TOOL.y + TOOL_GAP) } else { vec2(-TOOL.x - TOOL_GAP, 0.0) };
    let size = TOOL + step.abs() * (actions.len() - 1) as f32;
    let Some(room) = layout.claim_corner(Align2::RIGHT_TOP, size) else { return vec![] };
    let place = |(index, &action)| Target {
        action,
        rect: Align2::RIGHT_TOP.anchor_size(room.right_top() + step * index as f32, TOOL),
    };
    actions.iter().enumerate().map(place).collect()
}
