//! The questions that the editor asks before anything could be lost.

use std::io;

use super::{
    Editor,
    request::{Departure, Request},
};
use crate::{
    model::{LevelDocument, Overwrite},
    prelude::*,
};

/// The width of its contents, and what the window keeps free round them.
const WIDTH: f32 = 460.0;
const MARGINS: f32 = 54.0;

/// `Recover` has work that an earlier editor left unsaved. `then` is what follows a save.
pub(crate) enum Dialog {
    Recover(Box<LevelDocument>),
    Unsaved(Departure),
    Open { files: Vec<PathBuf>, typed: String },
    SaveAs { folder: PathBuf, name: String, then: Option<Departure> },
    Overwrite { path: PathBuf, loss: Overwrite, then: Option<Departure> },
    Unwritable { path: PathBuf, error: io::Error, then: Option<Departure> },
}

enum Answer {
    Proceed(Request),
    Recover,
    Close,
}

pub(crate) fn show(mut contexts: EguiContexts, mut editor: ResMut<Editor>) -> Result {
    let Some(dialog) = &mut editor.dialog else { return Ok(()) };
    let modal = egui::Modal::new("editor dialog".into()).frame(theme::card().inner_margin(20));
    let modal = modal.show(contexts.ctx_mut()?, |ui| {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - MARGINS).max(1.0));
        dialog.ask(ui)
    });
    // Closing this one would discard the work, which a stray Esc must not do.
    let dismissed = !matches!(dialog, Dialog::Recover(_)) && modal.should_close();
    let Some(answer) = modal.inner.or(dismissed.then_some(Answer::Close)) else { return Ok(()) };
    match (answer, editor.dialog.take()) {
        (Answer::Proceed(request), _) => editor.requests.push_back(request),
        (Answer::Recover, Some(Dialog::Recover(document))) => editor.replace(*document),
        _ => {}
    }
    Ok(())
}

impl Dialog {
    fn ask(&mut self, ui: &mut Ui) -> Option<Answer> {
        use Answer::{Close, Proceed};
        match self {
            Self::Recover(document) => {
                ui.heading("Recover unsaved work?");
                let name = &document.level().name;
                ui.label(format!("The editor closed with unsaved changes to \"{name}\"."));
                buttons(ui, [("Recover", Answer::Recover), ("Discard", Close)])
            }
            Self::Unsaved(departure) => {
                ui.heading("Save your changes?");
                let save = Proceed(Request::Save(Some(*departure)));
                let discard = Proceed(Request::Discard(*departure));
                buttons(ui, [("Save", save), ("Discard", discard), ("Cancel", Close)])
            }
            Self::Open { files, typed } => {
                ui.heading("Open");
                let mut chosen = None;
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    for path in files {
                        let name = path.file_name().unwrap_or_default().to_string_lossy();
                        let label = format!("📄 {name:.40}");
                        let row =
                            theme::button(ui, &label).on_hover_text(path.display().to_string());
                        if row.clicked() {
                            chosen = Some(Request::Load(path.clone()));
                        }
                    }
                });
                let note = "for a level, or an OpenStreetMap extract";
                if theme::button_with_note(ui, "📂 Browse", note).clicked() {
                    chosen = Some(Request::Browse);
                }
                ui.label("Or type its path.");
                prompt(ui, typed, "Open", |typed| Request::Load(typed_path(typed)))
                    .or(chosen.map(Proceed))
            }
            Self::SaveAs { folder, name, then } => {
                ui.heading("Save as");
                ui.label(format!("A name in {}, or a full path.", folder.display()));
                prompt(ui, name, "Save", |name| Request::SaveUnder(name.to_owned(), *then))
            }
            Self::Unwritable { path, error, then } => {
                ui.heading("Not saved");
                ui.label(format!("{} cannot be written: {error}.", path.display()));
                buttons(ui, [("Save as", Proceed(Request::SaveAs(*then))), ("Cancel", Close)])
            }
            Self::Overwrite { path, loss, then } => {
                ui.heading("Overwrite the file?");
                let loss = match loss {
                    Overwrite::AnotherFile => "already exists. Saving replaces it.",
                    Overwrite::OutsideChanges => {
                        "has changed on disk. Saving discards those changes."
                    }
                    Overwrite::Comments => "has comments. Saving removes them.",
                };
                ui.label(format!("{} {loss}", path.display()));
                let overwrite = Proceed(Request::Overwrite(path.clone(), *then));
                let elsewhere = Proceed(Request::SaveAs(*then));
                buttons(ui, [("Cancel", Close), ("Save as", elsewhere), ("Overwrite", overwrite)])
            }
        }
    }
}

/// A text field, and a button that makes a request of its text unless that is blank.
fn prompt(
    ui: &mut Ui,
    text: &mut String,
    button: &str,
    request: impl Fn(&str) -> Request,
) -> Option<Answer> {
    let field = ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY));
    let entered = theme::entered(&field);
    theme::preselect(field);
    let proceed = || Answer::Proceed(request(text));
    let answer = buttons(ui, [(button, proceed()), ("Cancel", Answer::Close)]);
    let answer = answer.or(entered.then(proceed));
    answer.filter(|it| matches!(it, Answer::Close) || !text.trim().is_empty())
}

fn typed_path(typed: &str) -> PathBuf {
    let path = typed.trim().trim_matches('"');
    let at_home = path.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(path.into(), |(rest, home)| home.join(rest))
}

/// A row of answers. The first, which loses nothing, has the focus to begin with.
fn buttons<const N: usize>(ui: &mut Ui, answers: [(&str, Answer); N]) -> Option<Answer> {
    ui.add_space(ui.spacing().item_spacing.y);
    ui.horizontal_wrapped(|ui| {
        let mut chosen = None;
        for (label, answer) in answers {
            let button = theme::preselect(ui.button(label));
            chosen = chosen.or(button.clicked().then_some(answer));
        }
        chosen
    })
    .inner
}
