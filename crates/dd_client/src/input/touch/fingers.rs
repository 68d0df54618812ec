//! Gives each finger one job as it lands, which it keeps until it lifts.

use bevy::input::touch::TouchPhase;
use bevy_egui::{
    EguiContext, EguiInput,
    egui::{Pos2, pos2},
};

use super::{pointer, stick::Stick, targets::Targets};
use crate::{
    input::{
        Action,
        devices::{InputChange, InputChanges, InputSource},
        finish_line::StillRiding,
    },
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    /// It works egui.
    Interface {
        is_pointer: bool,
    },
    Stick(Stick),
    ThumbButton(Action),
    Tool(Action),
    Mark(Direction),
}

impl Job {
    /// What it asks of the game at present.
    fn change(self, source: InputSource) -> Option<InputChange> {
        match self {
            Self::Interface { .. } => None,
            Self::Stick(stick) => stick.direction.map(|it| InputChange::Tilted(source, it)),
            Self::Mark(direction) => Some(InputChange::Tilted(source, direction)),
            Self::ThumbButton(action) | Self::Tool(action) => {
                Some(InputChange::Touched(source, action))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: u64,
    at: Pos2,
    job: Job,
}

/// The fingers that have a job.
#[derive(Resource, Debug, Default)]
pub(crate) struct FingersDown(Vec<Finger>);

impl FingersDown {
    pub(super) fn jobs(&self) -> impl Iterator<Item = Job> {
        self.0.iter().map(|finger| finger.job)
    }

    pub(super) fn stick(&self) -> Option<Stick> {
        self.jobs().find_map(|job| if let Job::Stick(stick) = job { Some(stick) } else { None })
    }
}

/// Where a frame's touches go.
struct Listeners<'a> {
    game: &'a mut Vec<InputChange>,
    egui: &'a mut Vec<egui::Event>,
}

impl Listeners<'_> {
    /// `before` is what the finger asked of the game until now.
    fn tell(&mut self, finger: Finger, phase: TouchPhase, before: Option<InputChange>) {
        if let Job::Interface { is_pointer } = finger.job {
            self.egui.extend(pointer::events(finger.id, phase, finger.at, is_pointer));
        }
        let source = InputSource::Finger(finger.id);
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        let now = finger.job.change(source).filter(|_| is_down);
        if now != before {
            // A new direction replaces the old one by itself, with no moment of coasting between.
            let is_turn = matches!(now, Some(InputChange::Tilted(..)));
            self.game.extend(before.filter(|_| !is_turn).map(|_| InputChange::Released(source)));
            self.game.extend(now);
        }
    }

    fn end(&mut self, finger: Finger, phase: TouchPhase) {
        self.tell(finger, phase, finger.job.change(InputSource::Finger(finger.id)));
    }
}

pub(in crate::input) fn read_touches(
    mut touches: MessageReader<TouchInput>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    screen: Res<State<Screen>>,
    targets: Res<Targets>,
    riding: Res<StillRiding>,
    mut down: ResMut<FingersDown>,
    mut changes: ResMut<InputChanges>,
) {
    let (mut context, mut input) = egui.into_inner();
    let (context, is_playing) = (context.get_mut(), *screen == Screen::Playing);
    let has_lost_focus = changes.has_lost_focus;
    let mut listeners = Listeners { game: &mut changes.list, egui: &mut input.events };
    let is_over = |finger: &mut Finger| {
        has_lost_focus || !is_playing && !matches!(finger.job, Job::Interface { .. })
    };
    down.0.extract_if(.., is_over).for_each(|it| listeners.end(it, TouchPhase::Canceled));

    for &TouchInput { id, phase, position, .. } in touches.read() {
        let at = pos2(position.x, position.y) / context.zoom_factor();
        let known = down.0.iter().position(|it| it.id == id).map(|index| down.0.remove(index));
        match (phase, known) {
            (TouchPhase::Started, _) => {
                known.into_iter().for_each(|it| listeners.end(it, TouchPhase::Canceled));
                let job = if is_playing && !pointer::is_wanted_at(context, at) {
                    job_in_ride(at, &targets, &mut down)
                } else {
                    let is_pointer =
                        down.jobs().all(|it| it != Job::Interface { is_pointer: true });
                    (!riding.is_still_riding()).then_some(Job::Interface { is_pointer })
                };
                if let Some(job) = job {
                    down.0.push(Finger { id, at, job });
                    listeners.tell(Finger { id, at, job }, phase, None);
                }
            }
            (TouchPhase::Moved, Some(before)) => {
                let finger = Finger { id, at, job: moved(before.job, at, &targets) };
                down.0.push(finger);
                listeners.tell(finger, phase, before.job.change(InputSource::Finger(id)));
            }
            (_, Some(finger)) => listeners.end(Finger { at, ..finger }, phase),
            (_, None) => {}
        }
    }
}

/// There is one stick. It passes to a new finger only from one that is resting.
fn job_in_ride(at: Pos2, targets: &Targets, down: &mut FingersDown) -> Option<Job> {
    let target = (targets.tool_at(at).map(Job::Tool))
        .or(targets.thumb_button_at(at).map(Job::ThumbButton))
        .or(targets.mark_at(at).map(Job::Mark));
    if target.is_some() || down.stick().is_some_and(|stick| stick.direction.is_some()) {
        return target;
    }
    down.0.retain(|finger| !matches!(finger.job, Job::Stick(_)));
    Some(Job::Stick(Stick::at(at)))
}

/// A thumb can rock from the sprint to the brake without lifting.
fn moved(mut job: Job, to: Pos2, targets: &Targets) -> Job {
    match &mut job {
        Job::Stick(stick) => stick.follow(to),
        Job::ThumbButton(action) => *action = targets.thumb_button_at(to).unwrap_or(*action),
        Job::Interface { .. } | Job::Tool(_) | Job::Mark(_) => {}
    }
    job
}
