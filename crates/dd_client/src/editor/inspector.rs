//! The fields of whatever is selected.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use dd_level::{Custom, Obstacle, Twist, hazards::*, tuning_file::Overrides};
use dd_physics::{Edition, MAX_HEIGHT, RailMode};

use super::{
    Editor,
    fields::{SECONDS, SPEEDS, choose_constant, choose_direction, mass_field, number},
    model::{Document, Piece, Turn},
    request::Request,
    selection::{Selection, Verb},
};
use crate::{palette::PLAYER, theme};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some((selection, area)) = editor.selection.zip(editor.selected_area()) else { return };
    ui.horizontal_wrapped(|ui| match selection {
        Selection::Area(_) => {
            title(ui, &format!("{} x {} cells", area.width() + 1, area.height() + 1));
        }
        Selection::Piece(piece) => {
            let now = piece_fields(ui, piece, &mut editor.document);
            editor.selection = Some(Selection::Piece(now));
        }
    });
    ui.horizontal_wrapped(|ui| {
        for (label, keys, verb) in [
            ("Copy", "Ctrl+C, and then Ctrl+V", Verb::Copy),
            ("Mirror", "M", Verb::Turn(Turn::Mirror)),
            ("Rotate", "R", Verb::Turn(Turn::Rotate)),
            ("Delete", "Delete", Verb::Delete),
        ] {
            if ui.button(label).on_hover_text(keys).clicked() {
                editor.requests.push_back(Request::OnSelection(verb));
            }
        }
    });
    ui.separator();
}

fn title(ui: &mut Ui, words: &str) {
    ui.label(theme::strong(words, 16.0, PLAYER));
    ui.end_row();
}

fn cell(ui: &mut Ui, label: &str, cell: &mut IVec2) {
    ui.add_sized([44.0, 20.0], egui::Label::new(label));
    for (part, name) in [(&mut cell.x, "x "), (&mut cell.y, "y ")] {
        ui.add(
            egui::DragValue::new(part)
                .range(0..=dd_physics::MAX_SIDE)
                .clamp_existing_to_range(false)
                .speed(0.1)
                .prefix(name),
        );
    }
}

fn ends(ui: &mut Ui, from: &mut IVec2, to: &mut IVec2) {
    for (label, end) in [("From", from), ("To", to)] {
        cell(ui, label, end);
        ui.end_row();
    }
}

/// Returns what to keep selected, which differs once a delivery has changed its place in the order.
fn piece_fields(ui: &mut Ui, piece: Piece, document: &mut Document) -> Piece {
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
            title(ui, "The start");
            cell(ui, "At", it);
        }),
        Piece::Stop(index) => edit!(stops[index], |it| {
            title(ui, "A stop");
            cell(ui, "At", it);
        }),
        Piece::Rival(index) => edit!(rivals[index], |it| {
            title(ui, "A rival");
            cell(ui, "At", &mut it.at);
            ui.add(mass_field(&mut it.mass))
        }),
        Piece::Obstacle(index) => edit!(obstacles[index], |it| obstacle(ui, it)),
        Piece::Custom(index) => edit!(custom[index], |it| hazard(ui, it)),
        Piece::PickUp(index) | Piece::HandOver(index) => {
            let (count, has_twists) =
                (document.level().deliveries.len(), document.level().edition != Edition::First);
            title(ui, &format!("Delivery {} of {count}", index + 1));
            edit!(deliveries[index], |it| ends(ui, &mut it.from, &mut it.to));
            for (label, twist) in
                [("Fragile", Twist::Fragile(index + 1)), ("To a tram", Twist::OnTram(index + 1))]
                    .into_iter()
                    .filter(|_| has_twists)
            {
                twist_box(ui, label, twist, document);
            }
            ui.end_row();
            for (label, other) in [("⬆ Earlier", index.wrapping_sub(1)), ("⬇ Later", index + 1)]
            {
                if ui.add_enabled(other < count, egui::Button::new(label)).clicked() {
                    document.edit(|level| level.swap_deliveries(index, other));
                    return Piece::PickUp(other);
                }
            }
        }
    }
    piece
}

pub(super) fn twist_box(ui: &mut Ui, label: &str, twist: Twist, document: &mut Document) {
    let mut is_on = document.level().twists.contains(&twist);
    if ui.checkbox(&mut is_on, label).changed() {
        document.edit(|level| {
            level.twists.retain(|other| *other != twist);
            level.twists.extend(is_on.then_some(twist));
        });
    }
}

