//! Inputs below and past the limits, for the limits test and the limits benchmark.

pub mod below;
pub mod case;
pub mod past;
