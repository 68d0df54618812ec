//! What differs between a desktop and a browser, beside [where files are kept](dd_level::file::store).

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;
mod work;

pub(crate) use self::{
    host::*,
    work::{AsText, Work},
};

/// A browser has no sockets, no folders to show, no locks and no way to quit.
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
