//! Maps as editors save them, and the levels that they become.

mod art;
mod classes;
mod folder;
mod imported;
mod ldtk;
mod mechanics;
mod names;
mod properties;
mod references;
mod released;
mod rules;
mod shapes;
mod slips;
mod tiled;
mod tiled_project;
mod tmx;
