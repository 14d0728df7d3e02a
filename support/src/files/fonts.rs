//! Fonts from Debian's packages, which `scripts/test` installs.

/// Each font's Debian package, and its path under the folder of fonts.
pub type Source = (&'static str, &'static str);
pub const SANS: Source = ("fonts-dejavu-core", "truetype/dejavu/DejaVuSans.ttf");
pub const BOLD: Source = ("fonts-dejavu-core", "truetype/dejavu/DejaVuSerif-Bold.ttf");
pub const CJK: Source = ("fonts-droid-fallback", "truetype/droid/DroidSansFallbackFull.ttf");
pub const EMOJI: Source = ("fonts-noto-color-emoji", "truetype/noto/NotoColorEmoji.ttf");
pub const OTF: Source = ("fonts-urw-base35", "opentype/urw-base35/NimbusSans-Regular.otf");

pub fn path((package, name): Source) -> String {
    let path = format!("/usr/share/fonts/{name}");
    assert!(std::fs::exists(&path).unwrap(), "{path} is missing: install {package}");
    path
}

pub fn file(source: Source) -> Vec<u8> {
    std::fs::read(path(source)).unwrap()
}
