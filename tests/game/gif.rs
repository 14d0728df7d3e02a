use image::AnimationDecoder;
use spritebatch::{Color, GifRecorder, Image};
use std::path::Path;
use std::time::Duration;

/// Each frame as a player shows it, and its delay.
pub fn play(path: &Path) -> Vec<(Image, Duration)> {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let frames =
        image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().map(Result::unwrap);
    let frames = frames.map(|frame| {
        let (delay, pixels) = (frame.delay().into(), frame.into_buffer());
        (Image::from_rgba(pixels.width(), pixels.height(), pixels.into_raw()).unwrap(), delay)
    });
    frames.collect()
}

fn record(frames: &[Image], duration: Duration) -> Vec<(Image, Duration)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut gif = GifRecorder::create(file.path(), frames[0].width(), frames[0].height()).unwrap();
    frames.iter().for_each(|frame| gif.add(frame, duration).unwrap());
    gif.finish().unwrap();
    play(file.path())
}

#[test]
fn few_colours_are_exact_even_after_a_frame_with_many() {
    let stripes = |shift| {
        Image::from_fn(64, 64, |x, y| Color::rgb((x.max(shift) * 4) as u8, 0, (y / 32) as u8))
            .unwrap()
    };
    let many = Image::from_fn(64, 64, |x, y| Color::rgb(x as u8 * 4, y as u8 * 4, 0)).unwrap();
    let frames = [stripes(0), stripes(9), stripes(9), many, stripes(9)];
    let played = record(&frames, Duration::from_millis(50));
    for exact in [0, 1, 2, 4] {
        assert_eq!(played[exact], (frames[exact].clone(), Duration::from_millis(50)));
    }
    let errors = played[3]
        .0
        .as_rgba()
        .iter()
        .zip(frames[3].as_rgba())
        .map(|(a, b)| usize::from(a.abs_diff(*b)));
    assert!(errors.sum::<usize>() < 64 * 64 * 4 * 10);
}

#[test]
fn a_second_of_frames_plays_for_a_second_at_every_rate() {
    for rate in [20, 30, 60, 144] {
        let frames = vec![Image::new(1, 1, Color::RED).unwrap(); rate];
        let delays: Vec<_> = record(&frames, Duration::from_secs(1) / rate as u32)
            .into_iter()
            .map(|frame| frame.1)
            .collect();
        assert!(delays.iter().all(|delay| delay.as_millis() >= 20));
        assert!((990..=1000).contains(&delays.iter().sum::<Duration>().as_millis()), "{rate}");
    }
}

#[test]
fn misuse_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gif");
    let mut gif = GifRecorder::create(&path, 2, 2).unwrap();
    let errors = [
        gif.add(&Image::new(3, 2, Color::RED).unwrap(), Duration::MAX).unwrap_err(),
        gif.finish().unwrap_err(),
        GifRecorder::create(&path, 70_000, 2).unwrap_err(),
        GifRecorder::create(path.join("clip.gif"), 2, 2).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("clip.gif")), "{errors:?}");
}
