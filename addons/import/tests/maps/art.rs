//! What a renderer gets beside the level.

use std::path::Path;

use foothold_import::art::{Flip, Part};

use crate::folder::Folder;
use crate::tmx::{FLOOR, SPAWN, import, layer, map, objects, properties};

const SHEET: &str = r#"<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" margin="1" spacing="2">
    <image source="../art/cave.png" trans="ff00ff" width="54" height="36"/></tileset>"#;

#[test]
fn a_tile_has_its_id_its_flips_and_its_part_of_an_image_beside_its_tileset() {
    let content = r#"<tileset firstgid="10" source="../sets/cave.tsx"/>"#.to_owned()
        + &layer("Walls", &format!("14,0,{},14", 10 | 5_u32 << 29));
    let folder = Folder::with("maps/m.tmx", map(&(content + SPAWN))).and("sets/cave.tsx", SHEET);
    let art = folder.import("maps/m.tmx").art;
    let [first, flipped, again] = art.layers[0].sprites[..] else { panic!("{art:?}") };
    let tile = &art.tiles[first.tile];
    assert_eq!((&*tile.tileset, tile.id, tile.source), ("cave", 4, Some([19, 19, 16, 16])));
    assert_eq!((again.tile, again.at, again.size), (first.tile, [48., 0.], [16., 16.]));
    assert_eq!(flipped.flip, Flip { diagonal: true, horizontal: true, vertical: false });
    let [image] = &art.images[..] else { panic!("{art:?}") };
    assert_eq!(
        (&*image.path, image.transparent),
        (Path::new("art/cave.png"), Some([255, 0, 255, 255]))
    );
}

#[test]
fn a_layer_looks_as_it_and_its_groups_say() {
    let sky = r#"<imagelayer name="Sky" opacity="0.5" parallaxx="0.5" offsetx="3" repeatx="1"><image source="sky.png" width="64" height="32"/></imagelayer>"#;
    let group = format!(
        r##"<group visible="0" opacity="0.5" parallaxx="0.5" offsety="7" tintcolor="#80ff0000">{sky}</group>"##
    );
    let text = map(&(group + SPAWN + FLOOR)).replace("<map ", "<map backgroundcolor='#102030' ");
    let art = Folder::with("m.tmx", text).import("m.tmx").art;
    let sky = &art.layers[0];
    assert_eq!(
        (&*sky.name, sky.visible, sky.opacity, sky.tint),
        ("Sky", false, 0.25, [255, 0, 0, 128])
    );
    assert_eq!((sky.parallax, sky.repeats), ([0.25, 1.], [true, false]));
    assert_eq!((sky.sprites[0].at, sky.sprites[0].size), ([3., 7.], [64., 32.]));
    assert_eq!(art.background, Some([16, 32, 48, 255]));
}

#[test]
fn a_sprite_names_what_it_shows_and_lies_at_point_a_in_the_levels_coordinates() {
    let patrol = properties("change_x=1 boundary_left=40 boundary_right=200");
    let things = format!(
        r#"<object type="Coin" gid="1" x="0" y="99"/><object type="Lift" gid="1" x="100" y="50">{patrol}</object>
        <object type="Coin" gid="1" visible="0"/><object type="Player" gid="1" y="70" rotation="90"/>"#
    );
    let infinite = r#"<layer name="Walls"><data encoding="csv"><chunk x="-1" y="0" width="1" height="1">1</chunk></data></layer>"#;
    let imported = import(
        &[SHEET, infinite, &layer("Crumbling", "0,0,0,1,1"), &objects("A", &things)].concat(),
    );
    let sprites = imported.art.layers.iter().flat_map(|layer| &layer.sprites);
    let shown: Vec<_> = sprites.map(|it| (it.part, it.at)).collect();
    let meant = [
        (None, [0., 0.]),
        (Some(Part::Platform(0)), [64., 0.]),
        (Some(Part::Platform(1)), [80., 0.]),
        (Some(Part::Platform(2)), [56., 34.]),
        (Some(Part::Spawn(0)), [32., 70.]),
        (Some(Part::Entity(0)), [16., 83.]),
    ];
    assert_eq!(shown, meant);
    assert_eq!(imported.def.platforms[2].at.x.floor(), 56);
}

#[test]
fn art_is_no_part_of_the_level() {
    let def = |tileset: &str, csv| import(&[tileset, &layer("Walls", csv)].concat()).def;
    assert_eq!(
        def(SHEET, "1,2"),
        def(&SHEET.replace("cave", "ice").replace("\"54\"", "\"wide\""), "3,3")
    );
}
