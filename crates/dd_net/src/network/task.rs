//! Work that goes on beside the game's frames: on a thread of its own, or in a browser between them.

use std::io;

use tokio::sync::oneshot;

/// Completes when the work's [`Task`] is dropped.
pub(super) type Stop = oneshot::Receiver<()>;

/// Dropping it tells the work to stop, and on a desktop waits for that, so that a goodbye is sent before
/// the program ends.
pub(super) struct Task {
    stop: Option<oneshot::Sender<()>>,
    #[cfg(not(target_family = "wasm"))]
    thread: Option<std::thread::JoinHandle<()>>,
}

impl Task {
    #[cfg(not(target_family = "wasm"))]
    pub fn spawn<F: Future<Output = ()> + 'static>(
        work: impl FnOnce(Stop) -> F + Send + 'static,
    ) -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let thread = std::thread::Builder::new().name("network".to_owned()).spawn(move || {
            runtime.block_on(work(stopped));
            runtime.shutdown_background();
        })?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }

    #[cfg(target_family = "wasm")]
    pub fn spawn<F: Future<Output = ()> + 'static>(
        work: impl FnOnce(Stop) -> F,
    ) -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        n0_future::task::spawn(work(stopped));
        Ok(Self { stop: Some(stop) })
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.stop = None;
        #[cfg(not(target_family = "wasm"))]
        self.thread.take().map(std::thread::JoinHandle::join);
    }
}
