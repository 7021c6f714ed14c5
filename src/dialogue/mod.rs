//! `fogline play`: a game as questions and answers.
//!
//! A dialogue has no rules of its own. It holds a session's `GameState`, reads typed values from
//! it, and asks it to check and play what is entered. At a server's table that state is a replica
//! of the server's (see [`remote`]), so local and remote games are shown by the same code.

mod commands;
mod console;
mod context;
mod flow;
mod game_loop;
mod games;
mod grid;
mod launch;
mod menu;
mod offers;
mod options;
mod prompter;
mod remote;
mod save;
mod seabattle;
mod search;
mod stratego;
mod text;

pub(crate) use flow::PlayError;
pub(crate) use launch::run;
pub(crate) use options::{Options, TableOptions};
