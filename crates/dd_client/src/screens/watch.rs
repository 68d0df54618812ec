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

/// The width in which all of the controls fit on one row, in points.
const ONE_ROW: f32 = 560.0;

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
        let width = if fit::is_low(context) { 760.0 } else { 640.0 };
        gui.card("replay", Align2::CENTER_BOTTOM, width, |ui| {
            if !playback.simulated {
                let warning = tr!(ui, "watch-unverified-recorded-under");
                ui.colored_label(GRIND, warning);
            } else if run.marks.older_rules {
                ui.colored_label(GRIND, tr!(ui, "watch-ridden-under-older"));
            }
            if setup.seats > 1
                && let Some(view) = list_views(ui, &setup, &views, &viewers)
            {
                viewers.set_if_neq(view.clone());
            }
            let reviewed = coach.as_ref().filter(|_| !watching.all_attempts);
            let advice = reviewed.map_or(&[][..], |coach| &coach.advice);
            list_advice(ui, advice, coach.as_ref().and_then(|it| it.chosen), &mut commands);
            let timeline = Timeline { tick: &mut tick, ticks: playback.ticks, advice };
            if fit::is_compact(context) {
                compact_controls(ui, &mut watching, timeline, &mut camera, &mut commands);
            } else {
                controls(ui, &mut watching, timeline, &mut commands);
                list_cameras(ui, &mut camera, &actions);
            }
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
fn list_cameras(ui: &mut Ui, chosen: &mut ReplayCamera, actions: &Actions) {
    let [cameras, time] = if actions.is_by_touch() {
        [tr!(ui, "watch-drag-orbit-pinch"), String::new()]
    } else if actions.is_on_gamepad() {
        [tr!(ui, "watch-y-changes-camera"), tr!(ui, "watch-pauses-left-right")]
    } else {
        [tr!(ui, "watch-c-changes-camera"), tr!(ui, "watch-space-pauses-left")]
    };
    ui.horizontal_wrapped(|ui| {
        for camera in ReplayCamera::ALL {
            ui.selectable_value(chosen, camera, ui.say(camera.name()));
        }
        ui.label(theme::note(cameras));
    });
    if !time.is_empty() {
        ui.label(theme::note(time));
    }
}

/// A button for each seat, and one for all of them. Returns the one that is pressed.
fn list_views<'a>(
    ui: &mut Ui,
    setup: &Setup,
    views: &'a [Viewers],
    shown: &Viewers,
) -> Option<&'a Viewers> {
    let row = ui.horizontal_wrapped(|ui| {
        if !fingers::in_use(ui.ctx()) {
            ui.label(theme::note(tr!(ui, "watch-v-changes-seat")));
        }
        views.iter().fold(None, |pressed, view| {
            let label = match setup.entrant(view.foremost()) {
                _ if view.is_split() => tr!(ui, "watch-all"),
                Some(entrant) => ui.say(shown_name(&entrant.name)),
                None => tr!(ui, "watch-seat", number = view.foremost().index() + 1),
            };
            let button =
                egui::Button::selectable(view == shown, label).min_size(theme::least_target(ui));
            pressed.or(ui.add(button).clicked().then_some(view))
        })
    });
    row.inner
}

