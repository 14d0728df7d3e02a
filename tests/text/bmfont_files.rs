//! Reading BMFont descriptors: the three forms, how people save them, and damaged ones.

use spritebatch::{BmFont, ErrorKind};
use support::files::bmfont::{TEXT, binary, xml};

fn read(bytes: impl AsRef<[u8]>) -> BmFont {
    BmFont::from_bytes(bytes.as_ref()).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    let message = BmFont::from_bytes(bytes.as_ref()).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn the_three_forms_are_one_font() {
    let font = read(TEXT);
    assert_eq!(font.pages().collect::<Vec<_>>(), ["first.png", "second page.png"]);
    assert_eq!(font.glyph_count(), 4);
    assert_eq!(
        ["AV", "VA", "A V", "A\nV", "é", ""].map(|text| font.advance(text)),
        [9.0, 11.0, 14.0, 11.0, 11.0, 0.0]
    );
    assert_eq!(read(xml()), font);
    assert_eq!(read(binary()), font);
}

#[test]
fn line_ends_and_encodings_do_not_matter() {
    for text in [TEXT.into(), xml()] {
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\n\n {text}\n\n"),
            marked,
        ];
        for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read(bytes), read(TEXT));
        }
    }
}

#[test]
fn other_exporters_spellings_are_read() {
    let texts = [
        TEXT.replace('=', " = "),
        TEXT.replace(" x", "\t\tx"),
        TEXT.replace("charset=\"\"", "charset=").replace("\"first.png\"", "first.png"),
        TEXT.replace("Two Words", "say \"x=1\""),
        TEXT.replace("id=65 ", "id=65 letter=\"\"\" ").replace("id=32 ", "id=32 letter=\" \" "),
        TEXT.replace("id=65 ", "id=65 char=\"=\" "),
        TEXT.replace("id=-1", "id=4294967295"),
        TEXT.replace("xadvance=6", "xadvance=6.0").replace("amount=-2", "amount=-2,0"),
        TEXT.replace("lineHeight", "lineheight").replace("char ", "CHAR "),
        format!("# a note\n{TEXT}metrics ascent=1\n"),
        TEXT.replace(
            "chars count=99",
            "char id=65 x=1 y=1 width=1 height=1 xoffset=1 yoffset=1 xadvance=1",
        ),
        xml()
            .replace("id=\"65\"", "id='65' letter=\"\"\"")
            .replace("id=\"86\"", "id=\"86\" letter=\"<\""),
        xml()
            .replace("<font>", "<!DOCTYPE font><!-- <char id=\"1\"/> --><font xmlns=\"urn:font\">"),
    ];
    for text in texts {
        assert_eq!(read(&text), read(TEXT), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_value() {
    assert_refused(
        TEXT.replace("x=8", "x=eight"),
        &["line 8", "`x` is \"eight\"", "write a number"],
    );
    assert_refused(xml().replace("x=\"8\"", "x=\"NaN\""), &["line 10", "\"NaN\""]);
    assert_refused(TEXT.replace("xadvance=6", "xadvance=1e9"), &["line 7", "65535"]);
    assert_refused(TEXT.replace("width=4", "width=-4"), &["line 7", "-4x6"]);
    assert_refused(TEXT.replace("id=65", "id=A"), &["line 7", "65 for the letter A"]);
    assert_refused(TEXT.replace("page=1", "page=7"), &["char 86 ('V')", "page 7"]);
    assert_refused(
        TEXT.replace("page id=1", "page id=0"),
        &["line 4", "first.png", "second page.png"],
    );
    assert_refused(TEXT.replace("lineHeight=10", "lineHeight=0"), &["lineHeight"]);
    assert_refused(&TEXT[..TEXT.find(" xadvance=5").unwrap()], &["line 8", "cut short"]);
    assert_refused(&TEXT[..TEXT.find("char id").unwrap()], &["no `char`"]);
    assert_refused(&TEXT[..TEXT.find("xadvance=11").unwrap() + 10], &["cut short"]);
    assert_refused(&xml()[..400], &["XML", "cut short"]);
    assert_refused(&binary()[..100], &["block 4", "cut short"]);
    assert_refused(b"BMF\x02", &["version 2"]);
}

#[test]
fn other_files_are_told_apart() {
    assert_refused("", &["empty"]);
    assert_refused("{\"chars\": []}", &["JSON"]);
    assert_refused("XNBw\x05", &[".xnb"]);
    assert_refused(b"\x89PNG\r\n\x1a\n", &["image", ".fnt"]);
    assert_refused("<TextureAtlas/>", &["not a BMFont"]);
    assert_refused("Dear diary", &["not a BMFont"]);
}

#[test]
fn limits_are_kept_and_large_real_fonts_are_inside_them() {
    let kind = |bytes: &[u8]| BmFont::from_bytes(bytes).unwrap_err().kind();
    let pages: String = (0..2000).map(|id| format!("page id={id} file=a\n")).collect();
    assert_eq!(kind(&vec![0; (64 << 20) + 1]), ErrorKind::TooLarge);
    assert_eq!(kind(pages.as_bytes()), ErrorKind::TooLarge);
    let laughs = (0..9).map(|n| format!("<!ENTITY e{} '{}'>", n + 1, format!("&e{n};").repeat(10)));
    let laughs = format!("<!DOCTYPE a [<!ENTITY e0 'ha'>{}]>", laughs.collect::<String>());
    assert_eq!(kind(format!("{laughs}<font>&e9;</font>").as_bytes()), ErrorKind::Format);
    assert_eq!(
        kind(("<a>".repeat(100_000) + &"</a>".repeat(100_000)).as_bytes()),
        ErrorKind::Format
    );

    let glyph =
        |id| format!("char id={id} x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2\n");
    let chinese = read(TEXT.to_owned() + &(0x4E00..0xA000).map(glyph).collect::<String>());
    assert_eq!((chinese.glyph_count(), chinese.advance("日本")), (4 + 0x5200, 4.0));
}

#[test]
fn hiero_leaves_no_space_after_a_number_that_fills_its_columns() {
    let crowded =
        TEXT.replace("id=86 x=8 y=1", "id=128512x=8y=1").replace("-1 yoffset", "-1yoffset");
    assert_eq!(read(crowded), read(TEXT.replace("id=86", "id=128512")));
}

#[test]
fn the_ids_of_a_code_page_become_unicode() {
    let with = |charset: &str, unicode: u8, id: u32| {
        let info = format!("charset=\"{charset}\" unicode={unicode}");
        TEXT.replace("charset=\"\" unicode=1", &info).replace("=86", &format!("={id}"))
    };
    assert_eq!(read(with("ANSI", 0, 146)), read(with("", 1, '’'.into())));
    assert_eq!(read(with("RUSSIAN", 0, 198)), read(with("", 1, 'Ж'.into())));
    assert_eq!(read(with("", 0, 198)), read(with("", 1, 198)), "Hiero's are Unicode already");
    assert_eq!(read(with("ANSI", 0, 0x416)), read(with("", 1, 0x416)));
    assert_eq!(read(with("OEM", 0, 86)), read(TEXT), "ASCII is the same in all");
    assert_refused(with("OEM", 0, 198), &["OEM", "Unicode"]);

    let mut russian = binary();
    russian[11..13].copy_from_slice(&[0x80, 204]);
    russian.iter_mut().filter(|byte| **byte == 86).for_each(|byte| *byte = 198);
    assert_eq!(read(russian), read(with("", 1, 'Ж'.into())));
}
