//! How a round ended, and the points of a cup so far.

use std::cmp::Reverse;

use dd_net::{CupRound, Room};

use super::{one_screen::LocalPlayers, round};
use crate::{
    flow::{Leave, Watch},
    prelude::*,
};

/// For each place.
const POINTS: [u16; Seat::ALL.len()] = [5, 3, 2, 1];

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Results).and_then(in_state(Session::Contest));
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_shown).in_set(Cards::Sides));
}

#[derive(Resource)]
pub(super) struct Scoreboard {
    leg: CupRound,
    replay: Replay,
    /// By seat, this round's included.
    pub points: [u16; Seat::ALL.len()],
}

impl Scoreboard {
    pub fn after(leg: CupRound, replay: Replay) -> Self {
        let points =
            Seat::ALL.map(|seat| leg.points[seat.index()].saturating_add(won(&replay, seat)));
        Self { leg, replay, points }
    }

    pub fn entrants(&self) -> &[Entrant] {
        self.replay.setup().mode.contest().map_or(&[], |contest| &contest.entrants)
    }

    fn format(&self) -> Option<Format> {
        self.replay.setup().mode.contest().map(|contest| contest.format)
    }

    fn is_final(&self) -> bool {
        self.leg.number >= self.leg.of
    }

    fn headline(&self) -> Phrase {
        let is_cup = self.leg.of > 1 && self.is_final();
        let merit =
            |seat: Seat| if is_cup { self.points[seat.index()] } else { won(&self.replay, seat) };
        let best = Seat::ALL.map(merit).into_iter().max();
        let seats = Seat::ALL.into_iter().zip(self.entrants());
        let mut winners = seats.filter(|(seat, _)| Some(merit(*seat)) == best);
        match (winners.next(), winners.next()) {
            _ if self.format() == Some(Format::Crew) => {
                phrase!("scores-the-crew-made", cash = theme::dollars(self.replay.score()))
            }
            (Some((_, it)), None) if is_cup => {
                phrase!("scores-wins-the-cup", name = shown_name(&it.name))
            }
            (Some((_, it)), None) => phrase!("scores-wins", name = shown_name(&it.name)),
            _ => phrase!("scores-a-dead-heat"),
        }
    }

    fn table(&self, ui: &mut Ui) {
        let seats = Seat::ALL.into_iter().zip(self.entrants());
        let mut rows = Vec::from_iter(seats.zip(self.replay.seat_results()));
        rows.sort_by_key(|((seat, _), _)| {
            (Reverse(self.points[seat.index()]), self.replay.place(*seat))
        });
        let scale = if fit::is_narrow(ui.ctx()) { 0.8 } else { 1.0 };
        for ((seat, entrant), result) in rows {
            let figure = match (self.format(), result.finished) {
                (Some(Format::Race), Some(tick)) => theme::stopwatch(tick as f32 * TICK),
                (Some(Format::Race), None) => tr!(ui, "scores-too-late"),
                _ => theme::dollars(result.score),
            };
            let place = ui.say(theme::ordinal(self.replay.place(seat).unwrap_or_default()));
            let who = |ui: &mut Ui| {
                ui.add_sized(
                    [38.0 * scale, 26.0],
                    egui::Label::new(theme::strong(place, 18.0 * scale, MUTED)),
                );
                ui.label(theme::strong(
                    ui.say(shown_name(&entrant.name)),
                    22.0 * scale,
                    colour(entrant.colour()),
                ));
            };
            egui::Sides::new().height(28.0).shrink_left().truncate().show(ui, who, |ui| {
                if self.leg.of > 1 {
                    let points =
                        format!("{} (+{})", self.points[seat.index()], won(&self.replay, seat));
                    let points = theme::strong(points, 20.0 * scale, GRIND);
                    ui.add_sized([84.0 * scale, 26.0], egui::Label::new(points));
                }
                ui.label(theme::strong(figure, 20.0 * scale, CREAM));
            });
        }
    }
}

/// Nothing for a race that was not finished.
fn won(replay: &Replay, seat: Seat) -> u16 {
    let has_finished =
        replay.seat_results().get(seat.index()).is_some_and(|it| it.finished.is_some());
    replay.place(seat).filter(|_| has_finished).map_or(0, |place| POINTS[place - 1])
}

fn show(
    mut gui: Gui,
    board: If<Res<Scoreboard>>,
    room: Option<Res<Room>>,
    local: Option<Res<LocalPlayers>>,
    viewers: Res<Viewers>,
    mut commands: Commands,
) {
    let CupRound { number, of, .. } = board.leg;
    let is_in_charge = local.is_some() || room.as_ref().is_some_and(|room| room.is_host());
    let across = if viewers.is_split() { egui::Align::Center } else { egui::Align::Min };
    let headline = board.headline();
    gui.menu_beside_courier(Menu::new(&headline, 480.0).at_side(across, 1.0), |ui| {
        let level = level_name(ui, &board.replay.setup().level);
        let place = if of > 1 { tr!(ui, "scores-round-of", number, of, level) } else { level };
        ui.vertical_centered(|ui| theme::clipped(ui, theme::note(place), 1));
        board.table(ui);
        ui.add_space(6.0);
        let (label, next) = if board.is_final() {
            (phrase!("scores-again"), 1)
        } else {
            (phrase!("scores-next-round"), number + 1)
        };
        // A guest may still lack the last keys of this round.
        let is_settled = room.as_ref().is_none_or(|room| room.is_settled());
        if is_in_charge && theme::preselect(theme::button(ui, label)).clicked() && is_settled {
            commands.queue(round::start(next));
        } else if !is_in_charge && room.is_some() {
            ui.vertical_centered(|ui| ui.label(tr!(ui, "scores-host-chooses-what")));
        }
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            if theme::preselect(theme::button(cells.next(), phrase!("common-watch-replay")))
                .clicked()
            {
                commands.queue(Watch::own(board.replay.clone(), Screen::Results));
            }
            if theme::button(
                cells.next(),
                if is_in_charge { phrase!("scores-lobby") } else { phrase!("common-leave") },
            )
            .clicked()
            {
                commands.queue(Leave);
            }
        });
    });
}
