//! What a press, a drag and a release of the mouse do to a level.

use bevy::math::IVec2;
use dd_level::{Delivery, District, Level, Obstacle, RivalStart, Style, Tile};
use dd_physics::{COURIER_MASS, MAX_HEIGHT};

use super::{clip::Clip, piece::Piece};
use crate::editor::tools::EditorTool;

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
pub(crate) struct ToolButton {
    pub tool: Tool,
    pub icon: &'static str,
    pub name: &'static str,
    /// A capital is typed with Shift.
    pub key: Option<char>,
    pub help: &'static str,
}

const fn button(
    tool: Tool,
    (icon, name): (&'static str, &'static str),
    key: char,
    help: &'static str,
) -> ToolButton {
    ToolButton { tool, icon, name, key: Some(key), help }
}

impl Tool {
    /// The buttons before those of the obstacles' tools.
    const FIRST: [ToolButton; 7] = [
        button(
            Self::Select,
            ("⛶", "Select"),
            'v',
            "Click a thing to inspect it, or drag a rectangle to copy, mirror or rotate.",
        ),
        button(
            Self::Move,
            ("✋", "Move"),
            'g',
            "Drag anything. Drag a rail by an end, or a way by a corner, to bend it.",
        ),
        button(
            Self::Erase,
            ("🗑", "Erase"),
            'x',
            "Click or drag over things, walls and water to delete them.",
        ),
        button(
            Self::Wall,
            ("🏠", "Wall"),
            'w',
            "Walls become houses. Leave streets 5 to 7 cells wide.",
        ),
        button(
            Self::Raise,
            ("⬆", "Raise"),
            'q',
            "Lifts the ground by a level. Two levels make a ledge.",
        ),
        button(Self::Lower, ("⬇", "Lower"), 'a', "Sinks the ground by a level."),
        button(
            Self::Flatten,
            ("➖", "Flatten"),
            'f',
            "Spreads the height of the cell where the drag begins.",
        ),
    ];

    /// And those after them.
    const LAST: [ToolButton; 5] = [
        button(Self::District, ("🎨", "District"), '6', "Drag a rectangle to give it a look."),
        button(Self::Rival, ("👤", "Rival"), '7', "Click where a rival begins."),
        button(Self::Stop, ("📍", "Stop"), '8', "Click for an address that rivals ride to."),
        button(Self::Start, ("🏁", "Start"), 's', "Click where the courier begins."),
        button(Self::Delivery, ("📦", "Delivery"), 'd', "Drag from the pick-up to the hand-over."),
    ];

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
    first: IVec2,
    last: IVec2,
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

    pub fn first(&self) -> IVec2 {
        self.first
    }

    pub fn last(&self) -> IVec2 {
        self.last
    }
}

impl Toolbox {
    /// Every tool that has a button.
    pub fn all(&self) -> Vec<ToolButton> {
        let obstacles = self.obstacle_tools.iter().enumerate();
        let obstacles = obstacles.map(|(index, it)| ToolButton {
            tool: Tool::Obstacle(index),
            icon: it.icon(),
            name: it.name(),
            key: it.hotkey(),
            help: it.help(),
        });
        Tool::FIRST.into_iter().chain(obstacles).chain(Tool::LAST).collect()
    }

    /// Whether a tool makes what only a version 2 level can hold.
    pub fn is_for_version_2(&self, tool: Tool) -> bool {
        matches!(tool, Tool::Obstacle(index) if self.obstacle_tools[index].needs_version_2())
    }

    /// The opposite corners of what the tool covers at the end of `gesture`.
    pub fn footprint(&self, gesture: &Gesture) -> (IVec2, IVec2) {
        match self.tool {
            Tool::Paste if let Some(clip) = &self.clip => {
                let area = clip.area_round(gesture.last);
                (area.min, area.max)
            }
            _ if self.spans_area() => {
                (gesture.first.min(gesture.last), gesture.first.max(gesture.last))
            }
            tool if tool.paints() => self.brush_at(gesture.last),
            _ => (gesture.last, gesture.last),
        }
    }

