//! An engine for board games of hidden information.

pub mod game;
mod seabattle;
mod stratego;
