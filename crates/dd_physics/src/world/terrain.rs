//! The fixed world, as a grid that is quick to look up.

use std::{
    collections::BTreeMap,
    iter::successors,
    num::{NonZeroU8, NonZeroU32},
};

use glam::{IVec2, Vec2};

use super::{
    cell::{Cell, Fact},
    landing::BarePlatforms,
    marks::CellMarks,
    mover::Mover,
    mover_map::MoverMap,
    patch::Patch,
    rail::Rail,
    zone::Zone,
    zone_map::ZoneMap,
};
use crate::rules::{Direction, Faults};

/// The most cells along either side of a map. Beyond it an `f32` position gets too coarse.
pub const MAX_SIDE: i32 = 2048;

/// The highest level of a platform or rail.
pub const MAX_HEIGHT: u8 = 35;

/// The cell that holds a point: cell (x, y) spans 0.5 to each side of those coordinates.
#[inline]
pub fn cell_of(point: Vec2) -> IVec2 {
    // On baseline x86-64 `floor` is a library call, and a cast is slow. A float as large as `WHOLE` has no
    // fraction, so adding it rounds, and leaves the whole number in the last bits.
    const WHOLE: f32 = (3 << 22) as f32;
    const FURTHEST: Vec2 = Vec2::splat((1 << 21) as f32);
    let corner = (point + 0.5).clamp(-FURTHEST, FURTHEST);
    let rounded = corner + WHOLE;
    let nearest = IVec2::from_array(rounded.to_array().map(|it| it.to_bits() as i32))
        - WHOLE.to_bits() as i32;
    nearest - IVec2::from((rounded - WHOLE).cmpgt(corner))
}

/// Something that stands on a cell. Of two on one cell, the later variant counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// A gate that can be crossed only along its direction.
    OneWay(Direction),
    /// A fixed disc to bounce off.
    FixedDisc,
    /// Solid at every height.
    Wall,
}

/// A place in the `rail_lists` of a [`Terrain`], counted from 1.
type Link = Option<NonZeroU32>;

/// Collects platforms, features, rails and zones, in any order, into a [`Terrain`].
#[derive(Clone, Debug)]
pub struct TerrainBuilder(Terrain);

impl TerrainBuilder {
    /// A map of this size with nothing on it, cut to [`MAX_SIDE`]. What falls outside is ignored.
    pub fn new(size: IVec2) -> Self {
        let size = size.clamp(IVec2::ZERO, IVec2::splat(MAX_SIDE));
        let cells = vec![Cell::default(); size.element_product() as usize];
        Self(Terrain { size, cells, ..Terrain::default() })
    }

    /// The same as an earlier version of the rules built it, to ride a run of that version again.
    #[must_use]
    pub fn with_faults(self, faults: Faults) -> Self {
        Self(Terrain { faults, ..self.0 })
    }

    /// The width and the depth of its map, in cells.
    pub fn size(&self) -> IVec2 {
        self.0.size
    }

    /// Lays ground. Of two platforms on one cell, the higher counts.
    ///
    /// ```
    /// # use dd_physics::{IVec2, TerrainBuilder};
    /// let mut builder = TerrainBuilder::new(IVec2::ONE);
    /// builder.platform(IVec2::ZERO, 2).platform(IVec2::ZERO, 1);
    /// assert_eq!(builder.build().ground(IVec2::ZERO), Some(2));
    /// ```
    pub fn platform(&mut self, cell: IVec2, height: u8) -> &mut Self {
        let platform = Some(NonZeroU8::MIN.saturating_add(height));
        self.edit(cell, |cell| cell.platform = cell.platform.max(platform))
    }

    /// Stands a feature on a cell.
    pub fn feature(&mut self, cell: IVec2, feature: Feature) -> &mut Self {
        self.edit(cell, |cell| cell.feature = cell.feature.max(Some(feature)))
    }

    /// Lays a rail.
    pub fn rail(&mut self, rail: Rail) -> &mut Self {
        self.0.rails.push(rail);
        self
    }

