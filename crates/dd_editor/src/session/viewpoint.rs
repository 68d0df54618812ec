//! Where the editor looks, and how closely.

use crate::prelude::*;

/// The cells from south to north that the picture holds at a zoom of 1.
const DEPTH_IN_VIEW: f32 = 16.0;

/// From a map of several hundred cells to a single street.
const ZOOM_RANGE: (f32, f32) = (0.02, 2.0);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewpoint {
    pub at: Vec2,
    /// `None` until it has been fitted to the map and the panels.
    pub zoom: Option<f32>,
    pub from_above: bool,
    /// Whether the grid and the heights are put away.
    pub hides_grid: bool,
}

impl Viewpoint {
    /// The cells that the window's height spans.
    pub fn cells_in_view(&self) -> f32 {
        DEPTH_IN_VIEW / self.zoom.unwrap_or(1.0)
    }

    /// The cells that a logical pixel spans in the middle of a window of this height.
    pub fn cells_per_pixel(&self, window_height: f32) -> f32 {
        self.cells_in_view() / window_height.max(1.0)
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.zoom = self.zoom.map(|zoom| (zoom * factor).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1));
    }

    /// Shows a whole map of this `size` in the `viewport` of a `window`.
    pub fn fit(&mut self, size: Vec2, viewport: Rect, window: Vec2) {
        /// Perspective makes the south edge wider than the middle.
        const MARGIN: f32 = 1.42;
        let needed = (size * Vec2::new(MARGIN, 1.0) / viewport.size().max(Vec2::ONE)).max_element();
        self.zoom = Some(1.0);
        self.zoom_by((self.cells_per_pixel(window.y) / needed).min(1.0));
        let off_centre = (viewport.center() - window / 2.0) * Vec2::new(1.0, -1.0);
        self.at = size / 2.0 - 0.5 - off_centre * self.cells_per_pixel(window.y);
    }
}
