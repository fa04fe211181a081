//! 128-bit fingerprints of positions and values.

use std::hash::{Hash, Hasher};
use std::ops::AddAssign;

use xxhash_rust::xxh3::xxh3_128;

/// The fingerprint of a sum is the sum of those of its terms, in any order. There is no random
/// seed, so that node counts repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u128);

impl Fingerprint {
    #[inline]
    pub(crate) fn of(thing: &impl Hash) -> Self {
        let mut bytes = Bytes {
            bytes: [0; BLOCK],
            length: 0,
        };
        thing.hash(&mut bytes);
        bytes.fingerprint()
    }

    /// An unrelated fingerprint that stands for the negative of what this one does.
    pub(crate) fn negative(self) -> Self {
        Self(xxh3_128(&self.0.to_le_bytes()))
    }

    #[inline]
    pub(crate) fn halves(self) -> [u64; 2] {
        [(self.0 >> 64) as u64, self.0 as u64]
    }
}

impl AddAssign for Fingerprint {
    #[inline]
    fn add_assign(&mut self, term: Self) {
        self.0 = self.0.wrapping_add(term.0);
    }
}

/// All that `Hash` writes. The hashers of hash tables pad their input with zeros, and so confuse
/// `[1]` with `[1, 0]`, which is harmless only where keys are compared too.
struct Bytes {
    /// What was written, in which the fingerprint of a full block stands for that block.
    bytes: [u8; BLOCK],
    length: usize,
}

const BLOCK: usize = 128;

impl Bytes {
    #[inline]
    fn fingerprint(&self) -> Fingerprint {
        digest(&self.bytes[..self.length])
    }

    /// Takes at most half a block.
    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) {
        if self.length + bytes.len() > BLOCK {
            self.fold();
        }
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }

    #[cold]
    fn fold(&mut self) {
        let folded = self.fingerprint().0.to_le_bytes();
        self.bytes[..folded.len()].copy_from_slice(&folded);
        self.length = folded.len();
    }
}

#[inline(never)]
fn digest(bytes: &[u8]) -> Fingerprint {
    Fingerprint(xxh3_128(bytes))
}

macro_rules! integers {
    ($($write:ident $integer:ty),*) => {$(
        #[inline(always)]
        fn $write(&mut self, integer: $integer) {
            self.append(&integer.to_le_bytes());
        }
    )*};
}

impl Hasher for Bytes {
    /// With the length, in case a hand-written `Hash` leaves it out.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.write_usize(bytes.len());
        match bytes.len() <= BLOCK / 2 {
            true => self.append(bytes),
            false => self.write_u128(digest(bytes).0),
        }
    }

    integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128, write_usize usize);

    fn finish(&self) -> u64 {
        self.fingerprint().halves()[1]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Hashes its rows without their lengths: each at once, or a byte at a time.
    struct Rows<'a>(&'a [&'a [u8]], bool);

    impl Hash for Rows<'_> {
        fn hash<H: Hasher>(&self, state: &mut H) {
            for row in self.0 {
                match self.1 {
                    true => state.write(row),
                    false => row.iter().for_each(|&byte| state.write_u8(byte)),
                }
            }
        }
    }

    #[test]
    fn lengths_count_even_if_hash_leaves_them_out() {
        let zeros = [0; 400];
        for at_once in [true, false] {
            let of = |length| Fingerprint::of(&Rows(&[&[1], &zeros[..length]], at_once));
            assert_eq!((0..400).map(of).collect::<HashSet<_>>().len(), 400);
        }
        assert_ne!(
            Fingerprint::of(&Rows(&[&[1], &[2, 3]], true)),
            Fingerprint::of(&Rows(&[&[1, 2], &[3]], true))
        );
    }
}
