//! A level's grid of ground and walls.

use std::collections::VecDeque;

use dd_physics::{MAX_HEIGHT, MAX_SIDE};
use glam::IVec2;

const WATER: char = '~';
const LAWN: char = ',';

/// What lies on a tile of height 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cover {
    Bare,
    Water,
    Lawn,
}

/// One character of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A platform of this height, `0` to `9` and `a` to `z`.
    Ground(u8),
    /// A wall, `#`.
    Wall,
}

impl Tile {
    const RADIX: u32 = MAX_HEIGHT as u32 + 1;

    fn from_char(symbol: char) -> Option<Self> {
        match symbol {
            '#' => Some(Self::Wall),
            '0'..='9' | 'a'..='z' => symbol.to_digit(Self::RADIX).map(|h| Self::Ground(h as u8)),
            _ => None,
        }
    }

    fn to_char(self) -> char {
        match self {
            Self::Ground(height) => char::from_digit(height.into(), Self::RADIX).unwrap_or('z'),
            Self::Wall => '#',
        }
    }
}

/// A rectangle of tiles. The south-west one is (0, 0).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: IVec2,
    tiles: Vec<Tile>,
    covers: Vec<Cover>,
}

impl Map {
    /// Ground at height 0. Each side is kept between 1 and [`MAX_SIDE`].
    pub fn new(size: IVec2) -> Self {
        let size = size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE));
        let cells = size.element_product() as usize;
        Self { size, tiles: vec![Tile::Ground(0); cells], covers: vec![Cover::Bare; cells] }
    }

    /// Its width and depth, in cells.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Every cell, row by row from the south.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// The tile at a cell, if the cell is on the map. [Water](Self::is_water) counts as ground of 0.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.index(cell).map(|index| self.tiles[index])
    }

    /// Changes a tile. Cells off the map are ignored, and heights stop at [`MAX_HEIGHT`].
    pub fn set(&mut self, cell: IVec2, tile: Tile) {
        if let Some(index) = self.index(cell) {
            self.covers[index] = Cover::Bare;
            self.tiles[index] = match tile {
                Tile::Ground(height) => Tile::Ground(height.min(MAX_HEIGHT)),
                Tile::Wall => Tile::Wall,
            };
        }
    }

    /// Whether a cell is water, `~`, which only a version 2 level may have.
    pub fn is_water(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.covers[index] == Cover::Water)
    }

    /// Makes a cell water, until another tile is [set](Self::set) there.
    pub fn flood(&mut self, cell: IVec2) {
        self.cover(cell, Cover::Water);
    }

    /// Whether a cell is lawn, `,`, which only a version 2 level may have. It rides as any ground of 0.
    pub fn is_lawn(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.covers[index] == Cover::Lawn)
    }

    /// Makes a cell lawn, until another tile is [set](Self::set) there.
    pub fn sow(&mut self, cell: IVec2) {
        self.cover(cell, Cover::Lawn);
    }

    fn cover(&mut self, cell: IVec2, cover: Cover) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = Tile::Ground(0);
            self.covers[index] = cover;
        }
    }

    /// A cell as a level file has it.
    pub fn symbol(&self, cell: IVec2) -> Option<char> {
        self.index(cell).map(|index| match self.covers[index] {
            Cover::Bare => self.tiles[index].to_char(),
            Cover::Water => WATER,
            Cover::Lawn => LAWN,
        })
    }

    /// Sets a cell as a level file does. Returns whether the symbol means anything.
    pub fn set_symbol(&mut self, cell: IVec2, symbol: char) -> bool {
        match Tile::from_char(symbol) {
            Some(tile) => self.set(cell, tile),
            None if symbol == WATER => self.flood(cell),
            None if symbol == LAWN => self.sow(cell),
            None => return false,
        }
        true
    }

    /// A copy cut or extended on the north and east.
    #[must_use]
    pub fn resized(&self, size: IVec2) -> Self {
        let mut resized = Self::new(size);
        for (cell, symbol) in self.cells().filter_map(|cell| Some((cell, self.symbol(cell)?))) {
            resized.set_symbol(cell, symbol);
        }
        resized
    }

    pub(crate) fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.as_uvec2().cmplt(self.size.as_uvec2()).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// The height of every cell, in the order of [`Self::cells`]. A `#` has none of its own, so it
    /// stands on ground as high as the nearest.
    pub(crate) fn heights(&self) -> Vec<u8> {
        let height = |tile: &Tile| match tile {
            Tile::Ground(height) => Some(*height),
            Tile::Wall => None,
        };
        let mut heights: Vec<_> = self.tiles.iter().map(height).collect();
        let dry = self.cells().zip(&heights).filter(|(cell, _)| !self.is_water(*cell));
        let mut known: VecDeque<_> = dry.filter_map(|(cell, h)| Some((cell, (*h)?))).collect();
        while let Some((cell, height)) = known.pop_front() {
            for next in [IVec2::Y, IVec2::X, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way) {
                if let Some(index) = self.index(next).filter(|&index| heights[index].is_none()) {
                    heights[index] = Some(height);
                    known.push_back((next, height));
                }
            }
        }
        heights.into_iter().map(Option::unwrap_or_default).collect()
    }
}
