//! Keeps the copy of unsaved work up to date, and offers any that an earlier editor has left.

use dd_ui::platform::PossibleExit;

use super::{Editor, dialog::Dialog};
use crate::{
    host::EditorFolders,
    model::{Draft, Recovery},
    prelude::*,
};

/// Unsaved work is copied to disk at most this often, in seconds.
const BACKUP_INTERVAL: f32 = 1.0;

pub(super) fn claim(editor: &mut Editor, world: &mut World) {
    let claim = Recovery::claim(&world.resource::<EditorFolders>().unsaved, world.resource());
    let mut notices = world.resource_mut::<Notices>();
    match claim {
        Ok((recovery, draft)) => {
            editor.recovery = Some(recovery);
            match draft {
                Draft::None => {}
                Draft::Found(document) => editor.dialog = Some(Dialog::Recover(document)),
                Draft::SetAside(error, path) => notices.push(phrase!(
                    "backup-unsaved-work-could",
                    path = path.display(),
                    error = error.to_string()
                )),
            }
        }
        Err(error) => notices.push(phrase!("backup-unsaved-work-will", error = error.to_string())),
    }
}

pub(crate) fn keep(
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    mut exit: PossibleExit,
    time: Res<Time<Real>>,
    mut next_due: Local<f32>,
    mut is_failing: Local<bool>,
) {
    let revision = Some(editor.document.revision());
    let is_due = exit.is_near() || time.elapsed_secs() >= *next_due;
    // Until the player has answered, the slot belongs to the work that was found in it.
    let is_asking = matches!(editor.dialog, Some(Dialog::Recover(_)));
    if editor.backed_up == revision || !is_due || is_asking {
        return;
    }
    *next_due = time.elapsed_secs() + BACKUP_INTERVAL;
    // Whatever is in the way may pass, so a failure is told once and tried again.
    let kept = editor.recovery.as_ref().map_or(Ok(()), |slot| slot.keep(&editor.document));
    match &kept {
        Ok(()) => editor.backed_up = revision,
        Err(_) if *is_failing => {}
        Err(error) => {
            notices.push(phrase!("backup-now-unsaved-work", error = error.to_string()));
        }
    }
    *is_failing = kept.is_err();
}
