//! The editor without its window: the document, its history, the tools and the files.

mod clip;
mod document;
mod history;
mod piece;
mod place;
mod recovery;
mod tool;

#[cfg(test)]
mod tests;

pub(super) use clip::{Clip, Turn, clear, turn_in_place};
pub(super) use document::{Document, Overwrite};
pub(super) use piece::{Piece, in_line, resize};
pub(super) use place::Place;
pub(super) use recovery::{Draft, Recovery};
pub(super) use tool::{Gesture, Tool, Toolbox, cells_between, ground, line};
