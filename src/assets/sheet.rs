//! Loading sprite sheets.

use super::source::normalize;
use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::{Borders, Error, Image, Rect, Result};
use crate::draw::{Animation, Sheet, SheetFrame};
use crate::formats::MAX_PAGES;
use crate::formats::files::{has_extension, split, stem};
use crate::formats::image::Levels;
use crate::formats::sheet::{self, FrameData, Page, SheetData, cut_out};
use crate::gpu::{Alpha, Region, Texture, TextureOptions};
use glam::{IVec2, UVec2};
use std::sync::Arc;

pub(super) const EXTENSIONS: &[&str] =
    &["json", "aseprite", "ase", "atlas", "xml", "gif", "plist", "apng", "9.png"];
const BINARY: &[&str] = &["aseprite", "ase", "gif", "png", "apng", "webp"];
/// How many folders down a folder's pictures are sought.
const DEPTH: usize = 4;

impl Assets {
    /// A sprite sheet with its pictures: Aseprite or TexturePacker JSON, Sparrow XML, a libGDX or
    /// Spine atlas, a Cocos `.plist`, an animated GIF, PNG or WebP, a `.9.png`, a folder of numbered
    /// pictures or, with the feature `aseprite`, a native Aseprite file. The format is told from
    /// the content. Files that a multipack links to are loaded with it.
    ///
    /// ```no_run
    /// # use spritebatch::{AnimationPlayer, Assets, Gpu};
    /// # let assets = Assets::new(&Gpu::headless()?, "assets")?;
    /// let hero = assets.sheet("hero.json")?;
    /// let mut player = AnimationPlayer::new(hero.animation("run")?);
    /// # Ok::<(), spritebatch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file or one of its pictures is missing, damaged, in another format or past a limit,
    /// or if they do not match. The message names the file, the place and the likely cure.
    pub fn sheet(&self, name: &str) -> Result<Sheet> {
        self.sheet_with(name, TextureOptions::new())
    }

    /// A sheet whose pages have other options. A premultiplied page is not multiplied again, and is
    /// divided back if its file says that it is one and the options ask for straight alpha.
    ///
    /// # Errors
    /// As [`sheet`](Self::sheet).
    pub fn sheet_with(&self, name: &str, options: TextureOptions) -> Result<Sheet> {
        self.multipack(&[name], options)
    }

    /// Several files as one sheet, for a multipack whose files do not link to each other. The
    /// options are as in [`sheet_with`](Self::sheet_with).
    ///
    /// # Errors
    /// If there are no names, or as [`sheet`](Self::sheet).
    pub fn multipack(&self, names: &[&str], options: TextureOptions) -> Result<Sheet> {
        if names.is_empty() {
            return Err(Error::invalid("a multipack needs the name of at least one file"));
        }
        // No file's name has a NUL in it.
        self.cached(&names.join("\0"), Some(options), || {
            let mut loader = Loader::new(self, options);
            for name in names {
                let folder = |error| self.0.source.locate_folder(&normalize(name)).ok_or(error);
                let found = self.find(name, EXTENSIONS).or_else(folder);
                // A picture may be animated. If not, it is refused with advice on what to do.
                let picture = |error| self.find(name, IMAGE_EXTENSIONS).or(Err(error));
                loader.want(found.or_else(picture)?)?;
            }
            let descriptors = loader.descriptors;
            self.watched(&descriptors.join("\0"), Some(options), move |assets: &Self| {
                Loader { descriptors: descriptors.clone(), ..Loader::new(assets, options) }.load()
            })
        })
    }
}

/// A page whose file does not say what its alpha is, once its pixels have.
#[derive(Clone)]
struct Judged(Texture);

impl Assets {
    fn page_texture(
        &self,
        name: &str,
        premultiplied: Option<bool>,
        options: TextureOptions,
    ) -> Result<Texture> {
        let as_it_is = options.alpha(Alpha::AlreadyPremultiplied);
        match (premultiplied, options.alpha) {
            (_, Alpha::KeepStraight) if premultiplied == Some(true) || may_say_so(name) => {
                // No file's name has a NUL in it.
                let (key, name) = (format!("{name}\0straight"), name.to_owned());
                self.watched(&key, Some(options), move |assets: &Self| {
                    let Levels { first, smaller } = &*assets.decode(&name)?;
                    let straight =
                        |level: &Image| page_pixels(level.clone(), premultiplied, options);
                    let smaller = smaller.iter().map(straight).collect();
                    assets.upload_page(&name, &Levels { first: straight(first), smaller }, options)
                })
            }
            (Some(true), _) => self.texture_with(name, as_it_is),
            (None, Alpha::Premultiply) => {
                let judge = || {
                    let image = self.decode(name)?;
                    let options =
                        if image.first.looks_premultiplied() { as_it_is } else { options };
                    let first = |_: &Self| {
                        self.0.source.note_read(name);
                        self.upload_page(name, &image, options)
                    };
                    let own = name.to_owned();
                    self.watched_from(name, Some(options), first, move |assets: &Self| {
                        assets.read_texture(&own, options)
                    })
                };
                Ok(self.cached(name, Some(options), || judge().map(Judged))?.0)
            }
            _ => self.texture_with(name, options),
        }
    }

