//! The standard allocator, with wasm memory grown in large steps.
//!
//! By itself it grows by 64 kB at a time. V8 may collect garbage at each step, which can take longer than the work that
//! needed the memory.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;

const HEADROOM: Layout = Layout::new::<[u8; 4 << 20]>();

struct WithHeadroom;

#[global_allocator]
static ALLOCATOR: WithHeadroom = WithHeadroom;

/// If `allocate` grows the memory, it is grown some more, which the allocator then has for later requests.
#[inline(always)]
fn with_headroom(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pages = memory_size::<0>();
    let block = allocate();
    if memory_size::<0>() != pages {
        add_headroom();
    }
    block
}

#[cold]
fn add_headroom() {
    // SAFETY: the layout has a size, and the block is freed with it.
    unsafe {
        let block = std::hint::black_box(System.alloc(HEADROOM));
        if !block.is_null() {
            System.dealloc(block, HEADROOM);
        }
    }
}

// None may be inlined. `System` reads a header in front of each block, and where LLVM sees both that and the allocation,
// it takes the read for one out of bounds.
//
// SAFETY: every call goes to `System` as it came.
unsafe impl GlobalAlloc for WithHeadroom {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        with_headroom(|| unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        with_headroom(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        with_headroom(|| unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
