use std::{
    io,
    ops::ControlFlow,
    path::Path,
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use bevy::{platform::cell::SyncCell, prelude::*};
use bevy_egui::{EguiContext, PrimaryEguiContext};
use dd_words::Phrase;

use super::{Arrival, Clipboard, Work, WorkerStopped, file_dialog};
use crate::notice::Notices;

pub(super) fn connect(app: &mut App) {
    app.add_plugins(file_dialog::plugin).add_systems(Update, take_drops);
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut arrivals: MessageWriter<Arrival>) {
    let files = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Arrival::File(path_buf.clone())),
        _ => None,
    });
    arrivals.write_batch(files.last());
}

/// A system that asks for the clipboard's text, which is an [`Arrival`].
pub fn paste(mut clipboard: Clipboard, mut arrivals: MessageWriter<Arrival>) {
    arrivals.write(Arrival::Pasted(clipboard.text()));
}

/// Puts text on the clipboard, and then gives the player a notice.
pub fn copy(world: &mut World, text: String, notice: Phrase) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    if let Ok(mut context) = contexts.single_mut(world) {
        context.get_mut().copy_text(text);
        world.resource_mut::<Notices>().push(notice);
    }
}

/// [`Work`] on a thread of its own. Dropping it ends the work.
pub struct Worker<W: Work>(SyncCell<Receiver<W::Report>>);

impl<W: Work> Worker<W> {
    /// Sets the work going.
    pub fn start(work: W) -> io::Result<Self> {
        let (sender, reports) = mpsc::channel();
        let tell =
            move |report| sender.send(report).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        thread::Builder::new().name(W::NAME.to_owned()).spawn(move || work.run(&tell))?;
        Ok(Self(SyncCell::new(reports)))
    }

    /// The next report, if one has come.
    pub fn next_report(&mut self) -> Result<Option<W::Report>, WorkerStopped> {
        match self.0.get().try_recv() {
            Err(TryRecvError::Disconnected) => Err(WorkerStopped),
            report => Ok(report.ok()),
        }
    }
}

/// What to put on the clipboard for a share code.
pub fn invitation(code: String) -> String {
    code
}

/// Says whether a newer version may be started now. Only a page updates itself.
pub fn allow_update(_: bool) {}

/// Opens a folder in the desktop's file manager.
pub fn show_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    open::that_detached(folder)
}

/// A file that a page would fetch. A desktop has them all built in, so any other is missing.
pub fn fetch(_: &str) -> Option<io::Result<Vec<u8>>> {
    Some(Err(io::ErrorKind::NotFound.into()))
}
