//! The netplay commands, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;
#[cfg(windows)]
mod console;
mod live;
mod netsim;
mod process;
mod recordings;
#[cfg(unix)]
mod refused;
mod rooms;
mod troubles;

/// With the feature, addons/online/proof runs them.
#[test]
#[cfg(not(feature = "online"))]
fn a_build_without_rooms_says_how_to_get_them() {
    for command in ["serve", "join ABCDEF --headless --server ws://127.0.0.1:7878"] {
        let ran = common::Folder::new().run(command);
        assert_eq!(ran.status, Some(2));
        assert!(ran.stderr.contains("--features online"), "{}", ran.stderr);
    }
}