    fn upload_page(&self, name: &str, levels: &Levels, options: TextureOptions) -> Result<Texture> {
        Texture::from_levels(self.gpu(), levels, options).map_err(|error| error.at(name))
    }
}

/// Whether a picture's own file may say that it is premultiplied.
fn may_say_so(name: &str) -> bool {
    has_extension(name, &["xnb", "dds"])
}

/// A page's pixels as what its sheet says that they are, ready for these options.
fn page_pixels(page: Image, premultiplied: Option<bool>, options: TextureOptions) -> Image {
    let is_judged = options.alpha == Alpha::Premultiply;
    let premultiplied = page.is_premultiplied()
        || premultiplied.unwrap_or_else(|| is_judged && page.looks_premultiplied());
    let page = page.known_as(premultiplied);
    if options.alpha == Alpha::KeepStraight { page.unpremultiplied() } else { page }
}

struct Loader<'a> {
    assets: &'a Assets,
    options: TextureOptions,
    /// Each file once, since those of a multipack name each other.
    descriptors: Vec<String>,
    images: Vec<String>,
    all: SheetData,
    frames: Vec<SheetFrame>,
}

struct LoadedPage {
    texture: Texture,
    name: String,
    declared_size: Option<IVec2>,
}

impl<'a> Loader<'a> {
    fn new(assets: &'a Assets, options: TextureOptions) -> Self {
        let (descriptors, images, all, frames) = Default::default();
        Self { assets, options, descriptors, images, all, frames }
    }

    fn want(&mut self, descriptor: String) -> Result<()> {
        if !self.descriptors.contains(&descriptor) {
            if self.descriptors.len() == MAX_PAGES {
                let message =
                    format!("the multipack is past the limit of {MAX_PAGES} files: split it");
                return Err(Error::too_large(message).at(descriptor));
            }
            self.descriptors.push(descriptor);
        }
        Ok(())
    }

    fn load(mut self) -> Result<Sheet> {
        let mut done = 0;
        while let Some(descriptor) = self.descriptors.get(done).cloned() {
            self.add_file(&descriptor)?;
            done += 1;
        }
        let first = self.descriptors[0].clone();
        let frames: Arc<[SheetFrame]> = self.frames.into();
        let clips = self.all.take_clips(split(&first).1).map_err(|error| error.at(&first))?;
        let animations = clips.into_iter().map(|clip| {
            Animation::new(
                &clip.name,
                frames.clone(),
                clip.frames.into(),
                clip.direction,
                clip.repeat,
            )
            .map(|animation| animation.with_user_data(clip.user_data))
            .map_err(|error| error.at(format_args!("{first}: animation {:?}", clip.name)))
        });
        let animations = animations.collect::<Result<_>>()?;
        let files = [self.descriptors, self.images].concat();
        Sheet::new(files, frames, animations, self.all.scale.unwrap_or(1.0))
            .map_err(|error| error.at(first))
    }

    fn add_file(&mut self, descriptor: &str) -> Result<()> {
        let here = |error: Error| error.at(descriptor);
        let source = &self.assets.0.source;
        // A file that has gone since it was found is reported by the read.
        let mut data = match source.locate(descriptor).is_some()
            || source.locate_folder(descriptor).is_none()
        {
            true => {
                let bytes = self.assets.read(descriptor, BINARY)?;
                sheet::read(&bytes, split(descriptor).1).map_err(here)?
            }
            false => self.folder(descriptor).map_err(here)?,
        };
        let only_page = data.pages.len() == 1;
        let mut on_page: Vec<_> = data.pages.iter().map(|_| Vec::new()).collect();
        data.frames.iter_mut().for_each(|frame| on_page[frame.page].push(frame));
        let mut pages = Vec::new();
        for (page, mut frames) in data.pages.drain(..).zip(on_page) {
            frames.iter_mut().for_each(|frame| frame.page = 0);
            let loaded = self.page(descriptor, page, only_page, &mut frames).map_err(here)?;
            frames.iter_mut().for_each(|frame| frame.page += pages.len());
            pages.extend(loaded);
        }
        for (index, frame) in data.frames.iter().enumerate() {
            let made = sheet_frame(self.frames.len(), frame, &pages[frame.page]);
            let place = format_args!("{descriptor}: frame {index} ({:?})", frame.name);
            self.frames.push(made.map_err(|error| error.at(place))?);
        }
        for related in &data.related {
            let found = self.assets.find_linked(descriptor, related, &["json"]);
            self.want(found.map_err(|error| here(error.at("in related_multi_packs")))?)?;
        }
        self.all.append(data).map_err(here)
    }

