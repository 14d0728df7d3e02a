//! The limits benchmark, by counts of bytes.

use super::art::ttf;
use spritebatch::*;
use support::limits::{below, case, past};
use support::{allocator, gpu, gpu_with};

#[track_caller]
fn assert_cheap_refusal(name: &str, mut work: case::Work) {
    let mut result = Ok(());
    let peak = allocator::measure(|| result = work()).peak;
    let error = result.expect_err(name);
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{name}: {error}");
    assert!(error.to_string().contains("limit"), "{name}: {error}");
    assert!(peak < 100_000_000, "{name}: {peak} bytes");
}

#[test]
fn a_refusal_takes_under_100_megabytes() {
    past::for_each(&gpu(), assert_cheap_refusal);
}

#[test]
fn a_picture_too_large_for_the_device_is_not_decoded() {
    let small = gpu_with(None, wgpu::Limits::downlevel_webgl2_defaults());
    let file = case::File::new(past::png(8192)).padded_to(200);
    assert_cheap_refusal("8192 a side", file.loaded(&small, case::TEXTURE));
}

#[test]
fn memory_grows_in_step_with_the_input() {
    // Its own device, since a shared one frees other tests' memory on this thread.
    let gpu = Gpu::headless().unwrap();
    let [usual, large] = [1, 10].map(|times| below::cases(&gpu, ttf(&gpu), times));
    for ((name, usual), (_, large)) in usual.into_iter().zip(large) {
        let [usual, large] =
            [usual, large].map(|mut work| allocator::measure(|| work().expect(&name)).peak);
        // A vector may have just doubled.
        assert!(large < 20 * usual, "{name}: from {usual} to {large} bytes");
    }
}
