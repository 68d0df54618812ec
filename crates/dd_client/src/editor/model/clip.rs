//! A rectangle of a level, to be cleared, copied, turned and pasted.

use bevy::math::{IRect, IVec2};
use dd_level::{Custom, Level, Map, Obstacle, Tile, hazards::*};
use dd_physics::Direction;

use super::{piece::resize, tool::cells_between};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// East for west.
    Mirror,
    /// A quarter turn, clockwise.
    Rotate,
}

impl Turn {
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

/// The ground of a rectangle and what is wholly on it, with its south-west corner at (0, 0).
#[derive(Clone, Debug)]
pub(crate) struct Clip(Level);

impl Clip {
    pub fn copy(level: &Level, area: IRect) -> Self {
        let mut part = level.clone();
        keep(&mut part, |low, high| area.contains(low) && area.contains(high));
        part.map = Map::new(area.size() + 1);
        for cell in cells_between((area.min, area.max)) {
            level.map.symbol(cell).map(|symbol| part.map.set_symbol(cell - area.min, symbol));
        }
        move_things(&mut part, |cell| cell - area.min);
        Self(part)
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let (mut part, size) = (self.0.clone(), self.0.map.size());
        part.map = Map::new(turn.size(size));
        for cell in self.0.map.cells() {
            self.0
                .map
                .symbol(cell)
                .map(|symbol| part.map.set_symbol(turn.cell(size, cell), symbol));
        }
        move_things(&mut part, |cell| turn.cell(size, cell));
        Self(part)
    }

    /// Where it goes when it is held over a cell, off neither the south nor the west edge.
    pub fn area_round(&self, middle: IVec2) -> IRect {
        let min = (middle - (self.0.map.size() - 1) / 2).max(IVec2::ZERO);
        IRect { min, max: min + self.0.map.size() - 1 }
    }

    /// Replaces what is there. Whatever would be off the map is left out.
    pub fn paste(&self, level: &mut Level, corner: IVec2) {
        clear(level, IRect { min: corner, max: corner + self.0.map.size() - 1 });
        for cell in self.0.map.cells() {
            self.0.map.symbol(cell).map(|symbol| level.map.set_symbol(cell + corner, symbol));
        }
        let mut part = self.0.clone();
        move_things(&mut part, |cell| cell + corner);
        let earlier = level.deliveries.len();
        level.twists.extend(part.twists.into_iter().filter_map(|mut twist| {
            twist.delivery_mut().map(|number| *number += earlier).map(|()| twist)
        }));
        level.obstacles.extend(part.obstacles);
        level.custom.extend(part.custom);
        level.deliveries.extend(part.deliveries);
        level.rivals.extend(part.rivals);
        level.stops.extend(part.stops);
        level.districts.extend(part.districts);
        resize(level, level.map.size());
    }
}

/// Leaves bare ground, as low as the lowest that was there.
pub(crate) fn clear(level: &mut Level, area: IRect) {
    keep(level, |low, high| !(area.contains(low) && area.contains(high)));
    let cells = || cells_between((area.min, area.max));
    let lowest = cells().filter_map(|cell| super::ground(level, cell)).min().unwrap_or(0);
    cells().for_each(|cell| level.map.set(cell, Tile::Ground(lowest)));
}

/// Turns an area about its middle, or the whole map with its size. Returns where it is then.
pub(crate) fn turn_in_place(level: &mut Level, area: IRect, turn: Turn) -> IRect {
    let (clip, size) = (Clip::copy(level, area).turned(turn), area.size() + 1);
    // These keep their order, and an end moves even if the other is outside.
    let (mut deliveries, twists) = (level.deliveries.clone(), level.twists.clone());
    clear(level, area);
    let room = if size == level.map.size() {
        turn.size(size)
    } else {
        level.map.size().max(turn.size(size))
    };
    level.map = level.map.resized(room);
    let min = (area.min + (size - turn.size(size)) / 2).clamp(IVec2::ZERO, room - turn.size(size));
    let follow = |cell: IVec2| {
        if area.contains(cell) { min + turn.cell(size, cell - area.min) } else { cell }
    };
    level.start = follow(level.start);
    clip.paste(level, min);
    deliveries.iter_mut().for_each(|it| (it.from, it.to) = (follow(it.from), follow(it.to)));
    (level.deliveries, level.twists) = (deliveries, twists);
    IRect { min, max: min + turn.size(size) - 1 }
}

/// Keeps the things whose two corners pass a test.
fn keep(level: &mut Level, passes: impl Fn(IVec2, IVec2) -> bool) {
    level.obstacles.retain(|it| {
        passes(it.cell(), if let Obstacle::Rail { to, .. } = it { *to } else { it.cell() })
    });
    level.custom.retain(|it| passes(it.corners().0, it.corners().1));
    level.retain_deliveries(|_, it| passes(it.from, it.to));
    level.rivals.retain(|it| passes(it.at, it.at));
    level.stops.retain(|it| passes(*it, *it));
    level.districts.retain(|it| passes(it.from, it.to));
}

/// Takes each thing's cells through a shift, a mirror or a turn, and its direction with them.
fn move_things(level: &mut Level, moved: impl Fn(IVec2) -> IVec2) {
    let put = |cell: &mut IVec2| *cell = moved(*cell);
    let face = |way: &mut Direction| {
        *way = Direction::nearest((moved(way.offset()) - moved(IVec2::ZERO)).as_vec2())
            .unwrap_or(*way);
    };
    for obstacle in &mut level.obstacles {
        match obstacle {
            Obstacle::Rail { from, to, .. } => [from, to].into_iter().for_each(put),
            Obstacle::OneWay { at, direction } => {
                put(at);
                face(direction);
            }
            Obstacle::Wall { at }
            | Obstacle::Platform { at, .. }
            | Obstacle::Bumper { at }
            | Obstacle::Prop { at, .. } => put(at),
            _ => {}
        }
    }
    for obstacle in &mut level.custom {
        *obstacle = moved_hazard(obstacle, put, face).unwrap_or_else(|| {
            // Of a kind from another crate, only the place is known.
            let (low, high) = obstacle.corners();
            obstacle.shifted(moved(low).min(moved(high)) - low)
        });
    }
    level.deliveries.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]).for_each(put);
    level.districts.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]).for_each(put);
    level.rivals.iter_mut().map(|it| &mut it.at).chain(&mut level.stops).for_each(put);
}

