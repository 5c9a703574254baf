//! Maps drawn with their own images.

use tiny_skia::{ColorU8, Pixmap};

use crate::common::Folder;
use crate::picture::{MOVING, PLAYERS, Rgb, SKY};

pub(crate) const RED: Rgb = [200, 0, 0];
pub(crate) const GREEN: Rgb = [0, 200, 0];
const BLUE: Rgb = [0, 0, 200];
/// One pixel for each of the level's.
const EXACT: &str = "--area 0,0,128,96 --size 128x96";

/// A floor of green tiles, the last two flipped, a blue lift, and a lift that has no picture.
const MAP: &str = r##"<map tilewidth="16" tileheight="16" backgroundcolor="#304050">
  <tileset firstgid="1" tilewidth="16" tileheight="16" columns="2"><image source="art/tiles.png" trans="ff00ff"/></tileset>
  <layer name="Ground" width="4" height="1" offsety="80"><data encoding="csv">1,1,2147483649,1610612737</data></layer>
  <layer name="Guides" width="1" height="1" visible="0"><data encoding="csv">2</data></layer>
  <objectgroup name="Things">
    <object id="1" type="Spawn" x="8" y="80"/>
    <object id="2" type="Lift" gid="2" x="64" y="32"><properties><property name="offset_x" value="32"/></properties></object>
    <object id="3" type="Lift" x="96" y="60" width="16" height="8"><properties><property name="offset_y" value="9"/></properties></object>
  </objectgroup>
</map>"##;

/// Two tiles: one of `ground` with a red top-left corner, and a blue one whose lower half is see-through.
pub(crate) fn tiles(ground: Rgb) -> Vec<u8> {
    let mut image = Pixmap::new(32, 16).unwrap();
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let [red, green, blue] = match (index % 32, index / 32) {
            (..4, ..2) => RED,
            (..16, _) => ground,
            (_, ..8) => BLUE,
            _ => [255, 0, 255],
        };
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    image.encode_png().unwrap()
}

impl Folder {
    pub(crate) fn add_map(&self) {
        self.write("map.tmx", MAP);
        self.write("art/tiles.png", tiles(GREEN));
    }
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.add_map();
    folder
}

#[test]
fn tiles_lie_where_the_map_has_them_with_their_flips() {
    let picture = folder().render(&format!("map.tmx {EXACT}"));
    assert_eq!(picture.extent(GREEN), Some([0, 80, 64, 96]));
    let corners = [(16, 80), (19, 81), (47, 80), (44, 81), (48, 95), (49, 92)];
    assert_eq!(corners.map(|(x, y)| picture.at(x, y)), [RED; 6]);
    assert_eq!([(20, 80), (32, 80), (50, 95)].map(|(x, y)| picture.at(x, y)), [GREEN; 3]);
    assert_eq!(picture.at(4, 4), [0x30, 0x40, 0x50]);
    assert!(picture.extent(PLAYERS[0]).is_some());
}

#[test]
fn a_platforms_picture_moves_with_it_and_one_without_a_picture_is_plain() {
    let [start, later] =
        [0, 16].map(|tick| folder().render(&format!("map.tmx {EXACT} --tick {tick}")));
    assert_eq!(
        [start.extent(BLUE), later.extent(BLUE)],
        [Some([64, 16, 80, 24]), Some([80, 16, 96, 24])]
    );
    assert_eq!(start.extent(MOVING).map(|it| [it[0], it[1]]), Some([96, 60]));
}

#[test]
fn shapes_are_marked_over_the_art_on_request() {
    let picture = folder().render(&format!("map.tmx {EXACT} --shapes"));
    // The lift collides in all of its box, though only the upper half is painted.
    assert_eq!([picture.at(70, 31), picture.at(64, 28)], [MOVING; 2]);
    let [red, green, _] = picture.at(24, 88);
    assert!(red > 80 && green > red + 50, "{red} {green}");
}

#[test]
fn a_missing_or_foreign_image_leaves_the_plain_shapes_and_a_warning() {
    let plain = folder().render(&format!("map.tmx {EXACT} --plain"));
    assert_eq!((plain.extent(GREEN), plain.at(4, 4)), (None, SKY));
    let mut huge = tiles(GREEN);
    huge[16..24].fill(0x7f);
    let cases = [
        (None, "tiles.png"),
        (Some(b"GIF89a".to_vec()), "not a PNG"),
        (Some(huge), "the limits are"),
    ];
    for (image, warning) in cases {
        let folder = Folder::with("map.tmx", MAP);
        image.into_iter().for_each(|bytes| folder.write("art/tiles.png", bytes));
        folder.run("render map.tmx -o a.png").exits(0).remarks(warning).remarks("plain shapes");
        assert!(folder.render(&format!("map.tmx {EXACT}")) == plain);
    }
}

#[test]
fn a_replay_is_drawn_with_the_map_that_it_was_played_on() {
    let folder = folder().and("other.tmx", MAP.replace("1,1,2147", "1,0,2147"));
    folder.record("map.tmx", "5 -", "run.fhr");
    assert_eq!(folder.render("run.fhr").extent(GREEN), None);
    assert_eq!(
        folder.render(&format!("run.fhr --map map.tmx {EXACT}")).extent(GREEN),
        Some([0, 80, 64, 96])
    );
    folder.refuses("render run.fhr --map other.tmx -o a.png", &["was not played on other.tmx"]);
    folder.refuses("render run.fhr --map arena -o a.png", &["no Tiled map"]);
}

#[test]
fn a_gif_keeps_the_colours_of_the_art() {
    let folder = folder();
    folder.run(&format!("render map.tmx {EXACT} --to 2 -o a.gif")).exits(0);
    let gif = gif::Decoder::new(std::io::Cursor::new(folder.read("a.gif"))).unwrap();
    let palette = gif.global_palette().unwrap().as_chunks().0;
    assert!([RED, GREEN, BLUE].iter().all(|colour| palette.contains(colour)));
}

#[test]
fn a_picture_is_not_written_over_a_tileset() {
    folder().refuses("render map.tmx -o art/tiles.png", &["the command reads that file"]);
}

#[test]
fn the_art_of_a_wrapping_map_goes_on_dimly_past_its_edge() {
    let wrapping = MAP.replacen("<map ", "<map width='8' height='6' ", 1);
    let folder = folder().and("map.tmx", wrapping).and("map.rules.toml", "map.level.wrap_x = true");
    let picture = folder.render("map.tmx --area 0,0,192,96 --size 192x96");
    let [red, green, _] = picture.at(128 + 24, 88);
    assert!(picture.at(24, 88) == GREEN && (red + 40..GREEN[1]).contains(&green), "{red} {green}");
}
