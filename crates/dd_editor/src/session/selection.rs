//! What is selected, and what can be done to it.

use super::Editor;
use crate::{
    model::{Clip, Gesture, Piece, Reorientation, Tool, clear, turn_in_place, turn_obstacle},
    prelude::*,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selection {
    Piece(Piece),
    Area(IRect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    SelectAll,
    Copy,
    Cut,
    Paste,
    Delete,
    Reorient(Reorientation),
}

impl Editor {
    /// The part of the map that the selection spans.
    pub fn selected_area(&self) -> Option<IRect> {
        let level = self.document.level();
        let area = match self.selection? {
            Selection::Area(area) => area,
            Selection::Piece(piece) => piece.area(level)?,
        };
        let (min, max) = (area.min.max(IVec2::ZERO), area.max.min(level.map.size() - 1));
        min.cmple(max).all().then_some(IRect { min, max })
    }

    pub fn preview_gesture(&mut self) {
        if let Some((gesture, _)) = &self.gesture {
            self.document.preview(|level| self.toolbox.apply(gesture, level));
        }
    }

    pub fn finish_gesture(&mut self) {
        self.preview_gesture();
        if let Some((gesture, _)) = self.gesture.take() {
            self.toolbox.release(&gesture, self.document.committed());
            self.document.commit();
            self.select_after(&gesture);
        }
    }

    /// A click selects the topmost thing on its cell, and another the one under that. What a tool has
    /// just placed is selected too.
    fn select_after(&mut self, gesture: &Gesture) {
        let (level, area) = (self.document.level(), self.toolbox.footprint(gesture));
        let pieces = Piece::all_at(level, gesture.first);
        let one = |piece: Option<&Piece>| piece.copied().map(Selection::Piece);
        self.selection = match self.toolbox.tool {
            Tool::Select if area.min == area.max => {
                let mut from_selected =
                    pieces.iter().skip_while(|it| one(Some(it)) != self.selection);
                one(from_selected.nth(1).or(pieces.first()))
            }
            Tool::Select | Tool::Paste => Some(Selection::Area(area)),
            Tool::Move => one(Piece::all_at(level, gesture.last).first()),
            Tool::Obstacle(_) => {
                let places = pieces.iter().filter_map(|piece| match piece {
                    Piece::Obstacle(index) => Some(*index),
                    _ => None,
                });
                one(places.max().map(Piece::Obstacle).as_ref())
            }
            Tool::Delivery | Tool::Rival => one(pieces.first()),
            _ => None,
        };
        if self.toolbox.tool == Tool::Paste {
            self.toolbox.tool = Tool::Select;
        }
    }

    pub fn act_on_selection(&mut self, verb: Verb) {
        let area = self.selected_area();
        let Self { document, toolbox, selection, .. } = self;
        match (verb, area) {
            (Verb::SelectAll, _) => {
                let max = document.level().map.size() - 1;
                *selection = Some(Selection::Area(IRect { min: IVec2::ZERO, max }));
            }
            (Verb::Paste, _) if toolbox.clip.is_some() => {
                (toolbox.tool, *selection) = (Tool::Paste, None);
            }
            (Verb::Reorient(turn), _) if toolbox.tool == Tool::Paste => {
                toolbox.clip = toolbox.clip.as_ref().map(|clip| clip.turned(turn));
            }
            (Verb::Reorient(turn), Some(_)) if let Some(Selection::Piece(piece)) = *selection => {
                if let Piece::Obstacle(index) = piece {
                    document.edit(|level| turn_obstacle(level, index, turn));
                }
            }
            (Verb::Copy, Some(_)) if let Some(Selection::Piece(piece)) = *selection => {
                toolbox.clip = Clip::of_piece(document.level(), piece).or(toolbox.clip.take());
            }
            (Verb::Reorient(turn), Some(area)) => document
                .edit(|level| *selection = Some(Selection::Area(turn_in_place(level, area, turn)))),
            (Verb::Copy, Some(area)) => toolbox.clip = Some(Clip::copy(document.level(), area)),
            (Verb::Cut, Some(_)) => {
                [Verb::Copy, Verb::Delete].into_iter().for_each(|verb| self.act_on_selection(verb));
            }
            (Verb::Delete, Some(area)) => document.edit(|level| match selection.take() {
                Some(Selection::Piece(piece)) => piece.remove(level),
                _ => clear(level, area),
            }),
            _ => {}
        }
    }
}
