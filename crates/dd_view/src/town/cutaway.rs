//! Which buildings can be cut down, how far, and for whom.

use super::{
    footprint::{Footprint, LandUse, PLINTH, SETBACK},
    plan::TownPlan,
};
use crate::{
    camera::{CameraRig, Focus, ShowMap},
    prelude::*,
    render::{CutFor, Cutaway, LayerMaterial},
};

/// What is left of a building above the street, which is enough to be seen as a wall.
const STUMP: f32 = 0.55;

/// What rises less than this above some ground does not hide a courier there.
const LOWEST_SCREEN: f32 = 1.1;

/// How much a line of sight rises in a cell. Between the camera and the courier it is steeper than the pitch.
const SIGHT_RISE: f32 = 1.0;

/// The most cells behind a building that are looked at.
const FURTHEST: i32 = 8;

/// How far chimneys rise above a roof that can be ridden.
const CHIMNEYS: f32 = 1.2;

/// A roof is whole again well before a courier can be on it.
const BELOW_A_ROOF: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, follow_couriers.in_set(ViewSystems::Draw));
}

fn follow_couriers(
    panes: Query<(&Pane, &Sight)>,
    rig: Res<CameraRig>,
    show_map: Res<ShowMap>,
    seats: Res<Seats>,
    poses: Query<&Pose>,
    layers: Res<LayerMaterials>,
    mut materials: ResMut<Assets<LayerMaterial>>,
) {
    let mut cutaway = Cutaway::default();
    for (pane, sight) in panes.iter().filter(|_| rig.focus == Focus::Player && !show_map.0) {
        let Some(pose) = seats.get(pane.seat).and_then(|it| poses.get(it).ok()) else { continue };
        let courier = to_world(pose.at, pose.height);
        if !sight.is_directed {
            // The camera comes down gently after a drop, and the buildings with it.
            let courier = courier.with_y(courier.y.max(sight.subject().y));
            cutaway.set(sight.picture, courier, CutFor::Streets);
        } else if sight.shows(courier, 1.0) {
            cutaway.set(sight.picture, courier, CutFor::Courier);
        }
    }
    layers.cut(&mut materials, cutaway);
}

/// The section of what stands on a footprint, unless that is too low to be in the way.
pub fn of_footprint(plan: &TownPlan, footprint: &Footprint) -> Option<Section> {
    let is_raised = footprint.floor > footprint.street + 1;
    let inset = match footprint.used_as {
        LandUse::Slant => return None,
        _ if is_raised => 0.0,
        LandUse::Building { .. } | LandUse::Landmark => SETBACK,
        _ => return None,
    };
    let top = match footprint.used_as {
        LandUse::Landmark => footprint.peak(),
        _ => footprint.floor as f32 * LEVEL + footprint.eaves() + 0.1,
    };
    let hidden = lowest_hidden(plan, footprint.cells, top);
    // A hut among roofs that was cut down to the street would leave a pit.
    let beside = cells_of(footprint.cells.inflate(1)).filter_map(|cell| plan.street(cell));
    let ground = beside.chain(hidden).min().unwrap_or(0).max(footprint.street);
    // A cap that is set back from the plinth has to lie above it.
    let lowest = if is_raised { 0.0 } else { footprint.floor as f32 * LEVEL + 2.0 * PLINTH };
    Some(Section {
        area: footprint.cells.as_rect().inflate(0.5 - inset),
        stump: (ground as f32 * LEVEL + STUMP).max(lowest).min(top),
        peak: footprint.peak(),
        whole_from: footprint.top(),
        hides_ground: hidden.is_some(),
    })
}

/// The section of the building under a part of a roof, which stands at the level `street`.
pub fn of_roof(plan: &TownPlan, cells: IRect, level: i32, street: i32) -> Section {
    let top = level as f32 * LEVEL;
    let hidden = lowest_hidden(plan, cells, top);
    Section {
        area: cells.as_rect().inflate(0.5),
        stump: (hidden.unwrap_or(street) as f32 * LEVEL + STUMP).min(top),
        peak: top + CHIMNEYS,
        whole_from: top - BELOW_A_ROOF,
        hides_ground: hidden.is_some(),
    }
}

/// The lowest level of the ground that a block of this height hides from the riding camera.
fn lowest_hidden(plan: &TownPlan, block: IRect, top: f32) -> Option<i32> {
    let behind = IRect::new(block.min.x, block.max.y + 1, block.max.x, block.max.y + FURTHEST);
    let hidden = |cell: IVec2| {
        let level = plan.street(cell).or(plan.terrain.deck_level(cell))?;
        let sight_line = ((cell.y - block.max.y) as f32 - 0.5) * SIGHT_RISE;
        (top - level as f32 * LEVEL > sight_line.max(LOWEST_SCREEN)).then_some(level)
    };
    cells_of(behind).filter_map(hidden).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::town::plan::tests::plan_of;

    fn hides_ground(plan: &TownPlan, x: i32, y: i32) -> bool {
        plan.section(IVec2::new(x, y)).is_some_and(|section| section.hides_ground)
    }

    #[test]
    fn only_the_part_of_a_roof_that_hides_a_street_is_cut_away() {
        let mut rows = vec!["00000"; 10];
        rows.extend(["06660"; 9]);
        rows.extend(["00000"; 2]);
        let plan = plan_of(&rows);
        assert!(hides_ground(&plan, 2, 10) && hides_ground(&plan, 2, 8));
        assert!(!hides_ground(&plan, 2, 7) && !hides_ground(&plan, 2, 2));
        let section = plan.section(IVec2::new(2, 10)).unwrap();
        assert!(section.stump < 2.0 * LEVEL);
        assert!(section.whole_from < 5.0 * LEVEL, "a courier steps on to it from a level below");
    }

    #[test]
    fn a_hut_on_a_roof_is_cut_down_no_further_than_the_roof() {
        let (street, roof, hut) = (["0000000000"; 2], ["0555555550"; 5], ["055####550"; 2]);
        let plan = plan_of(&[&street[..], &roof, &hut, &roof, &street].concat());
        let section = plan.section(IVec2::new(4, 7)).unwrap();
        assert!(section.stump > 5.0 * LEVEL && section.stump < section.peak);
    }

    #[test]
    fn every_house_with_a_street_behind_it_is_cut_away_and_none_with_houses() {
        let (street, walls) = ("0".repeat(40), "#".repeat(40));
        let mut rows = vec![&*street; 3];
        rows.extend([&*walls; 12]);
        let plan = plan_of(&rows);
        let is_house = |x: &i32| {
            matches!(plan.footprint(ivec2(*x, 11)).unwrap().used_as, LandUse::Building { .. })
        };
        let houses = Vec::from_iter((0..40).filter(is_house));
        assert!(houses.len() > 10 && houses.iter().all(|x| hides_ground(&plan, *x, 11)));
        assert!((0..40).all(|x| !hides_ground(&plan, x, 0)));
    }
}
