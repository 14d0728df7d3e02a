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

#[test]
fn making_and_dropping_resources_keeps_memory_flat() {
    const PERIOD: u64 = 20;
    let gpu = Gpu::headless().unwrap();
    let mut churn = Churn::new(&gpu, Box::new(|gpu| Ok(ttf(gpu))), PERIOD).unwrap();
    churn.run(4 * PERIOD).unwrap();
    let before = usage::counts(&gpu);
    // wgpu's pooled encoders grow a few times, and timing decides when. A leak grows every time.
    let (mut heaps, mut flat) = (Vec::new(), 0);
    while flat < 3 {
        assert!(heaps.len() < 30, "the heap keeps changing: {heaps:?}");
        let kept = allocator::measure(|| churn.run(2 * PERIOD).unwrap()).kept;
        flat += usize::from(kept == 0);
        heaps.push(kept);
    }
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
