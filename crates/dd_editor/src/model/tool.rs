//! What a press, a drag and a release of the mouse do to a level.

use dd_level::{Delivery, District, RivalStart, Style};
use dd_physics::COURIER_MASS;

use super::{clip::Clip, piece::Piece};
use crate::{
    grid::{encloses, line, one_cell},
    ground::{self, height_at, lay},
    prelude::*,
    tools::EditorTool,
};

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    /// It has no button: pasting chooses it.
    Paste,
    Move,
    Erase,
    #[default]
    Raise,
    Lower,
    Flatten,
    Wall,
    /// Always by rectangle.
    Fill(Tile),
    /// One of the [`Toolbox::obstacle_tools`].
    Obstacle(usize),
    District,
    Start,
    Delivery,
    Rival,
    Stop,
}

/// How a tool is offered.
#[derive(Clone, Copy)]
pub(crate) struct ToolButton<'a> {
    pub tool: Tool,
    pub icon: &'a str,
    /// In English, like `help`. Each is translated if it is the text of a `tool-` message.
    pub name: &'a str,
    /// A capital is typed with Shift.
    pub key: Option<char>,
    pub help: &'a str,
}

impl<'a> ToolButton<'a> {
    const fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }
}

/// The buttons before those of the obstacles' tools.
const OWN_BUTTONS: &[ToolButton] = &[
    Tool::Select
        .button("⛶", "Select", 'v')
        .help("Click a thing to inspect it, or drag a rectangle to copy, mirror or rotate."),
    Tool::Move
        .button("✋", "Move", 'g')
        .help("Drag anything. Drag a rail by an end, or a way by a corner, to bend it."),
    Tool::Erase
        .button("🗑", "Erase", 'x')
        .help("Click or drag over things, walls and water to delete them."),
    Tool::Wall
        .button("🏠", "Wall", 'w')
        .help("Walls become houses. Leave streets 5 to 7 cells wide."),
    Tool::Raise
        .button("⬆", "Raise", 'q')
        .help("Lifts the ground by a level. Two levels make a terrace."),
    Tool::Lower.button("⬇", "Lower", 'a').help("Sinks the ground by a level."),
    Tool::Flatten
        .button("➖", "Flatten", 'f')
        .help("Spreads the height of the cell where the drag begins."),
    Tool::District.button("🎨", "District", '6').help("Drag a rectangle to give it a look."),
    Tool::Rival.button("👤", "Rival", '7').help("Click where a rival begins."),
    Tool::Stop.button("📍", "Stop", '8').help("Click for an address that rivals ride to."),
    Tool::Start.button("🏁", "Start", 's').help("Click where the courier begins."),
    Tool::Delivery.button("📦", "Delivery", 'd').help("Drag from the pick-up to the hand-over."),
    Tool::Fill(Tile::Water)
        .button("🌊", "Water", 'W')
        .help("Drag a rectangle to flood it. Water has no parapet."),
    Tool::Fill(Tile::Lawn)
        .button("🌿", "Lawn", 'A')
        .help("Drag a rectangle of grass, at height 0. It rides like the street."),
];

impl Tool {
    const fn button<'a>(self, icon: &'a str, name: &'a str, key: char) -> ToolButton<'a> {
        ToolButton { tool: self, icon, name, key: Some(key), help: "" }
    }

    /// Whether it works on an area, by brush or by rectangle.
    pub fn paints(self) -> bool {
        matches!(self, Self::Erase | Self::Raise | Self::Lower | Self::Flatten | Self::Wall)
    }
}

/// The chosen tool, and the options of all of them.
pub(crate) struct Toolbox {
    pub tool: Tool,
    /// Paint the rectangle that a drag spans, not the brush's trail.
    pub rectangle: bool,
    /// The brush's width, in cells.
    pub brush: i32,
    pub obstacle_tools: Vec<Box<dyn EditorTool>>,
    pub rival_mass: f32,
    pub style: Style,
    /// What was last copied.
    pub clip: Option<Clip>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            rectangle: false,
            brush: 1,
            obstacle_tools: Vec::new(),
            rival_mass: COURIER_MASS,
            style: Style::Harbour,
            clip: None,
        }
    }
}

/// The cells that the pointer has crossed since the button went down, with no gaps.
#[derive(Clone, Debug)]
pub(crate) struct Gesture {
    pub first: IVec2,
    pub last: IVec2,
    trail: Vec<IVec2>,
}

impl Gesture {
    pub fn new(cell: IVec2) -> Self {
        Self { first: cell, last: cell, trail: vec![cell] }
    }

    /// Moves the pointer in a straight line. Returns whether it got to another cell.
    pub fn drag_to(&mut self, cell: IVec2) -> bool {
        self.trail.extend(line(self.last, cell).skip(1));
        std::mem::replace(&mut self.last, cell) != cell
    }
}

