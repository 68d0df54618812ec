//! The words around a ride: what to do at its start, and a line of keys and marks at the foot.

use dd_game::hindsight::RideLoop;
use dd_view::Director;

use crate::{
    flow::{Ride, SwitchTuning, TimeRequests, shows_instruments},
    input::{Action, Actions},
    lab::OpenScene,
    prelude::*,
    settings::Settings,
    storage::RecordKey,
    view::Viewed,
};

/// The seconds for which a level's hint stays once the ride has begun.
const HINT_TIME: f32 = 3.0;

/// The most lines of a hint that are shown, so that the courier stays in view.
const HINT_LINES: usize = 3;

/// A courier who stands within so many pixels below the middle is clear of a card at the foot.
const FOOTROOM: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    let cards = (
        show_footer.run_if(shows_instruments).in_set(Cards::Rows),
        introduce_level.in_set(Cards::Messages),
    );
    let is_riding = in_state(Screen::Playing)
        .and_then(state_exists::<Phase>)
        .and_then(|it: Res<RideLoop>| !it.is_on_show());
    app.add_systems(EguiPrimaryContextPass, cards.run_if(is_riding));
}

pub(super) fn introduce_level(
    mut gui: Gui,
    setup: If<Res<Setup>>,
    run: Res<Run>,
    rules: Res<ActiveRules>,
    session: If<Res<State<Session>>>,
    phase: If<Res<State<Phase>>>,
    actions: Res<Actions>,
    mut is_ranked: Local<bool>,
    ride: Option<Res<Ride>>,
    settings: Res<Settings>,
    director: Res<Director>,
    viewed: Viewed,
    lens: Lens,
    mut commands: Commands,
) {
    if setup.is_changed() {
        *is_ranked = setup.mode.scoring().is_none() || RecordKey::of(&setup).is_ranked();
    }
    let (level, waiting) = (&setup.level, **phase == Phase::Ready);
    let drill = ride.as_ref().and_then(|ride| ride.drill.as_ref());
    let hint = &gui.say(drill.map_or_else(|| level.advice(), |drill| drill.advice.clone()));
    // In a compact window it would hide too much of a ride, or of what a sheet leaves.
    let is_compact = gui.layout.is_compact();
    if !waiting && (is_compact || run.seconds() > HINT_TIME || hint.is_empty())
        || gui.layout.has_sheet()
    {
        return;
    }
    // And there it takes the half of the picture that the courier is not in.
    let feet = viewed.poses().next().and_then(|it| lens.to_screen(to_world(it.at, it.height)));
    let middle = gui.layout.picture().center().y * gui.context().zoom_factor();
    let is_low_down = !director.is_flying_over() && feet.is_some_and(|it| it.y > middle + FOOTROOM);
    let place = if is_compact && is_low_down { Align2::CENTER_TOP } else { Align2::CENTER_BOTTOM };
    let (title_size, lines) = if is_compact { (18.0, HINT_LINES + 1) } else { (24.0, HINT_LINES) };
    // A low window has more room across than down.
    let width = if is_compact { 440.0 } else { 380.0 };
    gui.card("briefing", place, width, |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if waiting {
                theme::clipped(ui, theme::strong(level_name(ui, level), title_size, PLAYER), 1);
            }
            if !hint.is_empty() {
                let size = if is_compact { 14.0 } else { 16.0 };
                theme::clipped(
                    ui,
                    RichText::new(in_reading_order(hint)).size(size),
                    hint_lines(ui, lines),
                );
            }
            if !waiting {
                return;
            }
            if let Some(Ride { ghost_name: Some(name), ghost: Some(run), .. }) = ride.as_deref() {
                let (name, time) = (shown_name(name), theme::stopwatch(run.seconds()));
                let dare = match setup.mode.scoring() {
                    Some(_) => {
                        tr!(ui, "briefing-friend-made", name, cash = theme::dollars(run.score()))
                    }
                    None if run.finished() => tr!(ui, "briefing-friend-finished", name, time),
                    None => tr!(ui, "briefing-friend-gave-up", name, time),
                };
                ui.colored_label(GATE, dare);
            }
            let start = how_to_start(&actions, rules.clock(), director.is_flying_over());
            ui.label(theme::note(ui.say(start)));
            if **session != Session::Recorded {
                return;
            }
            let standard = level.standard();
            let with_key = |words| actions.with_label(words, Action::StandardTuning);
            if !*is_ranked {
                let warning = tr!(ui, "briefing-not-one-usual");
                ui.colored_label(GRIND, warning);
            } else if *rules.tuning() != standard {
                ui.colored_label(GRIND, tr!(ui, "briefing-tuned-ride-run"));
                if ui.button(ui.say(with_key(phrase!("briefing-back-standard")))).clicked() {
                    commands.queue(SwitchTuning);
                }
            } else if settings.last_tuning.on(standard) != standard
                && theme::small_button(ui, with_key(phrase!("briefing-use-last-tuning"))).clicked()
            {
                commands.queue(SwitchTuning);
            }
        });
    });
}

