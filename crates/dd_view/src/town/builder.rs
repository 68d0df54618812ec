//! A chunk of the town under construction, and in how much detail. Each part of the town adds its own methods.

use super::{light::Light, plan::TownPlan};
use crate::prelude::*;

pub struct ChunkBuilder<'a> {
    pub plan: &'a TownPlan,
    pub light: Light,
    /// Whether it is seen from near enough for trimmings.
    pub fine: bool,
    pub detail: Detail,
    pub solid: Model,
    pub ground: Model,
    pub sea: Model,
    pub glow: Model,
    /// The same as `solid` and `ground`, for what can be cut away.
    pub buildings: Model,
    pub roofs: Model,
    pub roof_outlines: Model,
}

impl ChunkBuilder<'_> {
    /// Builds what is cut away together, if it has a section.
    pub fn in_section(&mut self, section: Option<Section>, build: impl FnOnce(&mut Self)) {
        let swap = |builder: &mut Self| {
            if section.is_some() {
                std::mem::swap(&mut builder.solid, &mut builder.buildings);
                std::mem::swap(&mut builder.ground, &mut builder.roofs);
            }
        };
        (self.buildings.section, self.roofs.section) = (section, section);
        swap(self);
        build(self);
        swap(self);
    }

    /// The point just above the street at an offset from a cell's middle.
    pub fn on_street(&self, cell: IVec2, offset: Vec2) -> Vec3 {
        on_street(&self.plan.terrain, cell, offset)
    }
}

/// The cells along a chunk's side, or the blocks along an outline's.
pub(super) const CHUNK: i32 = 8;
const OUTLINE_CHUNK: i32 = 32;

/// An outline has about so many blocks across the picture, at most.
const OUTLINE_BLOCKS: u32 = 256;

/// How much of the town is drawn. It falls as more of it is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// With flowers, leaves and onlookers.
    Lavish,
    Fine,
    Plain,
    Outline {
        stride: i32,
    },
}

impl Detail {
    pub fn for_sights(sights: &Sights, quality: Quality) -> Self {
        let width = sights.width();
        match width {
            ..WIDE_SIGHT if quality == Quality::Low => Self::Fine,
            ..WIDE_SIGHT => Self::Lavish,
            WIDE_SIGHT..VERY_WIDE_SIGHT => Self::Plain,
            _ => {
                Self::Outline { stride: (width as u32 / OUTLINE_BLOCKS).next_power_of_two() as i32 }
            }
        }
    }

    pub fn chunk_side(self) -> i32 {
        match self {
            Self::Lavish | Self::Fine | Self::Plain => CHUNK,
            Self::Outline { stride } => OUTLINE_CHUNK * stride,
        }
    }
}
