//! A network in floating point, with backpropagation. It has the shape of the integer one.

use crate::game::Rng;
use crate::stratego::network::inference::{CEILING, DENSE_ONE, Network, ONE};
use crate::stratego::network::input::Input;
use crate::stratego::network::simd::{HIDDEN, WIDTH};

/// The greatest weights that the integer network can hold without overflow.
const ROW_LIMIT: f32 = 127.0 / ONE as f32;
const DENSE_LIMIT: f32 = 2.0;

const CLIP: f32 = CEILING as f32 / ONE as f32;

type Row = [f32; WIDTH];
type Hidden = [f32; HIDDEN];

/// A number for each weight: the weight itself, its gradient, or a running mean of either.
#[derive(Clone)]
pub(super) struct Model<const IN: usize, const OUT: usize> {
    rows: Vec<Row>,
    /// For each input, and then the biases.
    hidden: Vec<Hidden>,
    /// For each output, and then the biases.
    output: Vec<Hidden>,
    /// `hidden` by unit, as of the last [`Self::transpose`], so that the way back vectorises too.
    transposed: Vec<[f32; IN]>,
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// By halves, so that it vectorises, and sums in the same order when it does not.
#[inline(always)]
fn dot(one: &Hidden, other: &Hidden) -> f32 {
    let mut terms: Hidden = [0.0; HIDDEN];
    (0..HIDDEN).for_each(|at| terms[at] = one[at] * other[at]);
    for half in [16, 8, 4, 2, 1] {
        (0..half).for_each(|at| terms[at] += terms[at + half]);
    }
    terms[0]
}

impl<const IN: usize, const OUT: usize> Model<IN, OUT> {
    pub fn zero(features: usize) -> Self {
        let layer = |size| vec![[0.0; HIDDEN]; size + 1];
        let (rows, transposed) = (vec![[0.0; WIDTH]; features], Vec::new());
        Self { rows, hidden: layer(IN), output: layer(OUT), transposed }
    }

    /// Readies the weights for learning, after they have changed.
    pub fn transpose(&mut self) {
        let column = |unit| std::array::from_fn(|at| self.hidden[at][unit]);
        self.transposed = (0..HIDDEN).map(column).collect();
    }

    /// Small random weights, with which every output starts near 0.
    pub fn random(features: usize, rng: &mut Rng) -> Self {
        let mut model = Self::zero(features);
        let spreads = [0.06, (WIDTH as f32 / IN as f32).powi(2) * 0.25, 0.05];
        for (part, spread) in model.parts_mut().into_iter().zip(spreads) {
            part.fill_with(|| spread * (2.0 * rng.unit() as f32 - 1.0));
        }
        model
    }

    pub fn parts(&self) -> [&[f32]; 3] {
        [self.rows.as_flattened(), self.hidden.as_flattened(), self.output.as_flattened()]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 3] {
        let Self { rows, hidden, output, .. } = self;
        [rows.as_flattened_mut(), hidden.as_flattened_mut(), output.as_flattened_mut()]
    }

    /// The most that a weight of each part may be.
    pub const LIMITS: [f32; 3] = [ROW_LIMIT, DENSE_LIMIT, DENSE_LIMIT];

    /// Quantises the weights, as [`Network::new`] reads them.
    pub fn export(&self, file: &mut Vec<u8>) {
        // Adding a half and cutting off vectorises, where `round` is a call.
        let byte = |weight: &f32| ((weight * f32::from(ONE) + 128.5) as u8).wrapping_sub(128);
        file.extend(self.rows.as_flattened().iter().map(byte));
        let dense = [self.hidden.as_flattened(), &self.output.as_flattened()[..(HIDDEN + 1) * OUT]]
            .concat();
        debug_assert_eq!(dense.len(), Network::<IN, OUT>::DENSE);
        let word = |weight: &f32| ((weight * f32::from(DENSE_ONE)).round() as i16).to_le_bytes();
        file.extend(dense.iter().flat_map(word));
    }

    #[inline(always)]
    fn accumulate(&self, mut sums: Row, rows: &[u16]) -> Row {
        for &row in rows {
            add_scaled(&mut sums, &self.rows[usize::from(row)], 1.0);
        }
        sums
    }

