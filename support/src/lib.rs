//! What the tests, the benchmarks and the replay program share. A browser gets only [`replay`].

pub mod replay;

cfg_select! {
    target_arch = "wasm32" => {}
    _ => {
        pub mod allocator;
        mod compare;
        pub mod conformance;
        mod device;
        pub mod files;
        mod folder;
        pub mod limits;
        mod picture;
        pub mod soak;
        mod values;

        pub use {compare::*, device::*, folder::*, picture::*, values::*};
    }
}
