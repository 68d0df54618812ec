//! A price tag on each job in sight, a marker at the window's edge for each that is not, and a
//! badge over each rival who wants one.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Painter, Pos2, Rect, vec2},
};
use dd_game::{BodyId, ParcelKind, Pose, Rival, Waypoint, WaypointKind, Waypoints, shift::Shift};

use super::{
    gauges,
    ink::{self, CASH, MARGIN, dollars},
    minimap::Minimap,
};
use crate::{
    palette::{CREAM, INK, RIVAL},
    view::{Lens, to_world},
};

const RADIUS: f32 = 17.0;

/// The room that a marker needs around its centre, arrow and tag included.
const CLEARANCE: f32 = 50.0;

/// From a rival's feet to the badge of the offer that it wants.
const OVERHEAD: Vec3 = Vec3::new(0.0, 2.4, 0.0);

/// The bottom left corner that the Balance dial takes.
const DIAL: egui::Vec2 = vec2(230.0, 230.0);

pub(super) fn show(
    mut contexts: EguiContexts,
    lens: Lens,
    waypoints: Res<Waypoints>,
    minimap: Res<Minimap>,
    shift: Option<Res<Shift>>,
    rivals: Query<(&BodyId, &Pose), With<Rival>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = ink::painter(context);
    let window = painter.clip_rect();
    let gauges = Rect::from_center_size(window.center_top(), vec2(400.0, 2.0 * gauges::DEPTH));
    let dial =
        Rect::from_two_pos(window.left_bottom(), window.left_bottom() + DIAL * vec2(1.0, -1.0));
    let mut taken = vec![gauges, dial];
    taken.extend(minimap.frame(window));

    let project = |point| ink::project(context, &lens, point);
    for (id, pose) in &rivals {
        let wanted = waypoints.iter().find(|waypoint| waypoint.rival == Some(*id));
        if let Some((offer, at)) = wanted.zip(project(to_world(pose.at, pose.height) + OVERHEAD)) {
            painter.circle(at, 11.0, RIVAL, (1.5, INK));
            ink::badge(&painter, at, 6.0, offer.parcel.badge, INK);
        }
    }

    let targets = waypoints.iter().filter(|waypoint| waypoint.active).filter_map(|waypoint| {
        Some((waypoint, project(to_world(waypoint.position.at, waypoint.position.height as f32))?))
    });
    let (in_sight, hidden): (Vec<_>, Vec<_>) = targets.partition(|(_, at)| {
        window.shrink(MARGIN).contains(*at) && !taken.iter().any(|rect| rect.contains(*at))
    });
    for (waypoint, at) in in_sight {
        taken.push(Rect::from_center_size(at, vec2(40.0, 130.0)));
        paint_tag(&painter, at + vec2(0.0, 38.0), waypoint, shift.as_deref());
    }
    for (waypoint, target) in hidden {
        let (at, way) = (place(window, target, &taken), (target - window.center()).normalized());
        // On the side away from the arrow.
        let tag = at + vec2(0.0, if way.y > 0.3 { -RADIUS - 48.0 } else { RADIUS + 14.0 });
        taken.push(Rect::from_two_pos(at, tag + vec2(0.0, 20.0)).expand2(vec2(30.0, 10.0)));
        painter.add(ink::arrowhead(at + way * (RADIUS + 11.0), way, 14.0, CREAM));
        ink::sign(&painter, at, RADIUS, waypoint);
        paint_tag(&painter, tag, waypoint, shift.as_deref());
    }
    Ok(())
}

/// The point on the line from the window's middle to `target` that is as far out as it can be, while
/// clear of the edge and of what is `taken`.
fn place(window: Rect, target: Pos2, taken: &[Rect]) -> Pos2 {
    const STEP: f32 = 2.0;
    let (centre, way) = (window.center(), (target - window.center()).normalized());
    let room = (window.size() / 2.0 - egui::Vec2::splat(CLEARANCE)).max(egui::Vec2::ZERO);
    let farthest = (room / way.abs().max(egui::Vec2::splat(1e-6))).min_elem();
    let mut inwards =
        (0..(farthest / STEP) as u32).map(|n| centre + way * (farthest - n as f32 * STEP));
    inwards
        .find(|at| !taken.iter().any(|rect| rect.expand(CLEARANCE).contains(*at)))
        .unwrap_or(centre)
}

/// An offer's fare and, below it, its length, its twists and whether a rival wants it.
fn paint_tag(painter: &Painter, at: Pos2, waypoint: &Waypoint, shift: Option<&Shift>) {
    let terms = shift.and_then(|shift| shift.terms(waypoint.parcel.badge));
    let offer = waypoint.fare.zip(terms).filter(|_| waypoint.kind == WaypointKind::PickUp);
    let Some((fare, terms)) = offer else { return };
    let kind = match waypoint.parcel.kind {
        ParcelKind::Plain => "",
        ParcelKind::Heavy => ", heavy",
        ParcelKind::Fragile => ", fragile",
    };
    let about =
        format!("{:.0} cells{kind}{}", terms.cells, if terms.walking { ", walker" } else { "" });
    let half_width = about.len() as f32 * 3.6 + 4.0;
    let window = painter.clip_rect();
    let at =
        Pos2 { x: at.x.max(window.left() + half_width).min(window.right() - half_width), ..at };
    ink::edged_text(painter, at, &dollars(fare), 20.0, CASH);
    ink::edged_text(painter, at + vec2(0.0, 17.0), &about, 14.0, CREAM);
    if waypoint.rival.is_some() {
        ink::edged_text(painter, at + vec2(0.0, 33.0), "rival coming!", 14.0, RIVAL);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_keeps_its_bearing_and_stays_in_the_clear() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1024.0, 600.0));
        let minimap = Rect::from_min_max(window.max - vec2(240.0, 170.0), window.max);
        for degrees in (0..360_u16).step_by(5) {
            let way = egui::Vec2::angled(f32::from(degrees).to_radians());
            let at = place(window, window.center() + way * 5000.0, &[minimap]);
            assert!(
                window.shrink(CLEARANCE - 0.1).contains(at) && !minimap.expand(RADIUS).contains(at)
            );
            assert!((at - window.center()).normalized().dot(way) > 0.999);
        }
    }

    #[test]
    fn a_window_of_one_pixel_still_has_a_place() {
        let window = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
        assert_eq!(place(window, window.center(), &[]), window.center());
    }
}
