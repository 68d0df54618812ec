//! The result of the day's route or shift, as three short lines for a chat.

use dd_ui::platform;

use crate::{flow::RideOutcome, prelude::*};

/// The run is cut into so many equal stretches, each of which is a square.
const SQUARES: usize = 8;

/// The daily route that was last begun. It stays that day's past midnight.
#[derive(Resource, Clone, Copy)]
pub(crate) struct DailyRoute {
    pub day: u64,
    pub fingerprint: u64,
}

/// The day, counted from 1970, whose route or shift has just been finished.
pub(crate) fn day_of(outcome: &RideOutcome, route: Option<&DailyRoute>) -> Option<u64> {
    let setup = outcome.replay.setup();
    match setup.mode.job_seed() {
        Some(seed) => outcome.daily.map(|_| seed),
        None => route.filter(|it| it.fingerprint == setup.level.fingerprint()).map(|it| it.day),
    }
}

/// A command that puts the three lines on the clipboard.
pub(crate) fn copy_daily_result(run: &Replay, day: u64) -> impl Command<Out = ()> + use<> {
    let (day, is_shift) = (date(day), run.setup().mode.scoring().is_some());
    let heading = if is_shift { phrase!("daily-shift", day) } else { phrase!("daily-route", day) };
    let lines = [heading, result(run), squares(run)];
    move |world: &mut World| {
        let text = lines.map(|line| world.resource::<Language>().say(line)).join("\n");
        platform::copy(world, text, phrase!("daily-copied-paste-into"));
    }
}

/// The cash or the time, any medal, and whatever sets the run apart from a standard one.
fn result(run: &Replay) -> Phrase {
    let (setup, marks) = (run.setup(), theme::mark_names(run.marks()));
    let medals = setup.level.medals_on(setup.clock).filter(|_| marks.is_empty());
    let time = theme::stopwatch(run.seconds());
    let figure = match medals.and_then(|it| Medal::earned(it, run.seconds())) {
        _ if setup.mode.scoring().is_some() => {
            format!("💰 {}", theme::dollars(run.score())).to_phrase()
        }
        Some(medal) => {
            phrase!(
                "daily-medal",
                icon = ["🥉", "🥈", "🥇", "🏆"][medal as usize],
                medal = medal.title(),
                time
            )
        }
        None => phrase!("daily-delivered-in", time),
    };
    let clock = (setup.clock == Clock::Turn).then_some(phrase!("daily-turn-by-turn"));
    Phrase::list([figure].into_iter().chain(clock).chain(marks))
}

/// Red where the courier fell, yellow where it was on a rail, and green elsewhere.
fn squares(run: &Replay) -> Phrase {
    let poses = Vec::from_iter((0..=run.ticks()).filter_map(|tick| run.path().pose(tick as f32)));
    let mut squares = ['🟩'; SQUARES];
    let mut falls = 0;
    for (tick, [before, now]) in poses.array_windows().enumerate() {
        let square = &mut squares[tick * SQUARES / poses.len()];
        if now.fallen.is_some() && before.fallen.is_none() {
            (*square, falls) = ('🟥', falls + 1);
        } else if now.grinding && *square == '🟩' {
            *square = '🟨';
        }
    }
    phrase!("daily-falls", squares = String::from_iter(squares), falls)
}

/// A day since 1970, as in `2027-01-31`.
fn date(mut day: u64) -> String {
    let (mut year, mut month) = (1970_u64, 1);
    loop {
        let is_leap =
            year.is_multiple_of(4) && !year.is_multiple_of(100) || year.is_multiple_of(400);
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            return format!("{year}-{month:02}-{:02}", day + 1);
        }
        (day, year, month) = (day - length, year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn days_become_dates_across_leap_years() {
        assert_eq!(
            [0, 11_016, 20_818, 20_819, 47_541].map(super::date),
            ["1970-01-01", "2000-02-29", "2026-12-31", "2027-01-01", "2100-03-01"]
        );
    }
}
