//! A rectangle of a level, to be cleared, copied, turned and pasted.

use dd_level::Map;

use super::piece::{Piece, resize};
use crate::{
    grid::{encloses, is_on_map, one_cell},
    ground::height_at,
    prelude::*,
    shape::shift_within,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reorientation {
    /// East for west.
    Mirror,
    /// A quarter turn, clockwise.
    Rotate,
}

impl Reorientation {
    /// Where a cell of a rectangle of this size goes.
    fn cell(self, size: IVec2, IVec2 { x, y }: IVec2) -> IVec2 {
        match self {
            Self::Mirror => IVec2::new(size.x - 1 - x, y),
            Self::Rotate => IVec2::new(y, size.x - 1 - x),
        }
    }

    fn size(self, size: IVec2) -> IVec2 {
        if self == Self::Rotate { IVec2::new(size.y, size.x) } else { size }
    }
}

/// The ground of a rectangle and what is wholly on it, or else one thing alone.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// With its south-west corner at (0, 0).
    part: Level,
    has_ground: bool,
}

impl Clip {
    pub fn copy(level: &Level, area: IRect) -> Self {
        let mut part = level.clone();
        keep(&mut part, |thing| encloses(area, thing));
        part.map = Map::new(area.size() + 1);
        level.map.tiles().for_each(|(cell, tile)| part.map.set(cell - area.min, tile));
        move_things(&mut part, |cell| cell - area.min);
        Self { part, has_ground: true }
    }

    /// One thing, with neither its ground nor its neighbours. Either end of a delivery brings the other.
    /// The start cannot be copied.
    pub fn of_piece(level: &Level, piece: Piece) -> Option<Self> {
        let mut alone = level.clone();
        keep(&mut alone, |_| false);
        let mut area = piece.area(level)?;
        match piece {
            Piece::Start => return None,
            Piece::PickUp(index) | Piece::HandOver(index) => {
                (alone.deliveries, alone.twists) = (level.deliveries.clone(), level.twists.clone());
                alone.retain_deliveries(|other, _| other == index);
                area = IRect::from_corners(alone.deliveries[0].from, alone.deliveries[0].to);
            }
            Piece::Rival(index) => alone.rivals.push(level.rivals[index]),
            Piece::Stop(index) => alone.stops.push(level.stops[index]),
            Piece::Obstacle(index) => alone.obstacles.push(level.obstacles[index].clone()),
        }
        Some(Self { has_ground: false, ..Self::copy(&alone, area) })
    }

    pub fn turned(&self, turn: Reorientation) -> Self {
        let (mut part, size) = (self.part.clone(), self.part.map.size());
        part.map = Map::new(turn.size(size));
        self.part.map.tiles().for_each(|(cell, tile)| part.map.set(turn.cell(size, cell), tile));
        move_things(&mut part, |cell| turn.cell(size, cell));
        Self { part, ..*self }
    }

    /// Where it goes when it is held over a cell, off neither the south nor the west edge.
    pub fn area_round(&self, middle: IVec2) -> IRect {
        let min = (middle - (self.part.map.size() - 1) / 2).max(IVec2::ZERO);
        IRect { min, max: min + self.part.map.size() - 1 }
    }

    /// Ground replaces what is there. Whatever would be off the map is left out.
    pub fn paste(&self, level: &mut Level, corner: IVec2) {
        if self.has_ground {
            clear(level, IRect { min: corner, max: corner + self.part.map.size() - 1 });
            self.part.map.tiles().for_each(|(cell, tile)| level.map.set(cell + corner, tile));
        }
        let mut part = self.part.clone();
        move_things(&mut part, |cell| cell + corner);
        let earlier = level.deliveries.len();
        level.twists.extend(part.twists.into_iter().filter_map(|mut twist| {
            twist.delivery_mut().map(|number| *number += earlier).map(|()| twist)
        }));
        level.obstacles.extend(part.obstacles);
        level.deliveries.extend(part.deliveries);
        level.rivals.extend(part.rivals);
        level.stops.extend(part.stops);
        level.districts.extend(part.districts);
        resize(level, level.map.size());
    }
}

/// Leaves bare ground, as low as the lowest that was there.
pub(crate) fn clear(level: &mut Level, area: IRect) {
    keep(level, |thing| !encloses(area, thing));
    let lowest = cells_of(area).filter_map(|cell| height_at(level, cell)).min().unwrap_or(0);
    level.map.fill(cells_of(area), Tile::Ground(lowest));
}

