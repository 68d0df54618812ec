//! A ride's outcome, with Retry selected, or Next after a new medal.

use dd_ui::medal::medal_table;

use super::{shift, social::SocialButtons, splits};
use crate::{
    campaign::{self, Awards, Campaign, Stars, wardrobe},
    flow::{Attempts, Leave, Restart, Ride, RideOutcome, Watch, random_seed},
    hud,
    practice::{
        coach::{self, Coach},
        ghost::{Opponent, gap_to},
    },
    prelude::*,
    sharing,
    storage::{Record, Submitted},
};

const WIDTH: f32 = 460.0;
const LOW_WIDTH: f32 = 580.0;

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(in_state(Screen::Results)).in_set(Cards::Sides);
    app.add_systems(EguiPrimaryContextPass, show);
}

fn show(
    mut gui: Gui,
    outcome: If<Res<RideOutcome>>,
    campaign: Res<Campaign>,
    ride: If<Res<Ride>>,
    awards: Option<Res<Awards>>,
    stars: Res<Stars>,
    opponent: Option<Res<Opponent>>,
    coach: Option<Res<Coach>>,
    social: SocialButtons,
    attempts: Option<Res<Attempts>>,
    time: Res<Time<Real>>,
    mut began: Local<f32>,
    mut commands: Commands,
) {
    let (replay, setup) = (&outcome.replay, outcome.replay.setup());
    let title = if outcome.shift.is_some() {
        phrase!("results-shift-over")
    } else {
        phrase!("results-delivered")
    };
    if outcome.is_changed() {
        *began = time.elapsed_secs();
    }
    let medals = setup.level.medals_on(setup.clock).filter(|_| outcome.shift.is_none());
    let counted = replay.marks().labels().is_empty().then_some(replay.seconds());
    let summary = |ui: &mut Ui| {
        fit::text_rows(ui);
        let top =
            ui.vertical_centered(|ui| headline(ui, &outcome, opponent.as_deref())).response.rect;
        let earned = medals.zip(counted).and_then(|(it, seconds)| Medal::earned(it, seconds));
        if let Some(medal) = earned {
            // Its rays reach a little past the top of the list.
            let mut painter = ui.painter().clone();
            painter.set_clip_rect(ui.clip_rect().expand(12.0));
            let scale = top.width() / WIDTH;
            let at = top.left_top() + vec2(58.0 * scale, 66.0 - 22.0 * scale);
            medal.flourish(&painter, at, 32.0 * scale, time.elapsed_secs() - *began);
        }
        if let Some(shift) = &outcome.shift {
            hud::shift_summary(ui, shift);
            if !outcome.rivals_cash.is_empty() {
                let ahead = outcome.rivals_cash.iter().filter(|cash| **cash > shift.cash()).count();
                let (place, field) = (ahead + 1, outcome.rivals_cash.len() + 1);
                ui.label(theme::note(tr!(ui, "results-number-couriers-town", place, field)));
            }
        } else if let Some(medals) = medals {
            fit::columns(ui, 2, 200.0, |cells| {
                medal_table(cells.next(), medals, counted, |_, _| {});
                if let Some(awards) = awards.filter(|_| ride.built_in.is_some()) {
                    list_awards(cells.next(), &awards, stars.won);
                }
            });
        }
        if outcome.shift.is_none() {
            splits::table(ui, replay, opponent.as_deref());
        }
        ui.add_space(6.0);
    };
    let mut buttons = |ui: &mut Ui| {
        let next = ride.built_in.as_ref().and_then(|name| campaign.after(name));
        let moves_on = next.is_some() && has_new_medal(&outcome);
        let button = |ui: &mut Ui, label, is_default| {
            let button = theme::button(ui, label);
            if is_default { theme::preselect(button) } else { button }.clicked()
        };
        let has_sequel = outcome.shift.is_some() || next.is_some();
        fit::columns(ui, 1 + usize::from(has_sequel), fit::BUTTON, |cells| {
            if button(cells.next(), phrase!("results-retry"), !moves_on) {
                commands.queue(Restart);
            }
            if outcome.shift.is_some() {
                if button(cells.next(), phrase!("common-new-city"), false) {
                    commands.queue(shift::start(random_seed(), setup.level.ruleset));
                }
            } else if let Some(name) = next
                && button(cells.next(), phrase!("results-next-level"), moves_on)
            {
                campaign.ride(name, setup.clock).into_iter().for_each(|ride| commands.queue(ride));
            }
        });
        if let Some(coach) = &coach {
            let best = coach.best();
            let note = match best {
                Some(best) => coach.advice[best].to_phrase(),
                None if coach.is_done => phrase!("results-nothing-to-add"),
                None => phrase!("results-watching-your-run"),
            };
            if theme::button_with_note(ui, phrase!("results-coach"), &note).clicked()
                && let Some(best) = best
            {
                commands.queue(coach::show(best));
            }
        }
        fit::columns(ui, 1 + usize::from(attempts.is_some()), fit::BUTTON, |cells| {
            if theme::button(cells.next(), phrase!("common-watch-replay")).clicked() {
                commands.queue(Watch::own(replay.clone(), Screen::Results));
            }
            if let Some(attempts) = &attempts
                && theme::button_with_note(
                    cells.next(),
                    phrase!("results-all-attempts"),
                    attempts.len(),
                )
                .clicked()
            {
                Watch::all(attempts).into_iter().for_each(|watch| commands.queue(watch));
            }
        });
        social.show(ui, &outcome, &mut commands);
        let tip = tr!(ui, "results-run-one-line");
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            let copy = theme::button(cells.next(), phrase!("results-copy-challenge"));
            if copy.on_hover_text(tip).clicked() {
                commands.queue(sharing::copy(Challenge::of_run(replay.clone(), None)));
            }
            if theme::button(cells.next(), phrase!("common-leave")).clicked() {
                commands.queue(Leave);
            }
        });
    };
    // A low window has the buttons beside the result.
    let (columns, width) = if fit::is_low(&gui.context()) { (2, LOW_WIDTH) } else { (1, WIDTH) };
    gui.menu_beside_courier(Menu::new(title, width).at_side(egui::Align::Min, 1.0), |ui| {
        fit::columns(ui, columns, 2.0 * fit::BUTTON, |cells| {
            summary(cells.next());
            buttons(cells.next());
        });
    });
}

