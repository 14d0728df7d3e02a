//! The valid files that are damaged.

use image::{DynamicImage, ImageFormat};
use support::files::sheets::*;
use support::files::{pictures as made, xnb};

type Files = Vec<Vec<u8>>;

fn owned(files: &[&[u8]]) -> Files {
    files.iter().map(|file| file.to_vec()).collect()
}

/// The files in `own`, and the page in each kind of pixel that the format's encoder takes.
fn pictures(format: ImageFormat, own: &[&[u8]]) -> Files {
    let page = image::load_from_memory(&page().to_png().unwrap()).unwrap();
    let kinds: [DynamicImage; 5] = [
        page.to_luma8().into(),
        page.to_luma_alpha8().into(),
        page.to_rgb8().into(),
        page.to_rgb16().into(),
        page,
    ];
    let encoded = kinds.iter().filter_map(|picture| {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).ok().map(|()| file.into_inner())
    });
    encoded.chain(owned(own)).collect()
}

pub fn png() -> Files {
    pictures(ImageFormat::Png, &[include_bytes!("seeds/palette.png")])
}

pub fn jpeg() -> Files {
    let own: [&[u8]; 3] = [
        include_bytes!("seeds/progressive.jpg"),
        include_bytes!("seeds/cmyk.jpg"),
        include_bytes!("seeds/turned.jpg"),
    ];
    pictures(ImageFormat::Jpeg, &own)
}

pub fn bmp() -> Files {
    let own: [&[u8]; 2] =
        [include_bytes!("seeds/run-length.bmp"), include_bytes!("seeds/bit-fields.bmp")];
    pictures(ImageFormat::Bmp, &own)
}

pub fn gif() -> Files {
    let tiny = support::files::sheets::gif(Some(0), &[(0, 0, 5, 1), (1, 1, 0, 3), (0, 2, 20, 2)]);
    pictures(ImageFormat::Gif, &[&tiny, include_bytes!("seeds/interlaced.gif")])
}

pub fn tga() -> Files {
    pictures(ImageFormat::Tga, &[])
}

pub fn webp() -> Files {
    pictures(ImageFormat::WebP, &[])
}

pub fn qoi() -> Files {
    pictures(ImageFormat::Qoi, &[])
}

pub fn dds() -> Files {
    let data: Vec<u8> = (0..=255).collect();
    let dx10 = [made::words(&[98, 3, 0, 1, 0]), data.clone()].concat();
    vec![
        made::dds([5, 3], 3, made::masks(0x41, 16, [0xF00, 0xF0, 0xF, 0xF000]), &data),
        made::dds([8, 8], 4, made::four_cc(b"DXT5"), &data),
        made::dds([6, 5], 1, made::four_cc(b"ATI2"), &data),
        made::dds([8, 8], 2, made::four_cc(b"DX10"), &dx10),
    ]
}

fn packed_each_way(files: Vec<xnb::Xnb>) -> Files {
    files.iter().flat_map(|file| [file.plain(), file.lz4(), file.lzx()]).collect()
}

pub fn xnb_texture() -> Files {
    packed_each_way(vec![
        xnb::Xnb::texture(0, [2, 2], &[&[7; 16], &[9; 4]]),
        xnb::Xnb { platform: b'x', ..xnb::Xnb::texture(6, [3, 3], &[&[7; 16]]) },
        xnb::Xnb { version: 4, ..xnb::Xnb::texture(9, [3, 1], &[&[7; 6]]) },
    ])
}

pub fn xnb_font() -> Files {
    packed_each_way(vec![xnb::Xnb::font()])
}

pub fn font_texture() -> Files {
    vec![made::bmp_32(&made::font_texture())]
}

pub fn nine_patch() -> Files {
    vec![made::encode(&made::nine_patch(), ImageFormat::Qoi)]
}

pub fn compiled_nine_patch() -> Files {
    vec![made::compiled_nine_patch()]
}

pub fn apng() -> Files {
    let frames = [(0, [9; 4], 5, 1, 0), (1, [90; 4], 0, 2, 1), (0, [255; 4], 7, 0, 1)];
    vec![made::apng(0, false, &frames), made::apng(2, true, &frames)]
}

pub fn webp_sheet() -> Files {
    vec![made::animated_webp(0, &[(0, [9; 4], 50, 1), (2, [90; 4], 0, 2), (0, [255; 4], 7, 0)])]
}

