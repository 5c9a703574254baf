//! `check` and `import`, and levels and scripts as commands load them.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod import;
