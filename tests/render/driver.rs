//! A driver that fails. The checks are in `tests/driver`.

use crate::examples::example;

/// Gives what the program said, which includes any panic that was caught.
fn passes(check: &str) -> String {
    let mut program = example("driver-checks");
    program.arg(check).env("WGPU_BACKEND", "vulkan").env("WGPU_VALIDATION", "0");
    let output = program.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

#[test]
fn full_video_memory_is_an_error_and_the_device_goes_on() {
    assert!(!passes("full").contains("panicked"));
}

#[test]
fn a_reset_ends_a_game_and_a_read_with_an_error() {
    assert!(!passes("lost").contains("panicked"));
    passes("read");
}
