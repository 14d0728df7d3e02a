//! The long search. It runs in a second process, which is started again when a file kills it.

use super::search::{Search, Target, save};
use super::trial::{EXTENSION, Finding};
use rustix::time::{ClockId, clock_gettime};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

/// A picture of the largest size takes a few gibibytes on its way to a software device.
const MAX_KIBIBYTES: u64 = 5 << 20;
/// CPU seconds for one file, so that a busy machine makes no findings.
const HANG_SECONDS: f64 = 10.0;
const SLOW_SECONDS: f64 = 1.0;
/// What a file that loads may take besides.
const SECONDS_PER_PIXEL: f64 = 1e-7;

pub fn run(target: &Target, seconds: f64) {
    match std::env::var_os("FUZZ_WORKER") {
        Some(folder) => work(target, folder.as_ref(), seconds),
        None => supervise(target, seconds),
    }
}

fn supervise(target: &Target, seconds: f64) {
    let (mut spent, mut tried, mut loaded, mut found) = (0.0, 0.0, 0.0, BTreeSet::new());
    while spent < seconds {
        let folder = tempfile::tempdir().unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("ulimit -c 0; ulimit -d {MAX_KIBIBYTES}; exec \"$@\""), "sh"])
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", target.name, "--nocapture"])
            .env("FUZZ_WORKER", folder.path())
            .env("FUZZ_SECONDS", (seconds - spent).to_string())
            .output()
            .unwrap();
        let [said, complaint] =
            [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
        let reports = |tag| said.lines().filter_map(move |line| Some(line.split_once(tag)?.1));
        let progress = reports("progress: ").next_back().unwrap_or_else(|| panic!("{complaint}"));
        for (sum, more) in
            [&mut spent, &mut tried, &mut loaded].into_iter().zip(progress.split(' '))
        {
            *sum += more.parse::<f64>().unwrap();
        }
        found.extend(reports("found: ").map(PathBuf::from));
        if !output.status.success() {
            let last_words = complaint.lines().rfind(|line| !line.starts_with("note:"));
            let mut kind = format!("death: {}", last_words.unwrap_or_default());
            kind.retain(|letter| !letter.is_ascii_digit());
            let finding = Finding { kind, detail: format!("{}\n{complaint}", output.status) };
            found.insert(save(target, &finding, &file_on_trial(folder.path())));
        }
    }
    println!("{}: {spent:.0} CPU seconds, {tried} files, {loaded} loaded", target.name);
    assert!(found.is_empty(), "see the .txt beside each of {found:#?}");
}

fn file_on_trial(folder: &Path) -> Vec<u8> {
    let mut paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    std::fs::read(paths.find(|path| path.extension() == Some(EXTENSION.as_ref())).unwrap()).unwrap()
}

fn cpu_seconds() -> f64 {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap().as_secs_f64()
}

fn work(target: &Target, folder: &Path, seconds: f64) {
    /// When the latest file was begun, the files tried, and those that loaded.
    static PROGRESS: Mutex<(f64, usize, usize)> = Mutex::new((0.0, 0, 0));
    let mut search = Search::new(
        target,
        Some(folder),
        SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos() as _,
    );
    let start = cpu_seconds();
    PROGRESS.lock().unwrap().0 = start;
    let report = move || {
        let (begun, tried, loaded) = *PROGRESS.lock().unwrap();
        println!("progress: {} {tried} {loaded}", cpu_seconds() - start);
        begun
    };
    report();
    std::thread::spawn(move || {
        while report() + HANG_SECONDS > cpu_seconds() {
            std::thread::sleep(Duration::from_millis(500));
        }
        eprintln!("the file hangs");
        std::process::exit(1);
    });
    let (mut tried, mut begun) = (0, start);
    while begun - start < seconds {
        if let Err((finding, bytes)) = search.step() {
            println!("found: {}", save(target, &finding, &bytes).display());
        }
        let allowed = SLOW_SECONDS + SECONDS_PER_PIXEL * search.latest_pixels as f64;
        if cpu_seconds() - begun > allowed {
            // Again, since the driver may have been compiling a shader.
            let (file, begun) = (file_on_trial(folder), cpu_seconds());
            PROGRESS.lock().unwrap().0 = begun;
            search.repeat(&file);
            let took = cpu_seconds() - begun;
            if took > allowed {
                let finding = Finding { kind: "slow".into(), detail: format!("{took} seconds") };
                println!("found: {}", save(target, &finding, &file).display());
            }
        }
        (tried, begun) = (tried + 1, cpu_seconds());
        *PROGRESS.lock().unwrap() = (begun, tried, search.loaded);
    }
    report();
}
