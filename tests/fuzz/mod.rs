//! Feeds damaged copies of valid files to each loader, and uses whatever loads.
//!
//! By default each target runs a fixed number of seeded rounds. These variables change that:
//!
//! | Variable | Effect |
//! |---|---|
//! | `FUZZ_SECONDS` | Searches for this many CPU seconds a target, and saves each finding. |
//! | `FUZZ_FOLDER` | Where they are saved. The default is `target/fuzz`. |
//! | `SPRITEBATCH_SAMPLES` | A folder of more files for that search to start from. |
//! | `FUZZ_FILE` | Tries only this file, such as a saved finding. |

mod containers;
mod load;
#[cfg(unix)]
mod long_run;
mod mutate;
mod search;
mod seeds;
#[cfg(feature = "ttf")]
mod sfnt;
mod trial;

use search::{Search, Target};
use spritebatch::Color;
use support::Random;

fn run(target: &Target) {
    if let Some(path) = std::env::var_os("FUZZ_FILE") {
        let outcome = trial::Bench::new(target, None).judge(&std::fs::read(path).unwrap());
        return println!("{:?}", outcome.unwrap());
    }
    #[cfg(unix)]
    if let Ok(seconds) = std::env::var("FUZZ_SECONDS") {
        return long_run::run(target, seconds.parse().unwrap());
    }
    let mut search = Search::new(target, None, 0x5EED);
    for round in 0..target.rounds {
        if let Err((finding, bytes)) = search.step() {
            let path = search::save(target, &finding, &bytes);
            panic!("round {round}: {finding:?}\nTry it alone with FUZZ_FILE={}", path.display());
        }
    }
    // Mutations that always load, or never do, test little.
    assert!((1..target.rounds).contains(&search.loaded), "{} loaded", search.loaded);
}

macro_rules! targets {
    ($($(#[$when:meta])* $name:ident: $rounds:expr, $seeds:path, $mutate:path, $load:path;)*) => {$(
        $(#[$when])*
        #[test]
        fn $name() {
            let name = stringify!($name);
            run(&Target { name, rounds: $rounds, seeds: $seeds, mutate: $mutate, load: $load });
        }
    )*};
}

targets! {
    png: 500, seeds::png, containers::png, load::image;
    jpeg: 300, seeds::jpeg, mutate::binary, load::image;
    bmp: 500, seeds::bmp, mutate::binary, load::image;
    gif: 500, seeds::gif, mutate::binary, load::image;
    json_sheet: 1000, seeds::json_sheet, mutate::text, load::sheet;
    sparrow: 600, seeds::sparrow, mutate::text, load::sheet;
    atlas: 600, seeds::atlas, mutate::text, load::sheet;
    gif_sheet: 400, seeds::gif, mutate::binary, load::sheet;
    #[cfg(feature = "aseprite")]
    aseprite: 600, seeds::aseprite, containers::aseprite, load::sheet;
    bmfont_text: 400, seeds::bmfont_text, mutate::text, load::font;
    bmfont_xml: 400, seeds::bmfont_xml, mutate::text, load::font;
    bmfont_binary: 400, seeds::bmfont_binary, mutate::binary, load::font;
    #[cfg(feature = "ttf")]
    ttf: 40, sfnt::truetype_seeds, sfnt::mutate, load::font;
    #[cfg(feature = "ttf")]
    otf: 30, sfnt::opentype_seeds, sfnt::mutate, load::font;
    wgsl: 100, seeds::wgsl, mutate::text, load::effect;
}

#[test]
fn hex_colors() {
    let seeds = ["#f80", "f80c", " #FF8800 ", "#ff8800cc"].map(Vec::from);
    let (mut random, mut read) = (Random(0x5EED), 0);
    for round in 0..5000 {
        let mut bytes = seeds[round % seeds.len()].clone();
        mutate::binary(&mut random, &mut bytes, &seeds[0]);
        let text = String::from_utf8_lossy(&bytes);
        match Color::from_hex(&text) {
            Ok(_) => read += 1,
            Err(error) => support::assert_mentions(error, &[&format!("{text:?}"), "#RRGGBB"]),
        }
    }
    assert!((1..5000).contains(&read), "{read} were read");
}