/// A hazard with each of its cells and its direction changed, if it is one of the game's own.
pub(super) fn moved_hazard(
    obstacle: &Custom,
    put: impl Fn(&mut IVec2),
    face: impl Fn(&mut Direction),
) -> Option<Custom> {
    macro_rules! kinds {
        ($($kind:ident)|+ => |$it:ident| $change:expr) => {$(
            if let Some(mut $it) = obstacle.get::<$kind>().cloned() {
                $change;
                return Some(Custom::new($it));
            }
        )+};
    }
    kinds!(Ice | Mud | Cobbles | Zone | Ledge | Crane | Barrier | Drawbridge | Ferry => |it| [&mut it.from, &mut it.to].into_iter().for_each(&put));
    kinds!(Wind => |it| { [&mut it.from, &mut it.to].into_iter().for_each(&put); face(&mut it.direction) });
    kinds!(Kicker => |it| { put(&mut it.at); face(&mut it.direction) });
    kinds!(Traffic => |it| it.path.iter_mut().for_each(&put));
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level() -> Level {
        Level::parse(include_str!("../../../../../assets/levels/week/friday-night.ron")).unwrap()
    }

    fn whole(level: &Level) -> IRect {
        IRect { min: IVec2::ZERO, max: level.map.size() - 1 }
    }

    #[test]
    fn four_turns_or_two_mirrors_give_the_level_back_and_each_is_a_level() {
        for (turn, times) in [(Turn::Rotate, 4), (Turn::Mirror, 2)] {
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
        level.custom.push(Custom::new(Kicker { at: IVec2::new(2, 0), direction: Direction::E }));
        level.map.flood(IVec2::new(3, 0));
        let clip = Clip::copy(&level, IRect::new(1, 0, 3, 1)).turned(Turn::Rotate);
        clip.paste(&mut level, IVec2::new(5, 5));
        assert_eq!(
            level.custom[1].get(),
            Some(&Kicker { at: IVec2::new(5, 6), direction: Direction::S })
        );
        assert!(level.map.is_water(IVec2::new(5, 5)));
        clip.paste(&mut level, IVec2::new(9, 9));
        assert_eq!(level.custom.len(), 2);
    }
}
