//! Stands between wgpu and the Vulkan loader, by answering this process's calls of `dlsym`.
#![expect(unsafe_code, reason = "it wraps C functions")]

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// While set, allocations give `VK_ERROR_OUT_OF_DEVICE_MEMORY`.
pub static FULL: AtomicBool = AtomicBool::new(false);
/// While set, submits and waits give `VK_ERROR_DEVICE_LOST`.
pub static LOST: AtomicBool = AtomicBool::new(false);
static REAL: [AtomicUsize; 6] = [const { AtomicUsize::new(0) }; 6];

type Find = extern "C" fn(usize, *const c_char) -> usize;
type Call = extern "C" fn(usize, usize, usize, usize) -> i32;

unsafe extern "C" {
    fn dlvsym(library: isize, name: *const c_char, version: *const c_char) -> Find;
}

#[unsafe(no_mangle)]
extern "C" fn dlsym(library: usize, name: *const c_char) -> usize {
    const NEXT: isize = -1;
    // SAFETY: glibc has had this function, of this type, since that version.
    let real = unsafe { dlvsym(NEXT, c"dlsym".as_ptr(), c"GLIBC_2.34".as_ptr()) };
    wrap(real(library, name), name)
}

fn wrap(real: usize, name: *const c_char) -> usize {
    // SAFETY: it is the name that a C caller gave.
    let (slot, ours) = match unsafe { CStr::from_ptr(name) }.to_bytes() {
        _ if real == 0 => return 0,
        b"vkGetInstanceProcAddr" => (0, find::<0> as Find as usize),
        b"vkGetDeviceProcAddr" => (1, find::<1> as Find as usize),
        b"vkAllocateMemory" => (2, call::<2> as Call as usize),
        b"vkQueueSubmit" => (3, call::<3> as Call as usize),
        b"vkWaitSemaphores" => (4, call::<4> as Call as usize),
        b"vkGetSemaphoreCounterValue" => (5, call::<5> as Call as usize),
        _ => return real,
    };
    REAL[slot].store(real, SeqCst);
    ours
}

extern "C" fn find<const SLOT: usize>(owner: usize, name: *const c_char) -> usize {
    // SAFETY: `wrap` stored a function of this type before it gave this one out.
    let real = unsafe { transmute::<usize, Find>(REAL[SLOT].load(SeqCst)) };
    wrap(real(owner, name), name)
}

extern "C" fn call<const SLOT: usize>(a: usize, b: usize, c: usize, d: usize) -> i32 {
    // SAFETY: as in `find`. Each takes at most four arguments, all in integer registers.
    let real = unsafe { transmute::<usize, Call>(REAL[SLOT].load(SeqCst)) };
    match SLOT {
        2 if FULL.load(SeqCst) => -2,
        3.. if LOST.load(SeqCst) => -4,
        _ => real(a, b, c, d),
    }
}
