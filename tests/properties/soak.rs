//! The soak benchmark in small, by counts of bytes and of wgpu's resources.

use super::art::ttf;
use spritebatch::*;
use support::allocator;
use support::soak::churn::Churn;
use support::soak::spike::{self, Spike};
use support::soak::usage;

const HUGE: u32 = 100_000;
/// What its instances alone take.
const HUGE_BYTES: isize = HUGE as isize * 48;

const PERIOD: u64 = 20;

/// Whether the heap is as large after twice as many frames as it was before them.
///
/// A leak into a growing `Vec` or map allocates only now and then, but at least once whenever its
/// length doubles. wgpu's pooled encoders grow too, at times that vary, but only a few times.
fn heap_settles(mut run: impl FnMut(u64)) -> bool {
    const WARM_UP: u64 = 8 * PERIOD;
    run(WARM_UP);
    (0..4).any(|doublings| {
        let kept = allocator::measure(|| run(WARM_UP << doublings)).kept;
        println!("{kept} bytes were kept");
        kept == 0
    })
}

#[test]
fn a_leak_of_one_byte_now_and_then_would_show() {
    for frames_a_byte in [1, PERIOD] {
        let mut leak = Vec::new();
        assert!(!heap_settles(|frames| (0..frames / frames_a_byte).for_each(|_| leak.push(0u8))));
    }
}

#[test]
fn making_and_dropping_resources_keeps_memory_flat() {
    let gpu = Gpu::headless().unwrap();
    let mut churn = Churn::new(&gpu, Box::new(|gpu| Ok(ttf(gpu))), PERIOD).unwrap();
    let mut before = None;
    assert!(heap_settles(|frames| {
        churn.run(frames).unwrap();
        before.get_or_insert_with(|| usage::counts(&gpu));
    }));
    let before = before.unwrap();
    for ((name, before), after) in usage::COUNTED.iter().zip(before).zip(usage::counts(&gpu)) {
        assert!(before > 0 && after == before, "{name}: from {before} to {after}");
    }
}

/// `frame` draws so many sprites, after giving memory back if it is told to.
fn assert_given_back(gpu: &Gpu, mut frame: impl FnMut(u32, bool)) {
    frame(Spike::USUAL, false);
    let device = usage::device_bytes(gpu);
    let peak = allocator::measure(|| frame(HUGE, false)).kept;
    assert!(peak > HUGE_BYTES && usage::device_bytes(gpu) > device + HUGE_BYTES);
    let kept = peak + allocator::measure(|| frame(Spike::USUAL, true)).kept;
    assert!(kept < HUGE_BYTES / 100, "{kept} of {peak} bytes were kept");
    assert_eq!(usage::device_bytes(gpu), device);
}

#[test]
fn a_renderer_gives_back_the_memory_of_a_huge_frame() {
    let gpu = Gpu::headless().unwrap();
    let mut spike = Spike::new(&gpu).unwrap();
    assert_given_back(&gpu, |count, gives_back| {
        if gives_back {
            spike.give_back();
        }
        spike.frame(count).unwrap();
    });
}

struct Dots(Texture, u32);

impl Game for Dots {
    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        spike::record(&mut frame.begin(spike::SORTED), &self.0, self.1);
        Ok(())
    }
}

#[test]
fn a_game_gives_back_the_memory_of_a_huge_frame() {
    let run = Headless::new(GameOptions::new("").size(8, 8), |context| {
        Ok(Dots(Texture::from_rgba(context.gpu(), 1, 1, &[255; 4])?, 0))
    });
    let mut run = run.unwrap();
    let gpu = run.context().gpu().clone();
    assert_given_back(&gpu, |count, gives_back| {
        if gives_back {
            run.context_mut().release_memory();
        }
        run.game_mut().1 = count;
        run.step().unwrap();
        usage::settle(&gpu);
    });
}
