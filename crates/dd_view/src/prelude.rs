//! What everything that draws is written with. The folders below it in `lib.rs` use it.

pub(crate) use bevy::{math::Affine3A, prelude::*};
pub(crate) use dd_game::{Seats, palette, prelude::*};
pub(crate) use dd_level::{Sky, Style, obstacles::cells_of};
pub(crate) use dd_physics::{Terrain, cell_of};

pub(crate) use crate::{
    camera::{Sight, Sights, VERY_WIDE_SIGHT, WIDE_SIGHT},
    frame::{Moment, PlayTime, ViewSystems},
    render::{ActiveQuality, Canvas, Canvases, DrawLayer, LayerMaterials, Pane, Quality, Viewers},
    shapes::*,
};
