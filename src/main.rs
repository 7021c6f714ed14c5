//! The `fogline` program.

fn main() -> std::process::ExitCode {
    fogline::run(fogline::Catalog::default(), std::env::args_os())
}
