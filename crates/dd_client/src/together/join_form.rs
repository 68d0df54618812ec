//! Finding a game to join.

use std::time::Duration;

use dd_net::{Finder, Invitation, Room};
use dd_ui::platform;

use super::{Enter, go_back, network, one_screen::LocalPlayers};
use crate::{flow::Invited, input::Seating, prelude::*};

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Together).and_then(not(resource_exists::<Room>));
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_shown));
}

/// The form. It keeps what was typed while a room is tried, for when that fails.
#[derive(Resource, Default)]
pub(super) struct JoinForm {
    /// `None` if another copy of the game on this machine is listening already.
    finder: Option<Finder>,
    /// With one, there is nothing to type.
    invitation: Option<Invitation>,
    address: String,
    code: String,
    has_offered: bool,
    pub fault: Option<Phrase>,
}

pub(super) fn open(world: &mut World) {
    world.insert_resource(JoinForm { finder: Finder::open().ok(), ..default() });
}

/// Joins at once on the local network. A link can name any relay, so the player first sees whose it is.
pub(crate) fn accept(invitation: Invitation, world: &mut World) {
    let is_nearby = invitation.relay().is_none();
    world.remove_resource::<Seating>();
    world.remove_resource::<LocalPlayers>();
    world.insert_resource(Invited(invitation.to_string()));
    world.insert_resource(JoinForm { invitation: Some(invitation), ..default() });
    go_to(world, Screen::Together);
    if is_nearby {
        join(world);
    }
}

fn join(world: &mut World) {
    let JoinForm { invitation, address, code, .. } = world.resource();
    let typed = || Ok(Invitation::at(dd_net::parse_address(address)?, code.parse()?));
    let invitation: Result<_, Phrase> = invitation.clone().map_or_else(typed, Ok);
    let room = invitation.map(|invitation| Room::join(invitation, network::me(world)));
    let fault = room.map(|room| Enter::as_guest(room).apply(world)).err();
    world.resource_mut::<JoinForm>().fault = fault.map(|cause| phrase!("join-will-not-do", cause));
}

fn show(
    mut gui: Gui,
    mut form: If<ResMut<JoinForm>>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    gui.menu(phrase!("join-join-a-game"), 460.0, |ui| {
        let can_type = form.invitation.is_none() && !IS_BROWSER;
        match form.invitation.as_ref().map(Invitation::relay) {
            Some(Some(relay)) => {
                ui.label(tr!(ui, "join-invited-game-across"));
                ui.label(theme::note(tr!(ui, "join-joining-contacts-cannot", relay)));
            }
            Some(None) => _ = ui.label(tr!(ui, "join-invited-game-local")),
            None if theme::button(ui, phrase!("join-paste-an-invitation")).clicked() => {
                commands.run_system_cached(platform::paste);
            }
            None => {}
        }
        let entered = can_type && form.ask_for_address(ui, time.elapsed());
        if let Some(fault) = &form.fault {
            ui.colored_label(DANGER, ui.say(fault));
        }
        let can_join = can_type || form.invitation.is_some();
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            let button = |ui: &mut Ui| theme::preselect(theme::button(ui, phrase!("join-join")));
            if cells.next().add_enabled_ui(can_join, button).inner.clicked() || entered {
                commands.queue(join);
            }
            if theme::button(cells.next(), phrase!("common-go-back")).clicked() {
                commands.queue(go_back);
            }
        });
    });
}

impl JoinForm {
    /// Lists the games nearby, over fields for an address and a code. Returns whether those were entered.
    fn ask_for_address(&mut self, ui: &mut Ui, now: Duration) -> bool {
        let Self { finder, address, code, has_offered, .. } = self;
        let found = Vec::from_iter(finder.iter_mut().flat_map(|finder| finder.poll(now)));
        // The first game that is heard of is very likely the one.
        let mut has_chosen =
            address.is_empty() && !found.is_empty() && !std::mem::replace(has_offered, true);
        if has_chosen {
            *address = found[0].address.to_string();
        }
        for game in &found {
            let label = format!("🏠 {}", ui.say(shown_name(&game.host)));
            let note = phrase!(
                "join-game-found",
                players = game.players,
                seats = game.seats,
                address = game.address.to_string()
            );
            if theme::button_with_note(ui, &label, &note).clicked() {
                (*address, has_chosen) = (game.address.to_string(), true);
            }
        }
        if found.is_empty() {
            let hint = tr!(ui, "join-games-local-network");
            ui.label(theme::note(hint));
        }
        let [address_field, code_field] = fit::columns(ui, 2, 190.0, |cells| {
            let field = |ui: &mut Ui, text: &mut String, hint: Phrase| {
                let field = egui::TextEdit::singleline(text).hint_text(ui.say(hint)).char_limit(60);
                theme::field(ui, field.margin(vec2(16.0, 9.0)))
            };
            [
                field(cells.next(), address, phrase!("join-the-hosts-address")),
                field(cells.next(), code, phrase!("join-room-code")),
            ]
        });
        if has_chosen || theme::entered(&address_field) {
            code_field.request_focus();
        }
        !address_field.lost_focus() && theme::entered(&code_field)
    }
}