    /// Lays a zone on the rectangle between two corner cells. Where two overlap, they add up.
    pub fn zone(&mut self, from: IVec2, to: IVec2, zone: Zone) -> &mut Self {
        self.0.zone_map.add(self.0.size, from, to, zone);
        self
    }

    /// Floods a cell, whatever platform is laid on it.
    pub fn water(&mut self, cell: IVec2) -> &mut Self {
        self.0.mark(cell, |marks| marks.water = true);
        self
    }

    /// Takes the parapets off a cell, so that a courier can ride off it into a drop.
    pub fn ledge(&mut self, cell: IVec2) -> &mut Self {
        self.0.mark(cell, |marks| marks.ledge = true);
        self
    }

    /// Puts a ramp on a cell, which throws a courier who leaves it this way into the air.
    pub fn kicker(&mut self, cell: IVec2, way: Direction) -> &mut Self {
        self.0.mark(cell, |marks| marks.kicker = marks.kicker.max(Some(way)));
        self
    }

    /// The movers that have been added.
    pub fn movers(&self) -> &[Mover] {
        &self.0.mover_map.movers
    }

    /// Adds a mover.
    pub fn mover(&mut self, mover: Mover) -> &mut Self {
        self.0.mover_map.movers.push(mover);
        self
    }

    fn edit(&mut self, cell: IVec2, change: impl FnOnce(&mut Cell)) -> &mut Self {
        if let Some(index) = self.0.index(cell) {
            change(&mut self.0.cells[index]);
        }
        self
    }

    /// Works out the lookups that make a tick cheap.
    pub fn build(self) -> Terrain {
        let mut terrain = self.0;
        terrain.rails.sort_by_key(Rail::sort_key);
        terrain.rails.dedup();
        terrain.list_rails();
        for (cell, _) in terrain.cells.iter_mut().zip(&terrain.marks).filter(|(_, it)| it.water) {
            cell.note(Fact::Water, true);
            cell.platform = None;
            cell.feature = cell.feature.filter(|feature| *feature == Feature::Wall);
        }
        terrain.zone_map.paint(terrain.size, terrain.faults);
        for (index, cell) in terrain.cells().enumerate() {
            let here = terrain.cells[index];
            let is_bare =
                |near| terrain.cell(near).is_bare_beside(here) && terrain.kicker(near).is_none();
            let bare = Patch::of(|offset| is_bare(cell + offset));
            terrain.cells[index].note_bare(bare);
            terrain.cells[index].note(Fact::InZone, terrain.zone_map.id_at(index).is_some());
        }
        terrain.mover_map.index(terrain.size);
        if terrain.has_hazards() {
            terrain.mark_flyways();
        }
        let level = |it: &Mover| if it.kind().is_deck() { terrain.level_of_deck(it) } else { 0 };
        terrain.mover_map.levels = terrain.movers().iter().map(|it| level(it) as u8).collect();
        terrain.mark_lanes();
        for (index, cell) in terrain.cells().enumerate() {
            let is_safe = terrain.is_plain_and_out_of_the_way(cell);
            terrain.cells[index].note(Fact::Safe, is_safe);
        }
        terrain.bare_platforms = BarePlatforms::of(&terrain);
        terrain
    }
}

/// Everything that no body can change: the ground, and the movers that keep to their timetables. The south-west cell is (0, 0).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    size: IVec2,
    cells: Vec<Cell>,
    rails: Vec<Rail>,
    /// Lists of the rails near a cell. Cells share them, so they are few and stay in the cache.
    rail_lists: Vec<(Rail, Link)>,
    /// The list of each of `cells`. Empty if there are no rails.
    first_rails: Vec<Link>,
    bare_platforms: BarePlatforms,
    zone_map: ZoneMap,
    mover_map: MoverMap,
    /// In the order of `cells`. Empty if no cell has any.
    marks: Vec<CellMarks>,
    faults: Faults,
}

