//! Inference: which enemy layouts fit the answers to one seat's shots.
//!
//! The [`Evidence`] becomes a [`CoverProblem`], whose solutions are those layouts. They are counted
//! by the transfer-matrix method, approximated by a mean field, sampled, or enumerated.

mod collision;
mod cover;
mod diagnosis;
mod draws;
mod enumeration;
mod evidence;
mod exact;
mod importance_sampling;
mod marginals;
mod mean_field;
mod multiset;
mod prior;
mod queries;
mod scan;
mod transfer_matrix;

pub(super) use self::cover::{CoverProblem, Placement};
pub(super) use self::diagnosis::{check, uncovered};
pub(super) use self::draws::{any_layout, layouts, tilings};
pub(super) use self::enumeration::{MAX_AFLOAT, World, worlds};
pub(super) use self::evidence::Evidence;
pub(super) use self::importance_sampling::{DRAW_COST, sample};
pub(super) use self::marginals::Marginals;
pub(super) use self::mean_field::{Posterior, Undetected};
pub(super) use self::queries::{count, is_impossible, odds, quick_marginals};
