//! The campaign and the solver.
