//! Routes through the streets.
