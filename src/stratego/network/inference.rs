//! Integer inference, in the manner of NNUE: an item's rows are summed into an accumulator, which
//! passes through a clipped ReLU and two dense layers.
//!
//! Integer sums do not depend on their order, so every instruction set gives the same result.

use std::array::from_fn;
use std::borrow::Cow;

use super::input::Input;
use super::simd::{HIDDEN, Instructions, PairWeights, Row, WIDTH};

/// What stands for 1 in a row or an activation, and in a dense weight.
pub(in crate::stratego) const ONE: i16 = 128;
pub(in crate::stratego) const DENSE_ONE: i16 = 512;

/// Where the ReLU is clipped. Forty pieces at this level still sum within 16 bits.
pub(in crate::stratego) const CEILING: i16 = 3 * ONE;

/// A network whose dense part takes `IN` numbers and gives `OUT`.
#[derive(Clone)]
pub(in crate::stratego) struct Network<const IN: usize, const OUT: usize> {
    rows: Cow<'static, [Row]>,
    hidden: Vec<PairWeights>,
    hidden_biases: [i32; HIDDEN],
    /// For each output, its weights and its bias.
    output: [([i32; HIDDEN], i32); OUT],
}

impl<const IN: usize, const OUT: usize> Network<IN, OUT> {
    /// The weights and biases of the dense layers.
    pub const DENSE: usize = (IN + 1) * HIDDEN + (HIDDEN + 1) * OUT;

    /// `dense` has little-endian 16-bit numbers: the weights of each input, the hidden units'
    /// biases, the weights of each output, and the outputs' biases.
    pub fn new(rows: Cow<'static, [Row]>, dense: &[u8]) -> Self {
        let mut numbers = dense.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut layer = || -> [i16; HIDDEN] { from_fn(|_| numbers.next().unwrap_or(0)) };
        let interleaved = |[one, other]: [[i16; HIDDEN]; 2]| from_fn(|at| [one[at], other[at]]);
        let hidden = (0..IN / 2).map(|_| interleaved([layer(), layer()])).collect();
        let bias = |bias| i32::from(bias) * i32::from(ONE);
        let (hidden_biases, weights, biases): (_, [_; OUT], _) =
            (layer().map(bias), from_fn(|_| layer()), layer());
        let output = from_fn(|at| (weights[at].map(i32::from), bias(biases[at])));
        Self { rows, hidden, hidden_biases, output }
    }

    /// The sum of the rows that all items share.
    #[inline(always)]
    fn shared(&self, instructions: Instructions, input: &Input) -> [i16; WIDTH] {
        instructions.accumulate(&[0; WIDTH], &self.rows, input.shared(), (i16::MIN, i16::MAX))
    }

    #[inline(always)]
    fn activate(
        &self,
        instructions: Instructions,
        shared: &[i16; WIDTH],
        rows: &[u16],
    ) -> [i16; WIDTH] {
        instructions.accumulate(shared, &self.rows, rows, (0, CEILING))
    }

    #[inline(always)]
    fn head(&self, instructions: Instructions, inputs: &[i16; IN]) -> [f32; OUT] {
        let (mut hidden, mut outputs) = (self.hidden_biases, [0.0; OUT]);
        instructions.multiply_add(&mut hidden, &self.hidden[..IN / 2], inputs.as_chunks().0);
        for (output, (weights, bias)) in outputs.iter_mut().zip(&self.output) {
            let mut sum = *bias;
            for at in 0..HIDDEN {
                let unit = hidden[at].max(0) >> DENSE_ONE.ilog2();
                sum = sum.wrapping_add(unit.wrapping_mul(weights[at]));
            }
            *output = sum as f32 / (f32::from(ONE) * f32::from(DENSE_ONE));
        }
        outputs
    }
}

impl<const OUT: usize> Network<WIDTH, OUT> {
    /// Gives the outputs of each item.
    #[inline(always)]
    pub fn each(&self, instructions: Instructions, input: &Input, outputs: &mut Vec<[f32; OUT]>) {
        let shared = self.shared(instructions, input);
        outputs.clear();
        for at in 0..input.len() {
            outputs.push(
                self.head(instructions, &self.activate(instructions, &shared, input.item(at))),
            );
        }
    }
}

impl Network<{ 2 * WIDTH }, 1> {
    /// The output for the sum of the `first` so many items beside the sum of the others.
    #[inline(always)]
    pub fn pooled(&self, instructions: Instructions, input: &Input, first: usize) -> f32 {
        let (shared, mut pools) = (self.shared(instructions, input), [0; 2 * WIDTH]);
        for at in 0..input.len() {
            let pool = &mut pools[if at < first { 0 } else { WIDTH }..][..WIDTH];
            for (sum, unit) in
                pool.iter_mut().zip(self.activate(instructions, &shared, input.item(at)))
            {
                *sum = unit.wrapping_add(*sum);
            }
        }
        self.head(instructions, &pools)[0]
    }
}
