//! What is selected, and what can be done to it.

use bevy::prelude::*;

use super::{
    Editor,
    model::{Clip, Gesture, Piece, Tool, Turn, clear, turn_in_place},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selection {
    Piece(Piece),
    Area(IRect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    SelectAll,
    Copy,
    Cut,
    Paste,
    Delete,
    Turn(Turn),
}

impl Editor {
    /// The part of the map that the selection spans.
    pub(super) fn selected_area(&self) -> Option<IRect> {
        let level = self.document.level();
        let area = match self.selection? {
            Selection::Area(area) => area,
            Selection::Piece(piece) => piece.area(level)?,
        };
        let (min, max) = (area.min.max(IVec2::ZERO), area.max.min(level.map.size() - 1));
        min.cmple(max).all().then_some(IRect { min, max })
    }

    /// A click selects the topmost thing on its cell, and another the one under that. What a tool has
    /// just placed is selected too.
    pub(super) fn select_after(&mut self, gesture: &Gesture) {
        let (level, (min, max)) = (self.document.level(), self.toolbox.footprint(gesture));
        let pieces = Vec::from_iter(Piece::all_at(level, gesture.first()).map(Selection::Piece));
        self.selection = match self.toolbox.tool {
            Tool::Select if min == max => {
                let under = pieces.iter().skip_while(|it| Some(**it) != self.selection).nth(1);
                under.or(pieces.first()).copied()
            }
            Tool::Select | Tool::Paste => Some(Selection::Area(IRect { min, max })),
            Tool::Move => Piece::all_at(level, gesture.last()).next().map(Selection::Piece),
            Tool::Obstacle(_) | Tool::Delivery | Tool::Rival => pieces.first().copied(),
            _ => None,
        };
        if self.toolbox.tool == Tool::Paste {
            self.toolbox.tool = Tool::Select;
        }
    }

    pub(super) fn act_on_selection(&mut self, verb: Verb) {
        let area = self.selected_area();
        let Self { document, toolbox, selection, .. } = self;
        match (verb, area) {
            (Verb::SelectAll, _) => {
                *selection = Some(Selection::Area(IRect {
                    min: IVec2::ZERO,
                    max: document.level().map.size() - 1,
                }));
            }
            (Verb::Paste, _) if toolbox.clip.is_some() => {
                (toolbox.tool, *selection) = (Tool::Paste, None);
            }
            (Verb::Turn(turn), _) if toolbox.tool == Tool::Paste => {
                toolbox.clip = toolbox.clip.as_ref().map(|clip| clip.turned(turn));
            }
            (Verb::Turn(turn), Some(area)) => document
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
