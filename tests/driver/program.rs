//! Makes the Vulkan driver fail as a real one does. That affects the whole process, so it is a
//! program of its own, which `tests/render/driver.rs` runs.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod checks;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod stand_in;

fn main() -> Result<(), &'static str> {
    cfg_select! {
        all(target_os = "linux", target_env = "gnu") => { checks::run() }
        _ => { Err("this program needs Linux and glibc") }
    }
}
