//! Who the rivals of a version 2 shift are, and how the player stands among them.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Align2, RichText, Sides, vec2},
};
use dd_game::{Pose, rival::Career, shift::Shift};
use dd_view::{Lens, ShowMap, to_world};

use super::ink;
use crate::{
    layout::Layout,
    palette::{PLAYER, RIVAL},
    theme,
};

/// The leaders that are listed. The player is, wherever they stand.
const LEADERS: usize = 3;

pub(super) fn show(
    mut contexts: EguiContexts,
    mut layout: ResMut<Layout>,
    shift: If<Res<Shift>>,
    careers: Query<&Career>,
) -> Result {
    if careers.is_empty() {
        return Ok(());
    }
    let rivals = careers.iter().map(|career| (career.cash(), Some(career.name())));
    let mut rows: Vec<_> = rivals.chain([(shift.cash(), None)]).collect();
    rows.sort_unstable_by_key(|&(cash, name)| (std::cmp::Reverse(cash), name));
    layout.card(contexts.ctx_mut()?, ("standings", Align2::LEFT_TOP), 136.0, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for (place, (cash, name)) in
            (1..).zip(rows).filter(|(place, row)| *place <= LEADERS || row.1.is_none())
        {
            let text = |words: String| {
                RichText::new(words).size(14.0).color(name.map_or(PLAYER, |_| RIVAL))
            };
            let who = text(format!("{place}  {}", name.unwrap_or("You")));
            Sides::new().show(ui, |ui| ui.label(who), |ui| ui.label(text(theme::dollars(cash))));
        }
    });
    Ok(())
}

pub(super) fn name_rivals(
    mut contexts: EguiContexts,
    lens: Lens,
    map: Res<ShowMap>,
    rivals: Query<(&Career, &Pose)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = ink::painter(context);
    for (career, pose) in rivals.iter().filter(|_| !map.0) {
        let feet = ink::project(context, &lens, to_world(pose.at, pose.height));
        if let Some(feet) = feet.filter(|at| painter.clip_rect().contains(*at)) {
            ink::edged_text(&painter, feet + vec2(0.0, 22.0), career.name(), 13.0, RIVAL);
        }
    }
    Ok(())
}
