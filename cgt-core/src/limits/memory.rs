//! What the operating system says about memory.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The resident size of this process in bytes, or 0 where the system does not tell.
pub(crate) fn resident_memory() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// 60% of the memory of the machine or, if that is less, of the container.
pub(super) fn default_max_memory() -> u64 {
    static LIMIT: LazyLock<u64> = LazyLock::new(|| {
        let ram = MemoryRefreshKind::nothing().with_ram();
        let system = System::new_with_specifics(RefreshKind::nothing().with_memory(ram));
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        let known = container
            .into_iter()
            .chain([system.total_memory()])
            .filter(|&bytes| bytes > 0);
        known.min().map_or(4 << 30, |bytes| bytes / 5 * 3)
    });
    *LIMIT
}

/// Hands freed memory back to the system. glibc keeps it otherwise, and it would count as in use.
#[allow(unsafe_code)]
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` has no preconditions, is thread-safe, and touches only free chunks.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// A size as people write it: `64 MiB`, `1.5 GiB`.
pub(super) fn describe(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    let (unit, name) = units
        .into_iter()
        .find(|&(unit, _)| bytes >= unit)
        .unwrap_or((1, "bytes"));
    format!(
        "{} {name}",
        (bytes as f64 / unit as f64 * 10.0).round() / 10.0
    )
}
