//! The things on a map that can be picked up, moved and deleted.

use bevy::math::{IRect, IVec2};
use dd_level::{
    Level, Obstacle,
    hazards::{Crane, Ferry, Traffic},
};
use dd_physics::{Direction, Rail, intersect::Segment};

use super::clip::moved_hazard;

/// One thing in a level. The numbers are places in the level's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Start,
    PickUp(usize),
    HandOver(usize),
    Rival(usize),
    Stop(usize),
    Obstacle(usize),
    Custom(usize),
}

impl Piece {
    /// Everything on `cell`, the topmost first.
    pub fn all_at(level: &Level, cell: IVec2) -> impl Iterator<Item = Self> {
        let indices = |count: usize| (0..count).rev();
        let deliveries = indices(level.deliveries.len());
        deliveries
            .flat_map(|index| [Self::HandOver(index), Self::PickUp(index)])
            .chain(indices(level.rivals.len()).map(Self::Rival))
            .chain(indices(level.obstacles.len()).map(Self::Obstacle))
            .chain(indices(level.stops.len()).map(Self::Stop))
            .chain([Self::Start])
            .chain(indices(level.custom.len()).map(Self::Custom))
            .filter(move |piece| piece.covers(level, cell))
    }

    /// The rectangle that it spans, if it is still there.
    pub fn area(self, level: &Level) -> Option<IRect> {
        let (a, b) = match self {
            Self::Start => (level.start, level.start),
            Self::PickUp(index) => level.deliveries.get(index).map(|it| (it.from, it.from))?,
            Self::HandOver(index) => level.deliveries.get(index).map(|it| (it.to, it.to))?,
            Self::Rival(index) => level.rivals.get(index).map(|it| (it.at, it.at))?,
            Self::Stop(index) => level.stops.get(index).map(|it| (*it, *it))?,
            Self::Custom(index) => level.custom.get(index)?.corners(),
            Self::Obstacle(index) => match *level.obstacles.get(index)? {
                Obstacle::Rail { from, to, .. } => (from, to),
                other => (other.cell(), other.cell()),
            },
        };
        Some(IRect::from_corners(a, b))
    }

    fn covers(self, level: &Level, cell: IVec2) -> bool {
        match self {
            Self::Start => level.start == cell,
            Self::PickUp(index) => level.deliveries[index].from == cell,
            Self::HandOver(index) => level.deliveries[index].to == cell,
            Self::Rival(index) => level.rivals[index].at == cell,
            Self::Stop(index) => level.stops[index] == cell,
            Self::Custom(index) if let Some(Traffic { path, .. }) = level.custom[index].get() => {
                let mut sides = path.iter().zip(path.iter().cycle().skip(1));
                sides.any(|(from, to)| {
                    Segment::between(from.as_vec2(), to.as_vec2())
                        .nearest(cell.as_vec2())
                        .distance(cell.as_vec2())
                        < 0.75
                })
            }
            Self::Custom(index) => {
                let (low, high) = level.custom[index].corners();
                cell.clamp(low, high) == cell
            }
            Self::Obstacle(index) => match level.obstacles[index] {
                // A crooked rail from a hand-typed file still has ends to take hold of.
                Obstacle::Rail { from, to, height, mode } => {
                    [from, to].contains(&cell)
                        || Rail::new(from, to, height, mode).is_some_and(|rail| rail.covers(cell))
                }
                other => other.cell() == cell,
            },
        }
    }

    /// Moves it so that the part of it on `grip` ends up on `target`. A rail taken by an end, or a
    /// mover's way by a corner, is bent instead.
    pub fn drag(self, level: &mut Level, grip: IVec2, target: IVec2) {
        let size = level.map.size();
        match self {
            Self::Start => level.start = target,
            Self::PickUp(index) => level.deliveries[index].from = target,
            Self::HandOver(index) => level.deliveries[index].to = target,
            Self::Rival(index) => level.rivals[index].at = target,
            Self::Stop(index) => level.stops[index] = target,
            Self::Custom(index) if corners_of_way(&level.custom[index]).contains(&grip) => {
                let put = |cell: &mut IVec2| *cell = if *cell == grip { target } else { *cell };
                level.custom[index] = moved_hazard(&level.custom[index], put, |_| {})
                    .unwrap_or(level.custom[index].clone());
            }
            Self::Custom(index) => {
                let obstacle = &mut level.custom[index];
                *obstacle = obstacle.shifted(shift_within(size, obstacle.corners(), target - grip));
            }
            Self::Obstacle(index) => match &mut level.obstacles[index] {
                Obstacle::Rail { from, to, .. } if grip == *from => {
                    *from = in_line(*to, target, size).unwrap_or(*from);
                }
                Obstacle::Rail { from, to, .. } if grip == *to => {
                    *to = in_line(*from, target, size).unwrap_or(*to);
                }
                Obstacle::Rail { from, to, .. } => {
                    let shift = shift_within(size, (from.min(*to), from.max(*to)), target - grip);
                    *from = from.saturating_add(shift);
                    *to = to.saturating_add(shift);
                }
                Obstacle::Wall { at }
                | Obstacle::Platform { at, .. }
                | Obstacle::OneWay { at, .. }
                | Obstacle::Bumper { at }
                | Obstacle::Prop { at, .. } => *at = target,
                _ => {}
            },
        }
    }

