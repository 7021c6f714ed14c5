//! Integer inference, in the manner of NNUE: an item's rows are summed into an accumulator, which
//! passes through a clipped ReLU and two dense layers.
//!
//! Integer sums do not depend on their order, so every instruction set gives the same result.

use std::borrow::Cow;

use super::input::Input;

/// The widths of the accumulator and of the hidden layer.
pub(in crate::stratego) const WIDTH: usize = 64;
pub(in crate::stratego) const HIDDEN: usize = 32;

/// What stands for 1 in a row or an activation, and in a dense weight.
pub(in crate::stratego) const ONE: i16 = 128;
pub(in crate::stratego) const DENSE_ONE: i16 = 512;

/// Where the ReLU is clipped. Forty pieces at this level still sum within 16 bits.
pub(in crate::stratego) const CEILING: i16 = 3 * ONE;

/// A dense layer.
#[derive(Clone)]
struct Layer<const IN: usize, const OUT: usize> {
    weights: Box<[[i16; IN]; OUT]>,
    biases: [i32; OUT],
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// Takes the weights of each output, and then the biases.
    fn read(numbers: &mut impl Iterator<Item = i16>) -> Self {
        let mut next = || numbers.next().unwrap_or(0);
        let weights = Box::new(std::array::from_fn(|_| std::array::from_fn(|_| next())));
        Self { weights, biases: std::array::from_fn(|_| i32::from(next()) * i32::from(ONE)) }
    }

    #[inline(always)]
    fn apply(&self, inputs: &[i16; IN]) -> [i32; OUT] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(self.weights.iter()) {
            let products = weights.iter().zip(inputs).map(|(&w, &x)| i32::from(w) * i32::from(x));
            *output = products.fold(*output, i32::wrapping_add);
        }
        outputs
    }
}

/// A network whose dense part takes `IN` numbers and gives `OUT`.
#[derive(Clone)]
pub(in crate::stratego) struct Network<const IN: usize, const OUT: usize> {
    /// A signed byte for each weight.
    rows: Cow<'static, [[u8; WIDTH]]>,
    hidden: Layer<IN, HIDDEN>,
    output: Layer<HIDDEN, OUT>,
}

impl<const IN: usize, const OUT: usize> Network<IN, OUT> {
    /// The weights and biases of the dense layers.
    pub const DENSE: usize = (IN + 1) * HIDDEN + (HIDDEN + 1) * OUT;

    /// `dense` has little-endian 16-bit numbers.
    pub fn new(rows: Cow<'static, [[u8; WIDTH]]>, dense: &[u8]) -> Self {
        let mut numbers = dense.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        Self { rows, hidden: Layer::read(&mut numbers), output: Layer::read(&mut numbers) }
    }

    #[inline(always)]
    fn accumulate(&self, mut sums: [i16; WIDTH], rows: &[u16]) -> [i16; WIDTH] {
        for &row in rows {
            for (sum, &weight) in sums.iter_mut().zip(&self.rows[usize::from(row)]) {
                *sum = sum.wrapping_add(weight.cast_signed().into());
            }
        }
        sums
    }

    #[inline(always)]
    fn activate(&self, shared: [i16; WIDTH], rows: &[u16]) -> [i16; WIDTH] {
        let mut sums = self.accumulate(shared, rows);
        sums.iter_mut().for_each(|sum| *sum = (*sum).clamp(0, CEILING));
        sums
    }

    #[inline(always)]
    fn head(&self, inputs: &[i16; IN]) -> [f32; OUT] {
        let mut hidden = [0; HIDDEN];
        for (unit, sum) in hidden.iter_mut().zip(self.hidden.apply(inputs)) {
            *unit = (sum / i32::from(DENSE_ONE)).clamp(0, i16::MAX.into()) as i16;
        }
        self.output.apply(&hidden).map(|sum| sum as f32 / (f32::from(ONE) * f32::from(DENSE_ONE)))
    }
}

impl<const OUT: usize> Network<WIDTH, OUT> {
    /// Gives the outputs of each item.
    #[inline(always)]
    pub fn each(&self, input: &Input, outputs: &mut Vec<[f32; OUT]>) {
        let shared = self.accumulate([0; WIDTH], input.shared());
        outputs.clear();
        for at in 0..input.len() {
            outputs.push(self.head(&self.activate(shared, input.item(at))));
        }
    }
}

impl Network<{ 2 * WIDTH }, 1> {
    /// The output for the sum of the `first` so many items beside the sum of the others.
    #[inline(always)]
    pub fn pooled(&self, input: &Input, first: usize) -> f32 {
        let (shared, mut pools) = (self.accumulate([0; WIDTH], input.shared()), [0; 2 * WIDTH]);
        for at in 0..input.len() {
            let pool = &mut pools[if at < first { 0 } else { WIDTH }..][..WIDTH];
            for (sum, unit) in pool.iter_mut().zip(self.activate(shared, input.item(at))) {
                *sum = unit.wrapping_add(*sum);
            }
        }
        self.head(&pools)[0]
    }
}
