//! What is wrong with the level, and what a test ride, the solver and the riders make of it.

use dd_ui::medal::medal_times;

use crate::{
    prelude::*,
    session::{Editor, request::Request, solving::Solving},
};

/// The most problems that are listed.
const MOST_PROBLEMS: usize = 20;

pub(super) fn problems(ui: &mut Ui, editor: &mut Editor) {
    let mut shown = None;
    for (problem, colour) in editor.findings().take(MOST_PROBLEMS) {
        if ui.link(egui::RichText::new(ui.say(&problem.phrase)).color(colour)).clicked() {
            shown = problem.cell;
        }
    }
    if let Some(cell) = shown {
        editor.viewpoint.at = cell.as_vec2();
    }
    let summary = match editor.findings().count() {
        0 if editor.document.level().deliveries.is_empty() => {
            tr!(ui, "findings-add-delivery-level")
        }
        0 => tr!(ui, "findings-no-problems"),
        1..=MOST_PROBLEMS => return,
        count => tr!(ui, "findings-and-more", count = count - MOST_PROBLEMS),
    };
    ui.label(summary);
}

pub(super) fn test_ride(ui: &mut Ui, editor: &Editor) {
    let (level, rides) = (editor.document.level(), &editor.test_rides);
    let Some(ride) = rides.latest() else { return };
    let remarks = [
        (!ride.run.finished(), phrase!("common-unfinished")),
        (!ride.is_from_the_start(), phrase!("findings-from-the-pointer")),
        (ride.is_outdated(level), phrase!("findings-before-an-edit")),
    ];
    let time = phrase!("findings-test-ride", time = theme::stopwatch(ride.run.seconds()));
    let remarks = remarks.into_iter().filter_map(|(holds, words)| holds.then_some(words));
    let words = [time].into_iter().chain(remarks).chain(theme::mark_names(ride.run.marks()));
    ui.colored_label(palette::BOOST, ui.say(Phrase::list(words)));
    ui.weak(match rides.best_on(level) {
        Some(best) => {
            tr!(ui, "findings-copy-challenge-sends", time = theme::stopwatch(best.seconds()))
        }
        None => tr!(ui, "findings-finish-ride-start"),
    });
}

pub(super) fn solver(ui: &mut Ui, editor: &mut Editor) {
    medal_times(ui, &editor.document.level().medals);
    match &editor.solving {
        Solving::Idle => {}
        Solving::Busy(.., done) => {
            ui.add(egui::ProgressBar::new(*done).text(tr!(ui, "findings-solving-and-rating")));
            if ui.button(tr!(ui, "common-cancel")).clicked() {
                editor.solving = Solving::Idle;
            }
        }
        Solving::Failed(_, reason) => {
            ui.colored_label(palette::DANGER, tr!(ui, "findings-not-solved", reason));
        }
        Solving::Solved(solution) => {
            ui.horizontal_wrapped(|ui| {
                ui.label(tr!(ui, "common-race"));
                for (name, run) in solution.runs() {
                    if ui.button(ui.say(name)).clicked() {
                        editor.requests.push_back(Request::Race(Box::new(run.clone())));
                    }
                }
            });
            if solution.is_bronze_hard {
                ui.label(tr!(ui, "findings-cautious-rider-did"));
            }
            measures(ui, &solution.measures);
        }
    }
}

fn measures(ui: &mut Ui, rows: &[(Phrase, Phrase)]) {
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 17.0);
        for (measure, figure) in rows {
            let (measure, figure) = (ui.say(measure), ui.say(figure));
            egui::Sides::new().shrink_left().wrap().show(
                ui,
                |ui| ui.weak(measure),
                |ui| ui.label(figure),
            );
        }
    });
    ui.label(theme::note(tr!(ui, "findings-red-map-where")));
}
