//! Tells `cutaway.wgsl` where each pane's courier is.

use bevy::prelude::*;

/// What a pane cuts buildings away to show. The shader knows these by their numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CutFor {
    /// The streets round the courier, for a camera that looks north.
    Streets = 1,
    /// The courier alone, from any side.
    Courier = 2,
}

/// For each quarter of the window, the courier of the pane that starts there. All panes share their
/// materials, and a shader can tell them apart only by their viewports.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cutaway(pub(super) [Vec4; 4]);

impl Cutaway {
    /// Cuts away what is in the way in the pane that fills `picture`.
    pub fn set(&mut self, picture: Rect, courier: Vec3, purpose: CutFor) {
        let quarter = usize::from(picture.min.x > 0.0) + 2 * usize::from(picture.min.y > 0.0);
        self.0[quarter] = courier.extend(f32::from(purpose as u8));
    }
}