    /// The activations of each item.
    #[inline(always)]
    fn activate(&self, input: &Input) -> Vec<Row> {
        let shared = self.accumulate([0.0; WIDTH], input.shared());
        let mut items = Vec::with_capacity(input.len());
        for at in 0..input.len() {
            let mut sums = self.accumulate(shared, input.item(at));
            sums.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, CLIP));
            items.push(sums);
        }
        items
    }

    #[inline(always)]
    fn head(&self, inputs: &[f32; IN]) -> (Hidden, [f32; OUT]) {
        let mut hidden = self.hidden[IN];
        for (weights, &input) in self.hidden.iter().zip(inputs) {
            add_scaled(&mut hidden, weights, input);
        }
        hidden.iter_mut().for_each(|unit| *unit = unit.max(0.0));
        (hidden, std::array::from_fn(|at| self.output[OUT][at] + dot(&self.output[at], &hidden)))
    }

    /// Adds the dense layers' gradient for these slopes of the outputs, and gives the inputs'.
    #[inline(always)]
    fn head_back(
        &self,
        (inputs, hidden): (&[f32; IN], &Hidden),
        slopes: &[f32; OUT],
        gradient: &mut Self,
    ) -> [f32; IN] {
        let mut back = [0.0; HIDDEN];
        for (at, &slope) in slopes.iter().enumerate() {
            add_scaled(&mut gradient.output[at], hidden, slope);
            gradient.output[OUT][at] += slope;
            add_scaled(&mut back, &self.output[at], slope);
        }
        back.iter_mut()
            .zip(hidden)
            .for_each(|(it, &unit)| *it = if unit > 0.0 { *it } else { 0.0 });
        add_scaled(&mut gradient.hidden[IN], &back, 1.0);
        for (weights, &input) in gradient.hidden.iter_mut().zip(inputs) {
            add_scaled(weights, &back, input);
        }
        let mut input_slopes = [0.0; IN];
        for (weights, &slope) in self.transposed[..HIDDEN].iter().zip(&back) {
            add_scaled(&mut input_slopes, weights, slope);
        }
        input_slopes
    }

    /// Adds to the gradient of these rows, for the units that are not clipped, and to `shared`.
    #[inline(always)]
    fn scatter(&mut self, rows: &[u16], (item, slopes): (&Row, &[f32]), shared: &mut Row) {
        let mut back = [0.0; WIDTH];
        for ((back, &unit), &slope) in back.iter_mut().zip(item).zip(slopes) {
            *back = if (unit > 0.0) & (unit < CLIP) { slope } else { 0.0 };
        }
        add_scaled(shared, &back, 1.0);
        self.add_to_rows(rows, &back);
    }

    #[inline(always)]
    fn add_to_rows(&mut self, rows: &[u16], terms: &Row) {
        for &row in rows {
            add_scaled(&mut self.rows[usize::from(row)], terms, 1.0);
        }
    }
}

impl<const OUT: usize> Model<WIDTH, OUT> {
    /// Adds the gradient of a loss. `slopes` turns each item's outputs into the loss's slopes.
    #[inline(always)]
    pub fn learn_each(
        &self,
        input: &Input,
        gradient: &mut Self,
        slopes: impl FnOnce(&mut [[f32; OUT]]),
    ) {
        let items = self.activate(input);
        let (mut hiddens, mut outputs) = (Vec::with_capacity(items.len()), Vec::new());
        for item in &items {
            let (hidden, output) = self.head(item);
            hiddens.push(hidden);
            outputs.push(output);
        }
        slopes(&mut outputs);
        let mut shared = [0.0; WIDTH];
        for (at, slopes) in outputs.iter().enumerate().filter(|(_, it)| **it != [0.0; OUT]) {
            let back = self.head_back((&items[at], &hiddens[at]), slopes, gradient);
            gradient.scatter(input.item(at), (&items[at], &back), &mut shared);
        }
        gradient.add_to_rows(input.shared(), &shared);
    }
}

impl Model<{ 2 * WIDTH }, 1> {
    /// The same for [`Network::pooled`].
    #[inline(always)]
    pub fn learn_pooled(
        &self,
        (input, first): (&Input, usize),
        gradient: &mut Self,
        slope: impl FnOnce(f32) -> f32,
    ) {
        let (items, mut pools) = (self.activate(input), [0.0; 2 * WIDTH]);
        let pool = |at| usize::from(at >= first);
        for (at, item) in items.iter().enumerate() {
            add_scaled(&mut pools.as_chunks_mut().0[pool(at)], item, 1.0);
        }
        let (hidden, [output]) = self.head(&pools);
        let back = self.head_back((&pools, &hidden), &[slope(output)], gradient);
        let mut shared = [0.0; WIDTH];
        for (at, item) in items.iter().enumerate() {
            gradient.scatter(input.item(at), (item, &back[WIDTH * pool(at)..]), &mut shared);
        }
        gradient.add_to_rows(input.shared(), &shared);
    }
}
