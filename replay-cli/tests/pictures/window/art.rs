//! A map's own images in the window.

use super::desktop::Desktop;
use crate::art::{GREEN, RED, tiles};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_map_shows_its_images_follows_their_changes_and_can_hide_them() {
    const GROUND: [u8; 3] = [0x2b, 0x36, 0x50];
    const REPAINTED: [u8; 3] = [90, 60, 10];
    let desktop = Desktop::new();
    desktop.folder.add_map();
    let play = desktop.open("play map.tmx --watch --no-record");
    desktop.wait_for(GREEN);
    desktop.wait_for(RED);
    desktop.folder.write("art/tiles.png", tiles(REPAINTED));
    desktop.wait_for(REPAINTED);
    desktop.xdotool("key F2 F2");
    super::until("the shapes are plain", || {
        let screen = desktop.screen();
        screen.extent(GROUND).filter(|_| screen.extent(REPAINTED).is_none())
    });
    desktop.quit(play);
}
