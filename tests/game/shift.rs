//! Shift mode.
