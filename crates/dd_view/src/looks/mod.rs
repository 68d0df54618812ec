//! How each kind of obstacle looks, in the world and on the maps. Platforms and walls need no look,
//! since the town is made of them.

mod air;
mod bumper;
mod drawing;
mod far;
mod map_mark;
mod one_way;
mod rail;
mod ways;
mod zones;

use bevy::prelude::*;
use dd_game::{Bumper, Hazard, ObstacleKind, OneWay, Rail};
use dd_level::{Level, hazards};
use dd_physics::Terrain;

pub use self::{drawing::CellDrawing, map_mark::MapMark};
use crate::{ViewSystems, canvas::Canvas};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((drawing::plugin, far::plugin))
        .register_look::<Rail>()
        .register_look::<OneWay>()
        .register_look::<Bumper>()
        .register_look::<Hazard<hazards::Ice>>()
        .register_look::<Hazard<hazards::Mud>>()
        .register_look::<Hazard<hazards::Cobbles>>()
        .register_look::<Hazard<hazards::Wind>>()
        .register_look::<Hazard<hazards::Zone>>()
        .register_look::<Hazard<hazards::Kicker>>()
        .register_look::<Hazard<hazards::Ledge>>()
        .register_look::<Hazard<hazards::Traffic>>()
        .register_look::<Hazard<hazards::Crane>>()
        .register_look::<Hazard<hazards::Barrier>>()
        .register_look::<Hazard<hazards::Drawbridge>>()
        .register_look::<Hazard<hazards::Ferry>>();
}

/// How a kind of obstacle is drawn. `examples/custom_obstacle.rs` has one.
pub trait Look: ObstacleKind {
    /// Its cells and its colour. The minimap, a level's picture and a far view of the town show this.
    fn map_mark(&self) -> MapMark;

    /// What the minimap and a level's picture show, if one mark is not enough.
    fn map_marks(&self) -> Vec<MapMark> {
        vec![self.map_mark()]
    }

    /// Draws its part of one of those cells. It is called in every frame, for each that is in sight.
    fn draw(&self, drawing: &mut CellDrawing);
}

/// Adds looks to an app.
pub trait LookApp {
    /// Draws every entity that has this component.
    fn register_look<T: Look>(&mut self) -> &mut Self;
}

impl LookApp for App {
    fn register_look<T: Look>(&mut self) -> &mut Self {
        self.world_mut().get_resource_or_init::<Looks>().0.push(LookOfKind {
            in_world: |world| world.query::<&T>().iter(world).flat_map(T::map_marks).collect(),
            in_level: |level| T::in_level(level).iter().flat_map(T::map_marks).collect(),
            draw_still: drawing::draw_still::<T>,
        });
        let draw = (drawing::draw_cells::<T>, far::draw_marks::<T>);
        // An obstacle's plugin can then be added to an app with no picture too.
        let has_view = resource_exists::<Canvas>;
        self.add_systems(PostUpdate, draw.run_if(has_view).in_set(ViewSystems::Draw))
    }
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
