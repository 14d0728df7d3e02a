//! Damaged copies of a file in each format.

use crate::common::Random;
use crate::fixtures::{ALL, gif, page};
use crate::support::{assert_mentions, exercise, gpu, with_peak_bytes};
use spritebatch::Assets;

fn mutate(random: &mut Random, bytes: &mut Vec<u8>) {
    const NUMBERS: [&str; 8] =
        ["0", "-", "99999999", "-99999999", "4294967296", "1e999", ".5", "16384"];
    let at = random.below(bytes.len());
    let end = (at + 1 + random.below(24)).min(bytes.len());
    let digit = bytes[at..].iter().position(u8::is_ascii_digit).map_or(at, |offset| at + offset);
    match random.below(10) {
        0 => bytes[at] ^= 1 << random.below(8),
        1 | 2 => bytes[at] = [0, 1, 2, 3, 0x7F, 0x80, 0xFF][random.below(7)],
        3 => bytes[at..end.min(at + 4)].fill(0xFF),
        4 if end - at < bytes.len() => drop(bytes.drain(at..end)),
        5 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        6 | 7 => drop(bytes.splice(digit..digit, NUMBERS[random.below(8)].bytes())),
        _ => bytes[digit] = b'0' + random.below(10) as u8,
    }
}

/// `MUTATIONS=100000` makes a longer run.
#[test]
fn mutated_files_neither_panic_nor_take_much_memory() {
    let rounds = std::env::var("MUTATIONS").map_or(400, |count| count.parse().unwrap());
    let mut seeds = ALL.map(|text| text.as_bytes().to_vec()).to_vec();
    seeds.push(gif(Some(0), &[(0, 0, 5, 1), (1, 1, 0, 3), (0, 2, 20, 2)]));
    #[cfg(feature = "aseprite")]
    seeds.push(crate::native::everything().bytes());
    let (gpu, png): (_, &[u8]) = (gpu(), page().to_png().unwrap().leak());
    let mut random = Random(0x5EED);
    for seed in seeds {
        let mut loaded = 0;
        for round in 0..rounds {
            let mut bytes = seed.clone();
            (0..=round % 3).for_each(|_| mutate(&mut random, &mut bytes));
            let bytes: &[u8] = bytes.leak();
            let assets = Assets::embedded(&gpu, &[("a.x", bytes), ("page.png", png)]);
            let (result, allocated) = with_peak_bytes(|| assets.sheet("a.x"));
            assert!(allocated < 64 << 20, "{allocated} bytes for {}", bytes.escape_ascii());
            match result {
                Ok(sheet) => {
                    loaded += 1;
                    exercise(&sheet);
                }
                Err(error) => assert_mentions(error, &["a.x"]),
            }
        }
        // Uploads wait for a submit.
        gpu.queue().submit([]);
        assert!((1..rounds).contains(&loaded), "{loaded} of {rounds} loaded");
    }
}
