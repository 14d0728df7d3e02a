//! Long runs and huge frames, for the soak test and the soak benchmark.

pub mod churn;
pub mod spike;
pub mod usage;
