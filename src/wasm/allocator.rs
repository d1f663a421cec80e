//! Grows the memory in steps that keep pace with the heap.
//!
//! talc is quicker and smaller than the standard allocator, but asks for 64 KiB at a time. V8 may collect
//! garbage at each request, which would be over a third of the time of decompiling a large module.
#![allow(unsafe_code, reason = "an allocator cannot be written without it, and this one only forwards")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::memory_size;
use std::sync::atomic::{AtomicUsize, Ordering};

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

const PAGE_BYTES: usize = 1 << 16;
/// The room that is made ahead is this part of what small blocks have taken so far.
const SHARE_AHEAD: usize = 4;

/// The pages that the memory has grown by for small blocks. A large one gets exactly its room.
static SMALL_BLOCK_PAGES: AtomicUsize = AtomicUsize::new(0);

static TALC: WasmDynamicTalc = new_wasm_dynamic_allocator();

struct GrowsAhead;

#[global_allocator]
static ALLOCATOR: GrowsAhead = GrowsAhead;

#[inline(always)]
fn watched(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pages = memory_size::<0>();
    let block = allocate();
    if memory_size::<0>() != pages && size < PAGE_BYTES {
        make_room(pages);
    }
    block
}

/// A block that is taken and given back leaves its pages with the allocator.
#[cold]
fn make_room(pages_before: usize) {
    let bytes = SMALL_BLOCK_PAGES.load(Ordering::Relaxed) / SHARE_AHEAD * PAGE_BYTES;
    // If there is no such room, the next small block still gets its page.
    _ = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes);
    SMALL_BLOCK_PAGES.fetch_add(memory_size::<0>() - pages_before, Ordering::Relaxed);
}

// SAFETY: each method hands its arguments to `TALC`, and returns what that gives.
unsafe impl GlobalAlloc for GrowsAhead {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        watched(layout.size(), || unsafe { TALC.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        watched(layout.size(), || unsafe { TALC.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        watched(size, || unsafe { TALC.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { TALC.dealloc(block, layout) }
    }
}
