//! Runs other renderers' programs in turn with ours, and prints the ratios.

use crate::Result;
use serde_json::Value;
use spritebatch::Image;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

/// Two pictures agree if their channels differ by less than this on average. One against a blank
/// or a shifted one differs by several times as much.
const AGREEMENT: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Program {
    Ours(&'static [&'static str]),
    Floor,
    Macroquad,
    MacroquadAtlas,
}

struct Row {
    name: &'static str,
    scene: &'static str,
    /// A member of the JSON line.
    figure: &'static str,
    ours: Program,
    against: Program,
}

const fn row(
    name: &'static str,
    scene: &'static str,
    figure: &'static str,
    against: Program,
) -> Row {
    Row { name, scene, figure, ours: Program::Ours(&[]), against }
}

const ROWS: &[Row] = &[
    row(
        "A game's frame, 5,000 actors",
        "game 5000 30 8",
        "process_cpu_ms",
        Program::MacroquadAtlas,
    ),
    row("A game's frame, 5,000 actors", "game 5000 30 8", "cpu_ms", Program::MacroquadAtlas),
    row("A game's frame, 700 actors", "game 700 30 1", "cpu_ms", Program::MacroquadAtlas),
    row("100,000 sprites", "100000 1 deferred 1 2 15", "cpu_ms", Program::Macroquad),
    row("A million sprites", "1000000 1 deferred 1 1 3", "cpu_ms", Program::Macroquad),
    row("100,000 sorted by depth", "100000 1 back_to_front 1 2 15", "cpu_ms", Program::Macroquad),
    row("100,000 triangles in 500 moving meshes", "meshes placed", "cpu_ms", Program::Macroquad),
    row("100,000 triangles in 500 still meshes", "meshes still", "cpu_ms", Program::Macroquad),
    row("100,000 triangles in 500 moving meshes", "meshes placed", "ms", Program::Macroquad),
    row("20,000 of 8 loose textures", "20000 8 deferred 1 2 30", "cpu_ms", Program::MacroquadAtlas),
    row("20,000 of 64 loose textures", "20000 64 deferred 1 2 9", "cpu_ms", Program::Macroquad),
    row(
        "20,000 of 1,000 loose textures",
        "20000 1000 deferred 1 2 9",
        "cpu_ms",
        Program::Macroquad,
    ),
    row("20,000 larger sprites", "20000 1 deferred 1 16 20", "ms", Program::Floor),
    row("20,000 larger, of 8 loose textures", "20000 8 deferred 1 16 20", "ms", Program::Floor),
    Row {
        ours: Program::Ours(&["--atlas"]),
        ..row("20,000 larger, of 8 in an atlas", "20000 8 deferred 1 16 20", "ms", Program::Floor)
    },
    row("A million sprites", "1000000 1 deferred 1 1 1", "peak_rss_kb", Program::Floor),
];

impl Program {
    fn name(self) -> &'static str {
        match self {
            Self::Ours(_) => "spritebatch",
            Self::Floor => "floor",
            Self::Macroquad => "macroquad",
            Self::MacroquadAtlas => "macroquad, atlas",
        }
    }

    /// macroquad needs a display, so a folder may leave it out.
    fn is_in(self, folder: &Path) -> bool {
        matches!(self, Self::Ours(_) | Self::Floor) || folder.join("peer-macroquad").exists()
    }

    /// With a path it saves its last frame. Without, macroquad's CPU figure leaves the driver out.
    fn run(self, folder: &Path, scene: &str, figure: &str, picture: Option<&Path>) -> Result<f64> {
        let mut command = Command::new(match self {
            Self::Ours(_) => std::env::current_exe()?,
            Self::Floor => folder.join("peer-floor"),
            _ => folder.join("peer-macroquad"),
        });
        command.args(scene.split(' ')).envs(picture.map(|path| ("SHOT", path)));
        if let Self::Ours(flags) = self {
            command
                .args(flags)
                .args(picture.iter().flat_map(|path| [Path::new("--screenshot"), path]));
        } else if self != Self::Floor && figure == "cpu_ms" {
            command.envs([("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
        }
        command.envs((self == Self::MacroquadAtlas).then_some(("PEER_ATLAS", "1")));
        let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
        let line: Value = serde_json::from_slice(&output.stdout).map_err(|_| {
            format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr))
        })?;
        Ok(line[figure].as_f64().ok_or(format!("{command:?} gave no {figure}"))?)
    }
}

