//! Couriers, ghosts and props: each is posed from its `Pose` and drawn while it is in sight.
//!
//! A courier is a [`body`] in a posture, which comes from [`riding`] or, while it is down, from [`crash`].

mod body;
mod crash;
mod draw;
mod figure;
mod outfit;
mod parcels;
mod props;
mod recipient;
mod riding;
mod seat_styles;
mod spills;

use bevy::prelude::*;

pub(crate) use self::{
    body::Pen,
    figure::Figure,
    parcels::{INK, badge, lying, parcel},
    recipient::{Act, Recipient},
    seat_styles::SeatStyles,
    spills::Spills,
};
pub use self::{
    outfit::{Board, Helmet, Outfit, Trail},
    seat_styles::{Ghost, Jacket},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outfit>()
        .register_type::<(Ghost, Jacket)>()
        .add_plugins((figure::plugin, draw::plugin));
}
