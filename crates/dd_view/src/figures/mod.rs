//! Couriers, ghosts and props: each is posed from its `Pose` and drawn while it is in sight.

mod accessories;
mod courier;
mod draw;
mod figure;
mod outfit;
mod props;
mod seat_styles;

use bevy::prelude::*;

pub(crate) use self::{
    accessories::wheel_mark,
    figure::Figure,
    props::{INK, badge, parcel},
    seat_styles::SeatStyles,
};
pub use self::{
    draw::{Ghost, Jacket},
    outfit::{Board, Helmet, Outfit, Trail},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outfit>().add_plugins((figure::plugin, draw::plugin));
}
