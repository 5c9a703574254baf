//! The window. Each kind of screen reads the keys and fills a scene, which is then painted.

mod controls;
mod hud;
mod keys;
mod net;
mod painter;
mod play;
mod screen;
mod show;
mod stage;
mod view;

pub(crate) use net::show_room;
pub(crate) use play::{Play, Takes, Watcher};
pub(crate) use show::show;
pub(crate) use view::Viewer;
