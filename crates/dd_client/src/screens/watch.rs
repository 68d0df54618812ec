//! The controls of a replay: pause, speed, a timeline to scrub, and the choice of camera.

use bevy_egui::egui::{Key, Modifiers};
use dd_game::{Playback, seek};
use dd_solver::Advice;

use crate::{
    directing::ReplayCamera,
    flow::{Hidden, StopWatching, Watching},
    input::Actions,
    practice::coach::{self, Coach},
    prelude::*,
    sharing,
};

const SLOWEST: f32 = 0.125;
const FASTEST: f32 = 8.0;

/// How far an arrow key jumps, in ticks.
const JUMP: u32 = 2 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(in_state(Screen::Watch)).in_set(Cards::Rows);
    app.add_systems(EguiPrimaryContextPass, show)
        .add_systems(Update, follow_gif_key.run_if(in_state(Screen::Watch)));
}

fn follow_gif_key(actions: Res<Actions>, mut commands: Commands) {
    if actions.just_pressed_one_of(KeyCode::KeyG, GamepadButton::West) {
        commands.queue(sharing::make_gif);
    }
}

fn show(
    mut gui: Gui,
    playback: If<Res<Playback>>,
    run: Res<Run>,
    actions: Res<Actions>,
    mut camera: ResMut<ReplayCamera>,
    mut watching: If<ResMut<Watching>>,
    mut coach: Option<ResMut<Coach>>,
    setup: If<Res<Setup>>,
    mut viewers: ResMut<Viewers>,
    mut commands: Commands,
) {
    let mut tick = run.tick;
    let context = &gui.context();
    follow_keys(context, &mut watching, &mut tick, playback.ticks);
    let seats = || Seat::ALL.into_iter().take(setup.seats);
    let views =
        Vec::from_iter(seats().map(|seat| Viewers::of([seat])).chain([Viewers::of(seats())]));
    if pressed(context, Key::V) {
        let shown = views.iter().position(|view| *view == *viewers);
        viewers.set_if_neq(views[shown.map_or(0, |index| (index + 1) % views.len())].clone());
    }
    if watching.hidden == Hidden::Nothing {
        gui.card("replay", Align2::CENTER_BOTTOM, 640.0, |ui| {
            if !playback.simulated {
                let warning = "Unverified: recorded under other rules. This is its stored path.";
                ui.colored_label(GRIND, warning);
            } else if run.marks.older_rules {
                ui.colored_label(GRIND, "Ridden under older rules, and shown as it was.");
            }
            if setup.seats > 1
                && let Some(view) = list_views(ui, &setup, &views, &viewers)
            {
                viewers.set_if_neq(view.clone());
            }
            let reviewed = coach.as_ref().filter(|_| !watching.all_attempts);
            let advice = reviewed.map_or(&[][..], |coach| &coach.advice);
            list_advice(ui, advice, coach.as_ref().and_then(|it| it.chosen), &mut commands);
            controls(ui, &mut watching, &mut tick, playback.ticks, advice, &mut commands);
            list_cameras(ui, &mut camera, actions.is_on_gamepad());
        });
    }
    if tick != run.tick {
        if let Some(coach) = &mut coach {
            coach.chosen = None;
        }
        commands.queue(move |world: &mut World| seek(world, tick));
    }
}

/// A button for each camera, and the keys or the buttons of all the controls.
fn list_cameras(ui: &mut Ui, chosen: &mut ReplayCamera, is_on_gamepad: bool) {
    let [cameras, time] = if is_on_gamepad {
        [
            "Y changes the camera. The right stick orbits.",
            "A pauses. Left and Right jump. Up and Down set the speed. X saves a GIF.",
        ]
    } else {
        [
            "C changes the camera. Drag or W A S D to orbit.",
            "Space pauses. Left and Right jump. Up and Down set the speed. G saves a GIF. H hides this.",
        ]
    };
    ui.horizontal_wrapped(|ui| {
        for camera in ReplayCamera::ALL {
            ui.selectable_value(chosen, camera, camera.name());
        }
        ui.label(theme::note(cameras));
    });
    ui.label(theme::note(time));
}

/// A button for each seat, and one for all of them. Returns the one that is pressed.
fn list_views<'a>(
    ui: &mut Ui,
    setup: &Setup,
    views: &'a [Viewers],
    shown: &Viewers,
) -> Option<&'a Viewers> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.label(theme::note("V changes the seat"));
        views.iter().fold(None, |pressed, view| {
            let label = match setup.entrant(view.foremost()) {
                _ if view.is_split() => "All".to_owned(),
                Some(entrant) => shown_name(&entrant.name),
                None => format!("Seat {}", view.foremost().index() + 1),
            };
            pressed.or(ui.selectable_label(view == shown, label).clicked().then_some(view))
        })
    });
    row.inner
}

