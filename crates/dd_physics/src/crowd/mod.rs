//! Many bodies at once: their bounces, and props.

mod clearing;
mod coast;
mod contact;
mod dense_grid;
mod explained;
mod neighbours;
mod props;
mod strips;

pub use self::{
    clearing::{Clearings, slide_all},
    coast::{coast, coast_all},
    contact::Contacts,
    explained::{Contact, Equation, Explained},
    props::NearbyProps,
};