/// Turns an area about its middle, or the whole map with its size. Returns where it is then.
pub(crate) fn turn_in_place(level: &mut Level, area: IRect, turn: Reorientation) -> IRect {
    let (clip, size) = (Clip::copy(level, area).turned(turn), area.size() + 1);
    // These keep their order, and an end moves even if the other is outside.
    let (mut deliveries, twists) = (level.deliveries.clone(), level.twists.clone());
    clear(level, area);
    let turned = turn.size(size);
    let room = if size == level.map.size() { turned } else { level.map.size().max(turned) };
    level.map = level.map.resized(room);
    let min = (area.min + (size - turned) / 2).clamp(IVec2::ZERO, room - turned);
    let follow = |cell: IVec2| {
        if area.contains(cell) { min + turn.cell(size, cell - area.min) } else { cell }
    };
    level.start = follow(level.start);
    clip.paste(level, min);
    deliveries.iter_mut().for_each(|it| (it.from, it.to) = (follow(it.from), follow(it.to)));
    (level.deliveries, level.twists) = (deliveries, twists);
    IRect { min, max: min + turned - 1 }
}

/// Turns one obstacle about its middle, and nothing else. It stays as it is if it would not fit the map.
pub(crate) fn turn_obstacle(level: &mut Level, index: usize, turn: Reorientation) {
    let (mut obstacle, room) = (level.obstacles[index].clone(), level.map.size());
    let IRect { min, max } = obstacle.bounds();
    let size = max - min + 1;
    let corner = min + (size - turn.size(size)) / 2;
    obstacle.transform(|cell| corner + turn.cell(size, cell - min));
    shift_within(&mut obstacle, IVec2::ZERO, room);
    if is_on_map(obstacle.bounds().max, room) {
        level.obstacles[index] = obstacle;
    }
}

/// Keeps the things whose bounds pass a test.
fn keep(level: &mut Level, passes: impl Fn(IRect) -> bool) {
    level.obstacles.retain(|it| passes(it.bounds()));
    level.retain_deliveries(|_, it| passes(IRect::from_corners(it.from, it.to)));
    level.rivals.retain(|it| passes(one_cell(it.at)));
    level.stops.retain(|it| passes(one_cell(*it)));
    level.districts.retain(|it| passes(IRect::from_corners(it.from, it.to)));
}

/// Takes each thing's cells through a shift, a mirror or a turn, and its direction with them.
fn move_things(level: &mut Level, moved: impl Fn(IVec2) -> IVec2) {
    let put = |cell: &mut IVec2| *cell = moved(*cell);
    level.obstacles.iter_mut().for_each(|obstacle| obstacle.transform(&moved));
    level.deliveries.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]).for_each(put);
    level.districts.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]).for_each(put);
    level.rivals.iter_mut().map(|it| &mut it.at).chain(&mut level.stops).for_each(put);
}

#[cfg(test)]
mod tests {
    use dd_level::obstacles::Kicker;

    use super::*;

    fn level() -> Level {
        Level::parse(include_str!("../../../../assets/levels/week/friday-night.ron")).unwrap()
    }

    fn whole(level: &Level) -> IRect {
        IRect { min: IVec2::ZERO, max: level.map.size() - 1 }
    }

    #[test]
    fn four_turns_or_two_mirrors_give_the_level_back_and_each_is_a_level() {
        for (turn, times) in [(Reorientation::Rotate, 4), (Reorientation::Mirror, 2)] {
            let mut turned = level();
            for done in 1..=times {
                let area = whole(&turned);
                assert_eq!(turn_in_place(&mut turned, area, turn), whole(&turned));
                assert_eq!((turned.problems(), turned.warnings()), (vec![], vec![]));
                assert_eq!(turned.rides_like(&level()), done == times);
            }
        }
    }

    #[test]
    fn a_pasted_kicker_is_turned_with_its_ground_and_nothing_lands_off_the_map() {
        let mut level = Level::new("", IVec2::splat(10));
        level.add(Kicker { at: IVec2::new(2, 0), direction: Direction::E });
        level.map.set(IVec2::new(3, 0), Tile::Water);
        let clip = Clip::copy(&level, IRect::new(1, 0, 3, 1)).turned(Reorientation::Rotate);
        clip.paste(&mut level, IVec2::new(5, 5));
        assert_eq!(
            level.obstacles[1].get(),
            Some(&Kicker { at: IVec2::new(5, 6), direction: Direction::S })
        );
        assert_eq!(level.map.get(IVec2::new(5, 5)), Some(Tile::Water));
        clip.paste(&mut level, IVec2::new(9, 9));
        assert_eq!(level.obstacles.len(), 2);
    }
}
