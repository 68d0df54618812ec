//! A price tag on each job in sight, a marker at the window's edge for each that is not, and a
//! badge over each rival who wants one.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, Painter, Pos2, Rect, Shape, vec2},
};
use dd_game::{
    BodyId, ParcelKind, Player, Pose, Rival, Waypoint, WaypointKind, Waypoints, shift::Shift,
};
use dd_view::{Lens, to_world};

use super::ink::{self, CASH};
use crate::{
    layout::{EDGE, Layout},
    palette::{CREAM, GRIND, INK, PANEL, RIVAL},
    theme,
};

const RADIUS: f32 = 17.0;

/// The room that a marker needs around its centre, its arrow included.
const CLEARANCE: f32 = 50.0;

/// A tag fades in between these distances from the courier, in points, so that it never hides them.
const FADE: RangeInclusive<f32> = 60.0..=120.0;

/// From a rival's feet to the badge of the offer that it wants.
const OVERHEAD: Vec3 = Vec3::new(0.0, 2.4, 0.0);

pub(super) fn show(
    mut contexts: EguiContexts,
    lens: Lens,
    waypoints: Res<Waypoints>,
    layout: Res<Layout>,
    shift: Option<Res<Shift>>,
    player: Option<Single<&Pose, With<Player>>>,
    rivals: Query<(&BodyId, &Pose), With<Rival>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = ink::painter(context);
    let window = painter.clip_rect();
    let mut taken: Vec<_> = layout.taken().collect();

    let project = |point| ink::project(context, &lens, point);
    for (id, pose) in &rivals {
        let wanted = waypoints.iter().find(|waypoint| waypoint.rival == Some(*id));
        if let Some((offer, at)) = wanted.zip(project(to_world(pose.at, pose.height) + OVERHEAD)) {
            theme::circle(&painter, at, 11.0, RIVAL, (1.5, INK));
            ink::badge(&painter, at, 6.0, offer.parcel.badge, INK);
        }
    }

    let targets = waypoints.iter().filter(|waypoint| waypoint.active).filter_map(|waypoint| {
        Some((waypoint, project(to_world(waypoint.position.at, waypoint.position.height as f32))?))
    });
    let (in_sight, hidden): (Vec<_>, Vec<_>) = targets.partition(|(_, at)| {
        window.shrink(EDGE).contains(*at) && !taken.iter().any(|rect| rect.contains(*at))
    });
    let courier = player.and_then(|pose| project(to_world(pose.at, pose.height) + OVERHEAD / 3.0));
    for (waypoint, at) in in_sight {
        taken.push(Rect::from_center_size(at, vec2(40.0, 130.0)));
        let (tag, top) = (Tag::new(waypoint, shift.as_deref()), at + vec2(0.0, 30.0));
        let middle = top + vec2(0.0, tag.height() / 2.0);
        let gap = courier.map_or(f32::MAX, |courier| courier.distance(middle));
        let mut faded = painter.clone();
        faded.multiply_opacity(egui::remap_clamp(gap, FADE, 0.0..=1.0));
        tag.paint(&faded, top);
    }
    for (waypoint, target) in hidden {
        let way = (target - window.center()).normalized();
        // On the side away from the arrow.
        let (tag, gap) = (Tag::new(waypoint, shift.as_deref()), RADIUS + 5.0);
        let top = if way.y > 0.3 { -gap - tag.height() } else { gap };
        let room = Rect::from_x_y_ranges(
            -CLEARANCE..=CLEARANCE,
            top.min(-CLEARANCE)..=(top + tag.height()).max(CLEARANCE),
        );
        let at = place(window, target, room, &taken);
        taken.push(room.translate(at.to_vec2()).shrink(10.0));
        painter.add(ink::arrowhead(at + way * (RADIUS + 11.0), way, 14.0, CREAM));
        ink::sign(&painter, at, RADIUS, waypoint);
        tag.paint(&painter, at + vec2(0.0, top));
    }
    Ok(())
}

