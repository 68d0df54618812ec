//! The cameras: where they stand, what they see, and what is done to their picture.

mod covered;
mod impacts;
mod lens;
mod post_process;
mod projection;
mod rig;
mod sight;
mod split;
mod vantage;

use bevy::prelude::*;

pub use self::{
    covered::Covered,
    lens::{Lens, PaneLens},
    rig::{CameraRig, Focus, ShowMap, ViewCamera},
};
#[cfg(test)]
pub(crate) use self::{rig::RIDING_DISTANCE, sight::tests::sight_of};
pub(crate) use self::{
    rig::{Directing, town_camera},
    sight::{Sight, Sights, VERY_WIDE_SIGHT, WIDE_SIGHT},
    vantage::{Vantage, turn_between},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        sight::plugin,
        rig::plugin,
        split::plugin,
        impacts::plugin,
        post_process::plugin,
        projection::plugin,
    ));
}
