//! Vector instructions, chosen at run time.

/// Does `work`, compiled for AVX2 where the processor has it. Only what is inlined into it gains,
/// so the closure and the loops that it calls must be `#[inline(always)]`.
#[inline(always)]
pub(in crate::stratego) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
