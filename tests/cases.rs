//! Tries a property on generated cases, and shrinks one that fails.

pub use proptest::collection::vec as several;
pub use proptest::prelude::{Just, Strategy, any, prop_oneof};
pub use proptest::sample::Index;

use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};
use std::cell::RefCell;
use std::fmt::Debug;

/// Every run tries the same cases, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` is set.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl FnMut(S::Value)) {
    let config = contextualize_config(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100_000,
        max_shrink_time: 30_000,
        ..Config::default()
    });
    let property = RefCell::new(property);
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        property.borrow_mut()(case);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// One of these, which shrinks towards the first.
pub fn pick<T: Clone + Debug + 'static>(choices: &[T]) -> proptest::sample::Select<T> {
    proptest::sample::select(choices.to_vec())
}

/// `Some` in one case of so many.
pub fn one_in<S: Strategy>(cases: u32, strategy: S) -> proptest::option::OptionStrategy<S> {
    proptest::option::weighted(1.0 / f64::from(cases), strategy)
}
