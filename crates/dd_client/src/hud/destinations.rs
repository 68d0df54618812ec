//! On the minimap and the map view, an arrow from each offer to where it goes.

use bevy_egui::egui::{Painter, Pos2};
use dd_game::Waypoint;

use super::draw::{self, CASH};
use crate::prelude::*;

pub(super) fn show_on_the_map_view(mut gui: Gui, lens: Lens, waypoints: Res<Waypoints>) {
    for pane in draw::panes(gui.painter(), &lens) {
        let project = |place| pane.project_place(place, Vec3::ZERO);
        paint(&pane.painter, &waypoints[pane.seat], 2.0 * pane.scale, project);
    }
}

/// Draws the arrows this many times as thick as a minimap's, each ending at its offer's badge.
pub(super) fn paint(
    painter: &Painter,
    waypoints: &[Waypoint],
    scale: f32,
    project: impl Fn(dd_physics::Position) -> Option<Pos2>,
) {
    for offer in waypoints.iter().filter(|waypoint| waypoint.active) {
        let ends = project(offer.position).zip(offer.destination.and_then(&project));
        let Some((from, to)) = ends else { continue };
        let (way, radius) = (to - from, 5.5 * scale);
        theme::arrow(painter, from, way - way.normalized() * radius, 1.2 * scale, CASH);
        painter.circle_filled(to, radius, INK);
        draw::badge(painter, to, 0.65 * radius, offer.parcel.badge, CASH);
    }
}
