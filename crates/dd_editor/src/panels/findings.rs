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
        if ui.link(egui::RichText::new(&problem.message).color(colour)).clicked() {
            shown = problem.cell;
        }
    }
    if let Some(cell) = shown {
        editor.viewpoint.at = cell.as_vec2();
    }
    let summary = match editor.findings().count() {
        0 if editor.document.level().deliveries.is_empty() => {
            "Add a delivery, so that the level can be finished."
        }
        0 => "No problems.",
        1..=MOST_PROBLEMS => return,
        count => &format!("And {} more.", count - MOST_PROBLEMS),
    };
    ui.label(summary);
}

pub(super) fn test_ride(ui: &mut Ui, editor: &Editor) {
    let (level, rides) = (editor.document.level(), &editor.test_rides);
    let Some(ride) = rides.latest() else { return };
    let remarks = [
        (!ride.run.finished(), "unfinished"),
        (!ride.is_from_the_start(), "from the pointer"),
        (ride.is_outdated(level), "before an edit"),
    ];
    let time = format!("Test ride: {}", theme::stopwatch(ride.run.seconds()));
    let remarks = remarks.into_iter().filter_map(|(holds, words)| holds.then_some(words));
    let words =
        [time.as_str()].into_iter().chain(remarks).chain(theme::mark_names(ride.run.marks()));
    ui.colored_label(palette::BOOST, Vec::from_iter(words).join(", "));
    ui.weak(match rides.best_on(level) {
        Some(best) => {
            format!("Copy challenge sends your {} to beat.", theme::stopwatch(best.seconds()))
        }
        None => "Finish a ride from the start, and Copy challenge sends it too.".to_owned(),
    });
}

pub(super) fn solver(ui: &mut Ui, editor: &mut Editor) {
    medal_times(ui, &editor.document.level().medals);
    match &editor.solving {
        Solving::Idle => {}
        Solving::Busy(.., done) => {
            ui.add(egui::ProgressBar::new(*done).text("Solving and rating"));
            if ui.button("Cancel").clicked() {
                editor.solving = Solving::Idle;
            }
        }
        Solving::Failed(_, reason) => {
            ui.colored_label(palette::DANGER, format!("Not solved: {reason}."));
        }
        Solving::Solved(solution) => {
            ui.horizontal_wrapped(|ui| {
                ui.label("Race");
                for (name, run) in solution.runs() {
                    if ui.button(name).clicked() {
                        editor.requests.push_back(Request::Race(Box::new(run.clone())));
                    }
                }
            });
            if solution.is_bronze_hard {
                ui.label("The cautious rider did not finish, so bronze may be hard.");
            }
            measures(ui, &solution.measures);
        }
    }
}

fn measures(ui: &mut Ui, rows: &[(String, String)]) {
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 17.0);
        for (measure, figure) in rows {
            egui::Sides::new().show(ui, |ui| ui.weak(measure), |ui| ui.label(figure));
        }
    });
    ui.label(theme::note("Red on the map is where they fall."));
}
