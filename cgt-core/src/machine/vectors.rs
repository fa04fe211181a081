//! Plain loops, compiled for each set of vector instructions, of which one is chosen at run time.
//!
//! There is no set for AVX-512, which made the loops that use this no quicker than AVX2.

#![allow(unsafe_code)]

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    /// Those that every processor of the target has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

impl Vectors {
    pub(crate) fn widest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if std::is_x86_feature_detected!("avx2") {
            return Self(Instructions::Avx2);
        }
        Self(Instructions::Portable)
    }

    /// Every set that this processor has, with the widest last. They may be the same.
    #[cfg(test)]
    pub(crate) fn available() -> [Self; 2] {
        [Self(Instructions::Portable), Self::widest()]
    }

    /// Runs `work` with these instructions. They apply only to code that is inlined here, so `work`
    /// and what it calls in its loops must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Instructions::Portable => work(),
            // SAFETY: only `widest` makes this variant, once it has found the instructions.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { with_avx2(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
