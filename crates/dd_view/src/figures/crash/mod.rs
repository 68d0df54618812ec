//! The picture of a fall. The rules stop a fallen courier dead, and know nothing of this.

mod marks;
mod ragdoll;
mod recovery;
mod scenery;
#[cfg(test)]
mod tests;
mod tumble;

pub use self::{recovery::Fate, tumble::Tumble};
