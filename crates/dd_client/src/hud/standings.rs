//! Who the rivals of a shift are, and how the player stands among them.

use bevy_egui::egui::{Rect, Sides};
use dd_view::ShowMap;
use dd_words::tr;

use super::{draw, of_seat};
use crate::prelude::*;

/// The leaders that are listed. The player is, wherever they stand.
const LEADERS: usize = 3;

/// In cells.
const HUDDLE: f32 = 1.8;

const NAME_SIZE: f32 = 13.0;

pub(super) fn show(mut gui: Gui, shift: Single<&Shift, With<Player>>, careers: Query<&Career>) {
    if careers.is_empty() || gui.layout.is_compact() || !gui.layout.is_free(Align2::LEFT_TOP) {
        return;
    }
    let rivals = careers.iter().map(|career| (career.cash(), Some(career.name())));
    let mut rows: Vec<_> = rivals.chain([(shift.cash(), None)]).collect();
    rows.sort_unstable_by_key(|&(cash, name)| (std::cmp::Reverse(cash), name));
    let listed = (1..).zip(rows).filter(|(place, row)| *place <= LEADERS || row.1.is_none());
    let you = tr!(gui, "common-you");
    let rows = listed.map(|(place, (cash, name))| {
        let who = format!("{place}  {}", name.unwrap_or(&you));
        (who, theme::dollars(cash), name.map_or(PLAYER, |_| RIVAL))
    });
    table(&mut gui, rows);
}

/// A card with a row for each courier: who, how they stand, and their colour.
pub(super) fn table(gui: &mut Gui, rows: impl Iterator<Item = (String, String, Color32)>) {
    gui.card("standings", Align2::LEFT_TOP, 150.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for (who, standing, colour) in rows {
            let text = |words: String| RichText::new(words).size(14.0).color(colour);
            let sides = Sides::new().shrink_left().truncate();
            sides.show(ui, |ui| ui.label(text(who)), |ui| ui.label(text(standing)));
        }
    });
}

pub(super) fn name_couriers(
    mut gui: Gui,
    lens: Lens,
    map: Res<ShowMap>,
    setup: If<Res<Setup>>,
    rivals: Query<(&Career, &Pose)>,
    seats: Query<(&Seat, &Pose)>,
) {
    for pane in draw::panes(gui.painter(), &lens).filter(|_| !map.0) {
        // In a huddle, the names would only hide who is who.
        let mut named = Vec::from_iter(of_seat(&seats, pane.seat).map(|pose| pose.at));
        let mut name = |name: &str, pose: &Pose, colour| {
            if named.iter().any(|other| other.distance(pose.at) < HUDDLE) {
                return;
            }
            named.push(pose.at);
            let Some(feet) = pane.project(to_world(pose.at, pose.height)) else { return };
            let at = feet + vec2(0.0, 22.0 * pane.scale);
            let label = || {
                let text = pane.painter.layout_no_wrap(name.into(), theme::bold(NAME_SIZE), colour);
                Rect::from_center_size(at, text.size())
            };
            if pane.painter.clip_rect().contains(feet) && !gui.layout.covers(label()) {
                draw::edged_text(&pane.painter, at, name, NAME_SIZE, colour);
            }
        };
        rivals.iter().for_each(|(career, pose)| name(career.name(), pose, RIVAL));
        for (seat, pose) in seats.iter().filter(|(seat, _)| **seat != pane.seat) {
            if let Some(entrant) = setup.entrant(*seat) {
                name(&gui.say(shown_name(&entrant.name)), pose, colour(entrant.colour()));
            }
        }
    }
}
