//! What is drawn at the player's feet: the Balance arrow and the forecast ring.

use bevy::ecs::system::SystemParam;
use dd_game::hindsight::RideLoop;
use dd_physics::{
    Clock, Courier, Forecast, Input, Outlook, Rules, Stance, Turn, balance::ground_lean,
};

use crate::{figures::Figure, prelude::*};

/// The ring's radius. The Balance arrow touches it at the fall threshold.
const RING: f32 = 1.45;

/// How far from the courier the forecast's marks are.
const MARKS: f32 = RING + 0.35;

/// How much further off the mark straight behind the courier is, so that it shows over the head.
const OVERHEAD: f32 = 1.0;

const OUTLINE: Paint = Paint::hex(0x14_12_2C).glowing().faded(0.6);

/// Finds the forecast ring in the window.
#[derive(SystemParam)]
pub struct RingMarks<'w, 's> {
    panes: Query<'w, 's, (&'static Pane, &'static Sight)>,
    seats: Res<'w, Seats>,
    figures: Query<'w, 's, &'static Figure>,
}

/// A ring in the window, in logical pixels from the top left.
#[derive(Clone, Copy, Debug)]
pub struct RingOnScreen {
    /// The courier's feet.
    pub centre: Vec2,
    /// Each direction's mark.
    pub marks: [(Direction, Vec2); 8],
}

impl RingMarks<'_, '_> {
    /// The ring of a seat, if the window has a pane for that.
    pub fn of(&self, seat: Seat) -> Option<RingOnScreen> {
        let (_, sight) = self.panes.iter().find(|(pane, _)| pane.seat == seat)?;
        let foot = self.figures.get(self.seats.get(seat)?).ok()?.foot?;
        let centre = sight.to_screen(foot)?;
        let mark = |way| (way, sight.to_screen(mark_spot(foot, way, sight)).unwrap_or(centre));
        Some(RingOnScreen { centre, marks: Direction::ALL.map(mark) })
    }
}

/// 1 for the direction that leads straight away from the camera, and 0 from either side on.
fn behindness(way: Direction, sight: &Sight) -> f32 {
    lift(way.unit(), 0.0).dot(Vec3::Y.cross(*sight.eye.right())).max(0.0)
}

fn mark_spot(foot: Vec3, way: Direction, sight: &Sight) -> Vec3 {
    foot + lift(way.unit(), 0.0) * (MARKS + OVERHEAD * behindness(way, sight).powi(4))
}

pub(super) fn draw_rings(
    panes: Query<(&Pane, &Sight)>,
    seats: Res<Seats>,
    couriers: Query<(CourierState, &Pose, &Figure)>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    controls: Res<Controls>,
    ride_loop: Res<RideLoop>,
    mut canvases: Canvases,
) {
    let (ground, rules): (&Terrain, &Rules) = (&ground, &rules);
    for (pane, sight) in &panes {
        let courier = seats.get(pane.seat).and_then(|it| couriers.get(it).ok());
        let Some((state, pose, &Figure { foot: Some(foot), .. })) = courier else { continue };
        if pose.fallen.is_some() || sight.is_far(foot) {
            continue;
        }
        let looped = ride_loop.now().map(|now| now.courier);
        let (canvas, mut courier) = (canvases.of(pane), looped.unwrap_or(state.get()));
        let lean = ground_lean(pose.balance) / rules.tuning().fall_threshold;
        balance_arrow(&mut canvas.guides, foot, lean);

        if courier.stance.is_airborne() {
            landing_spot(&mut canvas.guides, courier, ground, rules);
            continue;
        }
        let holds_sprint = controls[pane.seat].is_sprinting();
        let sprint = holds_sprint || pose.sprint && rules.clock() == Clock::Real;
        let waiting = rules.clock() == Clock::Turn && courier.turn == Turn::Ready;
        // A key pressed in the middle of a move is played when the move is over.
        while courier.turn != Turn::Ready {
            courier.advance(courier.handling.input(), ground, rules);
        }
        for way in Direction::ALL {
            let input = Input::new(Key::Push(way), sprint);
            let Forecast { landing, outlook, .. } = Forecast::new(courier, input, ground, rules);
            let out = lift(way.unit(), 0.0);
            let size = if pose.key == Key::Push(way) && !waiting { 1.35 } else { 1.0 };
            let (behind, spot) = (behindness(way, sight), mark_spot(foot, way, sight));
            if waiting {
                let landing = underfoot(ground, landing.at, landing.height as f32);
                let paint = paint_of(outlook);
                canvas.guides.stroke(spot, landing, 0.035, paint.faded(0.35));
                // Moved along the line of sight, it shows in the same place but in front of the courier.
                let dot = landing.move_towards(sight.eye.translation, 3.0);
                canvas.glows.disc(dot, 8, 0.1, OUTLINE);
                canvas.glows.disc(dot, 8, 0.065, paint);
            }
            mark(&mut canvas.guides, spot, out, size, outlook);
            // A lean or a stack can still cover the far marks.
            if behind > 0.5 {
                canvas.glows.within(before_figures(spot, sight), |model| {
                    mark(model, Vec3::ZERO, out, size, outlook);
                });
            }
        }
    }
}

