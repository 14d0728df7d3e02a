//! Finds files by name, and keeps what it loaded.

mod cache;
#[cfg(any(feature = "image", feature = "ttf"))]
mod font;
#[cfg(feature = "image")]
mod kinds;
#[cfg(feature = "image")]
mod loading;
#[cfg(feature = "maps")]
mod map;
#[cfg(any(feature = "sheets", feature = "bmfont"))]
mod page;
#[cfg(feature = "image")]
mod picture_font;
mod reload;
mod reloaded;
#[cfg(feature = "sheets")]
mod sheet;
#[cfg(all(feature = "sheets", feature = "bmfont"))]
mod skin;
mod source;
mod stamps;
mod watched;
mod watcher;

#[cfg(feature = "image")]
pub use loading::Loading;
pub use reloaded::Reloaded;
#[cfg(feature = "window")]
pub(crate) use watcher::refresh_all;

#[cfg(feature = "image")]
use crate::base::Image;
use crate::base::{Result, lock};
use crate::formats::files;
use crate::gpu::Gpu;
#[cfg(feature = "image")]
use crate::gpu::{Texture, TextureOptions};
use cache::Cache;
use source::{Source, normalize};
use stamps::Reads;
use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use watcher::Watcher;

#[cfg(feature = "image")]
const IMAGE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "bmp", "gif", "xnb", "tga", "dds", "webp", "qoi", "apng"];

/// Loads files by name, and gives the same handle each time: XNA's `ContentManager`.
///
/// A name is a path from the root, with either kind of slash. Its extension may be left out, and
/// the wrong letter case and either encoding of an accent are forgiven, so that a game made on
/// Windows or macOS runs on Linux. A name that is loaded already is not looked for again. `Assets`
/// is a cheap handle, and its clones share what was loaded.
///
/// What it loads from a folder follows its files: see [`refresh`](Self::refresh).
///
/// ```no_run
/// # use spritebatch::{Assets, Gpu};
/// # let gpu = Gpu::headless()?;
/// let assets = Assets::new(&gpu, "assets")?;
/// let hero = assets.texture("sprites/hero")?;
/// assert_eq!(hero, assets.texture("sprites/hero.png")?);
/// # Ok::<(), spritebatch::Error>(())
/// ```
#[derive(Clone)]
pub struct Assets(Arc<Shared>);

struct Shared {
    gpu: Gpu,
    source: Arc<Source>,
    loaded: Arc<Cache>,
    /// Embedded files have none.
    watcher: Option<Arc<Watcher>>,
    /// In a reload, keeps decoded pictures for its later steps.
    #[cfg_attr(not(feature = "image"), expect(dead_code))]
    decoded: Option<Assets>,
}

