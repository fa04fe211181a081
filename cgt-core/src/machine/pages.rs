//! Large zero-filled arrays for tables that are read at random.
//!
//! Such tables spend their time on misses in the processor's caches and its page table. So large
//! ones are mapped directly, on huge pages, which also returns them to the system when dropped.

#![allow(unsafe_code)]

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// Smaller arrays come from the allocator.
const MAP_FROM: usize = 256 << 10;

/// Types that can live in freshly mapped memory.
///
/// # Safety
/// All-zero bytes must be a valid value, equal to the default. The type must need no drop, and an
/// alignment of at most 4096.
pub(crate) unsafe trait Zeroable: Default + Send + Sync {}

// SAFETY: an atomic integer has the layout of its integer, and its default is zero.
unsafe impl Zeroable for AtomicU32 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicU64 {}

/// A boxed slice that starts as zeros.
pub(crate) struct Zeroed<T> {
    items: NonNull<[T]>,
    /// Keeps `items` alive: one of the two is empty.
    _owner: (Vec<T>, Option<Mapping>),
}

// SAFETY: this owns its items like a `Vec`, and hands out only shared references to them.
unsafe impl<T: Send> Send for Zeroed<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Zeroed<T> {}

impl<T: Zeroable> Zeroed<T> {
    /// `None` if the system has no room.
    pub(crate) fn try_new(len: usize) -> Option<Self> {
        let bytes = len.checked_mul(size_of::<T>())?;
        if bytes < MAP_FROM || cfg!(target_family = "wasm") {
            let mut items = Vec::new();
            items.try_reserve_exact(len).ok()?;
            return Some(Self::filled(items, len));
        }
        let (start, map) = map(bytes)?;
        Some(Self {
            items: NonNull::slice_from_raw_parts(start.cast(), len),
            _owner: (Vec::new(), Some(map)),
        })
    }

    /// From the allocator, which ends the process if it has no room.
    pub(crate) fn small(len: usize) -> Self {
        Self::filled(Vec::with_capacity(len), len)
    }

    fn filled(mut items: Vec<T>, len: usize) -> Self {
        items.resize_with(len, T::default);
        Self {
            items: NonNull::from(items.as_mut_slice()),
            _owner: (items, None),
        }
    }
}

impl<T> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `items` lies in memory that `_owner` keeps alive and never moves. A vector's items
        // are initialised. A mapping is page-aligned and zero-filled, which is valid for `Zeroable`.
        unsafe { self.items.as_ref() }
    }
}

#[cfg(not(target_family = "wasm"))]
type Mapping = memmap2::MmapMut;

/// The start of `bytes` fresh bytes, and what keeps them alive.
#[cfg(not(target_family = "wasm"))]
fn map(bytes: usize) -> Option<(NonNull<u8>, Mapping)> {
    const HUGE_PAGE: usize = 2 << 20;
    let slack = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 0 };
    let mut map = Mapping::map_anon(bytes.checked_add(slack)?).ok()?;
    let mut skip = 0;
    if slack > 0 {
        skip = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        // Only a hint: ordinary pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Some((NonNull::from(&mut map[skip..]).cast(), map))
}

#[cfg(target_family = "wasm")]
type Mapping = ();

#[cfg(target_family = "wasm")]
fn map(_: usize) -> Option<(NonNull<u8>, Mapping)> {
    None
}
