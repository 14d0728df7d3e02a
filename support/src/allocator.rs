//! Counts the calling thread's allocations, so tests that run beside it are not counted.
//!
//! A device frees memory on whichever thread polls it. So a test that counts what is kept after a
//! draw needs a device of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicIsize, Ordering};

/// What a piece of code allocated on its own thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub allocations: usize,
    /// Bytes allocated less bytes freed.
    pub kept: isize,
    /// The most that `kept` was.
    pub peak: isize,
}

static KEPT_BY_ALL: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, kept: 0, peak: 0 }) };
    static TRACING: Cell<bool> = const { Cell::new(false) };
    static TRACES: RefCell<Vec<Backtrace>> = const { RefCell::new(Vec::new()) };
}

pub fn measure(work: impl FnOnce()) -> Usage {
    USAGE.set(Usage::default());
    drop(std::hint::black_box(Box::new(0)));
    assert_eq!(USAGE.take().allocations, 1, "make `Counting` the program's global allocator");
    work();
    USAGE.get()
}

/// What `work` gives, and the most memory that it held at once.
pub fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let mut result = None;
    let peak = measure(|| result = Some(work())).peak;
    (result.unwrap(), peak)
}

/// The bytes that all threads allocate during `work`, less those that they free. An effect is made
/// on one thread and freed on another, which [`measure`] would count as a gain.
pub fn kept_by_all_threads(work: impl FnOnce()) -> isize {
    let before = KEPT_BY_ALL.load(Ordering::Relaxed);
    measure(work);
    KEPT_BY_ALL.load(Ordering::Relaxed) - before
}

/// Runs the calling test in a process of its own, and returns `true`, unless this is that process.
///
/// Backtraces are off there. With them on, wgpu takes them too, and allocates under a lock that
/// tracing needs.
pub fn reran_alone() -> bool {
    const ALONE: &str = "SPRITEBATCH_TEST_IS_ALONE";
    let reruns = std::env::var_os(ALONE).is_none();
    if reruns {
        let mut test = std::process::Command::new(std::env::current_exe().unwrap());
        test.args(["--exact", std::thread::current().name().unwrap()]);
        let output = test.env(ALONE, "1").env("RUST_LIB_BACKTRACE", "0").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && report.contains(" 1 passed"), "{report}");
    }
    reruns
}

/// The stacks of the allocations that the crate itself made, and not wgpu on its behalf.
pub fn made_by_the_crate(work: impl FnOnce()) -> Vec<String> {
    assert_eq!(Backtrace::capture().status(), BacktraceStatus::Disabled, "tracing would deadlock");
    TRACING.set(true);
    work();
    TRACING.set(false);
    let is_ours = |stack: &String| {
        let files = stack.lines().filter_map(|line| line.trim().strip_prefix("at "));
        // The allocator's own frames come before the standard library's.
        let files = files.skip_while(|file| !file.contains("/library/alloc/"));
        let mut callers = files.filter(|file| !file.contains("/library/"));
        // The standard library's hash map lives among its dependencies.
        callers
            .find(|file| !file.contains("hashbrown"))
            .is_some_and(|file| file.starts_with("./src/"))
            && !stack
                .lines()
                .take_while(|line| !line.contains("at ./src/"))
                .any(|line| line.contains("wgpu"))
    };
    TRACES.take().iter().map(Backtrace::to_string).filter(is_ours).collect()
}

fn count(allocations: usize, bytes: isize) {
    KEPT_BY_ALL.fetch_add(bytes, Ordering::Relaxed);
    let Usage { allocations: before, kept, peak } = USAGE.get();
    USAGE.set(Usage {
        allocations: before + allocations,
        kept: kept + bytes,
        peak: peak.max(kept + bytes),
    });
    // Taking a trace allocates, so tracing is off meanwhile.
    if allocations > 0 && TRACING.replace(false) {
        TRACES.with_borrow_mut(|traces| traces.push(Backtrace::force_capture()));
        TRACING.set(true);
    }
}

/// A program that measures makes this its `#[global_allocator]`. The others do not pay for it.
pub struct Counting;

// SAFETY: each method passes its arguments, and so its caller's promises, unchanged to `System`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}