/// The coach's advice, each piece of which a click or its number shows. A compact window has room for
/// one piece, which leads on to the next.
fn list_advice(ui: &mut Ui, advice: &[Advice], chosen: Option<usize>, commands: &mut Commands) {
    let (is_compact, count) = (fit::is_compact(ui.ctx()), advice.len());
    let drill = if fingers::in_use(ui.ctx()) {
        tr!(ui, "watch-drill-it")
    } else {
        tr!(ui, "watch-drill-it-p")
    };
    for ((index, advice), key) in advice.iter().enumerate().zip([Key::Num1, Key::Num2, Key::Num3]) {
        if pressed(ui.ctx(), key) {
            commands.queue(coach::show(index));
        }
        if is_compact && index != chosen.unwrap_or(0) {
            continue;
        }
        let (is_chosen, label) =
            (chosen == Some(index), format!("{}  {}", index + 1, ui.say(advice)));
        let piece = |ui: &mut Ui| {
            let label = RichText::new(label).size(if is_compact { 14.0 } else { 16.0 });
            ui.add(egui::Button::selectable(is_chosen, label).wrap()).clicked()
        };
        let buttons = |ui: &mut Ui| {
            let moves_on = is_compact && count > 1 && ui.button(tr!(ui, "common-next")).clicked();
            (moves_on, is_chosen && ui.button(&drill).clicked())
        };
        match egui::Sides::new().shrink_left().show(ui, piece, buttons) {
            (true, _) => commands.queue(coach::show(index)),
            (_, (true, _)) => commands.queue(coach::show((index + 1) % count)),
            (_, (_, true)) => commands.queue(coach::drill),
            _ => {}
        }
    }
    if count > 0 && pressed(ui.ctx(), Key::P) {
        commands.queue(coach::drill);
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

/// Where a replay has got to, and where the coach has advice.
struct Timeline<'a> {
    tick: &'a mut u32,
    ticks: u32,
    advice: &'a [Advice],
}

impl Timeline<'_> {
    fn slider(&mut self, ui: &mut Ui) {
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = egui::Slider::new(self.tick, 0..=self.ticks).show_value(false);
        let rect = ui.add(slider.smart_aim(false)).rect;
        let rail = rect.shrink2(vec2(rect.height() * 0.3, 0.0));
        for (number, advice) in (1..).zip(self.advice) {
            let at = rail.lerp_inside([advice.from_tick as f32 / self.ticks as f32, 0.5]);
            ui.painter().circle(at, 9.0, GATE, (1.5, INK));
            ui.painter().text(at, Align2::CENTER_CENTER, number, theme::bold(13.0), INK);
        }
    }

    fn play_button(&mut self, ui: &mut Ui, watching: &mut Watching) {
        let label = match watching.paused {
            _ if *self.tick >= self.ticks => tr!(ui, "watch-again"),
            true => tr!(ui, "common-play"),
            false => tr!(ui, "common-pause"),
        };
        if ui.add_sized([66.0, ui.spacing().interact_size.y], egui::Button::new(label)).clicked() {
            play_or_pause(watching, self.tick, self.ticks);
        }
    }
}

fn time(tick: u32) -> String {
    theme::stopwatch(tick as f32 * TICK)
}

fn controls(ui: &mut Ui, watching: &mut Watching, mut timeline: Timeline, commands: &mut Commands) {
    timeline.slider(ui);
    ui.horizontal(|ui| {
        timeline.play_button(ui, watching);
        speed_buttons(ui, watching);
        ui.label(format!("{} / {}", time(*timeline.tick), time(timeline.ticks)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            back_button(ui, commands);
            saving_buttons(ui, watching, commands);
        });
    });
}

/// The same in less room, with one button for the cameras.
fn compact_controls(
    ui: &mut Ui,
    watching: &mut Watching,
    mut timeline: Timeline,
    camera: &mut ReplayCamera,
    commands: &mut Commands,
) {
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 6.0);
    let mut camera_button = |ui: &mut Ui| {
        if ui.button(ui.say(camera.name())).clicked() {
            *camera = ReplayCamera::ALL[(*camera as usize + 1) % ReplayCamera::ALL.len()];
        }
    };
    let is_one_row = ui.available_width() >= ONE_ROW;
    ui.horizontal(|ui| {
        timeline.play_button(ui, watching);
        if is_one_row {
            speed_buttons(ui, watching);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            back_button(ui, commands);
            if is_one_row {
                saving_buttons(ui, watching, commands);
                camera_button(ui);
            }
            timeline.slider(ui);
        });
    });
    if !is_one_row {
        ui.horizontal_wrapped(|ui| {
            speed_buttons(ui, watching);
            camera_button(ui);
            saving_buttons(ui, watching, commands);
        });
    }
}

fn speed_buttons(ui: &mut Ui, watching: &mut Watching) {
    let button =
        |ui: &mut Ui, sign| ui.add(egui::Button::new(sign).min_size(theme::least_target(ui)));
    if button(ui, "-").clicked() {
        watching.speed = changed(watching.speed, 0.5);
    }
    let speed = if watching.speed < 1.0 {
        format!("1/{}x", 1.0 / watching.speed)
    } else {
        format!("{}x", watching.speed)
    };
    ui.add_sized([34.0, 26.0], egui::Label::new(speed).extend());
    if button(ui, "+").clicked() {
        watching.speed = changed(watching.speed, 2.0);
    }
}

fn back_button(ui: &mut Ui, commands: &mut Commands) {
    if ui.add(egui::Button::new(tr!(ui, "common-back")).min_size(theme::least_target(ui))).clicked()
    {
        commands.queue(StopWatching);
    }
}

fn saving_buttons(ui: &mut Ui, watching: &Watching, commands: &mut Commands) {
    let seconds = sharing::gif_seconds(watching);
    let gif = ui.add(egui::Button::new(tr!(ui, "watch-gif")).min_size(theme::least_target(ui)));
    if gif.on_hover_text(tr!(ui, "watch-saves-up-seconds", seconds)).clicked() {
        commands.queue(sharing::make_gif);
    }
    if ui
        .button(tr!(ui, "watch-export"))
        .on_hover_text(tr!(ui, "watch-saves-replay-file"))
        .clicked()
    {
        commands.queue(sharing::export);
    }
}
