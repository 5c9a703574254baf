//! `render`, and the window of `play`, `view`, `host`, `join` and `watch`.

mod animation;
mod refusals;
mod stills;
mod support;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
