//! The fields of whatever is selected.

use dd_level::Twist;
use dd_ui::palette::PLAYER;

use crate::{
    form,
    model::{LevelDocument, Piece, Reorientation},
    prelude::*,
    session::{
        Editor,
        request::Request,
        selection::{Selection, Verb},
    },
};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some((selection, area)) = editor.selection.zip(editor.selected_area()) else { return };
    ui.horizontal_wrapped(|ui| match selection {
        Selection::Area(_) => {
            title(
                ui,
                phrase!("inspector-size", width = area.width() + 1, height = area.height() + 1),
            );
        }
        Selection::Piece(piece) => {
            let now = piece_fields(ui, piece, &mut editor.document);
            editor.selection = Some(Selection::Piece(now));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for (label, keys, verb) in [
            (tr!(ui, "inspector-copy"), tr!(ui, "inspector-copy-keys"), Verb::Copy),
            (tr!(ui, "inspector-mirror"), "M".to_owned(), Verb::Reorient(Reorientation::Mirror)),
            (tr!(ui, "inspector-rotate"), "R".to_owned(), Verb::Reorient(Reorientation::Rotate)),
            (tr!(ui, "inspector-delete"), tr!(ui, "key-delete"), Verb::Delete),
        ] {
            let applies = match selection {
                Selection::Area(_) | Selection::Piece(Piece::Obstacle(_)) => true,
                Selection::Piece(Piece::Start) => false,
                Selection::Piece(_) => !matches!(verb, Verb::Reorient(_)),
            };
            if ui.add_enabled(applies, egui::Button::new(label)).on_hover_text(keys).clicked() {
                editor.requests.push_back(Request::OnSelection(verb));
            }
        }
    });
    ui.separator();
}

fn title(ui: &mut Ui, words: Phrase) {
    ui.label(theme::strong(ui.say(words), 16.0, PLAYER));
    ui.end_row();
}

/// Returns what to keep selected, which differs once a delivery has changed its place in the order.
fn piece_fields(ui: &mut Ui, piece: Piece, document: &mut LevelDocument) -> Piece {
    // The fields work on a copy of one item, and the level is previewed with any change.
    macro_rules! edit {
        ($field:ident $([$index:expr])?, |$item:ident| $fields:expr) => {{
            let mut copy = document.level().$field$([$index])?.clone();
            let $item = &mut copy;
            $fields;
            if copy != document.level().$field$([$index])? {
                document.preview(|level| level.$field$([$index])? = copy);
            }
        }};
    }
    match piece {
        Piece::Start => edit!(start, |it| {
            title(ui, phrase!("inspector-the-start"));
            form::field(ui, Field::Cell(it));
        }),
        Piece::Stop(index) => edit!(stops[index], |it| {
            title(ui, phrase!("inspector-a-stop"));
            form::field(ui, Field::Cell(it));
        }),
        Piece::Rival(index) => edit!(rivals[index], |it| {
            title(ui, phrase!("inspector-a-rival"));
            form::field(ui, Field::Cell(&mut it.at));
            form::mass(ui, &mut it.mass);
        }),
        Piece::Obstacle(index) => edit!(obstacles[index], |it| {
            title(ui, Phrase::known("kind", form::in_words(it.kind().name)));
            it.edit(|field| form::field(ui, field));
        }),
        Piece::PickUp(index) | Piece::HandOver(index) => {
            let count = document.level().deliveries.len();
            title(ui, phrase!("inspector-delivery-of", number = index + 1, count));
            edit!(deliveries[index], |it| form::field(ui, Field::Ends(&mut it.from, &mut it.to)));
            twist_box(ui, phrase!("inspector-fragile"), Twist::Fragile(index + 1), document);
            twist_box(ui, phrase!("inspector-to-a-tram"), Twist::OnTram(index + 1), document);
            ui.end_row();
            for (label, other) in [
                (tr!(ui, "inspector-earlier"), index.wrapping_sub(1)),
                (tr!(ui, "inspector-later"), index + 1),
            ] {
                if ui.add_enabled(other < count, egui::Button::new(label)).clicked() {
                    document.edit(|level| level.swap_deliveries(index, other));
                    return Piece::PickUp(other);
                }
            }
        }
    }
    piece
}

pub(super) fn twist_box(ui: &mut Ui, label: Phrase, twist: Twist, document: &mut LevelDocument) {
    let mut is_on = document.level().twists.contains(&twist);
    if ui.checkbox(&mut is_on, ui.say(label)).changed() {
        document.edit(|level| {
            level.twists.retain(|other| *other != twist);
            level.twists.extend(is_on.then_some(twist));
        });
    }
}
