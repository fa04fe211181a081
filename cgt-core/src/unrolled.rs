//! `map` on short arrays, for hot loops.
//!
//! The standard one is often left as a call, which costs more than the arithmetic that it does.

pub(crate) trait Unrolled<T, const N: usize> {
    /// As [`array::map`].
    fn map_unrolled<U>(self, map: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! unrolled {
    ($length:literal: $($item:ident),*) => {
        impl<T> Unrolled<T, $length> for [T; $length] {
            #[inline(always)]
            fn map_unrolled<U>(self, mut map: impl FnMut(T) -> U) -> [U; $length] {
                let [$($item),*] = self;
                [$(map($item)),*]
            }
        }
    };
}
unrolled!(2: a, b);
unrolled!(4: a, b, c, d);

/// As [`array::map`], for an array of any length whose items keep their type.
#[inline(always)]
pub(crate) fn each<T: Copy, const N: usize>(mut items: [T; N], map: impl Fn(T) -> T) -> [T; N] {
    for item in &mut items {
        *item = map(*item);
    }
    items
}
