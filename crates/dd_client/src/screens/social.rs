//! What the results offer besides a challenge: the day's result for a chat, and the next friend to beat.

use bevy::ecs::system::SystemParam;

use crate::{
    flow::{Ride, RideOutcome, race_friend},
    prelude::*,
    sharing::{DailyRoute, copy_daily_result, day_of},
    storage::FriendsRuns,
};

#[derive(SystemParam)]
pub(super) struct SocialButtons<'w> {
    daily: Option<Res<'w, DailyRoute>>,
    friends: Res<'w, FriendsRuns>,
    ride: Option<Res<'w, Ride>>,
}

impl SocialButtons<'_> {
    /// Draws those that apply, in one row.
    pub fn show(&self, ui: &mut Ui, outcome: &RideOutcome, commands: &mut Commands) {
        let (run, day) = (&outcome.replay, day_of(outcome, self.daily.as_deref()));
        let board = self.friends.on(run.setup().level.fingerprint(), run.setup().clock);
        let just_ahead = board.into_iter().rfind(|it| it.is_standard && it.ticks < run.ticks());
        let race = just_ahead.zip(self.ride.as_deref()).filter(|_| outcome.shift.is_none());
        let count = usize::from(day.is_some()) + usize::from(race.is_some());
        if count == 0 {
            return;
        }
        let button = |ui: &mut Ui, label: Phrase, note: Phrase| {
            theme::button_with_note(ui, label, if count == 1 { note } else { default() }).clicked()
        };
        fit::columns(ui, count, fit::BUTTON, |cells| {
            if let Some(day) = day
                && button(
                    cells.next(),
                    phrase!("results-copy-result"),
                    phrase!("results-three-lines-chat"),
                )
            {
                commands.queue(copy_daily_result(run, day));
            }
            let Some((friend, ride)) = race else { return };
            let label = phrase!("results-race", name = shown_name(&friend.name));
            let note = phrase!(
                "results-friend-ahead",
                gap = format!("{:.2}", (run.ticks() - friend.ticks) as f32 * TICK)
            );
            if button(cells.next(), label, note) {
                let mut ride = ride.clone();
                ride.setup.clock = run.setup().clock;
                commands.queue(race_friend(friend.clone(), ride));
            }
        });
    }
}
