//! Gathering on one screen.

use super::{choices::Choices, entrant_card, go_back, round};
use crate::{
    input::{Device, Seating},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, admit)
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Together)));
}

/// Who holds each device of the [`Seating`].
#[derive(Resource, Default)]
pub(super) struct LocalPlayers(pub Vec<Entrant>);

pub(super) fn open(world: &mut World) {
    world.init_resource::<LocalPlayers>();
    world.init_resource::<Seating>();
}

fn admit(
    mut local: If<ResMut<LocalPlayers>>,
    mut seating: If<ResMut<Seating>>,
    screen: Res<State<Screen>>,
    language: Res<Language>,
) {
    seating.is_open = *screen == Screen::Together;
    let LocalPlayers(players) = &mut **local;
    while players.len() < seating.devices.len() {
        let names =
            (1..).map(|number: u32| Entrant::new(&tr!(language, "seats-player", number), 0));
        let newcomer =
            names.into_iter().find(|it| players.iter().all(|other| other.name != it.name));
        *players = Entrant::field(players.drain(..).chain(newcomer), 0);
    }
}

fn show(
    mut gui: Gui,
    mut local: If<ResMut<LocalPlayers>>,
    mut seating: If<ResMut<Seating>>,
    mut choices: Choices,
    pads: Query<(), With<Gamepad>>,
    mut commands: Commands,
) {
    let LocalPlayers(players) = &mut **local;
    let is_empty = players.is_empty();
    let contents = |ui: &mut Ui| {
        let (mut leaving, mut is_joining) = (None, false);
        entrant_card::row(ui, |ui, index| {
            let Some(device) = seating.devices.get(index).filter(|_| index < players.len()) else {
                let can_join =
                    fingers::in_use(ui.ctx()) && !seating.devices.contains(&Device::Fingers);
                if can_join && index == players.len() {
                    is_joining = entrant_card::join(ui);
                    return;
                }
                let how = match fingers::in_use(ui.ctx()) {
                    true => phrase!("seats-gamepad-joins-any"),
                    false => phrase!("seats-join-press-left"),
                };
                // A compact window says it once.
                if !fit::is_compact(ui.ctx()) || index == players.len() + usize::from(can_join) {
                    entrant_card::empty(ui, how);
                }
                return;
            };
            let note = match device {
                Device::LeftKeys => phrase!("seats-wasd-shift-f"),
                Device::RightKeys => phrase!("seats-arrows-shift-enter"),
                Device::Fingers => phrase!("seats-touch-screen"),
                Device::Pad(pad) if pads.contains(*pad) => phrase!("seats-gamepad"),
                Device::Pad(_) => phrase!("seats-gamepad-unplugged"),
            };
            let card = ui.push_id(index, |ui| entrant_card::show(ui, players, index, true, note));
            if let Some(entrant) = card.inner {
                players[index] = entrant;
            }
            let give_up = ui
                .vertical_centered(|ui| theme::small_button(ui, phrase!("seats-give-up-seat")))
                .inner;
            leaving = leaving.or(give_up.clicked().then_some(index));
        });
        seating.devices.extend(is_joining.then_some(Device::Fingers));
        if let Some(index) = leaving {
            players.remove(index);
            seating.devices.remove(index);
        }
        ui.add_space(4.0);
        choices.show(ui, players.len().max(1));
    };
    let menu = Menu::new(phrase!("seats-one-screen"), 720.0);
    menu.show_with_foot(&gui.context(), contents, |ui| {
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            let note = if is_empty { phrase!("seats-once-someone-joined") } else { default() };
            let start = theme::preselect(theme::button_with_note(
                cells.next(),
                phrase!("seats-start"),
                note,
            ));
            if start.clicked() && !is_empty {
                commands.queue(round::start(1));
            }
            if theme::button(cells.next(), phrase!("common-go-back")).clicked() {
                commands.queue(go_back);
            }
        });
    });
}