/// The point on the line from the window's middle to `target` that is as far out as it can be, while
/// clear of the edge, and with the `room` around it clear of what is `taken`.
pub(super) fn place(window: Rect, target: Pos2, room: Rect, taken: &[Rect]) -> Pos2 {
    const STEP: f32 = 2.0;
    let (centre, way) = (window.center(), (target - window.center()).normalized());
    let reach = (window.size() / 2.0 - egui::Vec2::splat(CLEARANCE)).max(egui::Vec2::ZERO);
    let farthest = (reach / way.abs().max(egui::Vec2::splat(1e-6))).min_elem();
    let mut inwards =
        (0..(farthest / STEP) as u32).map(|n| centre + way * (farthest - n as f32 * STEP));
    inwards
        .find(|at| !taken.iter().any(|rect| rect.intersects(room.translate(at.to_vec2()))))
        .unwrap_or(centre)
}

/// An offer's fare and, below it, its length, its twists and whether a rival wants it.
struct Tag(Vec<(String, Color32)>);

impl Tag {
    const LINE: f32 = 16.0;
    const PADDING: f32 = 6.0;

    /// It is empty for a waypoint that is no offer.
    fn new(waypoint: &Waypoint, shift: Option<&Shift>) -> Self {
        let terms = shift.and_then(|shift| shift.terms(waypoint.parcel.badge));
        let offer = waypoint.fare.zip(terms).filter(|_| waypoint.kind == WaypointKind::PickUp);
        let Some((fare, terms)) = offer else { return Self(Vec::new()) };
        let mut lines = vec![(theme::dollars(fare), CASH), (theme::metres(terms.cells), CREAM)];
        let warnings = [
            (waypoint.parcel.kind == ParcelKind::Heavy, "heavy: pays more", GRIND),
            (waypoint.parcel.kind == ParcelKind::Fragile, "fragile: pays more", GRIND),
            (terms.walking, "to a walker: pays more", GRIND),
            (waypoint.rival.is_some(), "rival coming!", RIVAL),
        ];
        let that_apply = warnings.into_iter().filter(|(applies, ..)| *applies);
        lines.extend(that_apply.map(|(_, words, colour)| (words.to_owned(), colour)));
        Self(lines)
    }

    fn height(&self) -> f32 {
        self.0.len() as f32 * Self::LINE + 2.0 * Self::PADDING
    }

    fn paint(&self, painter: &Painter, top: Pos2) {
        let backing = painter.add(Shape::Noop);
        let mut whole = Rect::NOTHING;
        for (index, (words, colour)) in self.0.iter().enumerate() {
            let at = top + vec2(0.0, Self::PADDING + (index as f32 + 0.5) * Self::LINE);
            whole |= ink::text(painter, at, words, if index == 0 { 19.0 } else { 13.0 }, *colour);
        }
        if !self.0.is_empty() {
            painter.set(
                backing,
                Shape::rect_filled(whole.expand2(vec2(7.0, 2.0)), 7, PANEL.gamma_multiply(0.88)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_keeps_its_bearing_and_stays_in_the_clear() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1024.0, 600.0));
        let minimap = Rect::from_min_max(window.max - vec2(240.0, 170.0), window.max);
        let room = Rect::ZERO.expand(80.0);
        for degrees in (0..360_u16).step_by(5) {
            let way = egui::Vec2::angled(f32::from(degrees).to_radians());
            let at = place(window, window.center() + way * 5000.0, room, &[minimap]);
            assert!(
                window.shrink(CLEARANCE - 0.1).contains(at) && !minimap.expand(80.0).contains(at)
            );
            assert!((at - window.center()).normalized().dot(way) > 0.999);
        }
    }

    #[test]
    fn a_window_of_one_pixel_still_has_a_place() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
        assert_eq!(place(window, window.center(), Rect::ZERO, &[]), window.center());
    }
}
