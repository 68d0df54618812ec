//! A player's card in a lobby.

use dd_game::overlay::Say;
use dd_game::palette::JACKETS;
use dd_physics::Build;
use dd_words::{Phrase, phrase, tr};

use crate::prelude::*;

const HEIGHT: f32 = 158.0;

/// A card is no narrower than this. In a compact window it is low, with its controls in a row.
const NARROWEST: f32 = 140.0;
const NARROWEST_COMPACT: f32 = 260.0;

/// Lays out a card for each seat, which `card` draws by its index.
pub(super) fn row(ui: &mut Ui, mut card: impl FnMut(&mut Ui, usize)) {
    let least = if fit::is_compact(ui.ctx()) { NARROWEST_COMPACT } else { NARROWEST };
    fit::columns(ui, Seat::ALL.len(), least, |cells| {
        (0..Seat::ALL.len()).for_each(|index| card(cells.next(), index));
    });
}

/// In a compact window, a card is only as high as what it says.
fn least_height(ui: &Ui) -> f32 {
    if fit::is_compact(ui.ctx()) { 0.0 } else { HEIGHT }
}

fn frame(ui: &mut Ui, rim: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(INK).stroke((2.0, rim)).corner_radius(10).inner_margin(8);
    frame.show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), least_height(ui)));
        ui.vertical_centered_justified(contents);
    });
}

/// A seat that nobody has.
pub(super) fn empty(ui: &mut Ui, words: Phrase) {
    let words = ui.say(words);
    frame(ui, RAISED, |ui| {
        ui.add_space((least_height(ui) / 2.0 - 30.0).max(0.0));
        ui.vertical_centered(|ui| {
            ui.label(
                RichText::new(words)
                    .size(if fit::is_compact(ui.ctx()) { 14.0 } else { 16.0 })
                    .color(MUTED),
            )
        });
    });
}

/// A seat that a finger can take. Returns whether one has.
pub(super) fn join(ui: &mut Ui) -> bool {
    let mut is_pressed = false;
    frame(ui, PLAYER, |ui| is_pressed = theme::button(ui, phrase!("entrant-join")).clicked());
    is_pressed
}

/// The card of one of a `field`, under the name that the round will give it. One's own can be
/// changed, and then the change is returned.
pub(super) fn show(
    ui: &mut Ui,
    field: &[Entrant],
    index: usize,
    is_own: bool,
    note: Phrase,
) -> Option<Entrant> {
    let mut entrant = field.get(index)?.clone();
    let mut called = Entrant::names(field).into_iter().nth(index)?;
    let taken = Vec::from_iter(field.iter().map(Entrant::colour));
    let jacket = colour(entrant.colour());
    let (build, trade) = match entrant.build {
        Build::Light => (tr!(ui, "entrant-light"), tr!(ui, "entrant-corners-best-knocked")),
        Build::Heavy => (tr!(ui, "entrant-heavy"), tr!(ui, "entrant-wins-bounce-tips")),
        _ => (tr!(ui, "entrant-middle"), tr!(ui, "entrant-ride-when-ride")),
    };
    let name = ui.say(shown_name(&called));
    let controls = |cells: &mut fit::Cells, entrant: &mut Entrant| {
        let mut next =
            |add: &mut dyn FnMut(&mut Ui)| _ = cells.next().vertical_centered_justified(add);
        if !is_own {
            let name = theme::strong(&name, 18.0, jacket);
            next(&mut |ui| _ = theme::clipped(ui, name.clone(), 1));
            return next(&mut |ui| _ = ui.label(&build));
        }
        next(&mut |ui| {
            if ui
                .add(
                    egui::Button::new(theme::strong(tr!(ui, "entrant-colour"), 16.0, INK))
                        .fill(jacket),
                )
                .clicked()
            {
                let after = |step| (usize::from(entrant.jacket) + step) % JACKETS.len();
                let free = (1..=JACKETS.len()).map(after).find(|it| !taken.contains(&JACKETS[*it]));
                entrant.jacket = free.map_or(entrant.jacket, |it| it as u8);
            }
        });
        next(&mut |ui| {
            if ui.button(&build).clicked() {
                let mut builds =
                    Build::ALL.into_iter().cycle().skip_while(|it| *it != entrant.build);
                entrant.build = builds.nth(1).unwrap_or_default();
            }
        });
    };
    frame(ui, jacket, |ui| {
        let is_compact = fit::is_compact(ui.ctx());
        if is_own && theme::name_field(ui, &mut called).changed() {
            entrant.name = called;
        }
        fit::columns(ui, if is_compact { 2 } else { 1 }, 70.0, |cells| {
            controls(cells, &mut entrant);
        });
        ui.vertical_centered(|ui| {
            if is_compact {
                ui.spacing_mut().item_spacing.y = 0.0;
            }
            if is_own || !is_compact {
                ui.label(theme::note(trade));
            }
            ui.label(theme::note(ui.say(note)).color(jacket));
        });
    });
    (entrant != field[index]).then_some(entrant)
}