/// The side goals, and what the stars have unlocked or will next.
fn list_awards(ui: &mut Ui, awards: &Awards, stars: usize) {
    campaign::goal_list(ui, &awards.goals);
    let next = wardrobe::prices().filter(|it| it.1 > stars).min_by_key(|it| it.1);
    if !awards.unlocked.is_empty() {
        let news = tr!(ui, "results-new-under-outfit", items = Phrase::list(&awards.unlocked));
        ui.label(theme::strong(news, 15.0, GRIND));
    } else if let Some((name, price)) = next {
        ui.label(theme::note(match awards.new_stars {
            0 => tr!(ui, "results-next-item", stars, name, price),
            gained => tr!(ui, "results-next-item-with-gain", stars, gained, name, price),
        }));
    }
}

fn has_new_medal(RideOutcome { replay, submitted, .. }: &RideOutcome) -> bool {
    let medals = replay.setup().level.medals_on(replay.setup().clock);
    let Some((medals, submitted)) = medals.zip(*submitted) else { return false };
    let before = submitted.previous.and_then(|record| Medal::earned(medals, record.seconds()));
    replay.marks().labels().is_empty() && Medal::earned(medals, replay.seconds()) > before
}

/// The result, and how it stands against the record.
fn headline(ui: &mut Ui, outcome: &RideOutcome, opponent: Option<&Opponent>) {
    let replay = &outcome.replay;
    let figure = |record: Record| match outcome.shift {
        Some(_) => theme::dollars(record.cash),
        None => theme::stopwatch(record.seconds()),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let marks = theme::mark_names(replay.marks());
    theme::clipped(ui, theme::note(level_name(ui, &replay.setup().level)), 1);
    ui.label(theme::note(ui.say(Phrase::list(theme::clock_and_marks(replay)))));
    let result = figure(Record { ticks: replay.ticks(), cash: replay.score() });
    ui.label(theme::strong(result, 48.0, PLAYER));

    let (verdict, colour) = match outcome.submitted.as_ref().map(|s| (s.is_record, s.previous)) {
        None => (tr!(ui, "results-result-could-not"), DANGER),
        Some((true, Some(previous))) => {
            (tr!(ui, "results-new-record", figure = figure(previous)), GRIND)
        }
        Some((true, None)) => (tr!(ui, "results-new-record-label"), GRIND),
        _ if !marks.is_empty() => {
            let marks = Phrase::joined("joined-by-and", &marks);
            (tr!(ui, "results-no-record-run", marks), MUTED)
        }
        Some((false, Some(best))) => {
            (tr!(ui, "results-your-best-is", figure = figure(best)), MUTED)
        }
        Some((false, None)) => (tr!(ui, "results-only-usual-cities"), MUTED),
    };
    ui.label(theme::strong(verdict, 18.0, colour));
    if let Some(Opponent { rider, seconds, .. }) = opponent {
        let (words, colour) = gap_to(rider, replay.seconds() - seconds);
        ui.colored_label(colour, ui.say(words));
    }
    match outcome.daily {
        Some(Submitted { is_record: true, .. }) => {
            ui.colored_label(GRIND, tr!(ui, "results-best-todays-city"));
        }
        Some(Submitted { previous: Some(best), .. }) => {
            ui.label(theme::note(tr!(
                ui,
                "results-your-best-in-todays-city",
                figure = figure(best)
            )));
        }
        Some(_) | None => {}
    }
    ui.add_space(8.0);
}