impl Assets {
    /// Loads from a folder. A relative one is looked for beside the executable, then in the Cargo
    /// package that is being run, and then in the current directory.
    ///
    /// # Errors
    /// If there is no such folder. The message says where it was looked for.
    pub fn new(gpu: &Gpu, folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::with_source(gpu, Source::folder(folder.as_ref())?))
    }

    /// Loads from files that are built into the program, which works on the web too. Each is a name
    /// and its bytes, as in `("hero.png", include_bytes!("../assets/hero.png"))`.
    pub fn embedded(gpu: &Gpu, files: &[(&str, &'static [u8])]) -> Self {
        Self::with_source(gpu, Source::embedded(files))
    }

    fn with_source(gpu: &Gpu, source: Source) -> Self {
        let (source, loaded) = (Arc::new(source), Arc::default());
        let is_folder = matches!(*source, Source::Folder { .. });
        let watcher = is_folder.then(|| Watcher::new(gpu, &source, &loaded));
        Self(Arc::new(Shared { gpu: gpu.clone(), source, loaded, watcher, decoded: None }))
    }

    /// The `Gpu` that it loads onto.
    pub fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    /// A picture [in any format](Image::from_bytes), or a compiled `Texture2D`, as a premultiplied
    /// texture with any mip levels that its file has.
    ///
    /// # Errors
    /// If the file is missing or damaged, or too large for the device.
    #[cfg(feature = "image")]
    pub fn texture(&self, name: &str) -> Result<Texture> {
        self.texture_with(name, TextureOptions::new())
    }

    /// A texture with other options. Each set of options gives a texture of its own.
    ///
    /// # Errors
    /// As [`texture`](Self::texture).
    #[cfg(feature = "image")]
    pub fn texture_with(&self, name: &str, options: TextureOptions) -> Result<Texture> {
        self.load(name, IMAGE_EXTENSIONS, Some(options), |assets, name, options| {
            assets.read_texture(name, options.unwrap_or_default())
        })
    }

    #[cfg(feature = "image")]
    fn read_texture(&self, name: &str, options: TextureOptions) -> Result<Texture> {
        Texture::from_levels(self.gpu(), &*self.decode(name)?, options)
            .map_err(|error| error.at(name))
    }

    #[cfg(feature = "image")]
    fn decode(&self, name: &str) -> Result<Arc<crate::formats::image::Levels>> {
        let decode =
            || self.0.source.image(name, &|x, y| self.gpu().check_size(x, y)).map(Arc::new);
        self.0.decoded.as_ref().map_or_else(decode, |decoded| decoded.cached(name, None, decode))
    }

    /// A picture in main memory, as for an [`Atlas`](crate::Atlas). It is read anew each time.
    ///
    /// # Errors
    /// If the file is missing or damaged.
    #[cfg(feature = "image")]
    pub fn image(&self, name: &str) -> Result<Image> {
        Ok(self.0.source.image(&self.find_plain(name, IMAGE_EXTENSIONS)?, &|_, _| Ok(()))?.first)
    }

    /// An Android nine-patch, such as "button.9.png". The name may lack that ending.
    ///
    /// # Errors
    /// If the file is missing or damaged, or the pixels around it are not marks.
    #[cfg(feature = "image")]
    pub fn nine_slice(&self, name: &str) -> Result<crate::draw::NineSlice> {
        self.load(name, &["9.png", "png"], None, |assets, name, _| {
            let bytes = assets.0.source.read(name, files::MAX_BYTES)?;
            let fits = |x, y| assets.gpu().check_size(x, y);
            let made =
                crate::formats::nine_patch::NinePatch::read(&bytes, &fits).and_then(|patch| {
                    let texture =
                        Texture::from_image(assets.gpu(), &patch.picture, TextureOptions::new())?;
                    crate::draw::NineSlice::from_nine_patch(&texture, patch)
                });
            made.map_err(|error| error.at(name))
        })
    }

    /// A WGSL file as an effect.
    ///
    /// # Errors
    /// If the file is missing, or as [`Effect::new`](crate::Effect::new).
    #[cfg(feature = "effects")]
    pub fn effect(&self, name: &str) -> Result<crate::gpu::Effect> {
        self.load(name, &["wgsl"], None, |assets, name, _| {
            let bytes = assets.0.source.read(name, files::MAX_TEXT_BYTES)?;
            crate::gpu::Effect::named(assets.gpu(), name, &encoding_rs::UTF_8.decode(&bytes).0)
        })
    }

    /// The bytes of any file, such as a level's. They are read anew each time.
    ///
    /// # Errors
    /// If the file is missing or cannot be read.
    pub fn bytes(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        self.0.source.read(&self.find_plain(name, &[])?, files::MAX_BYTES)
    }

    /// Loads again what has been saved since it was loaded, so that its handles show the new file.
    /// One that cannot be loaded keeps its last good version.
    ///
    /// A debug `Game` does this unasked. Elsewhere, call it between frames, a few times a second:
    /// it asks the disk about each file that is in use. The manual's page on reloading says what
    /// follows a file and what does not.
    ///
    /// ```no_run
    /// # use spritebatch::{Assets, Gpu};
    /// # let assets = Assets::new(&Gpu::headless()?, "assets")?;
    /// let reloaded = assets.refresh();
    /// if reloaded.contains("level1") {
    ///     // Make again what was worked out from the level.
    /// }
    /// reloaded.errors().for_each(|error| eprintln!("{error}"));
    /// # Ok::<(), spritebatch::Error>(())
    /// ```
    pub fn refresh(&self) -> Reloaded {
        let mut reloaded = Reloaded::default();
        self.0.watcher.iter().for_each(|watcher| watcher.refresh(self.gpu(), false, &mut reloaded));
        reloaded
    }

    /// Forgets all that was loaded, so that it is freed once its other handles are dropped, and
    /// the next load reads the file again: XNA's `Unload`.
    pub fn unload(&self) {
        lock(&self.0.loaded).clear();
    }

    /// The real name of a file, which may have one of these extensions added.
    fn find(&self, name: &str, extensions: &[&str]) -> Result<String> {
        let (source, name) = (&self.0.source, normalize(name));
        (source.locate(&name))
            .or_else(|| {
                extensions
                    .iter()
                    .find_map(|extension| source.locate(&format!("{name}.{extension}")))
            })
            .ok_or_else(|| source.not_found(&name, extensions))
    }

    /// As [`find`](Self::find), for a file that the program may be reading for itself.
    fn find_plain(&self, name: &str, extensions: &[&str]) -> Result<String> {
        let (real, is_part_of_a_load) = (self.find(name, extensions)?, Reads::add(|_| {}));
        if let Some(watcher) = self.0.watcher.as_ref().filter(|_| !is_part_of_a_load) {
            watcher.add_plain(&real);
        }
        Ok(real)
    }

    /// Reads a sheet or a font by its real name. Unless it has the extension of a `binary`
    /// format, it is taken for text, whose limit is lower.
    #[cfg(any(feature = "image", feature = "ttf"))]
    fn read(&self, name: &str, binary: &[&str]) -> Result<Cow<'static, [u8]>> {
        let is_binary = files::has_extension(name, binary);
        self.0.source.read(name, if is_binary { files::MAX_BYTES } else { files::MAX_TEXT_BYTES })
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Assets({})", self.0.source)
    }
}
