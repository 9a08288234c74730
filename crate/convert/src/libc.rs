//! The part of the C library that ufbx needs and Rust's own runtime does not export.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ffi::c_int;

/// ufbx asks for no more than this.
const ALIGNMENT: usize = 8;

#[unsafe(no_mangle)]
extern "C" fn ufbx_malloc(size: usize) -> *mut u8 {
    // SAFETY: the size is not zero.
    Layout::from_size_align(size.max(1), ALIGNMENT)
        .map_or(std::ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ufbx_realloc(block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
    let moved = ufbx_malloc(size);
    if !moved.is_null() && !block.is_null() {
        // SAFETY: ufbx passes a block of its own with its size, and the new one is apart from it.
        unsafe {
            moved.copy_from_nonoverlapping(block, size.min(old_size));
            ufbx_free(block, old_size);
        }
    }
    moved
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ufbx_free(block: *mut u8, size: usize) {
    if !block.is_null() {
        // SAFETY: ufbx passes the size that it asked for, of which this layout was made.
        unsafe { alloc::dealloc(block, Layout::from_size_align_unchecked(size.max(1), ALIGNMENT)) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn memchr(bytes: *const u8, wanted: c_int, count: usize) -> *const u8 {
    // SAFETY: the caller has `count` bytes there.
    (0..count)
        .map(|offset| unsafe { bytes.add(offset) })
        .find(|&byte| unsafe { *byte } == wanted as u8)
        .unwrap_or_default()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strncmp(left: *const u8, right: *const u8, count: usize) -> c_int {
    // SAFETY: both end in a zero or have `count` bytes, and the search stops at whichever comes first.
    let mut pairs = (0..count).map(|offset| unsafe { (*left.add(offset), *right.add(offset)) });
    pairs
        .find(|&(left, right)| left != right || left == 0)
        .map_or(0, |(left, right)| c_int::from(left) - c_int::from(right))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn strcmp(left: *const u8, right: *const u8) -> c_int {
    // SAFETY: both end in a zero.
    unsafe { strncmp(left, right, usize::MAX) }
}

#[unsafe(no_mangle)]
extern "C" fn nextafter(from: f64, toward: f64) -> f64 {
    libm::nextafter(from, toward)
}

#[unsafe(no_mangle)]
extern "C" fn isnan(value: f64) -> c_int {
    value.is_nan().into()
}