    /// Carries out a whole gesture on the level as it was when the button went down.
    pub fn apply(&self, gesture: &Gesture, level: &mut Level) {
        let Gesture { first, last, .. } = *gesture;
        let height_here = ground(level, first);
        match self.tool {
            Tool::Select => {}
            Tool::Paste => {
                if let Some(clip) = &self.clip {
                    clip.paste(level, clip.area_round(last).min);
                }
            }
            Tool::Move => {
                let piece = Piece::all_at(level, first).next();
                match piece {
                    _ if first == last => {}
                    Some(piece) => piece.drag(level, first, last),
                    None => move_wall(level, first, last),
                }
            }
            Tool::Erase => self.paint(gesture, level, erase),
            Tool::Raise => self.paint(gesture, level, |level, cell| shift(level, cell, 1)),
            Tool::Lower => {
                if self.painted(gesture).into_iter().any(|cell| ground(level, cell) == Some(0)) {
                    make_room_below(level);
                }
                self.paint(gesture, level, |level, cell| shift(level, cell, -1));
            }
            Tool::Flatten => self.paint(gesture, level, |level, cell| {
                if let Some(height) = height_here {
                    lay(level, cell, Tile::Ground(height));
                }
            }),
            Tool::Wall => self.paint(gesture, level, |level, cell| lay(level, cell, Tile::Wall)),
            Tool::Obstacle(index) => self.obstacle_tools[index].apply(first, last, level),
            Tool::District => {
                let (from, to) = self.footprint(gesture);
                let is_covered = |cell: IVec2| cell.clamp(from, to) == cell;
                level.districts.retain(|old| !(is_covered(old.from) && is_covered(old.to)));
                level.districts.push(District { style: self.style, from, to });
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

    fn spans_area(&self) -> bool {
        match self.tool {
            Tool::Obstacle(index) => self.obstacle_tools[index].spans_area(),
            tool => {
                matches!(tool, Tool::District | Tool::Select) || (tool.paints() && self.rectangle)
            }
        }
    }

    fn brush_at(&self, cell: IVec2) -> (IVec2, IVec2) {
        (cell - (self.brush - 1) / 2, cell + self.brush / 2)
    }

    fn paint(&self, gesture: &Gesture, level: &mut Level, change: impl Fn(&mut Level, IVec2)) {
        self.painted(gesture).into_iter().for_each(|cell| change(level, cell));
    }

    /// Each painted cell once, however often the brush passes over it.
    fn painted(&self, gesture: &Gesture) -> Vec<IVec2> {
        let mut cells: Vec<IVec2> = if self.rectangle {
            cells_between(self.footprint(gesture)).collect()
        } else {
            gesture.trail.iter().flat_map(|&at| cells_between(self.brush_at(at))).collect()
        };
        cells.sort_unstable_by_key(IVec2::to_array);
        cells.dedup();
        cells
    }
}

/// The height of a cell that is not a wall. A `Platform` overrules the map.
pub(crate) fn ground(level: &Level, cell: IVec2) -> Option<u8> {
    let Tile::Ground(height) = level.map.get(cell)? else { return None };
    let platform = level.obstacles.iter().rev().find_map(|obstacle| match *obstacle {
        Obstacle::Platform { at, height } if at == cell => Some(height),
        _ => None,
    });
    Some(platform.unwrap_or(height))
}

/// Sets a tile, and deletes any `Platform` that would hide it.
fn lay(level: &mut Level, cell: IVec2, tile: Tile) {
    level.obstacles.retain(|old| !matches!(old, Obstacle::Platform { at, .. } if *at == cell));
    level.map.set(cell, tile);
}

fn shift(level: &mut Level, cell: IVec2, levels: i8) {
    if let Some(height) = ground(level, cell) {
        lay(level, cell, Tile::Ground(height.saturating_add_signed(levels)));
    }
}

/// Nothing is lower than 0, so to dig there, all the rest goes up a level: if all of it can.
fn make_room_below(level: &mut Level) {
    let mut raised = level.clone();
    let mut fits = true;
    let mut raise = |height: u8| {
        fits &= height < MAX_HEIGHT;
        height.saturating_add(1)
    };
    for cell in level.map.cells() {
        if let Some(Tile::Ground(height)) = level.map.get(cell)
            && !level.map.is_water(cell)
        {
            raised.map.set(cell, Tile::Ground(raise(height)));
        }
    }
    for obstacle in &mut raised.obstacles {
        if let Obstacle::Rail { height, .. } | Obstacle::Platform { height, .. } = obstacle {
            *height = raise(*height);
        }
    }
    if fits {
        *level = raised;
    }
}

/// Deletes the topmost thing on a cell, or else its wall or water.
fn erase(level: &mut Level, cell: IVec2) {
    let piece = Piece::all_at(level, cell).find(|piece| *piece != Piece::Start);
    match piece {
        Some(piece) => piece.remove(level),
        None => clear_wall(level, cell),
    }
}

/// Turns a wall or water into ground as high as the nearest in its row or column.
fn clear_wall(level: &mut Level, cell: IVec2) {
    if level.map.is_lawn(cell) {
        return level.map.set(cell, Tile::Ground(0));
    }
    if level.map.get(cell) != Some(Tile::Wall) && !level.map.is_water(cell) {
        return;
    }
    let ways = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];
    let nearest = (1..level.map.size().max_element())
        .flat_map(|distance| ways.map(|way| cell + way * distance))
        .find_map(|near| {
            level.map.get(near).filter(|tile| *tile != Tile::Wall && !level.map.is_water(near))
        });
    level.map.set(cell, nearest.unwrap_or(Tile::Ground(0)));
}

fn move_wall(level: &mut Level, from: IVec2, to: IVec2) {
    if level.map.get(from) == Some(Tile::Wall) {
        clear_wall(level, from);
        lay(level, to, Tile::Wall);
    }
}

pub(crate) fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = from.chebyshev_distance(to);
    let step = (to - from).as_vec2() / steps.max(1) as f32;
    (0..=steps).map(move |count| from + (step * count as f32).round().as_ivec2())
}

pub(crate) fn cells_between((low, high): (IVec2, IVec2)) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
