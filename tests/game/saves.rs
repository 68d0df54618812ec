//! Saves under stress.
