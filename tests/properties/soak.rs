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
/// Less than a byte for each frame that the long run has more.
const SLACK: isize = 256;

/// Where the heap's bytes are after a run. They are told apart by what frees them, because wgpu's
/// pools grow at times that vary, and would hide a slow leak.
#[derive(Debug)]
struct Heap {
    /// Freed with the crate's own values.
    ours: isize,
    /// Freed with the device.
    wgpus: isize,
    /// Never freed: a static, or a cycle.
    lost: isize,
    counts: [isize; usage::COUNTED.len()],
}

fn heap_after(frames: u64) -> Heap {
    let (mut made, mut counts) = (None, Default::default());
    let all = allocator::kept_by_all_threads(|| {
        let gpu = Gpu::headless().unwrap();
        let mut churn = Churn::new(&gpu, Box::new(|gpu| Ok(ttf(gpu))), PERIOD).unwrap();
        churn.run(frames).unwrap();
        counts = usage::counts(&gpu);
        made = Some((churn, gpu.device().clone(), gpu.queue().clone()));
    });
    let (churn, device, queue) = made.unwrap();
    let ours = -allocator::kept_by_all_threads(|| drop(churn));
    let wgpus = -allocator::kept_by_all_threads(|| drop((queue, device)));
    Heap { ours, wgpus, lost: all - ours - wgpus, counts }
}

/// A leak into a growing `Vec` or map allocates only now and then, but at least once whenever its
/// length doubles. So the long run is more than twice all that came before it.
#[test]
fn making_and_dropping_resources_keeps_memory_flat() {
    if allocator::reran_alone() {
        return;
    }
    let [short, long] = [8, 32].map(|periods| heap_after(periods * PERIOD));
    assert!(
        long.lost.abs() < SLACK && long.wgpus < short.wgpus + 30_000,
        "from {short:?} to {long:?}"
    );
    // A hash map may grow by chance. A leak grows every time.
    let again = std::iter::repeat_with(|| heap_after(32 * PERIOD).ours).take(3);
    let mut ours = [long.ours].into_iter().chain(again);
    assert!(ours.any(|ours| ours < short.ours + SLACK), "from {short:?} to {long:?}");
    for ((name, short), long) in usage::COUNTED.iter().zip(short.counts).zip(long.counts) {
        assert!(short > 0 && long == short, "{name}: from {short} to {long}");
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
