//! One round, from its countdown to its result.

use bevy::window::ExitSystems;
use dd_net::{CupRound, Room};

use super::{Programme, one_screen::LocalPlayers, scoreboard::Scoreboard};
use crate::{flow::ContestClock, hud::edged_text, prelude::*, storage::Records};

const COUNTDOWN: f32 = 3.0;

/// "Go!" shows for so long, and a round that stands still for so long says why.
const MOMENT: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    let is_unfinished = || resource_exists::<CurrentRound>;
    let clear_away = (remove::<CurrentRound>, remove::<ContestClock>);
    let advance = (count_down.run_if(in_state(Screen::Playing)), arrive);
    let keep_on_exit = keep.run_if(is_unfinished().and_then(on_message::<AppExit>));
    app.add_systems(OnEnter(Session::Contest), set_up)
        .add_systems(OnExit(Session::Contest), (keep.run_if(is_unfinished()), clear_away).chain())
        .add_systems(OnEnter(Screen::Paused), keep.run_if(is_unfinished()))
        .add_systems(Update, advance.run_if(is_unfinished()))
        .add_systems(Last, keep_on_exit.after(ExitSystems))
        .add_systems(
            EguiPrimaryContextPass,
            call_the_start.run_if(in_state(Screen::Playing)).in_set(Cards::Messages),
        );
}

/// The round that is under way.
#[derive(Resource)]
struct CurrentRound {
    leg: CupRound,
    /// The number of its replay's file, once it has one.
    kept_as: Option<u32>,
}

/// A command that starts the programme's round of this number, on one screen or in the room.
pub(super) fn start(number: u8) -> impl Command<Out = ()> {
    let start = move |world: &mut World| -> Result {
        let room = world.get_resource::<Room>().map(Room::players);
        let local = world.get_resource::<LocalPlayers>().map(|it| &*it.0);
        let so_far = world.get_resource::<Scoreboard>().filter(|_| number > 1);
        let players =
            so_far.map(Scoreboard::entrants).or(room).or(local).unwrap_or_default().to_vec();
        let points = so_far.map(|board| board.points).unwrap_or_default();
        let (setup, leg) = Programme::prepare(world, number, &players)?;
        let leg = CupRound { points, ..leg };
        match world.get_resource_mut::<Room>() {
            Some(mut room) => room.start(setup, leg)?,
            None => BeginRound { setup, leg, own_seat: None }.apply(world),
        }
        Ok(())
    };
    move |world: &mut World| {
        if let Err(error) = start(world) {
            notify(world, error.to_string().lines().next().unwrap_or_default());
        }
    }
}

/// A command that puts a round in the world.
pub(super) struct BeginRound {
    pub setup: Setup,
    pub leg: CupRound,
    /// This machine's, in a room.
    pub own_seat: Option<Seat>,
}

impl Command for BeginRound {
    type Out = ();

    fn apply(self, world: &mut World) {
        begin(world, Session::Contest);
        world.insert_resource(Pending(self));
    }
}

fn set_up(world: &mut World) {
    let Some(Pending(BeginRound { setup, leg, own_seat })) = world.remove_resource() else {
        return;
    };
    let players =
        Seat::ALL.into_iter().filter(|seat| setup.entrant(*seat).is_some_and(|it| !it.is_rival));
    let viewers = own_seat.map_or_else(|| Viewers::of(players), |seat| Viewers::of([seat]));
    start_run(world, setup);
    world.insert_resource(viewers);
    world.insert_resource(CurrentRound { leg, kept_as: None });
    let clock = own_seat.map_or(ContestClock::Countdown(COUNTDOWN), |_| ContestClock::Network);
    world.insert_resource(clock);
}

fn count_down(mut clock: ResMut<ContestClock>, time: Res<Time>) {
    if let ContestClock::Countdown(left) = *clock {
        let left = left - time.delta_secs();
        *clock = if left > 0.0 { ContestClock::Countdown(left) } else { ContestClock::Local };
    }
}

