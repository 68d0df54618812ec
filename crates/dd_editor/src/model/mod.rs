//! The editor without its window: the level, its undo steps, the tools and the files.

mod clip;
mod document;
mod piece;
mod recovery;
mod save_path;
mod tool;
mod undo;

#[cfg(test)]
mod tests;

pub(crate) use self::{
    clip::{Clip, Reorientation, clear, turn_in_place, turn_obstacle},
    document::{LevelDocument, Overwrite},
    piece::{Piece, resize},
    recovery::{Draft, Recovery},
    save_path::SavePath,
    tool::{Gesture, Tool, ToolButton, Toolbox},
};