fn how_to_start(actions: &Actions, clock: Clock, is_flying_over: bool) -> Phrase {
    let (skip, start) = match (actions.is_by_touch(), clock) {
        (true, Clock::Real) => {
            (phrase!("briefing-touch-skips"), phrase!("briefing-drag-anywhere-set"))
        }
        (true, Clock::Turn) => (phrase!("briefing-touch-skips"), phrase!("briefing-tap-mark-ring")),
        (false, _) => {
            let keys = actions.steering_help().into_iter().next().unwrap_or_default().0;
            (phrase!("briefing-any-key-skips"), phrase!("briefing-steer-set-off", keys))
        }
    };
    Phrase::sentences(is_flying_over.then_some(skip).into_iter().chain([start]))
}

/// It shows when it is of use: at the start, after a fall, and while time is not passing as usual.
fn show_footer(
    mut gui: Gui,
    actions: Res<Actions>,
    requests: Res<TimeRequests>,
    rules: Res<ActiveRules>,
    run: Res<Run>,
    time_controls: Res<TimeControls>,
    player: Option<Single<&Pose, With<Player>>>,
    scene: Option<Res<OpenScene>>,
) {
    let time = [
        (time_controls.rewinding, phrase!("briefing-rewinding")),
        (requests.frozen, phrase!("briefing-frozen")),
        (requests.slow_motion, phrase!("briefing-slow-motion")),
    ];
    let states = time.into_iter().filter_map(|(on, word)| on.then_some(word));
    let status: Vec<_> = states.chain(theme::mark_names(run.marks)).collect();
    let is_down = player.is_some_and(|pose| pose.fallen.is_some());
    let names_keys = !actions.is_by_touch();
    let wants_keys = run.seconds() <= HINT_TIME || is_down || scene.is_some();
    if status.is_empty() && !(names_keys && wants_keys) {
        return;
    }
    let sprint = rules.ruleset().can_sprint.then_some((Action::Sprint, phrase!("action-sprint")));
    let keys = [
        (Action::Brake, phrase!("action-brake")),
        (Action::Restart, phrase!("action-restart")),
        (Action::Rewind, phrase!("action-rewind")),
        (Action::Tuning, phrase!("briefing-tune")),
        (Action::SwitchClock, clock_name(rules.clock())),
    ];
    let mut line = egui::text::LayoutJob::default();
    let mut append = |text: &str, gap, font, colour| {
        line.append(text, gap, egui::TextFormat::simple(font, colour));
    };
    // The line may wrap only at the space between two hints.
    let mut space = "";
    for (action, what) in sprint.into_iter().chain(keys).filter(|_| names_keys) {
        append(space, 0.0, theme::bold(13.0), CREAM);
        let gap = if space.is_empty() { 0.0 } else { 10.0 };
        append(&gui.say(actions.label(action)), gap, theme::bold(13.0), CREAM);
        append(&gui.say(what).replace(' ', "\u{a0}"), 5.0, FontId::proportional(13.0), MUTED);
        space = " ";
    }
    if !status.is_empty() {
        let gap = if names_keys { 10.0 } else { 0.0 };
        append(&format!("{space}{}", gui.say(Phrase::list(status))), gap, theme::bold(13.0), GRIND);
    }
    gui.strip("footer", line);
}
