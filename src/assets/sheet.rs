//! Loading sprite sheets.

use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::{Borders, Error, Rect, Result};
use crate::draw::{Animation, Sheet, SheetFrame};
use crate::formats::MAX_PAGES;
use crate::formats::files::{split, stem};
use crate::formats::sheet::{self, FrameData, Page, SheetData};
use crate::gpu::{Alpha, Region, Texture, TextureOptions};
use glam::{IVec2, UVec2};
use std::sync::Arc;

const EXTENSIONS: &[&str] = &["json", "aseprite", "ase", "atlas", "xml", "gif"];

impl Assets {
    /// A sprite sheet with its pictures: Aseprite or TexturePacker JSON, Sparrow XML, a libGDX or
    /// Spine atlas, an animated GIF or, with the feature `aseprite`, a native Aseprite file. The
    /// format is told from the content. Files that a multipack links to are loaded with it.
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
                // A bare picture is found too, to be refused with advice on what to do with it.
                let found = self.find(name, EXTENSIONS);
                let picture = |error| self.find(name, IMAGE_EXTENSIONS).or(Err(error));
                loader.want(found.or_else(picture)?)?;
            }
            self.cached(&loader.descriptors.join("\0"), Some(options), || loader.load())
        })
    }
}

/// A page whose file does not say what its alpha is, once its pixels have.
#[derive(Clone)]
struct Judged(Texture);

/// A premultiplied page, made straight.
#[derive(Clone)]
struct Divided(Texture);

impl Assets {
    fn page_texture(
        &self,
        name: &str,
        premultiplied: Option<bool>,
        options: TextureOptions,
    ) -> Result<Texture> {
        let image = || self.0.source.image(name, &|x, y| self.gpu().check_size(x, y));
        let upload = |image, options| {
            Texture::from_image(self.gpu(), &image, options).map_err(|error| error.at(name))
        };
        let as_it_is = options.alpha(Alpha::AlreadyPremultiplied);
        match (premultiplied, options.alpha) {
            (Some(true), Alpha::KeepStraight) => {
                let divide = || upload(image()?.known_as(true).unpremultiplied(), options);
                Ok(self.cached(name, Some(options), || divide().map(Divided))?.0)
            }
            (Some(true), _) => self.texture_with(name, as_it_is),
            (None, Alpha::Premultiply) => {
                let judge = || {
                    let image = image()?;
                    let options = if image.looks_premultiplied() { as_it_is } else { options };
                    self.cached(name, Some(options), || upload(image, options))
                };
                Ok(self.cached(name, Some(options), || judge().map(Judged))?.0)
            }
            _ => self.texture_with(name, options),
        }
    }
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
            .map_err(|error| error.at(format_args!("{first}: animation {:?}", clip.name)))
        });
        let animations = animations.collect::<Result<_>>()?;
        let files = [self.descriptors, self.images].concat();
        Sheet::new(files, frames, animations, self.all.scale.unwrap_or(1.0))
            .map_err(|error| error.at(first))
    }

    fn add_file(&mut self, descriptor: &str) -> Result<()> {
        let here = |error: Error| error.at(descriptor);
        let bytes = self.assets.read(descriptor, &["aseprite", "ase", "gif"])?;
        let mut data = sheet::read(&bytes, split(descriptor).1).map_err(here)?;
        let only_page = data.pages.len() == 1;
        let pages = data.pages.drain(..).map(|page| self.page(descriptor, page, only_page));
        let pages = pages.collect::<Result<Vec<_>>>()?;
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

    fn page(&mut self, descriptor: &str, page: Page, only_page: bool) -> Result<LoadedPage> {
        let (assets, options) = (self.assets, self.options);
        let (declared, declared_size, premultiplied) = match page {
            Page::Linked { name, declared_size, premultiplied } => {
                (name, declared_size, premultiplied)
            }
            Page::Pixels(image) => {
                let texture = Texture::from_image(assets.gpu(), &image, options);
                let texture = texture.map_err(|error| error.at(descriptor))?;
                return Ok(LoadedPage { texture, name: descriptor.into(), declared_size: None });
            }
        };
        let declared = declared.filter(|declared| !declared.trim().is_empty());
        let declared = declared.unwrap_or_else(|| format!("{}.png", stem(descriptor)));
        let missing = || assets.missing_page(&declared).at(descriptor);
        let linked = assets.find_linked(descriptor, &declared, IMAGE_EXTENSIONS).ok();
        let is_renamed = linked.is_none();
        // People rename a sheet and its picture together, as in all of Kenney's packs.
        let name = linked.or_else(|| assets.find_namesake(descriptor).filter(|_| only_page));
        let name = name.ok_or_else(missing)?;
        let texture = assets.page_texture(&name, premultiplied, options);
        let texture = texture.map_err(|error| error.at(descriptor))?;
        if is_renamed && declared_size.is_some_and(|size| size != texture.size().as_ivec2()) {
            return Err(missing());
        }
        if !self.images.contains(&name) {
            self.images.push(name.clone());
        }
        Ok(LoadedPage { texture, name, declared_size })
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
