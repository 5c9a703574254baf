//! `render`, and the window of `play`, `view`, `host`, `join` and `watch`.

mod animation;
mod art;
#[path = "../common/mod.rs"]
mod common;
mod picture;
mod refusals;
mod stills;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
