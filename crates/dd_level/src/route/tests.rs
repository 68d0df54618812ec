use bevy::math::IVec2;
use dd_physics::{Direction, Terrain};

use super::*;
use crate::{Level, generate};

fn terrain(map: &[&str], obstacles: &str) -> Terrain {
    let text =
        format!("(version: 1, name: \"\", map: {map:?}, start: (0, 0), obstacles: [{obstacles}])");
    Level::parse(&text).unwrap().terrain()
}

fn path(terrain: &Terrain, from: (i32, i32), to: (i32, i32)) -> Vec<IVec2> {
    FlowField::new(&Streets::new(terrain), &[to.into()]).path(from.into()).collect()
}

#[test]
fn a_cliff_is_climbed_by_its_ramp() {
    let terrain = terrain(&["0122", "0022", "0022"], "");
    assert!(path(&terrain, (1, 0), (2, 0)).contains(&IVec2::new(1, 2)));
}

#[test]
fn a_gate_is_a_way_in_one_direction_only() {
    let terrain = terrain(&["000"], "OneWay(at: (1, 0), direction: E)");
    assert_eq!(path(&terrain, (0, 0), (2, 0)).len(), 3);
    assert_eq!(path(&terrain, (2, 0), (0, 0)), []);
}

#[test]
fn walls_that_touch_at_a_corner_leave_no_way() {
    assert_eq!(path(&terrain(&["#0", "0#"], ""), (0, 0), (1, 1)), []);
}

#[test]
fn a_rail_bridges_a_drop() {
    let rail = "Rail(from: (1, 0), to: (3, 0), height: 2, mode: Grind)";
    assert_eq!(path(&terrain(&["20002"], rail), (0, 0), (4, 0)).len(), 5);
    assert_eq!(path(&terrain(&["20002"], ""), (0, 0), (4, 0)), []);
}

#[test]
fn a_boost_rail_is_sought_one_way_and_shunned_the_other() {
    let rail = "Rail(from: (4, 3), to: (15, 3), height: 0, mode: Boost)";
    let terrain = terrain(&["00000000000000000000"; 9], rail);
    let on_rail = IVec2::new(10, 3);
    assert!(path(&terrain, (0, 4), (19, 4)).contains(&on_rail));
    assert!(!path(&terrain, (19, 3), (0, 3)).contains(&on_rail));
}

#[test]
fn a_wary_route_leaves_the_wall_and_a_racing_one_does_not() {
    let terrain = Terrain::flat(IVec2::new(20, 5));
    assert!(path(&terrain, (0, 0), (19, 0)).contains(&IVec2::new(10, 2)));
    let costs = costs_to(&Streets::racing(&terrain), &[IVec2::new(19, 0)]);
    assert_eq!(costs[0], 19 * u32::from(CELL_COST));
}

#[test]
fn every_signpost_is_the_cheapest_legal_step() {
    let level = generate::low_city(3, IVec2::new(64, 48), 0).unwrap();
    let (terrain, goal) = (level.terrain(), level.stops[0]);
    let streets = Streets::new(&terrain);
    let (field, costs) = (FlowField::new(&streets, &[goal]), costs_to(&streets, &[goal]));
    let cost = |cell| costs[terrain.index(cell).unwrap()];
    for to in terrain.cells().filter(|cell| field.leads_from(*cell)) {
        for (way, step) in streets.arrivals(to) {
            let (from, through_here) = (to - way.offset(), cost(to) + u32::from(step));
            assert!(terrain.can_step(from, way) && cost(from) <= through_here);
            assert!(field.way(from) != Some(way) || cost(from) == through_here);
        }
        let legal = Direction::ALL.iter().filter(|way| terrain.can_step(to - way.offset(), **way));
        assert_eq!(streets.arrivals(to).count(), legal.count());
    }
}

#[test]
fn an_atlas_grows_with_the_area_alone() {
    let cells_per_cell = |side| {
        let level = generate::city(1, IVec2::splat(side), 0).unwrap();
        let atlas = Atlas::new(&level.terrain(), &level.stops);
        assert!(atlas.stops().iter().all(|stop| stop.onward.len() >= 8));
        let area = |(low, high): (IVec2, IVec2)| (high - low + 1).element_product();
        atlas.stops().iter().map(|stop| area(stop.field.bounds())).sum::<i32>() / (side * side)
    };
    assert!(cells_per_cell(256) <= cells_per_cell(128) + 1);
}

#[test]
fn stops_that_are_walled_in_or_off_the_map_lead_nowhere() {
    let stops = [(0, 0), (1, 0), (3, 0), (-7, 99), (0, 0)].map(IVec2::from);
    let atlas = Atlas::new(&terrain(&["00#0"], ""), &stops);
    let onward: Vec<_> = atlas.stops().iter().map(|stop| stop.onward.len()).collect();
    assert_eq!(onward, [1, 1, 0, 0]);
    assert_eq!(atlas.nearest_stop(IVec2::new(2, 0)), None);
}
