//! Rivals in the full simulation.
