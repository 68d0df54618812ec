//! One round as one machine plays it, whoever carries its keys.

mod announced;
mod play;
mod rollback;
mod status;
mod tape;

pub(crate) use self::{play::RoundPlay, rollback::LONGEST_GUESS, status::Status};
