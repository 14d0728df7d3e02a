//! Tries one file, and judges what came of it.

use super::load::Context;
use super::search::Target;
use spritebatch::{Assets, Color, Image};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;
use support::{allocator, gpu};

/// What any file may take. One that loads may also take a few copies of its pixels.
const FREE_BYTES: u64 = 100_000_000;
const BYTES_PER_PIXEL: u64 = 20;
pub const EXTENSION: &str = "mutant";

#[derive(Debug)]
pub struct Outcome {
    pub error: Option<String>,
    pub pixels: u64,
    pub peak: isize,
}

#[derive(Debug)]
pub struct Finding {
    /// The same for all the files that show one fault.
    pub kind: String,
    pub detail: String,
}

/// A folder with the file on trial, and the pictures that it may name.
pub struct Bench<'a> {
    target: &'a Target,
    context: Context,
    file: PathBuf,
    trials: usize,
    _temporary: tempfile::TempDir,
}

impl<'a> Bench<'a> {
    pub fn new(target: &'a Target, folder: Option<&Path>) -> Self {
        let temporary = tempfile::tempdir_in(folder.unwrap_or(&std::env::temp_dir())).unwrap();
        let folder = folder.unwrap_or(temporary.path());
        // A sample's own picture is not here, so it gets the one that is named after the file.
        let side = if target.name.starts_with("bmfont") { 256 } else { 1024 };
        let small = support::files::sheets::page();
        let large = Image::new(side, side, Color::WHITE).unwrap();
        let wide = Image::from_fn(16, 8, |x, y| Color::rgb(x as u8, y as u8, 0)).unwrap();
        let pages = [("page", &small), ("case", &large), ("first", &wide), ("second page", &wide)];
        // Encoding the large one is slow in a debug build, and only samples need it.
        let has_samples = std::env::var_os("FUZZ_SECONDS").or(std::env::var_os("FUZZ_FILE"));
        for (name, page) in pages {
            let page = if name == "case" && has_samples.is_none() { &small } else { page };
            page.save(folder.join(format!("{name}.png"))).unwrap();
        }
        let file = folder.join(format!("case.{EXTENSION}"));
        std::fs::write(&file, []).unwrap();
        let context = Context::new(Assets::new(&gpu(), folder).unwrap());
        Self { target, context, file, trials: 0, _temporary: temporary }
    }

    pub fn judge(&mut self, bytes: &[u8]) -> Result<Outcome, Finding> {
        // A new name each time, so that the pages can stay loaded.
        self.trials += 1;
        let name = format!("case.{}.{EXTENSION}", self.trials);
        std::fs::remove_file(&self.file).unwrap();
        self.file.set_file_name(&name);
        std::fs::write(&self.file, bytes).unwrap();

        let mut result = Ok(0);
        let mut load = || result = (self.target.load)(&mut self.context, &name);
        let mut peak = 0;
        let panic = first_panic(|| peak = allocator::measure(&mut load).peak);
        self.context.tidy(peak, panic.is_some());
        if let Some(finding) = panic {
            return Err(finding);
        }
        let pixels = *result.as_ref().unwrap_or(&0);
        let error = result.err().map(|error| error.to_string());
        if peak as u64 > FREE_BYTES + BYTES_PER_PIXEL * pixels {
            let kind =
                format!("too much memory, {}", error.as_ref().map_or("loaded", |_| "refused"));
            return Err(Finding { kind, detail: format!("{peak} bytes: {error:?}") });
        }
        match error {
            Some(detail) if !detail.contains(&name) => {
                Err(Finding { kind: "the error does not name the file".into(), detail })
            }
            error => Ok(Outcome { error, pixels, peak }),
        }
    }
}

thread_local! {
    static WATCHING: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<Option<Finding>> = const { RefCell::new(None) };
}

/// A panic counts even if the crate catches it, since on the web nothing can.
fn first_panic(work: impl FnOnce()) -> Option<Finding> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !WATCHING.get() || std::env::var_os("FUZZ_FILE").is_some() {
                usual(info);
            }
            let place = info.location().map(ToString::to_string).unwrap_or_default();
            let detail = info.payload_as_str().unwrap_or_default().into();
            let finding = Finding { kind: format!("panic at {place}"), detail };
            PANIC.with_borrow_mut(|first| _ = first.get_or_insert(finding));
        }));
    });
    WATCHING.set(true);
    let escaped = panic::catch_unwind(AssertUnwindSafe(work)).is_err();
    WATCHING.set(false);
    let Finding { kind, detail } = PANIC.take()?;
    Some(Finding { kind: if escaped { kind } else { format!("caught {kind}") }, detail })
}
