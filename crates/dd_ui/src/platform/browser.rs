use std::{
    io,
    marker::PhantomData,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use bevy::prelude::{App, MessageReader, MessageWriter, ResMut, Update, World};
use dd_words::{Language, Phrase};
use wasm_bindgen::prelude::*;

use super::{Arrival, ChooseFile, Work, WorkerStopped};
use crate::notice::Notices;

// Their other side is in `crates/launcher/web`: `page.js`, or in a worker `worker.js`.
#[wasm_bindgen(js_namespace = ddHost)]
extern "C" {
    fn hire(name: &str, work: &str) -> u32;
    /// Empty once the worker has stopped.
    fn hear(worker: u32) -> Option<String>;
    fn dismiss(worker: u32);
    /// In a worker, the work that it was hired for, if that has this name.
    fn order(name: &str) -> Option<String>;
    fn tell(report: &str);
    /// The path of a file that was dropped or chosen, or of the code in the page's address.
    #[wasm_bindgen(js_name = nextFile)]
    fn next_file() -> Option<String>;
    #[wasm_bindgen(js_name = nextPaste)]
    fn next_paste() -> Option<String>;
    #[wasm_bindgen(js_name = nextNotice)]
    fn next_notice() -> Option<String>;
    #[wasm_bindgen(js_name = chooseFile)]
    fn choose_file();
    #[wasm_bindgen(js_name = readClipboard)]
    fn read_clipboard();
    #[wasm_bindgen(js_name = writeClipboard)]
    fn write_clipboard(text: &str, notice: &str);
    /// Nothing while it is on its way, and empty if it could not be had.
    fn fetched(path: &str) -> Option<Vec<u8>>;
    fn address() -> String;
    #[wasm_bindgen(js_name = allowUpdate)]
    fn tell_update_allowed(is_allowed: bool);
}

pub(super) fn connect(app: &mut App) {
    app.add_plugins(super::page::plugin).add_systems(Update, exchange);
}

fn exchange(
    mut requests: MessageReader<ChooseFile>,
    mut arrivals: MessageWriter<Arrival>,
    mut notices: ResMut<Notices>,
) {
    if requests.read().count() > 0 {
        choose_file();
    }
    arrivals.write_batch(next_file().map(|path| Arrival::File(PathBuf::from(path))));
    arrivals.write_batch(next_paste().map(Arrival::Pasted));
    if let Some(notice) = next_notice() {
        notices.push(notice);
    }
}

/// A system that asks for the clipboard's text, which is an [`Arrival`].
pub fn paste() {
    read_clipboard();
}

/// Puts text on the clipboard, and then gives the player a notice. After a touch it opens the share
/// sheet instead. If the browser refuses both, the page shows the text.
pub fn copy(world: &mut World, text: String, notice: Phrase) {
    write_clipboard(&text, &world.resource::<Language>().say(notice));
}

/// [`Work`] in a worker of its own. Dropping it ends the work.
pub struct Worker<W: Work>(u32, PhantomData<fn(W)>);

impl<W: Work> Worker<W> {
    /// Sets the work going.
    pub fn start(work: W) -> io::Result<Self> {
        Ok(Self(hire(W::NAME, &ron::to_string(&work).map_err(io::Error::other)?), PhantomData))
    }

    /// The next report, if one has come.
    pub fn next_report(&mut self) -> Result<Option<W::Report>, WorkerStopped> {
        hear(self.0).map(|report| ron::from_str(&report).map_err(|_| WorkerStopped)).transpose()
    }
}

impl<W: Work> Drop for Worker<W> {
    fn drop(&mut self) {
        dismiss(self.0);
    }
}

/// Does the work, if this is a worker that was hired for its kind. Returns whether it is.
pub fn serve<W: Work>() -> bool {
    let Some(order) = order(W::NAME) else { return false };
    if let Ok(work) = ron::from_str::<W>(&order) {
        work.run(&|report| {
            ControlFlow::Continue(tell(&ron::to_string(&report).unwrap_or_default()))
        });
    }
    true
}

/// What to put on the clipboard for a share code: a link that races it.
pub fn invitation(code: String) -> String {
    format!("{}#{code}", address())
}

/// Says whether a newer version may be started now.
pub fn allow_update(is_allowed: bool) {
    tell_update_allowed(is_allowed);
}

/// Opens a folder in the desktop's file manager.
pub fn show_folder(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A file beside the game's code. Ask again while this is `None`.
pub fn fetch(path: &str) -> Option<io::Result<Vec<u8>>> {
    fetched(path)
        .map(|bytes| if bytes.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(bytes) })
}
