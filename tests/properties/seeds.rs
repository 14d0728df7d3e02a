//! Which seeds a property is tried with.

use support::Random;

/// Checks seeds 0 to `count`, or the range in `SPRITEBATCH_SEEDS`, such as `100..5000`.
pub fn each_seed(count: u64, mut check: impl FnMut(&mut Random)) {
    let seeds = std::env::var("SPRITEBATCH_SEEDS").map_or(0..count, |text| {
        let (start, end) = text.split_once("..").expect("SPRITEBATCH_SEEDS is START..END");
        start.parse().unwrap()..end.parse().unwrap()
    });
    for seed in seeds {
        let _running = Seed(seed);
        // Neighbouring states would start with nearly the same numbers.
        check(&mut Random(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
    }
}

struct Seed(u64);

impl Drop for Seed {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("to repeat this case, set SPRITEBATCH_SEEDS={}..{}", self.0, self.0 + 1);
        }
    }
}