fn obstacle(ui: &mut Ui, obstacle: &mut Obstacle) {
    let height = |ui: &mut Ui, height| {
        _ = ui.add(
            egui::DragValue::new::<u8>(height).range(0..=MAX_HEIGHT).speed(0.1).prefix("Height "),
        );
    };
    let place = |ui: &mut Ui, name, at| {
        title(ui, name);
        cell(ui, "At", at);
        ui.end_row();
    };
    match obstacle {
        Obstacle::Rail { from, to, height: level, mode } => {
            title(ui, "A rail");
            ends(ui, from, to);
            height(ui, level);
            ui.selectable_value(mode, RailMode::Grind, "Grind");
            ui.selectable_value(mode, RailMode::Boost, "Boost");
        }
        Obstacle::Platform { at, height: level } => {
            place(ui, "A platform", at);
            height(ui, level);
        }
        Obstacle::OneWay { at, direction } => {
            place(ui, "A gate", at);
            choose_direction(ui, direction);
        }
        Obstacle::Prop { at, mass } => {
            place(ui, "A prop", at);
            ui.add(mass_field(mass));
        }
        Obstacle::Bumper { at } => place(ui, "A bumper", at),
        Obstacle::Wall { at } => place(ui, "A wall", at),
        _ => {}
    }
}

fn hazard(ui: &mut Ui, obstacle: &mut Custom) {
    title(ui, obstacle.name());
    let head_start =
        |ui: &mut Ui, seconds: &mut f32| number(ui, "Head start ", seconds, 0.0..=120.0);
    macro_rules! kinds {
        ($($kind:ident)|+ => |$it:ident| $fields:expr) => {$(
            if let Some(mut $it) = obstacle.get::<$kind>().cloned() {
                $fields;
                return *obstacle = Custom::new($it);
            }
        )+};
    }
    kinds!(Ice | Mud | Cobbles | Ledge => |it| ends(ui, &mut it.from, &mut it.to));
    kinds!(Wind => |it| { ends(ui, &mut it.from, &mut it.to); choose_direction(ui, &mut it.direction) });
    kinds!(Kicker => |it| { cell(ui, "At", &mut it.at); ui.end_row(); choose_direction(ui, &mut it.direction) });
    kinds!(Zone => |it| zone(ui, &mut it));
    kinds!(Traffic => |it| { traffic(ui, &mut it); head_start(ui, &mut it.head_start) });
    kinds!(Crane => |it| {
        ends(ui, &mut it.from, &mut it.to);
        number(ui, "Seconds a swing ", &mut it.period, SECONDS);
        head_start(ui, &mut it.head_start);
    });
    kinds!(Barrier => |it| {
        ends(ui, &mut it.from, &mut it.to);
        number(ui, "Open for ", &mut it.open, SECONDS);
        number(ui, "Shut for ", &mut it.shut, SECONDS);
        head_start(ui, &mut it.head_start);
    });
    kinds!(Drawbridge => |it| {
        ends(ui, &mut it.from, &mut it.to);
        number(ui, "Down for ", &mut it.down, SECONDS);
        number(ui, "Up for ", &mut it.up, SECONDS);
        head_start(ui, &mut it.head_start);
    });
    kinds!(Ferry => |it| {
        ends(ui, &mut it.from, &mut it.to);
        number(ui, "Cells a second ", &mut it.speed, SPEEDS);
        number(ui, "Waits ", &mut it.wait, SECONDS);
        head_start(ui, &mut it.head_start);
    });
    // Of a kind from another crate, only the place is known.
    let (low, _) = obstacle.corners();
    let mut corner = low;
    cell(ui, "At", &mut corner);
    *obstacle = obstacle.shifted(corner.saturating_sub(low));
}

fn zone(ui: &mut Ui, zone: &mut Zone) {
    ends(ui, &mut zone.from, &mut zone.to);
    let mut constants = zone.tuning.as_slice().to_vec();
    for (index, (name, value)) in constants.iter_mut().enumerate() {
        ui.push_id(index, |ui| choose_constant(ui, name, value));
        ui.end_row();
    }
    let mut changed = Overrides::default();
    if constants.into_iter().all(|(name, value)| changed.set(name, value).is_ok()) {
        zone.tuning = changed;
    }
    let mut is_timed = zone.timetable.is_some();
    ui.checkbox(&mut is_timed, "Timed");
    zone.timetable = is_timed.then(|| zone.timetable.unwrap_or((2.0, 2.0)));
    if let Some((on, off)) = &mut zone.timetable {
        number(ui, "On ", on, SECONDS);
        number(ui, "Off ", off, SECONDS);
    }
}

fn traffic(ui: &mut Ui, Traffic { path, speed, kind, wait, .. }: &mut Traffic) {
    for vehicle in [Vehicle::Van, Vehicle::Tram, Vehicle::Person] {
        ui.selectable_value(kind, vehicle, format!("{vehicle:?}"));
    }
    ui.end_row();
    for index in 0..path.len() {
        cell(ui, &format!("{}.", index + 1), &mut path[index]);
        if ui
            .button("+")
            .on_hover_text("Adds a corner after this one. With three, it goes round.")
            .clicked()
        {
            path.insert(index + 1, path[index].saturating_add(path[(index + 1) % path.len()]) / 2);
        }
        if ui.add_enabled(path.len() > 2, egui::Button::new("-")).clicked() {
            path.remove(index);
            break;
        }
        ui.end_row();
    }
    number(ui, "Cells a second ", speed, SPEEDS);
    if path.len() == 2 {
        number(ui, "Waits ", wait, 0.0..=60.0);
    }
}
