//! Instructions that only some processors have.

#![allow(unsafe_code)]

/// Starts to bring `item` into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no visible effect, and SSE is part of every x86-64 processor.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Defines a function that gives the result of a BMI2 instruction, if this processor does it
/// quickly. Assembly, unlike the intrinsic, is inlined into code that is built for any x86-64.
macro_rules! bmi2 {
    ($instruction:ident) => {
        #[inline(always)]
        pub(crate) fn $instruction(bits: u64, mask: u64) -> Option<u64> {
            #[cfg(target_arch = "x86_64")]
            if x86::has_fast_bmi2() {
                let result;
                // SAFETY: the processor has the instruction, which reads two registers and writes a third.
                unsafe {
                    std::arch::asm!(
                        concat!(stringify!($instruction), " {}, {}, {}"),
                        lateout(reg) result,
                        in(reg) bits,
                        in(reg) mask,
                        options(pure, nomem, nostack, preserves_flags)
                    );
                }
                return Some(result);
            }
            let _ = (bits, mask);
            None
        }
    };
}
bmi2!(pext);
bmi2!(pdep);

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__cpuid;
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const FAST: u8 = 1;
    const SLOW: u8 = 2;

    static BMI2: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline(always)]
    pub(super) fn has_fast_bmi2() -> bool {
        match BMI2.load(Relaxed) {
            FAST => true,
            state => state == UNKNOWN && detect(),
        }
    }

    #[cold]
    fn detect() -> bool {
        let name = __cpuid(0);
        let vendor = [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes);
        let fast = std::is_x86_feature_detected!("bmi2")
            && !is_microcoded(vendor.as_flattened(), __cpuid(1).eax);
        BMI2.store(if fast { FAST } else { SLOW }, Relaxed);
        fast
    }

    /// Before Zen 3, which is family 0x19, AMD's designs take about a hundred cycles for `pext`.
    fn is_microcoded(vendor: &[u8], signature: u32) -> bool {
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < 0x19
    }

    #[test]
    fn amd_before_zen_3_takes_the_portable_path() {
        let [excavator, zen_2, zen_3, zen_5] = [0x660f01, 0x830f10, 0xa00f11, 0xb40f40];
        for (signature, slow) in [
            (excavator, true),
            (zen_2, true),
            (zen_3, false),
            (zen_5, false),
        ] {
            assert_eq!(is_microcoded(b"AuthenticAMD", signature), slow);
        }
        assert!(is_microcoded(b"HygonGenuine", 0x900f01));
        assert!(!is_microcoded(b"GenuineIntel", 0x306c3));
    }
}
