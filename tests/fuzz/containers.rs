//! Changes inside the chunks of a file, which then mend the lengths, checksums and compression that
//! would stop a loader at the door.

use super::mutate::binary;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use std::io::Read;
use support::Random;

fn read_all(reader: impl Read) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(1 << 20).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// Changes what is in the zlib stream at the end of a chunk, or else the chunk itself.
fn change_chunk(random: &mut Random, chunk: &mut Vec<u8>, other: &[u8]) {
    let stream = chunk.iter().take(64).position(|&byte| byte == 0x78);
    let stream = stream.filter(|_| random.below(2) == 0);
    match stream.and_then(|at| Some((at, read_all(ZlibDecoder::new(&chunk[at..]))?))) {
        Some((at, mut plain)) => {
            binary(random, &mut plain, other);
            chunk.truncate(at);
            chunk.extend(read_all(ZlibEncoder::new(&*plain, Compression::fast())).unwrap());
        }
        None => binary(random, chunk, other),
    }
}

fn change_list(random: &mut Random, chunks: &mut Vec<Vec<u8>>, others: &[Vec<u8>]) {
    if chunks.is_empty() || others.is_empty() {
        return chunks.extend_from_slice(others);
    }
    let (at, other) = (random.below(chunks.len()), &others[random.below(others.len())]);
    match random.below(12) {
        0 => drop(chunks.remove(at)),
        1 => chunks.insert(at, other.clone()),
        2 => {
            let times = random.pick(&[1, 1, 1, 70]).min(1 + 30_000 / chunks[at].len().max(1));
            chunks.splice(at..at, vec![chunks[at].clone(); times]);
        }
        3 => {
            let with = random.below(chunks.len());
            chunks.swap(at, with);
        }
        _ => change_chunk(random, &mut chunks[at], other),
    }
}

pub fn png(random: &mut Random, bytes: &mut Vec<u8>, other: &[u8]) {
    // Each is its type and its data.
    let split = |file: &[u8]| {
        let (mut chunks, mut rest) = (Vec::new(), file.get(8..).unwrap_or_default());
        while let Some((length, after)) = rest.split_first_chunk()
            && let Some(chunk) = after.get(..u32::from_be_bytes(*length) as usize + 4)
        {
            chunks.push(chunk.to_vec());
            rest = after.get(chunk.len() + 4..).unwrap_or_default();
        }
        chunks
    };
    if random.below(10) == 0 {
        return binary(random, bytes, other);
    }
    let mut chunks = split(bytes);
    change_list(random, &mut chunks, &split(other));
    bytes.truncate(8);
    for chunk in chunks {
        bytes.extend((chunk.len().saturating_sub(4) as u32).to_be_bytes());
        bytes.extend(&chunk);
        bytes.extend(crc32fast::hash(&chunk).to_be_bytes());
    }
}

#[cfg(feature = "aseprite")]
pub fn aseprite(random: &mut Random, bytes: &mut Vec<u8>, other: &[u8]) {
    use support::files::aseprite::sized;
    const HEADER: usize = 128;
    const FRAME_HEADER: usize = 12;
    // Frames and chunks both start with their own size.
    let split = |whole: &[u8], header: usize| {
        let (mut parts, mut rest) = (Vec::new(), whole.get(header..).unwrap_or_default());
        while let Some(size) = rest.first_chunk().map(|size| u32::from_le_bytes(*size) as usize)
            && let Some(part) = rest.get(4..size)
        {
            parts.push(part.to_vec());
            rest = &rest[size..];
        }
        parts
    };
    let (mut frames, others) = (split(bytes, HEADER), split(other, HEADER));
    if frames.is_empty() || random.below(6) == 0 {
        return binary(random, bytes, other);
    }
    // The first frame has the layers, tags and tilesets.
    let at = random.below(frames.len()) * random.below(2);
    if random.below(10) == 0 || frames[at].len() < FRAME_HEADER {
        change_list(random, &mut frames, &others);
    } else {
        let frame = &mut frames[at];
        let mut chunks = split(frame, FRAME_HEADER);
        change_list(random, &mut chunks, &split(&others[0], FRAME_HEADER));
        frame.truncate(FRAME_HEADER - 4);
        frame.extend((chunks.len() as u32).to_le_bytes());
        frame.extend(chunks.iter().flat_map(|chunk| sized(chunk)));
    }
    bytes.truncate(HEADER);
    bytes[6..8].copy_from_slice(&(frames.len() as u16).to_le_bytes());
    bytes.extend(frames.iter().flat_map(|frame| sized(frame)));
}
