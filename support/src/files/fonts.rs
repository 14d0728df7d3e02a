//! Fonts from Debian's packages, which `scripts/test` installs.

/// Each font's Debian package, and its path under the folder of fonts.
pub type Source = (&'static str, &'static str);
pub const SANS: Source = ("fonts-dejavu-core", "truetype/dejavu/DejaVuSans.ttf");
pub const BOLD: Source = ("fonts-dejavu-core", "truetype/dejavu/DejaVuSerif-Bold.ttf");
pub const CJK: Source = ("fonts-droid-fallback", "truetype/droid/DroidSansFallbackFull.ttf");
pub const EMOJI: Source = ("fonts-noto-color-emoji", "truetype/noto/NotoColorEmoji.ttf");
pub const OTF: Source = ("fonts-urw-base35", "opentype/urw-base35/NimbusSans-Regular.otf");

/// `SPRITEBATCH_FONTS` names another folder of fonts than the system's.
pub fn path((package, name): Source) -> String {
    let folder = std::env::var("SPRITEBATCH_FONTS").unwrap_or("/usr/share/fonts".into());
    let path = format!("{folder}/{name}");
    assert!(std::fs::exists(&path).unwrap(), "{path} is missing: install {package}");
    path
}

pub fn file(source: Source) -> Vec<u8> {
    std::fs::read(path(source)).unwrap()
}
