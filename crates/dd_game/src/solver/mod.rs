//! The search for fast runs.
