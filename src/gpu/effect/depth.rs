//! Refuses source that is nested deeply enough to overflow the stack of naga, which recurses.

/// In a debug build, twice this overflows the 2 MB stack of a thread.
pub(super) const MAX_DEPTH: usize = 48;

/// The position where the source's tree may first be deeper than [`MAX_DEPTH`], if there is one.
///
/// An open bracket adds two levels, and so that long chains count too, each operator or `else` adds
/// one until the next comma or the statement's end.
pub(super) fn too_deep(source: &str) -> Option<usize> {
    let bytes = source.as_bytes();
    let (mut opened, mut depth, mut comments, mut at) = (Vec::new(), 0, 0, 0);
    while at < bytes.len() {
        match &bytes[at..] {
            [b'/', b'*', ..] => (comments, at) = (comments + 1, at + 1),
            [b'*', b'/', ..] if comments > 0 => (comments, at) = (comments - 1, at + 1),
            _ if comments > 0 => {}
            rest @ [b'/', b'/', ..] => at += line_length(rest),
            [b'(' | b'{' | b'[', ..] => {
                // Indexing is an operator too.
                depth += usize::from(bytes[at] == b'[') + 2;
                opened.push(depth);
            }
            [b'}', rest @ ..] if !may_go_on(rest) => {
                opened.pop();
                depth = opened.last().copied().unwrap_or(0);
            }
            [b')' | b'}' | b']', ..] => depth = opened.pop().map_or(0, |inside| inside - 2),
            [b',' | b';', ..] => depth = opened.last().copied().unwrap_or(0),
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'!' | b'~' | b'<', ..]
            | [b'e', b'l', b's', b'e', ..] => depth += 1,
            // The second dot of `a.xy.x`, but not the only one of `1.0` or `input.uv`.
            [b'.', rest @ ..]
                if rest.iter().find(|byte| !byte.is_ascii_alphanumeric()) == Some(&b'.') =>
            {
                depth += 1
            }
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Some(at);
        }
        at += 1;
    }
    None
}

/// Whether an `else` follows, or nested comments that could hide one.
fn may_go_on(mut rest: &[u8]) -> bool {
    loop {
        match rest.trim_ascii_start() {
            comment @ [b'/', b'/', ..] => rest = &comment[line_length(comment)..],
            comment @ [b'/', b'*', ..] => {
                match comment.windows(2).skip(2).position(|pair| pair == b"*/") {
                    Some(end) if !comment[2..end + 2].windows(2).any(|pair| pair == b"/*") => {
                        rest = &comment[end + 4..]
                    }
                    _ => return true,
                }
            }
            code => return code.starts_with(b"else"),
        }
    }
}

fn line_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| !b"\r\n".contains(byte)).count()
}
