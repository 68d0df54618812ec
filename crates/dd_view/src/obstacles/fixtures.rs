//! What a [`Look`] builds is meshed once for each square of the map that comes into sight.

use bevy::{camera::visibility::NoAutoAabb, platform::collections::HashMap};

use super::look::{Look, REACH, draw_area};
use crate::prelude::*;

/// A square's side, in cells.
const SIDE: i32 = 16;

pub(super) fn build_squares<T: Look>(
    obstacles: Query<&T>,
    changed: Query<(), Changed<T>>,
    mut removed: RemovedComponents<T>,
    ground: Res<Ground>,
    sights: Sights,
    materials: Res<LayerMaterials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<HashMap<IVec2, Vec<Entity>>>,
    mut commands: Commands,
) {
    let is_stale = removed.read().count() > 0 || !changed.is_empty() || ground.is_changed();
    let is_shown = !obstacles.is_empty() && sights.width() < VERY_WIDE_SIGHT;
    let wanted = if is_shown { squares_in(&sights) } else { Vec::new() };
    for (_, entities) in built.extract_if(|square, _| is_stale || !wanted.contains(square)) {
        entities.into_iter().for_each(|entity| commands.entity(entity).despawn());
    }
    for square in wanted {
        built.entry(square).or_insert_with(|| {
            let mut canvas = Canvas::default();
            draw_area(&mut canvas, obstacles.iter(), &ground, cells_in(square), T::build);
            let drawn = canvas.layers().into_iter().filter(|(model, _)| !model.is_empty());
            let spawn = |(model, layer): (&mut Model, _)| {
                let bounds = model.bounds().unwrap_or_default();
                let mesh = meshes.add(model.take_mesh());
                materials.spawn(&mut commands, layer, mesh).insert((bounds, NoAutoAabb)).id()
            };
            drawn.map(spawn).collect()
        });
    }
}

fn squares_in(sights: &Sights) -> Vec<IVec2> {
    let shown_by = |sight: &Sight| {
        let IRect { min, max } = sight.cells.inflate(REACH.ceil() as i32);
        let [min, max] = [min, max].map(|cell| cell.div_euclid(IVec2::splat(SIDE)));
        cells_of(IRect { min, max })
    };
    sights.iter().flat_map(shown_by).collect()
}

fn cells_in(square: IVec2) -> IRect {
    IRect { min: square * SIDE, max: (square + 1) * SIDE - 1 }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use dd_physics::RailMode;

    use super::*;
    use crate::{camera::sight_of, render::LayerMaterial};

    fn look_at(app: &mut App, at: Vec2) -> Vec<Entity> {
        let world = app.world_mut();
        *world.query::<&mut Sight>().single_mut(world).unwrap() =
            sight_of(lift(at, 0.0), 23.0, Vec2::new(1280.0, 720.0));
        app.update();
        let world = app.world_mut();
        world.query_filtered::<Entity, With<Mesh3d>>().iter(world).collect()
    }

    #[test]
    fn a_rail_is_meshed_again_only_when_it_changes_and_goes_with_its_entity() {
        let mut app = App::new();
        app.insert_resource(Ground(Arc::new(Terrain::flat(IVec2::splat(200)))))
            .init_resource::<Assets<Mesh>>()
            .init_resource::<Assets<LayerMaterial>>()
            .init_resource::<LayerMaterials>()
            .add_systems(Update, build_squares::<Rail>);
        app.world_mut().spawn((Sight::default(), Pane::default()));
        let (from, to) = (IVec2::new(2, 2), IVec2::new(8, 2));
        let short = Rail { from, to, height: 0, mode: RailMode::Grind };
        let rail = app.world_mut().spawn(short).id();

        let first = look_at(&mut app, Vec2::splat(4.0));
        assert_eq!(first.len(), 2, "the rail and its shadow");
        assert_eq!(look_at(&mut app, Vec2::splat(5.0)), first);
        app.world_mut().entity_mut(rail).insert(Rail { to: to.with_x(20), ..short });
        let longer = look_at(&mut app, Vec2::splat(5.0));
        assert!(longer.len() == 4 && !longer.contains(&first[0]));
        assert_eq!(look_at(&mut app, Vec2::splat(150.0)), []);
        assert_eq!(look_at(&mut app, Vec2::splat(5.0)).len(), 4);
        app.world_mut().despawn(rail);
        assert_eq!(look_at(&mut app, Vec2::splat(5.0)), []);
    }
}