    fn folder(&mut self, folder: &str) -> Result<SheetData> {
        let files = self.assets.0.source.files_under(folder, DEPTH);
        let of_kind =
            |extension| files.iter().filter(move |name| has_extension(name, &[extension]));
        let names = IMAGE_EXTENSIONS.iter().copied().flat_map(of_kind).map(String::as_str);
        sheet::folder::read(split(folder).1, names.collect(), |name| {
            let name = normalize(&format!("{folder}/{name}"));
            let picture =
                self.assets.0.source.image(&name, &|x, y| self.assets.gpu().check_size(x, y));
            self.images.push(name);
            Ok(picture?.first)
        })
    }

    /// The textures for a page: one, unless its frames are cut out and packed again.
    fn page(
        &mut self,
        descriptor: &str,
        page: Page,
        only_page: bool,
        frames: &mut [&mut FrameData],
    ) -> Result<Vec<LoadedPage>> {
        let (assets, options) = (self.assets, self.options);
        let upload = |image: Image| {
            let texture = Texture::from_image(assets.gpu(), &image, options)?;
            Ok(LoadedPage { texture, name: descriptor.into(), declared_size: None })
        };
        let (declared, declared_size, premultiplied) = match page {
            Page::Linked { name, declared_size, premultiplied } => {
                (name, declared_size, premultiplied)
            }
            Page::Pixels(image) => return Ok(vec![upload(image)?]),
        };
        let declared = declared.filter(|declared| !declared.trim().is_empty());
        let declared = declared.unwrap_or_else(|| format!("{}.png", stem(descriptor)));
        let missing = || assets.missing_page(&declared);
        let linked = assets.find_linked(descriptor, &declared, IMAGE_EXTENSIONS).ok();
        let is_renamed = linked.is_none();
        // People rename a sheet and its picture together, as in all of Kenney's packs.
        let name = linked.or_else(|| assets.find_namesake(descriptor).filter(|_| only_page));
        let name = name.ok_or_else(missing)?;
        if !self.images.contains(&name) {
            self.images.push(name.clone());
        }
        let check_size = |page: Rect| match declared_size {
            Some(size) if is_renamed && size != page.size().as_ivec2() => Err(missing()),
            _ => Ok(()),
        };
        if cut_out::is_needed(frames) {
            let image = page_pixels(assets.image(&name)?, premultiplied, options);
            check_size(image.rect())?;
            let fits =
                |frame: &FrameData| frame.rect.is_empty() || image.rect().contains_rect(frame.rect);
            // A frame that is outside gets its error when its region is made.
            if frames.iter().all(|frame| fits(frame))
                && let Some(pages) = cut_out::repack(&image, frames)?
            {
                return pages.into_iter().map(upload).collect();
            }
        }
        let texture = assets.page_texture(&name, premultiplied, options)?;
        check_size(texture.rect())?;
        Ok(vec![LoadedPage { texture, name, declared_size }])
    }
}

fn sheet_frame(index: usize, data: &FrameData, page: &LoadedPage) -> Result<SheetFrame> {
    let (area, offset) = match data.rect.is_empty() {
        true => (Rect::default(), UVec2::ZERO),
        false => (data.rect, data.offset.as_uvec2()),
    };
    let region = Region::new(&page.texture, area).map_err(|_| page.outside(area))?;
    let mut region = region.turned(data.stored).trimmed(offset, data.size.as_uvec2())?;
    region.pivot = data.pivot;
    region.borders = data.borders.map(borders);
    Ok(SheetFrame {
        name: data.name.as_str().into(),
        indexed_name: data.indexed_name().map(Into::into),
        duration: data.duration,
        padding: data.padding.map(borders),
        slices: data.slices.clone(),
        user_data: data.user_data.clone(),
        ..SheetFrame::new(index, region)
    })
}

impl LoadedPage {
    fn outside(&self, area: Rect) -> Error {
        let size = self.texture.size().as_ivec2();
        let cause = match self.declared_size.filter(|&declared| declared != size) {
            Some(declared) => format!(", which should be {}x{}", declared.x, declared.y),
            None => String::new(),
        };
        Error::format(format!(
            "its rectangle {area} is outside the {}x{} image {:?}{cause}: export the image and \
             this file again, together",
            size.x, size.y, self.name
        ))
    }
}

fn borders(sides: [i32; 4]) -> Borders {
    let [left, top, right, bottom] = sides.map(i32::unsigned_abs);
    Borders::new(left, top, right, bottom)
}