pub fn plist() -> Files {
    owned(&[PLIST_0, PLIST_2, PLIST_3].map(str::as_bytes))
}

pub fn polygons() -> Files {
    let spine = "page.png\nsize:10,10\na\nbounds:0,4,8,6\nrotate:180\nb\nbounds:1,7,3,2\n";
    owned(&[POLYGONS, spine].map(str::as_bytes))
}

pub fn json_sheet() -> Files {
    let own = [ASEPRITE, PACKER_HASH, PACKER_ARRAY, PHASER, EXTENDED].map(str::as_bytes);
    owned(&own)
}

pub fn sparrow() -> Files {
    owned(&[SPARROW.as_bytes()])
}

pub fn atlas() -> Files {
    owned(&[ATLAS_OLD, ATLAS_NEW].map(str::as_bytes))
}

#[cfg(feature = "aseprite")]
pub fn aseprite() -> Files {
    use support::files::aseprite::*;
    let mut blended = Writer::new(2, 2, 32);
    for mode in 0..19 {
        blended.layer(Layer { mode, opacity: 200, ..LAYER });
        blended.raw_cel(on(mode), [2, 1], &[9, 200, 90, 255, 250, 13 * mode as u8, 0, 99]);
    }
    owned(&[&everything().bytes(), &blended.bytes()])
}

pub fn bmfont_text() -> Files {
    let text = support::files::bmfont::TEXT;
    let packed = text.replace("packed=0", "packed=1").replace("chnl=15", "chnl=4");
    owned(&[text.as_bytes(), packed.as_bytes()])
}

pub fn bmfont_xml() -> Files {
    owned(&[support::files::bmfont::xml().as_bytes()])
}

pub fn bmfont_json() -> Files {
    let atlas = r#"{"atlas": {"type": "msdf", "distanceRange": 2, "size": 4, "width": 4, "height": 4},
        "metrics": {"emSize": 1, "lineHeight": 1.25, "ascender": 1},
        "glyphs": [{"unicode": 65, "advance": 0.5, "planeBounds": {"left": 0, "top": 0.75},
            "atlasBounds": {"left": 0.5, "bottom": 0.5, "right": 3.5, "top": 3.5}}],
        "kerning": [{"unicode1": 65, "unicode2": 65, "advance": -0.1}]}"#;
    owned(&[support::files::bar_fonts::json("msdf").as_bytes(), atlas.as_bytes()])
}

pub fn bmfont_binary() -> Files {
    owned(&[&support::files::bmfont::binary()])
}

pub fn wgsl() -> Files {
    let own: [&[u8]; 5] = [
        include_bytes!("../../examples/effects/flash.wgsl"),
        include_bytes!("../../examples/effects/outline.wgsl"),
        include_bytes!("../../examples/effects/palette.wgsl"),
        include_bytes!("../../examples/effects/scanlines.wgsl"),
        include_bytes!("seeds/everything.wgsl"),
    ];
    owned(&own)
}

/// The map as it is, and with other grids.
fn tiled(text: &str) -> Files {
    let grids = ["orthogonal", "isometric", "staggered", "hexagonal"];
    grids.map(|grid| text.replace("orthogonal", grid).into()).into()
}

pub fn tmx() -> Files {
    let chunks = r#"<map infinite="1" width="2" height="2" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="2" margin="1" spacing="1">
        <tileoffset x="1" y="-1"/><image source="first.png" trans="000080"/></tileset>
        <layer><data encoding="base64" compression="zstd"><chunk x="-16" y="16" width="7" height="5">
        KLUv/SCMXQIAUgUMEtClNQAAAgALEPHeZJO99yZEpj/SyD7HOUkPNiDYdcM2d/mxA1NucnGjTwtb3PUKCQBP5YMP7Ar5b5VrqrlA2Kfy/ZmHWWUM
        </chunk></data></layer>
        <tileset firstgid="7" tilewidth="2" tileheight="2"><image source="first.png"/></tileset>
        <layer width="2" height="1"><data><tile gid="3"/><tile/></data></layer></map>"#;
    [tiled(crate::maps::TMX), owned(&[chunks.as_bytes()])].concat()
}

pub fn tmj() -> Files {
    tiled(crate::maps::TMJ)
}

pub fn ldtk() -> Files {
    owned(&[crate::maps::LDTK.as_bytes()])
}
