//! The looks that an app knows.

use std::marker::PhantomData;

use super::{
    far,
    fixtures::build_squares,
    look::{Look, draw_cells, draw_still},
    map_mark::MapMark,
};
use crate::{effects::Burst, prelude::*};

/// Adds looks to an app.
pub trait LookApp {
    /// Draws every entity that has this component.
    fn register_look<T: Look>(&mut self) -> &mut Self;

    /// Gives a [`Burst`] to every obstacle of a kind that is spawned without one, whether the kind has a
    /// look or not. The latest call counts.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use dd_view::{Burst, LookApp, ParticleKind};
    /// # let mut app = App::new();
    /// app.burst_on_touch::<dd_game::Wall>(Burst::new(ParticleKind::Confetti, 20.0));
    /// ```
    fn burst_on_touch<T: Obstacle>(&mut self, burst: Burst) -> &mut Self;
}

impl LookApp for App {
    fn register_look<T: Look>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Looks>().0.push(LookOfKind {
            in_world: |world| world.query::<&T>().iter(world).flat_map(T::map_marks).collect(),
            in_level: |level| level.all::<T>().flat_map(T::map_marks).collect(),
            draw_still: draw_still::<T>,
        });
        if let Some(burst) = T::BURST {
            self.burst_on_touch::<T>(burst);
        }
        let draw = (build_squares::<T>, draw_cells::<T>, far::draw_marks::<T>);
        // An obstacle's plugin can then be added to an app with no picture too.
        let has_view = resource_exists::<Canvas>;
        self.add_systems(PostUpdate, draw.run_if(has_view).in_set(ViewSystems::Draw))
    }

    fn burst_on_touch<T: Obstacle>(&mut self, burst: Burst) -> &mut Self {
        if !self.world().contains_resource::<BurstOf<T>>() {
            self.add_observer(give_burst::<T>);
        }
        self.report_touches::<T>().insert_resource(BurstOf::<T>(burst, PhantomData))
    }
}

#[derive(Resource)]
struct BurstOf<T: Obstacle>(Burst, PhantomData<T>);

fn give_burst<T: Obstacle>(added: On<Add, T>, burst: Res<BurstOf<T>>, mut commands: Commands) {
    commands.entity(added.entity).try_insert_if_new(burst.0);
}

/// The registered looks, for whoever draws a map.
#[derive(Resource, Clone, Debug, Default)]
pub struct Looks(Vec<LookOfKind>);

#[derive(Clone, Copy, Debug)]
struct LookOfKind {
    in_world: fn(&mut World) -> Vec<MapMark>,
    in_level: fn(&Level) -> Vec<MapMark>,
    draw_still: fn(&mut Canvas, &Level, &Terrain, IRect),
}

impl Looks {
    /// The marks of the obstacles in a world. Patches come before lines and spots, which lie on them.
    pub fn marks_in_world(world: &mut World) -> Vec<MapMark> {
        let kinds = world.get_resource::<Self>().cloned().unwrap_or_default().0;
        largest_first(kinds.iter().flat_map(|kind| (kind.in_world)(world)).collect())
    }

    pub(crate) fn draw_still(
        &self,
        canvas: &mut Canvas,
        level: &Level,
        terrain: &Terrain,
        area: IRect,
    ) {
        self.0.iter().for_each(|kind| (kind.draw_still)(canvas, level, terrain, area));
    }

    /// The marks of a level that is not being ridden, in the same order.
    pub fn marks_in_level(&self, level: &Level) -> Vec<MapMark> {
        largest_first(self.0.iter().flat_map(|kind| (kind.in_level)(level)).collect())
    }
}

fn largest_first(mut marks: Vec<MapMark>) -> Vec<MapMark> {
    marks.sort_by_key(|mark| std::cmp::Reverse(mark.thickness()));
    marks
}
