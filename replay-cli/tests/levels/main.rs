//! `check` and `import`, and levels and scripts as commands load them.

mod check;
mod folder;
mod ldtk;
mod rules;
mod tiled;
mod tmx;
