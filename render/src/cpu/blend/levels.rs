//! Runs a kernel with the widest instructions that the processor has.

use fearless_simd::Level;

#[cfg(not(test))]
#[inline]
pub(in crate::cpu) fn level() -> Level {
    Level::new()
}

/// Like `fearless_simd::dispatch!`, but with fewer copies of each kernel. Above all it has no scalar one where
/// every processor has vectors, since those of wide kernels take minutes to compile.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $kernel:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2()) {
            (Some(token), _) => dispatch!(@run token, $simd => $kernel),
            (_, Some(token)) => dispatch!(@run token, $simd => $kernel),
            _ => dispatch!(@run level.as_sse2().expect("x86-64 has SSE2"), $simd => $kernel),
        };
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let result = dispatch!(@run level.as_neon().expect("the target has Neon"), $simd => $kernel);
        #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
        let result = fearless_simd::dispatch!(level, $simd => $kernel);
        result
    }};
    (@run $token:expr, $simd:pat => $kernel:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || $kernel)
    }};
}
pub(in crate::cpu) use dispatch;

#[cfg(test)]
thread_local!(static LEVEL: std::cell::Cell<Level> = Level::new().into());

#[cfg(test)]
pub(in crate::cpu) fn level() -> Level {
    LEVEL.get()
}

/// Runs `draw` at every level that kernels use and this processor has, and gives the one result.
#[cfg(test)]
#[track_caller]
pub(in crate::cpu) fn same_at_every_level<T: PartialEq>(mut draw: impl FnMut() -> T) -> T {
    let (best, expected) = (Level::new(), draw());
    #[cfg(target_arch = "x86_64")]
    let lower = best.as_sse2().map(Level::Sse2).into_iter().chain(best.as_avx2().map(Level::Avx2));
    #[cfg(not(target_arch = "x86_64"))]
    let lower = [Level::baseline()];
    for level in lower {
        LEVEL.set(level);
        assert!(draw() == expected, "{level:?} differs from {best:?}");
    }
    LEVEL.set(best);
    expected
}
