//! Text files as editors save them.

use std::borrow::Cow;

/// Refuses a description of a sheet or a font that is too long. One for all of Chinese, or for
/// 40,000 frames, takes about 10 MB.
#[cfg(any(feature = "sheets", feature = "bmfont"))]
pub(crate) fn check_length(bytes: usize) -> crate::base::Result<()> {
    const MAX_BYTES: usize = 64 << 20;
    if bytes > MAX_BYTES {
        return Err(crate::base::Error::too_large(format!(
            "{bytes} bytes are above the limit of {} MiB for the description of a sheet or a \
             font: export it in parts",
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark. Anything else is read as Latin-1,
/// which keeps the ASCII of every legacy code page.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Every format that we read starts with ASCII, which shows the byte order.
        [1..=127, 0, 1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), Cow::Borrowed),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in ["café", "\u{feff}café"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big, b"caf\xe9"] {
                assert_eq!(decode(bytes), "café");
            }
        }
    }
}
