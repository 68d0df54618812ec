//! What a press, a drag and a release of the mouse do to a level.

use bevy::math::IVec2;
use dd_level::{Delivery, District, Level, Obstacle, RivalStart, Style, Tile};
use dd_physics::{COURIER_MASS, MAX_HEIGHT};

use super::piece::Piece;
use crate::editor::tools::EditorTool;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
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

impl Tool {
    /// The tools before those of the obstacles, each with its name and how to use it.
    const FIRST: [(Self, &str, &str); 6] = [
        (Self::Move, "Move", "Drag anything. Drag a rail by an end to stretch or turn it."),
        (Self::Erase, "Erase", "Click or drag over things, walls and water to delete them."),
        (Self::Raise, "Raise", "Lifts the ground by a level. Two levels make a ledge."),
        (Self::Lower, "Lower", "Sinks the ground by a level."),
        (Self::Flatten, "Flatten", "Spreads the height of the cell where the drag begins."),
        (Self::Wall, "Wall", "Walls become houses. Leave streets 5 to 7 cells wide."),
    ];

    /// And those after them.
    const LAST: [(Self, &str, &str); 5] = [
        (Self::District, "District", "Drag a rectangle to give it a look."),
        (Self::Start, "Start", "Click where the courier begins."),
        (Self::Delivery, "Delivery", "Drag from the pick-up to the hand-over."),
        (Self::Rival, "Rival", "Click where a rival begins."),
        (Self::Stop, "Stop", "Click for an address that rivals ride to."),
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

    pub fn last(&self) -> IVec2 {
        self.last
    }
}

impl Toolbox {
    /// Every tool, with its name and how to use it.
    pub fn all(&self) -> Vec<(Tool, &'static str, &'static str)> {
        let obstacles = self.obstacle_tools.iter().enumerate();
        let obstacles = obstacles.map(|(index, it)| (Tool::Obstacle(index), it.name(), it.help()));
        Tool::FIRST.into_iter().chain(obstacles).chain(Tool::LAST).collect()
    }

    /// Whether a tool makes what only a version 2 level can hold.
    pub fn is_for_version_2(&self, tool: Tool) -> bool {
        matches!(tool, Tool::Obstacle(index) if self.obstacle_tools[index].needs_version_2())
    }

    /// The opposite corners of what the tool covers at the end of `gesture`.
    pub fn footprint(&self, gesture: &Gesture) -> (IVec2, IVec2) {
        match self.tool {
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
            tool => tool == Tool::District || (tool.paints() && self.rectangle),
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