/// No key counts in flight, so in place of the marks dots lead to a ring where it ends, in the colour of how.
fn landing_spot(model: &mut Model, mut courier: Courier, terrain: &Terrain, rules: &Rules) {
    let mut events = dd_physics::Events::default();
    let mut arc = Vec::new();
    while let Stance::Airborne { altitude, .. } = courier.stance {
        arc.push(to_world(courier.position.at, altitude));
        events = courier.advance(courier.handling.input(), terrain, rules);
    }
    let ground = || underfoot(terrain, courier.position.at, courier.position.height as f32);
    let paint = paint_of(if events.fell.is_some() { Outlook::Fall } else { Outlook::Safe });
    let spot = events.splash.map_or_else(ground, |at| lift(at, WATER));
    model.ring(spot, 20, (0.34, OUTLINE), (0.6, OUTLINE));
    model.ring(spot, 20, (0.39, paint), (0.55, paint));
    model.disc(spot, 8, 0.1, paint);
    // Counted from the landing, so that the dots stay still in the air.
    for dot in arc.into_iter().rev().skip(3).step_by(4) {
        model.facing_camera(dot, |model| model.disc(Vec3::ZERO, 6, 0.06, paint));
    }
}

fn paint_of(outlook: Outlook) -> Paint {
    let colour = match outlook {
        Outlook::Safe => palette::GATE,
        Outlook::Risky => palette::GRIND,
        Outlook::Fall => palette::DANGER,
    };
    Paint::from(colour).glowing()
}

/// An arrowhead for safe, a hollow diamond for risky and a cross for a fall.
fn mark(model: &mut Model, centre: Vec3, out: Vec3, size: f32, outlook: Outlook) {
    for (grown, paint) in [(0.035, OUTLINE), (0.0, paint_of(outlook))] {
        match outlook {
            Outlook::Safe => {
                let reach = 0.13 * size + grown * 1.5;
                let (back, left) = (centre - out * reach * 0.7, Vec3::Y.cross(out) * reach * 1.2);
                model.face([centre + out * reach * 1.3, back + left, back - left], paint);
            }
            Outlook::Risky => model.at(centre, std::f32::consts::FRAC_PI_4, |model| {
                let (inner, outer) = (0.09 * size - grown, 0.2 * size + grown);
                model.ring(Vec3::ZERO, 4, (inner, paint), (outer, paint));
            }),
            Outlook::Fall => {
                model.cross(centre, 0.12 * size + grown * 0.7, 0.085 + grown * 2.0, paint);
            }
        }
    }
}

/// `lean` is on the ground, and of length 1 at the fall threshold.
fn balance_arrow(model: &mut Model, foot: Vec3, lean: Vec2) {
    let share = lean.length().min(1.0);
    let [calm, risky, danger] = [palette::CREAM, palette::GRIND, palette::DANGER].map(Paint::from);
    let warming = calm.mix(risky, ((share - 0.4) / 0.3).clamp(0.0, 1.0));
    let paint = warming.mix(danger, ((share - 0.75) / 0.15).clamp(0.0, 1.0)).glowing();
    let rim = paint.faded(0.2 + share * share * 0.8);
    model.ring(foot, 32, (RING, rim), (RING + 0.04 + share * 0.05, rim));
    if share > 0.05 {
        let way = lift(lean.normalize(), 0.0);
        let (length, left) = (share * RING, Vec3::Y.cross(way));
        let head = (length * 0.6).min(0.45);
        let neck = foot + way * (length - head);
        model.stroke(foot, neck, head * 0.5, paint);
        // The courier can hide a short arrow, so the rim swells where it points.
        let on_rim =
            |turn: f32, inset: f32| foot + Quat::from_rotation_y(turn) * way * (RING - inset);
        for side in [-0.2, 0.2] {
            let (swell, paint) = (0.03 + share * 0.13, paint.faded(0.85));
            let [peak, shoulder] = [on_rim(0.0, swell), on_rim(side, swell * 0.7)];
            model.sheet([on_rim(0.0, 0.0), on_rim(side, 0.0), shoulder, peak], paint);
            model.sheet([on_rim(side, 0.0), on_rim(side * 2.2, 0.0), shoulder], paint);
        }
        model
            .face([foot + way * length, neck + left * head * 0.7, neck - left * head * 0.7], paint);
    }
}

/// A frame that shows just where and as large as one at `point` would, but in front of any courier there.
pub(super) fn before_figures(point: Vec3, sight: &Sight) -> Transform {
    const NEARER: f32 = 0.25;
    Transform::from_translation(point.lerp(sight.eye.translation, NEARER))
        .with_scale(Vec3::splat(1.0 - NEARER))
}