impl Terrain {
    /// Bare ground at height 0.
    pub fn flat(size: IVec2) -> Self {
        let mut builder = TerrainBuilder::new(size);
        builder.0.cells.iter_mut().for_each(|cell| cell.platform = Some(NonZeroU8::MIN));
        builder.build()
    }

    /// Its width and depth, in cells.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Every cell, row by row from the south.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    /// A cell's place in [`Self::cells`], if it is on the map.
    #[inline]
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.as_uvec2().cmplt(self.size.as_uvec2()).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// The height of a cell's platform, if it has one.
    #[inline]
    pub fn ground(&self, cell: IVec2) -> Option<i32> {
        self.cell(cell).ground()
    }

    /// What stands on a cell.
    #[inline]
    pub fn feature(&self, cell: IVec2) -> Option<Feature> {
        self.cell(cell).feature
    }

    /// All its rails.
    pub fn rails(&self) -> &[Rail] {
        &self.rails
    }

    /// The rails that stand on a cell, which leaves out [spans](Self::spans_at).
    #[inline]
    pub fn rails_at(&self, cell: IVec2) -> impl Iterator<Item = &Rail> {
        self.rails_near(cell).filter(move |rail| rail.covers(cell) && !self.is_span(rail, cell))
    }

    /// The rails that a courier in a cell could be on, spans too, or be about to run on to.
    #[inline]
    pub fn rails_near(&self, cell: IVec2) -> impl Iterator<Item = &Rail> {
        let follow = |link: Link| Some(&self.rail_lists[link?.get() as usize - 1]);
        let first = self.index_if(cell, Fact::NearRail).and_then(|index| self.first_rails[index]);
        successors(follow(first), move |(_, next)| follow(*next)).map(|(rail, _)| rail)
    }

    #[inline]
    pub(crate) fn faults(&self) -> Faults {
        self.faults
    }

    pub(crate) fn bare_platforms(&self) -> &BarePlatforms {
        &self.bare_platforms
    }

    #[inline]
    pub(crate) fn zone_map(&self) -> &ZoneMap {
        &self.zone_map
    }

    #[inline]
    pub(crate) fn mover_map(&self) -> &MoverMap {
        &self.mover_map
    }

    /// Whether it has any water, ledge, kicker or mover.
    #[inline]
    pub fn has_hazards(&self) -> bool {
        !self.marks.is_empty()
    }

    #[inline]
    pub(crate) fn marks(&self, cell: IVec2) -> CellMarks {
        self.index(cell).and_then(|index| self.marks.get(index).copied()).unwrap_or_default()
    }

    pub(crate) fn mark(&mut self, cell: IVec2, change: impl FnOnce(&mut CellMarks)) {
        if let Some(index) = self.index(cell) {
            self.marks.resize(self.cells.len(), CellMarks::default());
            change(&mut self.marks[index]);
        }
    }

    fn list_rails(&mut self) {
        // Each goes on the front of its cells' lists, which so end up in order.
        for rail in self.rails.iter().rev() {
            self.first_rails.resize(self.cells.len(), None);
            let mut extended = BTreeMap::new();
            for cell in rail.nearby_cells() {
                let Some(index) = self.index(cell) else { continue };
                self.cells[index].note(Fact::NearRail, true);
                let list = &mut self.first_rails[index];
                *list = *extended.entry(*list).or_insert_with(|| {
                    self.rail_lists.push((*rail, *list));
                    NonZeroU32::new(self.rail_lists.len() as u32)
                });
            }
        }
    }

    #[inline]
    pub(crate) fn cell(&self, cell: IVec2) -> Cell {
        self.index(cell).map_or(Cell::default(), |index| self.cells[index])
    }

    /// A cell's [index](Self::index), if that fact holds there.
    #[inline]
    pub(crate) fn index_if(&self, cell: IVec2, fact: Fact) -> Option<usize> {
        self.index(cell).filter(|index| self.cells[*index].is(fact))
    }
}
