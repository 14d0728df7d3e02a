//! One small BMFont descriptor, in each of its three forms.

pub const TEXT: &str = r#"info face="Two Words" size=-8 bold=0 charset="" unicode=1 padding=0,0,0,0 outline=0
common lineHeight=10 base=8 scaleW=16 scaleH=8 pages=2 packed=0 alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4
page id=1 file="second page.png"
page id=0 file="first.png"
chars count=99
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15
char id=86 x=8 y=1 width=5 height=7 xoffset=-1 yoffset=-1 xadvance=5 page=1 chnl=15
char id=-1 x=4 y=0 width=2 height=2 xoffset=0 yoffset=4 xadvance=11 page=0 chnl=15
kernings count=1
kerning first=65 second=86 amount=-2
"#;

pub fn xml() -> String {
    let element = |line: &str| {
        let quote = |word: &str| match word.split_once('=') {
            Some((name, value)) if !value.starts_with('"') => format!("{name}=\"{value}\""),
            _ => word.into(),
        };
        format!("  <{}/>\n", line.split(' ').map(quote).collect::<Vec<_>>().join(" "))
    };
    format!(
        "<?xml version=\"1.0\"?>\n<font>\n{}</font>\n",
        TEXT.lines().map(element).collect::<String>()
    )
}

pub fn binary() -> Vec<u8> {
    let shorts = |values: &[i16]| values.iter().flat_map(|v| v.to_le_bytes()).collect::<Vec<_>>();
    let glyph = |id: i32, metrics: [i16; 7], page| {
        [&id.to_le_bytes()[..], &shorts(&metrics), &[page, 15]].concat()
    };
    let blocks = [
        [&shorts(&[-8])[..], &[0xC0], &[0; 11], b"Two Words\0"].concat(),
        [&shorts(&[10, 8, 16, 8, 2])[..], &[0, 0, 4, 4, 4]].concat(),
        b"first.png\0second page.png\0".to_vec(),
        [
            glyph(32, [0, 0, 0, 0, 0, 0, 3], 0),
            glyph(65, [0, 0, 4, 6, 1, 2, 6], 0),
            glyph(86, [8, 1, 5, 7, -1, -1, 5], 1),
            glyph(-1, [4, 0, 2, 2, 0, 4, 11], 0),
        ]
        .concat(),
        shorts(&[65, 0, 86, 0, -2]),
    ];
    let mut bytes = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        bytes.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    bytes
}