/// The coach's advice, each piece of which a click or its number shows.
fn list_advice(ui: &mut Ui, advice: &[Advice], chosen: Option<usize>, commands: &mut Commands) {
    for ((index, advice), key) in advice.iter().enumerate().zip([Key::Num1, Key::Num2, Key::Num3]) {
        ui.horizontal(|ui| {
            let (is_chosen, label) = (chosen == Some(index), format!("{}  {advice}", index + 1));
            if ui.selectable_label(is_chosen, label).clicked() || pressed(ui.ctx(), key) {
                commands.queue(coach::show(index));
            }
            if is_chosen && (ui.button("Drill it (P)").clicked() || pressed(ui.ctx(), Key::P)) {
                commands.queue(coach::drill);
            }
        });
    }
}

fn pressed(context: &egui::Context, key: Key) -> bool {
    context.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

fn follow_keys(context: &egui::Context, watching: &mut Watching, tick: &mut u32, ticks: u32) {
    // These keys have one meaning here, so no widget may hold the focus and take them too.
    context.memory_mut(|memory| {
        memory.focused().into_iter().for_each(|id| memory.surrender_focus(id));
    });
    let presses =
        |key| context.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
    let jumps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    *tick = tick.saturating_add_signed(jumps * JUMP as i32).min(ticks.max(*tick));
    watching.speed =
        changed(watching.speed, 2.0_f32.powi(presses(Key::ArrowUp) - presses(Key::ArrowDown)));
    if presses(Key::Space) + presses(Key::Enter) > 0 {
        play_or_pause(watching, tick, ticks);
    }
    for _ in 0..presses(Key::H) {
        watching.hidden = watching.hidden.next();
    }
}

fn changed(speed: f32, factor: f32) -> f32 {
    (speed * factor).clamp(SLOWEST, FASTEST)
}

/// At the end, it plays again.
fn play_or_pause(watching: &mut Watching, tick: &mut u32, ticks: u32) {
    let ended = *tick >= ticks;
    watching.paused = !watching.paused && !ended;
    *tick = if ended { 0 } else { *tick };
}

fn controls(
    ui: &mut Ui,
    watching: &mut Watching,
    tick: &mut u32,
    ticks: u32,
    advice: &[Advice],
    commands: &mut Commands,
) {
    ui.spacing_mut().slider_width = ui.available_width();
    let timeline =
        ui.add(egui::Slider::new(tick, 0..=ticks).show_value(false).smart_aim(false)).rect;
    for (number, advice) in (1..).zip(advice) {
        let share = advice.from_tick as f32 / ticks as f32;
        let at = timeline.shrink2(vec2(9.0, 0.0)).lerp_inside([share, 0.5]);
        ui.painter().circle(at, 9.0, GATE, (1.5, INK));
        ui.painter().text(at, Align2::CENTER_CENTER, number, theme::bold(13.0), INK);
    }
    ui.horizontal(|ui| {
        let label = match watching.paused {
            _ if *tick >= ticks => "Again",
            true => "Play",
            false => "Pause",
        };
        if ui.add_sized([66.0, 26.0], egui::Button::new(label)).clicked() {
            play_or_pause(watching, tick, ticks);
        }
        if ui.button("-").clicked() {
            watching.speed = changed(watching.speed, 0.5);
        }
        let speed = if watching.speed < 1.0 {
            format!("1/{}x", 1.0 / watching.speed)
        } else {
            format!("{}x", watching.speed)
        };
        ui.add_sized([34.0, 26.0], egui::Label::new(speed));
        if ui.button("+").clicked() {
            watching.speed = changed(watching.speed, 2.0);
        }
        let time = |tick: u32| theme::stopwatch(tick as f32 * TICK);
        ui.label(format!("{} / {}", time(*tick), time(ticks)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("Back").clicked() {
                commands.queue(StopWatching);
            }
            let seconds = sharing::gif_seconds(watching);
            if ui.button("GIF").on_hover_text(format!("Saves up to {seconds} seconds")).clicked() {
                commands.queue(sharing::make_gif);
            }
            if ui.button("Export").on_hover_text("Saves this replay as a file of its own").clicked()
            {
                commands.queue(sharing::export);
            }
        });
    });
}