    /// Deletes it. Either end of a delivery takes the other with it, and the start stays.
    pub fn remove(self, level: &mut Level) {
        match self {
            Self::Start => {}
            Self::PickUp(index) | Self::HandOver(index) => {
                level.retain_deliveries(|other, _| other != index);
            }
            Self::Rival(index) => {
                level.rivals.remove(index);
            }
            Self::Stop(index) => {
                level.stops.remove(index);
            }
            Self::Obstacle(index) => {
                level.obstacles.remove(index);
            }
            Self::Custom(index) => {
                level.custom.remove(index);
            }
        }
    }
}

fn corners_of_way(obstacle: &dd_level::Custom) -> Vec<IVec2> {
    let ends = obstacle
        .get()
        .map(|it: &Ferry| [it.from, it.to])
        .or(obstacle.get().map(|it: &Crane| [it.from, it.to]));
    obstacle.get().map(|it: &Traffic| it.path.clone()).or(ends.map(Vec::from)).unwrap_or_default()
}

/// As much of `shift` as keeps the rectangle between two corners on a map of this `size`.
fn shift_within(size: IVec2, (low, high): (IVec2, IVec2), shift: IVec2) -> IVec2 {
    shift.min((size - 1).saturating_sub(high)).max(IVec2::ZERO.saturating_sub(low))
}

/// The cell of a map of this `size` that is nearest to `target` along one of the eight directions
/// from `anchor`, if it is not `anchor` itself.
pub(crate) fn in_line(anchor: IVec2, target: IVec2, size: IVec2) -> Option<IVec2> {
    let run = target.saturating_sub(anchor).as_vec2();
    let step = Direction::nearest(run)?.offset();
    let steps = (run.dot(step.as_vec2()) / step.length_squared() as f32).round() as i32;
    let cells = (1..=steps.min(size.max_element())).rev();
    cells.map(|count| anchor.saturating_add(step * count)).find(|cell| is_on_map(*cell, size))
}

fn is_on_map(cell: IVec2, size: IVec2) -> bool {
    cell.cmpge(IVec2::ZERO).all() && cell.cmplt(size).all()
}

/// Cuts or extends the map on the north and east. Rails are cut with it, the start is moved in, and
/// anything else that is left outside is deleted.
pub(crate) fn resize(level: &mut Level, size: IVec2) {
    let old_corner = level.map.size() - 1;
    level.map = level.map.resized(size);
    let size = level.map.size();
    let fits = |cell: IVec2| is_on_map(cell, size);
    level.start = level.start.clamp(IVec2::ZERO, size - 1);
    level.obstacles.retain_mut(|obstacle| match obstacle {
        Obstacle::Rail { from, to, height, mode } => {
            let Some(rail) = Rail::new(*from, *to, *height, *mode) else { return fits(*from) };
            let mut inside = rail.cells().filter(|cell| fits(*cell));
            let ends = inside.next().zip(inside.last());
            ends.map(|ends| (*from, *to) = ends).is_some()
        }
        other => fits(other.cell()),
    });
    level.custom.retain(|obstacle| fits(obstacle.corners().1));
    level.retain_deliveries(|_, delivery| fits(delivery.from) && fits(delivery.to));
    level.rivals.retain(|rival| fits(rival.at));
    level.stops.retain(|stop| fits(*stop));
    // A district that reached the edge goes on reaching it.
    for district in &mut level.districts {
        district.to = IVec2::select(district.to.cmpeq(old_corner), size - 1, district.to);
    }
}
