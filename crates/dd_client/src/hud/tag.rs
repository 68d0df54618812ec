//! The line of words that goes with a job's sign: an offer's terms, or the time that a job in hand has left.

use std::sync::Arc;

use bevy_egui::egui::{Galley, Painter, Pos2, Rect, TextFormat, text::LayoutJob};
use dd_game::overlay::Say;
use dd_game::{ParcelKind, Waypoint, WaypointKind};
use dd_words::{Phrase, ToPhrase, phrase};

use super::draw::{self, CASH};
use crate::prelude::*;

/// A job's time turns red below this many seconds.
const LAST_SECONDS: f32 = 5.0;

/// The length of the arrow that shows which way an offer goes, in points.
const ARROW: f32 = 15.0;

pub(super) struct Tag {
    line: Arc<Galley>,
    /// It marks the job that is due first, or an offer that a rival wants.
    rim: Option<Color32>,
    /// From the tail of an offer's arrow to its tip.
    arrow: Option<egui::Vec2>,
}

impl Tag {
    /// The tag of one of a seat's `waypoints`, if it has a fare to offer or a time to keep.
    pub fn new(
        pane: &draw::PanePainter,
        waypoint: &Waypoint,
        waypoints: &[Waypoint],
        shift: Option<&Shift>,
    ) -> Option<Self> {
        let mut line = LayoutJob::default();
        let mut append = |words: Phrase, gap, size, colour| {
            let format = TextFormat::simple(theme::bold(size * pane.scale), colour);
            line.append(
                &pane.painter.say(words),
                gap,
                TextFormat { valign: egui::Align::Center, ..format },
            );
        };
        let rim = if let Some(left) = waypoint.seconds_left {
            let colour = if left < LAST_SECONDS { DANGER } else { CREAM };
            let words = if left < 0.0 {
                phrase!("common-late")
            } else {
                phrase!("unit-seconds", seconds = left.ceil())
            };
            append(words, 0.0, 18.0, colour);
            (Waypoint::most_urgent(waypoints) == Some(waypoint)).then_some(colour)
        } else {
            let fare = waypoint.fare.filter(|_| waypoint.kind == WaypointKind::PickUp)?;
            let terms = shift.and_then(|shift| shift.terms(waypoint.parcel.badge));
            append(theme::dollars(fare).to_phrase(), 0.0, 16.0, CASH);
            let twists = [
                (waypoint.parcel.kind == ParcelKind::Heavy, phrase!("tag-heavy")),
                (waypoint.parcel.kind == ParcelKind::Fragile, phrase!("tag-fragile")),
                (terms.is_some_and(|it| it.walking), phrase!("tag-to-a-walker")),
            ];
            for (_, twist) in twists.into_iter().filter(|(applies, _)| *applies) {
                append(twist, 5.0, 13.0, GRIND);
            }
            if let Some(terms) = &terms {
                append(theme::metres(terms.cells), 5.0, 13.0, CREAM);
            }
            waypoint.rival.map(|_| RIVAL)
        };
        let arrow = bearing(pane, waypoint).map(|way| way * ARROW * pane.scale);
        Some(Self { line: pane.painter.layout_job(line), rim, arrow })
    }

    pub fn around(&self, middle: Pos2) -> Rect {
        let for_arrow = self.arrow.map_or(0.0, |arrow| arrow.length() + 4.0);
        Rect::from_center_size(middle, self.line.size() + vec2(16.0 + for_arrow, 2.0))
    }

    pub fn paint(self, painter: &Painter, middle: Pos2) {
        let (room, rim) = (self.around(middle), self.rim.map_or((0.0, CREAM), |it| (2.0, it)));
        painter.add(draw::rounded(room, 11.0, PANEL.gamma_multiply(0.88), rim));
        painter.galley(room.min + vec2(8.0, 1.0), self.line, CREAM);
        if let Some(arrow) = self.arrow {
            let middle = room.right_center() - vec2(7.0 + arrow.length() / 2.0, 0.0);
            theme::arrow(painter, middle - arrow / 2.0, arrow, 2.2, CASH);
        }
    }
}

/// The way on the screen from an offer to where it goes.
fn bearing(pane: &draw::PanePainter, offer: &Waypoint) -> Option<egui::Vec2> {
    // The far end may be behind the camera, so only the first cell of the way is projected.
    let step = (offer.destination?.at - offer.position.at).try_normalize()?;
    let onward = dd_physics::Position { at: offer.position.at + step, ..offer.position };
    let [from, to] = [offer.position, onward].map(|place| pane.project_place(place, Vec3::ZERO));
    Some((to? - from?).normalized())
}
