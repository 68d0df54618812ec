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
                ui.heading(tr!(ui, "dialog-recover-unsaved-work"));
                let name = document.name_in(&ui.language());
                ui.label(tr!(ui, "dialog-editor-closed-unsaved", name));
                buttons(
                    ui,
                    [
                        (tr!(ui, "dialog-recover"), Answer::Recover),
                        (tr!(ui, "dialog-discard"), Close),
                    ],
                )
            }
            Self::Unsaved(departure) => {
                ui.heading(tr!(ui, "dialog-save-your-changes"));
                let save = Proceed(Request::Save(Some(*departure)));
                let discard = Proceed(Request::Discard(*departure));
                buttons(
                    ui,
                    [
                        (tr!(ui, "common-save"), save),
                        (tr!(ui, "dialog-discard"), discard),
                        (tr!(ui, "common-cancel"), Close),
                    ],
                )
            }
            Self::Open { files, typed } => {
                ui.heading(tr!(ui, "dialog-open"));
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
                let note = phrase!("dialog-level-openstreetmap-extract");
                if theme::button_with_note(ui, phrase!("dialog-browse"), note).clicked() {
                    chosen = Some(Request::Browse);
                }
                ui.label(tr!(ui, "dialog-type-path"));
                prompt(ui, typed, tr!(ui, "dialog-open"), |typed| Request::Load(typed_path(typed)))
                    .or(chosen.map(Proceed))
            }
            Self::SaveAs { folder, name, then } => {
                ui.heading(tr!(ui, "common-save-as"));
                ui.label(tr!(ui, "dialog-name-full-path", folder = folder.display()));
                prompt(ui, name, tr!(ui, "common-save"), |name| {
                    Request::SaveUnder(name.to_owned(), *then)
                })
            }
            Self::Unwritable { path, error, then } => {
                ui.heading(tr!(ui, "dialog-not-saved"));
                ui.label(tr!(
                    ui,
                    "dialog-cannot-be-written",
                    path = path.display(),
                    error = error.to_string()
                ));
                buttons(
                    ui,
                    [
                        (tr!(ui, "common-save-as"), Proceed(Request::SaveAs(*then))),
                        (tr!(ui, "common-cancel"), Close),
                    ],
                )
            }
            Self::Overwrite { path, loss, then } => {
                ui.heading(tr!(ui, "dialog-overwrite-the-file"));
                let path_shown = path.display();
                ui.label(match loss {
                    Overwrite::AnotherFile => {
                        tr!(ui, "dialog-already-exists-saving", path = path_shown)
                    }
                    Overwrite::OutsideChanges => {
                        tr!(ui, "dialog-changed-disk-saving", path = path_shown)
                    }
                    Overwrite::Comments => {
                        tr!(ui, "dialog-comments-saving-removes", path = path_shown)
                    }
                });
                let overwrite = Proceed(Request::Overwrite(path.clone(), *then));
                let elsewhere = Proceed(Request::SaveAs(*then));
                buttons(
                    ui,
                    [
                        (tr!(ui, "common-cancel"), Close),
                        (tr!(ui, "common-save-as"), elsewhere),
                        (tr!(ui, "dialog-overwrite"), overwrite),
                    ],
                )
            }
        }
    }
}

/// A text field, and a button that makes a request of its text unless that is blank.
fn prompt(
    ui: &mut Ui,
    text: &mut String,
    button: String,
    request: impl Fn(&str) -> Request,
) -> Option<Answer> {
    let field = ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY));
    let entered = theme::entered(&field);
    theme::preselect(field);
    let proceed = || Answer::Proceed(request(text));
    let answer = buttons(ui, [(button, proceed()), (tr!(ui, "common-cancel"), Answer::Close)]);
    let answer = answer.or(entered.then(proceed));
    answer.filter(|it| matches!(it, Answer::Close) || !text.trim().is_empty())
}

fn typed_path(typed: &str) -> PathBuf {
    let path = typed.trim().trim_matches('"');
    let at_home = path.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(path.into(), |(rest, home)| home.join(rest))
}

/// A row of answers. The first, which loses nothing, has the focus to begin with.
fn buttons<const N: usize>(ui: &mut Ui, answers: [(String, Answer); N]) -> Option<Answer> {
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
