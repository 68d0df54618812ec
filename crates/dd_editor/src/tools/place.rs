//! A tool that is made from a sample of what it places.

use dd_level::obstacles::RailPoint;

use super::{EditorTool, PLAIN_ICON};
use crate::{
    form,
    grid::{in_line, line},
    ground::height_at,
    prelude::*,
    shape::{self, MapShape},
};

/// Places copies of a sample obstacle. The [fields](Field) that name cells follow the drag, and the others
/// are the tool's options. A height counts from the ground where the drag begins.
///
/// An obstacle of one cell is placed in a row, and takes the place of any other such.
///
/// ```
/// use dd_editor::{EditorApp, PlaceTool};
/// use dd_level::obstacles::PropStart;
///
/// let barrel = PropStart { at: Default::default(), mass: 150.0 };
/// bevy::app::App::new().register_tool(PlaceTool::new(barrel).name("Barrel").key('9'));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PlaceTool {
    sample: AnyObstacle,
    shape: MapShape,
    name: String,
    help: &'static str,
    icon: &'static str,
    key: Option<char>,
    offers_choices: bool,
    /// A path goes round the dragged rectangle.
    is_loop: bool,
}

impl PlaceTool {
    /// A tool that is named after the sample's kind. It does not matter where the sample is.
    pub fn new(sample: impl Into<AnyObstacle>) -> Self {
        let sample = sample.into();
        let shape = MapShape::of(&sample);
        let help = match shape {
            MapShape::Cell => "Click for one, or drag for a row.",
            MapShape::Area => "Drag a rectangle.",
            MapShape::Straight | MapShape::Points | MapShape::Ends => {
                "Drag from one end to the other."
            }
            MapShape::Path => "Drag out its way: to and fro, or round the rectangle as a loop.",
            MapShape::Hidden => "Click to place it.",
        };
        Self {
            name: form::in_words(sample.kind().name),
            sample,
            shape,
            help,
            icon: PLAIN_ICON,
            key: None,
            offers_choices: true,
            is_loop: false,
        }
    }

    /// Sets [the word on its button](EditorTool::name).
    pub fn name(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Sets [the line on how to use it](EditorTool::help).
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Sets [its emoji](EditorTool::icon).
    pub fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    /// Sets [the key that chooses it](EditorTool::hotkey).
    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Leaves each [`Field::Choice`] out of the options, for a kind that has a tool for each choice.
    pub fn without_choices(self) -> Self {
        Self { offers_choices: false, ..self }
    }

    /// The sample with its cells on a drag. Of several single cells, the first is where that begins.
    fn stretched(&self, from: IVec2, to: IVec2, level: &Level) -> AnyObstacle {
        let (mut obstacle, size) = (self.sample.clone(), level.map.size());
        let mut next_cell = from;
        obstacle.edit(|field| match field {
            Field::Cell(at) => *at = std::mem::replace(&mut next_cell, to),
            Field::Area(first, last) | Field::Ends(first, last) => (*first, *last) = (from, to),
            Field::Straight(first, last) => {
                (*first, *last) = (from, in_line(from, to, size).unwrap_or(from));
            }
            Field::Path(path) if self.is_loop && from.cmpne(to).all() => {
                *path = vec![from, from.with_x(to.x), to, from.with_y(to.y)];
            }
            Field::Path(path) => *path = vec![from, to],
            Field::Points(points) => {
                let ends = [from, in_line(from, to, size).unwrap_or(from)];
                *points = ends
                    .map(|at| RailPoint { at, height: height_at(level, at).unwrap_or(0) })
                    .into();
            }
            Field::Height(height) => {
                let ground = height_at(level, from).unwrap_or(0);
                *height = ground.saturating_add(*height).min(MAX_HEIGHT);
            }
            _ => {}
        });
        if self.shape == MapShape::Hidden {
            let shift = to - obstacle.bounds().min;
            shape::shift_within(&mut obstacle, shift, size);
        }
        obstacle
    }

    fn place_row(&self, from: IVec2, to: IVec2, level: &mut Level) {
        for cell in line(from, in_line(from, to, level.map.size()).unwrap_or(from)) {
            if level.map.get(cell) != Some(Tile::Wall) {
                let new = self.stretched(cell, cell, level);
                let makes_way = |old: &AnyObstacle| {
                    old.bounds() == new.bounds() && MapShape::of(old) == MapShape::Cell
                };
                level.obstacles.retain(|old| !makes_way(old));
                level.add(new);
            }
        }
    }
}

impl EditorTool for PlaceTool {
    fn name(&self) -> &str {
        &self.name
    }

    fn help(&self) -> &str {
        self.help
    }

    fn icon(&self) -> &str {
        self.icon
    }

    fn hotkey(&self) -> Option<char> {
        self.key
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        match self.shape {
            MapShape::Cell => self.place_row(from, to, level),
            MapShape::Straight | MapShape::Points
                if in_line(from, to, level.map.size()).is_none() => {}
            MapShape::Ends | MapShape::Path if from == to => {}
            _ => level.add(self.stretched(from, to, level)),
        }
    }

    fn spans_area(&self) -> bool {
        self.shape == MapShape::Area || self.is_loop
    }

    fn options(&mut self, ui: &mut Ui) {
        let mut has_options = false;
        self.sample.edit(|field| {
            match field {
                Field::Cell(_) | Field::Area(..) | Field::Straight(..) | Field::Ends(..) => return,
                Field::Points(_) => return,
                Field::Choice(_) if !self.offers_choices => return,
                Field::Path(_) => _ = ui.checkbox(&mut self.is_loop, tr!(ui, "form-loop")),
                Field::Height(height) => {
                    form::height(ui, phrase!("form-levels-above-ground"), height);
                }
                field => form::field(ui, field),
            }
            has_options = true;
        });
        if !has_options {
            form::no_options(ui);
        }
    }
}
