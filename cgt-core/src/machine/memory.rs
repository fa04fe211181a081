//! What the operating system says about memory.

use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;

use super::Instant;

/// What is taken to be available where the system does not tell: half of a 32-bit address space.
const ASSUMED: u64 = 2 << 30;

/// The resident size of this process in bytes, if the system tells it.
pub(crate) fn resident() -> Option<u64> {
    cfg_select! {
        target_family = "wasm" => None,
        _ => memory_stats::memory_stats().map(|stats| stats.physical_mem as u64),
    }
}

/// As [`resident`], but up to half a millisecond old: asking takes longer than many calls do.
pub(crate) fn recently_resident() -> Option<u64> {
    const MAX_AGE: Duration = Duration::from_micros(500);
    static LATEST: Mutex<Option<(Instant, Option<u64>)>> = Mutex::new(None);
    if let Some((asked, bytes)) = *LATEST.lock()
        && asked.elapsed() < MAX_AGE
    {
        return bytes;
    }
    let bytes = resident();
    *LATEST.lock() = Some((Instant::now(), bytes));
    bytes
}

/// The most memory that this process can have: the least of the machine's, that of its control
/// group (as a container, Slurm or systemd sets it), and that of `ulimit`.
pub(crate) fn available() -> u64 {
    static AVAILABLE: LazyLock<u64> = LazyLock::new(|| {
        let limits = physical_limits().into_iter().chain([address_space()]);
        let known = limits.flatten().filter(|&bytes| bytes > 0);
        known.min().unwrap_or(ASSUMED)
    });
    *AVAILABLE
}

/// The memory of the machine, and of this process's control group and those above it.
#[cfg(not(target_family = "wasm"))]
fn physical_limits() -> [Option<u64>; 2] {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let Ok(mut system) = System::new() else {
        return [None; 2];
    };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    let group = own.or_else(|| system.cgroup_limits());
    [
        Some(system.total_memory()),
        group.map(|group| group.total_memory),
    ]
}

#[cfg(target_family = "wasm")]
fn physical_limits() -> [Option<u64>; 0] {
    []
}

/// The limit of `ulimit -v` or `ulimit -d`, if there is one.
pub(super) fn address_space() -> Option<u64> {
    cfg_select! {
        target_os = "linux" => {
            use rustix::process::{Resource, getrlimit};
            let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
            limits.into_iter().flatten().min()
        }
        _ => None,
    }
}

/// Hands freed memory back to the system. glibc keeps it otherwise, and it would count as in use.
#[allow(unsafe_code)]
pub(crate) fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `malloc_trim` has no preconditions, is thread-safe, and touches only free chunks.
    unsafe {
        libc::malloc_trim(0);
    }
}
