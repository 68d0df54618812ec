use bevy::{ecs::system::RunSystemOnce, mesh::VertexAttributeValues};
use dd_level::{District, Style, generate};
use dd_physics::TerrainBuilder;

use super::*;
use crate::{
    camera::{Sight, sight_of},
    render::{LayerMaterial, Pane},
    shapes::{height_at, lift, rubble},
};

fn world_with(terrain: Terrain) -> World {
    let mut world = World::new();
    world.insert_resource(Ground(Arc::new(terrain)));
    world.init_resource::<Assets<Mesh>>();
    world.init_resource::<Assets<LayerMaterial>>();
    world.init_resource::<LayerMaterials>();
    world.init_resource::<Town>();
    world.init_resource::<ActiveQuality>();
    world.spawn((Sight::default(), Pane::default()));
    world
}

/// Runs a frame that looks at a point, and returns how many chunks it built.
fn look_at(world: &mut World, at: Vec2) -> usize {
    *world.query::<&mut Sight>().single_mut(world).unwrap() =
        sight_of(lift(at, 0.0), 23.0, Vec2::new(1280.0, 720.0));
    let entities = |world: &World| -> Vec<Entity> {
        world.resource::<Town>().chunks.values().map(|chunk| chunk.entity).collect()
    };
    let before = entities(world);
    world.run_system_once(update_plan).unwrap();
    world.run_system_once(show_chunks).unwrap();
    entities(world).iter().filter(|entity| !before.contains(entity)).count()
}

fn points_of(mut model: Model) -> Vec<Vec3> {
    let mesh = model.take_mesh();
    let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    points.iter().copied().map(Vec3::from).collect()
}

#[test]
fn no_building_rises_above_its_section() {
    let level = Arc::new(generate::city(3, generate::USUAL_SIZE, 0).unwrap());
    let plan = TownPlan::new(Arc::new(level.terrain()), Some(level));
    let area = IRect { min: IVec2::ZERO, max: plan.terrain.size() };
    let mesh = ChunkBuilder::build(&plan, area, Detail::Lavish).buildings.take_mesh();
    let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let Some(VertexAttributeValues::Float32x4(heights)) = mesh.attribute(SECTION_HEIGHTS) else {
        panic!("the buildings have no sections");
    };
    assert_eq!(points.len(), heights.len());
    for (point, [stump, peak, ..]) in points.iter().zip(heights) {
        assert!(point[1] <= *peak && stump < peak, "{point:?} is above {peak}");
    }
}

#[test]
fn a_courier_behind_a_roof_or_under_a_span_has_a_silhouette_from_that_side_only() {
    let mut builder = TerrainBuilder::new(IVec2::splat(40));
    for cell in Terrain::flat(IVec2::splat(40)).cells() {
        builder.platform(cell, if IRect::new(8, 8, 12, 12).contains(cell) { 6 } else { 0 });
    }
    let span = [(IVec2::new(24, 12), 4), (IVec2::new(36, 12), 4)];
    builder.rail(dd_physics::Rail::along(&span, RailMode::Grind).unwrap()[0]);
    let plan = TownPlan::new(Arc::new(builder.build()), None);
    for foot in [Vec2::new(10.0, 14.5), Vec2::new(30.0, 14.0)].map(|at| lift(at, 0.0)) {
        assert!(may_hide(&plan, foot, 0.5, foot + v(0.0, 12.0, 16.0)));
        assert!(!may_hide(&plan, foot, 0.5, foot + v(0.0, 12.0, -16.0)));
    }
}

#[test]
fn a_large_town_builds_no_more_than_a_small_one() {
    let [small, large] =
        [64, 512].map(|side| look_at(&mut world_with(rubble(side, 1)), Vec2::splat(32.0)));
    assert!(small > 0);
    assert_eq!(small, large);
}

#[test]
fn a_restart_builds_nothing_and_an_edit_only_what_is_near() {
    let flat = || Terrain::flat(IVec2::splat(64));
    let (mut world, at) = (world_with(flat()), Vec2::splat(32.0));
    let all = look_at(&mut world, at);
    world.insert_resource(Ground(Arc::new(flat())));
    assert_eq!(look_at(&mut world, at), 0);

    let mut edited = TerrainBuilder::new(IVec2::splat(64));
    for cell in flat().cells() {
        edited.platform(cell, u8::from(cell == at.as_ivec2()));
    }
    world.insert_resource(Ground(Arc::new(edited.build())));
    let rebuilt = look_at(&mut world, at);
    assert!((1..=9).contains(&rebuilt) && all > 30, "{rebuilt} of {all}");
}

#[test]
fn chunks_that_are_left_behind_are_dropped() {
    let mut world = world_with(Terrain::flat(IVec2::ONE));
    let built: usize = (0..30).map(|step| look_at(&mut world, Vec2::X * 100.0 * step as f32)).sum();
    let kept =
        world.query_filtered::<(), (With<Transform>, Without<Mesh3d>)>().iter(&world).count();
    assert!(built > 3 * SPARE_CHUNKS && kept < 2 * SPARE_CHUNKS, "{kept} of {built}");
    let with_meshes = world.query::<&Transform>().iter(&world).count();
    assert!(with_meshes < 3 * SPARE_CHUNKS, "{with_meshes} for {built}");
}

#[test]
fn nothing_stands_where_a_courier_can_ride() {
    // Parapets and lamps straddle a cell's edge, by less than a courier's radius.
    const VERGE: f32 = 0.25;
    for (seed, style) in (0..).zip([Style::Harbour, Style::OldTown, Style::Depot]) {
        let mut level = Level::new("", IVec2::splat(32));
        level.districts.push(District { style, from: IVec2::ZERO, to: IVec2::splat(32) });
        let plan = TownPlan::new(Arc::new(rubble(32, seed)), Some(Arc::new(level)));
        let built = ChunkBuilder::build(&plan, IRect::new(0, 0, 31, 31), Detail::Lavish);
        for point in [built.solid, built.buildings].into_iter().flat_map(points_of) {
            let at = flatten(point);
            let in_the_way = (at - cell_of(at).as_vec2()).abs().max_element() < 0.5 - VERGE;
            if let Some(street) = height_at(&plan.terrain, at).filter(|_| in_the_way) {
                assert!(!(0.15..0.75).contains(&(point.y - street)), "{style:?} at {point}");
            }
        }
    }
}

#[test]
fn no_house_stands_just_in_front_of_an_address() {
    for seed in 0..8 {
        let level = Arc::new(generate::city(seed, generate::USUAL_SIZE, 0).unwrap());
        let plan = TownPlan::new(Arc::new(level.terrain()), Some(level.clone()));
        for stop in &level.stops {
            let in_front =
                cells_of(IRect::from_corners(stop - IVec2::new(1, 2), stop + IVec2::new(1, -1)));
            for footprint in in_front
                .filter_map(|cell| plan.footprint(cell))
                .filter(|footprint| footprint.cells.max.y < stop.y)
            {
                assert!(footprint.eaves() < 0.8, "{footprint:?} hides {stop} in city {seed}");
            }
        }
    }
}
