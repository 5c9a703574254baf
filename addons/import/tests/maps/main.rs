//! Maps as editors save them, and the levels that they become.

mod folder;
mod imported;
mod ldtk;
mod rules;
mod tiled;
mod tiled_project;
mod tmx;
