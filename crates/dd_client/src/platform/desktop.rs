use std::{
    io,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use bevy::platform::cell::SyncCell;

use super::Work;

/// [`Work`] on a thread of its own. Dropping it ends the work.
pub(crate) struct Job<W: Work>(SyncCell<Receiver<W::News>>);

impl<W: Work> Job<W> {
    pub fn start(work: W) -> io::Result<Self> {
        let (sender, news) = mpsc::channel();
        let tell =
            move |news| sender.send(news).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        thread::Builder::new().name(W::NAME.to_owned()).spawn(move || work.run(&tell))?;
        Ok(Self(SyncCell::new(news)))
    }

    /// The next news, if any has come. It is an error once the work has stopped.
    pub fn hear(&mut self) -> Result<Option<W::News>, ()> {
        match self.0.get().try_recv() {
            Err(TryRecvError::Disconnected) => Err(()),
            news => Ok(news.ok()),
        }
    }
}

/// A file that has come other than through the window.
pub(crate) fn arrival() -> Option<PathBuf> {
    None
}

/// What to put on the clipboard for a share code.
pub(crate) fn invitation(code: String) -> String {
    code
}

pub(crate) fn show_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    open::that_detached(folder)
}
