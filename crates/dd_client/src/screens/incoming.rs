//! What comes in from outside: a code that is pasted in the menus, and a file that is chosen or dropped.

use std::path::Path;

use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};
use dd_game::SharedLoop;
use dd_net::{Invitation, Room};
use dd_ui::platform::{self, Arrival, ChooseFile};

use crate::{
    editor,
    flow::{Ride, Watch, built_in_name, keep_challenge},
    input::ReadInput,
    lab::OpenLoop,
    prelude::*,
    settings::Settings,
    together,
};

pub(super) fn plugin(app: &mut App) {
    let in_menus = not(in_state(Screen::Playing).or_else(in_state(Screen::Editor)));
    let keys = follow_shortcuts.after(ReadInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, keys.run_if(in_menus)).add_systems(Update, receive);
}

/// The buttons that do what Ctrl+V and Ctrl+O do.
pub(super) fn buttons(ui: &mut Ui, commands: &mut Commands) {
    if ui
        .button(tr!(ui, "sharing-paste-a-code"))
        .on_hover_text(tr!(ui, "sharing-race-challenge-copied"))
        .clicked()
    {
        commands.run_system_cached(platform::paste);
    }
    if ui
        .button(tr!(ui, "sharing-open-a-file"))
        .on_hover_text(tr!(ui, "sharing-level-replay-street"))
        .clicked()
    {
        commands.write_message(ChooseFile);
    }
}

fn follow_shortcuts(
    mut contexts: Query<(&mut EguiContext, &mut EguiInput)>,
    mut arrivals: MessageWriter<Arrival>,
    mut dialogs: MessageWriter<ChooseFile>,
) {
    for (mut context, mut input) in &mut contexts {
        let is_typing = context.get_mut().text_edit_focused();
        input.events.retain(|event| match event {
            // A text field gets whatever is not a code.
            egui::Event::Paste(text) if !is_typing || Challenge::is_in(text) => {
                arrivals.write(Arrival::Pasted(text.clone()));
                false
            }
            egui::Event::Key { key: egui::Key::O, pressed: true, modifiers, .. }
                if modifiers.command_only() =>
            {
                dialogs.write(ChooseFile);
                false
            }
            _ => true,
        });
    }
}

fn receive(mut arrivals: MessageReader<Arrival>, mut commands: Commands) {
    for arrival in arrivals.read().cloned() {
        commands.queue(move |world: &mut World| match arrival {
            Arrival::File(path) => open(&path, world),
            Arrival::Pasted(text) if Challenge::is_in(&text) => {
                accept(Incoming::read(&text, world.resource()), world);
            }
            Arrival::Pasted(_) => {
                notify(world, phrase!("sharing-clipboard-holds-no"));
            }
        });
    }
}

fn open(path: &Path, world: &mut World) {
    // The editor takes files itself.
    if current(world) == Some(Screen::Editor) {
        return;
    }
    if dd_editor::is_street_map(path) && is_free(world) {
        editor::load(path.to_owned(), world);
    } else {
        let kinds = world.resource::<ObstacleKinds>();
        accept(file::load(path, |text| Incoming::read(text, kinds)), world);
    }
}

/// Whether going elsewhere would leave neither other players nor the editor's work behind.
fn is_free(world: &World) -> bool {
    current(world) != Some(Screen::Together)
        && !matches!(current(world), Some(Session::Contest | Session::Test))
}

enum Incoming {
    Challenge(Box<Challenge>),
    Loop(Box<SharedLoop>),
    Invitation(Box<Invitation>),
}

impl Incoming {
    fn read(text: &str, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        if let Some(invitation) = Invitation::read(text) {
            return Ok(Self::Invitation(invitation.map_err(FileError::new)?.into()));
        }
        Ok(match SharedLoop::read(text, kinds) {
            Some(shared) => Self::Loop(shared?.into()),
            None => Self::Challenge(Challenge::read(text, kinds)?.into()),
        })
    }
}

fn accept(incoming: Result<Incoming, FileError>, world: &mut World) {
    let is_gathering = current(world) == Some(Screen::Together);
    let refusal = match incoming {
        Err(error) => phrase!("sharing-did-not-open", error = error.to_string()),
        Ok(Incoming::Invitation(_)) if world.contains_resource::<Room>() => {
            phrase!("sharing-leave-game-first")
        }
        Ok(Incoming::Invitation(invitation)) if is_gathering || is_free(world) => {
            return together::accept(*invitation, world);
        }
        Ok(Incoming::Challenge(challenge)) if is_free(world) => return take_up(&challenge, world),
        Ok(Incoming::Loop(shared)) if is_free(world) => return OpenLoop(*shared).apply(world),
        Ok(_) => phrase!("sharing-go-back-menus"),
    };
    notify(world, refusal);
}

/// Starts the ride, and keeps the level and the run for later.
fn take_up(challenge: &Challenge, world: &mut World) {
    let Challenge { level, run, sender, .. } = challenge.clone();
    let clock = world.resource::<Settings>().clock;
    let setup =
        run.as_ref().map_or_else(|| Setup::new(level).with_clock(clock), |run| run.setup().clone());
    let built_in = built_in_name(&setup, world.resource());
    match run {
        Some(run) if setup.seats > 1 => Watch::own(run, Screen::Replays).apply(world),
        ghost => Ride { built_in, ghost, ghost_name: sender, ..Ride::new(setup, Screen::Routes) }
            .apply(world),
    }
    keep_challenge(challenge, world);
}
