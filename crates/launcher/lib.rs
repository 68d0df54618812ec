//! The program.

mod embedded;

pub use embedded::bundled;