fn arrive(world: &mut World) {
    let is_over = match world.resource() {
        // A finish that was only guessed may yet be rolled back.
        ContestClock::Network => world.get_resource::<Room>().is_some_and(Room::is_over),
        _ => world.resource::<Run>().finished.is_some(),
    };
    if is_over && let Some(replay) = Replay::of(world) {
        keep(world);
        let Some(CurrentRound { leg, .. }) = world.remove_resource() else { return };
        let board = Scoreboard::after(leg, replay);
        world.insert_resource(board);
        world.insert_resource(ContestClock::Local);
        go_to(world, Screen::Results);
    }
}

fn keep(world: &mut World) {
    let Some(replay) = Replay::of(world).filter(|replay| replay.ticks() > 0) else { return };
    let new = world.resource::<Records>().new_round_number();
    let number = *world.resource_mut::<CurrentRound>().kept_as.get_or_insert(new);
    if let Err(error) = world.resource_mut::<Records>().keep_round(number, &replay) {
        notify(world, error);
    }
}

fn call_the_start(
    mut gui: Gui,
    clock: If<Res<ContestClock>>,
    round: If<Res<CurrentRound>>,
    room: Option<Res<Room>>,
    setup: If<Res<Setup>>,
    run: Res<Run>,
) {
    let context = &gui.context();
    let painter =
        context.layer_painter(egui::LayerId::new(egui::Order::Foreground, "start".into()));
    let middle = context.content_rect().center();
    let is_compact = gui.layout.is_compact();
    let call = |words: &str, size, colour| {
        let above = if is_compact { 70.0 } else { 110.0 };
        edged_text(&painter, middle - vec2(0.0, above), words, size, colour);
    };
    // A compact window has no room for a large line above the courier.
    let mut say = |y: f32, words: Phrase, size, colour| match is_compact {
        true => gui.card("round", Align2::CENTER_BOTTOM, 300.0, |ui| {
            ui.vertical_centered(|ui| ui.label(theme::strong(ui.say(words), 17.0, colour)));
        }),
        false => edged_text(&painter, middle + vec2(0.0, y), &context.say(words), size, colour),
    };
    let left = match (**clock, &room) {
        (ContestClock::Countdown(left), _) => Some(left),
        (_, Some(room)) => room
            .countdown()
            .map(|left| left.as_secs_f32())
            .filter(|_| room.stalled_for().as_secs_f32() < MOMENT),
        (_, None) => Some(0.0),
    };
    match left {
        _ if room.as_ref().is_some_and(|room| room.is_calling()) => {
            say(-110.0, phrase!("round-calling-host-again"), 28.0, CREAM);
        }
        _ if room.as_ref().is_some_and(|room| room.is_replaced()) => {
            say(-110.0, phrase!("round-rival-rides-while"), 28.0, CREAM);
        }
        None => say(-110.0, phrase!("round-waiting-others"), 28.0, CREAM),
        Some(left) if left > 0.0 => {
            let CupRound { number, of, .. } = round.leg;
            let leg = (of > 1).then(|| phrase!("round-round-of", number, of));
            let name = String::from_iter(level_name(context, &setup.level).chars().take(40));
            let aim = match setup.mode.contest().map(|it| it.format) {
                Some(Format::Race) => phrase!("round-race", name),
                Some(Format::Crew) => phrase!("round-crew-every-delivery"),
                _ => phrase!("round-rush-bank-most"),
            };
            say(-175.0, Phrase::sentences(leg.into_iter().chain([aim])), 26.0, CREAM);
            // In a few steps, since each size of letter is drawn afresh.
            let size = 84.0 + 12.0 * (left.fract().powi(4) * 3.0).round();
            call(&left.ceil().to_string(), size, PLAYER);
        }
        Some(_) if run.seconds() < MOMENT => call(&tr!(context, "round-go"), 96.0, GATE),
        Some(_) => {}
    }
}
