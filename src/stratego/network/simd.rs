//! Vector instructions, chosen at run time.

/// The widths of the accumulator and of the hidden layer.
pub(in crate::stratego) const WIDTH: usize = 64;
pub(in crate::stratego) const HIDDEN: usize = 32;

/// A signed byte for each weight of a feature.
pub(super) type Row = [u8; WIDTH];

/// The weights by which two inputs reach each hidden unit, as `pmaddwd` takes them.
pub(super) type PairWeights = [[i16; 2]; HIDDEN];

/// What the processor can do. Only [`vectorized`] makes one that claims more than the least.
#[derive(Debug, Clone, Copy)]
pub(in crate::stratego) struct Instructions {
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

impl Instructions {
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        avx2: false,
    };

    /// `sums` plus the `chosen` rows, each sum held within `(least, most)`.
    #[inline(always)]
    pub(super) fn accumulate(
        self,
        sums: &[i16; WIDTH],
        rows: &[Row],
        chosen: &[u16],
        (least, most): (i16, i16),
    ) -> [i16; WIDTH] {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is set only once the processor has been found to have it.
            return unsafe { avx2::accumulate(sums, rows, chosen, (least, most)) };
        }
        let mut sums = *sums;
        for &row in chosen {
            for (sum, &weight) in sums.iter_mut().zip(&rows[usize::from(row)]) {
                *sum = sum.wrapping_add(weight.cast_signed().into());
            }
        }
        sums.map(|sum| sum.clamp(least, most))
    }

    /// Adds each pair of inputs, times its weights, to `sums`.
    #[inline(always)]
    pub(super) fn multiply_add(
        self,
        sums: &mut [i32; HIDDEN],
        weights: &[PairWeights],
        inputs: &[[i16; 2]],
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as above.
            return unsafe { avx2::multiply_add(sums, weights, inputs) };
        }
        for (weights, &[x, y]) in weights.iter().zip(inputs) {
            for (sum, &[v, w]) in sums.iter_mut().zip(weights) {
                let products =
                    (i32::from(v) * i32::from(x)).wrapping_add(i32::from(w) * i32::from(y));
                *sum = sum.wrapping_add(products);
            }
        }
    }
}

/// Does `work`, compiled for AVX2 where the processor has it. Only what is inlined into it gains,
/// so the closure and the loops that it calls must be `#[inline(always)]`.
#[inline(always)]
pub(in crate::stratego) fn vectorized<T>(work: impl FnOnce(Instructions) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has the features that the function is compiled for.
        return unsafe { avx2::run(work) };
    }
    work(Instructions::PORTABLE)
}

/// By hand, since the compiler does not find `pmaddwd`, and the tests' build vectorises nothing.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::*;

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub fn run<T>(work: impl FnOnce(Instructions) -> T) -> T {
        work(Instructions { avx2: true })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn accumulate(
        sums: &[i16; WIDTH],
        rows: &[Row],
        chosen: &[u16],
        (least, most): (i16, i16),
    ) -> [i16; WIDTH] {
        let mut lanes: [__m256i; WIDTH / 16] = must_cast(*sums);
        for &row in chosen {
            let bytes: [__m128i; WIDTH / 16] = must_cast(rows[usize::from(row)]);
            for at in 0..WIDTH / 16 {
                lanes[at] = _mm256_add_epi16(lanes[at], _mm256_cvtepi8_epi16(bytes[at]));
            }
        }
        for lane in &mut lanes {
            *lane = _mm256_min_epi16(
                _mm256_max_epi16(*lane, _mm256_set1_epi16(least)),
                _mm256_set1_epi16(most),
            );
        }
        must_cast(lanes)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn multiply_add(sums: &mut [i32; HIDDEN], weights: &[PairWeights], inputs: &[[i16; 2]]) {
        let mut lanes: [__m256i; HIDDEN / 8] = must_cast(*sums);
        for (&weights, &pair) in weights.iter().zip(inputs) {
            let weights: [__m256i; HIDDEN / 8] = must_cast(weights);
            let pair = _mm256_set1_epi32(must_cast(pair));
            for at in 0..HIDDEN / 8 {
                lanes[at] = _mm256_add_epi32(lanes[at], _mm256_madd_epi16(weights[at], pair));
            }
        }
        *sums = must_cast(lanes);
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::game::{Rng, Seed};

    /// Any numbers at all, so that the sums overflow too.
    #[test]
    fn the_processor_s_instructions_give_the_portable_results() {
        let mut rng = Rng::new(Seed(1));
        let mut any = || rng.below(1 << 16) as u16;
        for count in 0..200 {
            let rows: [Row; 16] = from_fn(|_| from_fn(|_| any() as u8));
            let chosen: Vec<u16> = (0..count).map(|_| any() % 16).collect();
            let weights: [PairWeights; WIDTH / 2] =
                from_fn(|_| from_fn(|_| [any() as i16, any() as i16]));
            let (start, least) = (from_fn(|_| any() as i16), -((any() >> 1) as i16));
            let run = |instructions: Instructions| {
                let (inputs, mut sums) =
                    (instructions.accumulate(&start, &rows, &chosen, (least, 9_000)), [7; HIDDEN]);
                instructions.multiply_add(&mut sums, &weights, inputs.as_chunks().0);
                (inputs, sums)
            };
            assert_eq!(vectorized(run), run(Instructions::PORTABLE));
        }
    }
}
