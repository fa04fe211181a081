//! The allocator of `cgt-cli`. It is the system's, but when the system refuses memory, as under
//! `ulimit -v`, the program ends with a message and exit code 3, where Rust would abort.
//!
//! A program chooses it by naming this crate. It is apart from the library `cgt-cli` so that a
//! program may choose another, and so that it is optimised.
//!
//! ```
//! use cgt_allocator as _;
//! ```

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// That of any limit.
const EXIT_CODE: i32 = 3;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

struct Allocator;

#[inline(always)]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { refused() } else { block }
}

#[cold]
fn refused() -> ! {
    // Nothing here may allocate.
    let _ = std::io::stderr().write_all(b"error: the system has no more memory for this process\n");
    std::process::exit(EXIT_CODE)
}

#[allow(unsafe_code)]
// SAFETY: each method hands its caller's promises on to `System`, gives back what that gives, and
// does not unwind.
unsafe impl GlobalAlloc for Allocator {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) })
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(always)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
