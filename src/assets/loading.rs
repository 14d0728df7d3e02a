//! Loading a list of names while frames are drawn.

use super::Assets;
use crate::base::{Error, Result, lock};
use crate::formats::catch_panic;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;
use web_time::Instant;

/// With no threads, a poll starts no more files after this long: half a frame at 60 Hz.
const TURN: Duration = Duration::from_millis(8);

type Waiting = Arc<Mutex<std::vec::IntoIter<String>>>;

/// A list of names that is being loaded, from [`Assets::preload`]. Dropping it waits for the
/// files in hand, starts no more, and keeps what has been loaded.
#[must_use = "dropping it stops the loading"]
pub struct Loading {
    assets: Assets,
    waiting: Waiting,
    threads: Vec<JoinHandle<()>>,
    /// The threads'. The lock only makes it `Sync`.
    results: Mutex<Receiver<Result<()>>>,
    finished: usize,
    total: usize,
}

impl Assets {
    /// Starts to load these names on other threads, so that [`texture`](Self::texture),
    /// [`font`](Self::font) and the rest then find them loaded. Each is loaded as what its file
    /// is, with the default options. A browser has no threads, so there [`Loading::poll`] loads a
    /// few in each call.
    ///
    /// ```no_run
    /// # use spritebatch::{Assets, Gpu};
    /// # let assets = Assets::new(&Gpu::headless()?, "assets")?;
    /// let mut loading = assets.preload(["hero.json", "Sprites/Gem", "Fonts/Hud"]);
    /// // In each update:
    /// if loading.poll()? {
    ///     let hero = assets.sheet("hero.json")?;
    /// } else {
    ///     let bar_width = 200.0 * loading.progress();
    /// }
    /// # Ok::<(), spritebatch::Error>(())
    /// ```
    pub fn preload(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Loading {
        // One core is left for drawing.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Loading::new(self, names, (cores - 1).clamp(1, 8))
    }
}

impl Loading {
    fn new(
        assets: &Assets,
        names: impl IntoIterator<Item = impl AsRef<str>>,
        threads: usize,
    ) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let (total, waiting) = (names.len(), Arc::new(Mutex::new(names.into_iter())));
        let (sender, receiver) = mpsc::channel();
        let threads =
            (0..threads.min(total)).map_while(|_| start(assets, &waiting, &sender)).collect();
        Self {
            assets: assets.clone(),
            waiting,
            threads,
            results: receiver.into(),
            finished: 0,
            total,
        }
    }

    /// Brings the progress up to date, and says whether all the names are done. Call it in each
    /// update.
    ///
    /// # Errors
    /// That of a name that could not be loaded, once. The name counts as done, and the rest go on.
    pub fn poll(&mut self) -> Result<bool> {
        let start = Instant::now();
        while self.advance(false)? && (!self.threads.is_empty() || start.elapsed() < TURN) {}
        Ok(self.finished == self.total)
    }

    /// Blocks until all the names are done.
    ///
    /// # Errors
    /// As [`poll`](Self::poll). Call it again to wait for the rest.
    pub fn wait(&mut self) -> Result<()> {
        while self.advance(true)? {}
        Ok(())
    }

    /// The share of the names that were done at the last poll, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.total == 0 { 1.0 } else { self.finished as f32 / self.total as f32 }
    }

    /// The number of names that were done at the last poll.
    pub fn finished(&self) -> usize {
        self.finished
    }

    /// The number of names in the list.
    pub fn total(&self) -> usize {
        self.total
    }

    /// Counts one more name, if there is one to count.
    fn advance(&mut self, may_block: bool) -> Result<bool> {
        let result = match may_block {
            _ if self.threads.is_empty() => load_next(&self.assets, &self.waiting),
            true => lock(&self.results).recv().ok(),
            false => lock(&self.results).try_recv().ok(),
        };
        let Some(result) = result else { return Ok(false) };
        // The threads' uploads are submitted from here, if they have piled up with nothing drawn.
        self.assets.gpu().count_queued(0);
        self.finished += 1;
        result.map(|()| true)
    }
}

fn load_next(assets: &Assets, waiting: &Waiting) -> Option<Result<()>> {
    let name = lock(waiting).next()?;
    // A name that was never reported would keep a loading screen up for ever.
    let failed = || Err(Error::format("its loader failed: export it again").at(&name));
    Some(catch_panic(|| assets.load_any(&name)).unwrap_or_else(failed))
}

/// `None` if no thread can be started.
#[cfg(not(target_arch = "wasm32"))]
fn start(
    assets: &Assets,
    waiting: &Waiting,
    results: &Sender<Result<()>>,
) -> Option<JoinHandle<()>> {
    let (assets, waiting, results) = (assets.clone(), waiting.clone(), results.clone());
    let work = move || {
        crate::gpu::Gpu::never_submit_on_this_thread();
        while load_next(&assets, &waiting).is_some_and(|result| results.send(result).is_ok()) {}
    };
    // Files that load on the main thread must not overflow a smaller stack here.
    let thread = std::thread::Builder::new().name("spritebatch loader".into()).stack_size(8 << 20);
    thread.spawn(work).ok()
}

#[cfg(target_arch = "wasm32")]
fn start(_: &Assets, _: &Waiting, _: &Sender<Result<()>>) -> Option<JoinHandle<()>> {
    None
}

/// A thread that is still in the graphics driver when the program ends can crash it.
impl Drop for Loading {
    fn drop(&mut self) {
        *lock(&self.waiting) = Default::default();
        for thread in self.threads.drain(..) {
            thread.join().ok();
        }
    }
}

impl std::fmt::Debug for Loading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Loading({} of {})", self.finished, self.total)
    }
}

#[cfg(all(test, feature = "headless"))]
mod tests {
    use super::*;
    use crate::base::{Color, Image};
    use crate::gpu::Gpu;

    #[test]
    fn with_no_threads_polling_does_the_loading() {
        let png = Image::new(2, 2, Color::RED).unwrap().to_png().unwrap().leak();
        let assets = Assets::embedded(&Gpu::headless().unwrap(), &[("a.png", png), ("b.png", png)]);
        let mut loading = Loading::new(&assets, ["a", "missing", "b"], 0);
        assert_eq!((loading.progress(), lock(&loading.waiting).len()), (0.0, 3));
        // Each poll does at least one.
        let polls: Vec<_> = (0..3).map(|_| loading.poll().ok()).collect();
        assert_eq!(polls.iter().filter(|poll| poll.is_none()).count(), 1);
        assert_eq!((polls[2], loading.progress()), (Some(true), 1.0));
    }
}
