//! Room for a compiler that recurses.

use crate::base::Result;

/// Runs `compile` with enough stack for this WGSL. naga recurses once for each operator of a sum
/// and each `else if` of a chain, in checking an effect and again inside wgpu.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn with_stack_for<T: Send>(wgsl: &str, compile: impl FnOnce() -> T + Send) -> Result<T> {
    /// For the passes that see only what is within the limits on nesting.
    const BASE_BYTES: usize = 16 << 20;
    /// Above what parsing takes for a level in a debug build. Only what is used takes memory.
    const LEVEL_BYTES: usize = 32 << 10;
    // Each level is opened by one of these.
    let levels = wgsl.bytes().filter(|byte| b"+-*/%&|^!~<>.([{".contains(byte)).count();
    let bytes = levels.saturating_mul(LEVEL_BYTES).saturating_add(BASE_BYTES);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, compile);
        let thread = thread.map_err(|error| {
            let message = format!("there is no memory to compile this much WGSL ({error})");
            crate::base::Error::too_large(message).caused_by(error)
        })?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// A browser has no threads to give a stack to.
#[cfg(target_arch = "wasm32")]
pub(crate) fn with_stack_for<T>(_: &str, compile: impl FnOnce() -> T) -> Result<T> {
    Ok(compile())
}
