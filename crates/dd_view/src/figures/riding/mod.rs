//! The posture of a courier who is on its wheels.

mod motion;
mod poses;
mod spring;
mod stack;
#[cfg(test)]
mod tests;

pub use self::{motion::Motion, poses::Rider};
