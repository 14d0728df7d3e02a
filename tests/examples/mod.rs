//! The examples, run as programs. Tests of an example's own code are inside it.

mod frames;
mod manual;
mod platformer;
mod viewer;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};
use support::root;

/// Builds an example with this test's features, and gives the command that runs it.
pub fn example(name: &str) -> Command {
    static BUILT: LazyLock<Mutex<HashMap<String, PathBuf>>> = LazyLock::new(Mutex::default);
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    Command::new(built.entry(name.into()).or_insert_with(|| build(name)))
}

fn build(name: &str) -> PathBuf {
    let optional = [
        ("aseprite", cfg!(feature = "aseprite")),
        ("ttf", cfg!(feature = "ttf")),
        ("wgpu-30", cfg!(feature = "wgpu-30")),
    ];
    let mut features = vec!["window", "sheets", "bmfont", "xnb", "effects", "maps"];
    features.extend(optional.iter().filter(|(_, on)| *on).map(|(name, _)| *name));
    let mut cargo = build_tool(env!("CARGO"));
    cargo.current_dir(root("")).args([
        "build",
        "--message-format=json-render-diagnostics",
        "--example",
        name,
    ]);
    cargo.args(["--features", &features.join(",")]);
    cargo.args(cfg!(not(feature = "wgpu-31")).then_some("--no-default-features"));
    cargo.args(cfg!(not(debug_assertions)).then_some("--release"));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let path =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    path.last().unwrap()
}

/// Runs cargo, or a script that does. Build scripts watch some of the variables that cargo sets for
/// a test, and would run again.
pub fn build_tool(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (key, _) in std::env::vars_os() {
        let name = key.to_string_lossy();
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&key);
        }
    }
    command
}