impl Toolbox {
    /// Every tool that has a button.
    pub fn all(&self) -> Vec<ToolButton<'_>> {
        let obstacles = self.obstacle_tools.iter().enumerate();
        let obstacles = obstacles.map(|(index, it)| ToolButton {
            tool: Tool::Obstacle(index),
            icon: it.icon(),
            name: it.name(),
            key: it.hotkey(),
            help: it.help(),
        });
        OWN_BUTTONS.iter().copied().chain(obstacles).collect()
    }

    /// What the tool covers at the end of `gesture`.
    pub fn footprint(&self, gesture: &Gesture) -> IRect {
        match self.tool {
            Tool::Paste if let Some(clip) = &self.clip => clip.area_round(gesture.last),
            _ if self.spans_area() => IRect::from_corners(gesture.first, gesture.last),
            tool if tool.paints() => self.brush_at(gesture.last),
            _ => one_cell(gesture.last),
        }
    }

    /// Carries out a whole gesture on the level as it was when the button went down.
    pub fn apply(&self, gesture: &Gesture, level: &mut Level) {
        let Gesture { first, last, .. } = *gesture;
        let (area, height_here) = (self.footprint(gesture), height_at(level, first));
        match self.tool {
            Tool::Select => {}
            Tool::Paste => {
                if let Some(clip) = &self.clip {
                    clip.paste(level, area.min);
                }
            }
            Tool::Move => match Piece::all_at(level, first).first() {
                _ if first == last => {}
                Some(piece) => piece.drag(level, first, last),
                None => ground::move_wall(level, first, last),
            },
            Tool::Erase => self.paint(gesture, level, erase),
            Tool::Raise => self.paint(gesture, level, |level, cell| ground::raise(level, cell, 1)),
            Tool::Lower => {
                if self.painted(gesture).into_iter().any(|cell| height_at(level, cell) == Some(0)) {
                    ground::make_room_below(level);
                }
                self.paint(gesture, level, |level, cell| ground::raise(level, cell, -1));
            }
            Tool::Flatten => self.paint(gesture, level, |level, cell| {
                if let Some(height) = height_here {
                    lay(level, cell, Tile::Ground(height));
                }
            }),
            Tool::Wall => self.paint(gesture, level, |level, cell| lay(level, cell, Tile::Wall)),
            Tool::Fill(tile) => cells_of(area).for_each(|cell| lay(level, cell, tile)),
            Tool::Obstacle(index) => self.obstacle_tools[index].apply(first, last, level),
            Tool::District => {
                level.districts.retain(|it| !encloses(area, IRect::from_corners(it.from, it.to)));
                level.districts.push(District { style: self.style, from: area.min, to: area.max });
            }
            Tool::Start => level.start = last,
            Tool::Delivery if first == last => {}
            Tool::Delivery => level.deliveries.push(Delivery { from: first, to: last }),
            Tool::Rival => {
                level.rivals.retain(|rival| rival.at != last);
                level.rivals.push(RivalStart { at: last, mass: self.rival_mass });
            }
            Tool::Stop if level.stops.contains(&last) => {}
            Tool::Stop => level.stops.push(last),
        }
    }

    /// Tells the tool that a gesture, which began on the level `before`, is over.
    pub fn release(&mut self, gesture: &Gesture, before: &Level) {
        if let Tool::Obstacle(index) = self.tool {
            self.obstacle_tools[index].release(gesture.first, gesture.last, before);
        }
    }

    fn spans_area(&self) -> bool {
        match self.tool {
            Tool::Obstacle(index) => self.obstacle_tools[index].spans_area(),
            Tool::District | Tool::Select | Tool::Fill(_) => true,
            tool => tool.paints() && self.rectangle,
        }
    }

    fn brush_at(&self, cell: IVec2) -> IRect {
        IRect { min: cell - (self.brush - 1) / 2, max: cell + self.brush / 2 }
    }

    fn paint(&self, gesture: &Gesture, level: &mut Level, change: impl Fn(&mut Level, IVec2)) {
        self.painted(gesture).into_iter().for_each(|cell| change(level, cell));
    }

    /// Each painted cell once, however often the brush passes over it.
    fn painted(&self, gesture: &Gesture) -> Vec<IVec2> {
        let mut cells: Vec<IVec2> = if self.rectangle {
            cells_of(self.footprint(gesture)).collect()
        } else {
            gesture.trail.iter().flat_map(|&at| cells_of(self.brush_at(at))).collect()
        };
        cells.sort_unstable_by_key(IVec2::to_array);
        cells.dedup();
        cells
    }
}

/// Deletes the topmost thing on a cell, or else its wall or water.
fn erase(level: &mut Level, cell: IVec2) {
    match Piece::all_at(level, cell).into_iter().find(|piece| *piece != Piece::Start) {
        Some(piece) => piece.remove(level),
        None => ground::strip(level, cell),
    }
}