/// `folder` has the peers' programs, and gets the pictures and `chart.svg`.
pub fn run(folder: &Path, rounds: usize) -> Result<()> {
    check_pictures(folder)?;
    println!("| Work | Figure | Ours | Floor | Against | Theirs | Ratio |");
    println!("|---|---|--:|--:|---|--:|--:|");
    let mut bars = Vec::new();
    for &Row { name: work, scene, figure, ours, against } in ROWS {
        let mut programs = vec![ours, against];
        // The floor has one array texture, and those stop at 256 layers.
        let floor_can = !scene.contains(" 1000 ") && is_of_sprites(scene);
        programs.extend((against != Program::Floor && floor_can).then_some(Program::Floor));
        let mut best = [f64::NAN; 3];
        for _ in 0..rounds {
            for (best, program) in best.iter_mut().zip(&programs).filter(|(_, p)| p.is_in(folder)) {
                *best = best.min(program.run(folder, scene, figure, None)?);
            }
        }
        let (unit, per) = match figure {
            "cpu_ms" => ("CPU ms", 1.0),
            "process_cpu_ms" => ("process ms", 1.0),
            "ms" => ("frame ms", 1.0),
            _ => ("peak MiB", 1024.0),
        };
        let [our, their, floor] = best.map(|figure| figure / per);
        let floor = if floor.is_nan() { String::new() } else { format!("{floor:.2}") };
        let (name, ratio) = (against.name(), our / their);
        if !against.is_in(folder) {
            println!("| {work} | {unit} | {our:.2} | {floor} | {name} | not run | |");
            continue;
        }
        println!("| {work} | {unit} | {our:.2} | {floor} | {name} | {their:.2} | {ratio:.3} |");
        bars.extend((figure == "cpu_ms").then_some((work, name, our, their)));
    }
    Ok(std::fs::write(folder.join("chart.svg"), chart(&bars)?)?)
}

/// The other scenes start with a name.
fn is_of_sprites(scene: &str) -> bool {
    scene.starts_with(char::is_numeric)
}

fn check_pictures(folder: &Path) -> Result<()> {
    for scene in
        ["3000 1 deferred 1 32 2", "3000 8 back_to_front 1 32 2", "game 5000 30 8", "meshes placed"]
    {
        let picture = |program: Program| -> Result<Image> {
            let path = folder.join(format!("{}.png", program.name()));
            program.run(folder, scene, "ms", Some(&path))?;
            Ok(Image::load(path)?)
        };
        let ours = picture(Program::Ours(&[]))?;
        let others = [
            Program::Ours(&["--atlas"]),
            Program::Floor,
            Program::Macroquad,
            Program::MacroquadAtlas,
        ];
        let draws_it = |other| is_of_sprites(scene) || other == Program::MacroquadAtlas;
        for other in others.into_iter().filter(|&other| other.is_in(folder) && draws_it(other)) {
            let theirs = picture(other)?;
            let differences =
                ours.as_rgba().iter().zip(theirs.as_rgba()).map(|(a, b)| f64::from(a.abs_diff(*b)));
            let mean = differences.sum::<f64>() / (ours.pixels().len() * 3) as f64;
            let line =
                format!("{scene}: {}'s picture differs by {mean:.3} a channel", other.name());
            if mean >= AGREEMENT {
                return Err(format!("{line}: see {}", folder.display()).into());
            }
            eprintln!("{line}");
        }
    }
    Ok(())
}

/// A pair of bars for each work, scaled to the longer one.
fn chart(bars: &[(&str, &str, f64, f64)]) -> Result<String> {
    let height = 44 + 46 * bars.len();
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='800' height='{height}' fill='white'/>\n\
         <text x='12' y='24' font-weight='bold'>CPU time a frame (shorter is better; each pair has its own scale)</text>\n"
    );
    for (y, &(work, peer, ours, theirs)) in (42..).step_by(46).zip(bars) {
        writeln!(svg, "<text x='12' y='{}'>{work}</text>", y + 22)?;
        for (y, name, time, color) in
            [(y, "spritebatch", ours, "#2b6cb0"), (y + 18, peer, theirs, "#a0aec0")]
        {
            let width = 360.0 * time / ours.max(theirs);
            writeln!(svg, "<rect x='230' y='{y}' width='{width:.0}' height='16' fill='{color}'/>")?;
            writeln!(
                svg,
                "<text x='{:.0}' y='{}'>{time:.2} ms {name}</text>",
                236.0 + width,
                y + 13
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}
