//! Small Tiled maps.

use foothold::math::Rect;

use crate::folder::Folder;
use crate::imported::Imported;

pub(crate) const SPAWN: &str =
    r#"<objectgroup name="Start"><object id="90" x="8" y="-100"/></objectgroup>"#;
pub(crate) const FLOOR: &str = r#"<objectgroup name="Floor"><object id="91" x="0" y="500" width="900" height="16"/></objectgroup>"#;

/// A map of 16 px tiles.
pub(crate) fn map(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="40" tilewidth="16" tileheight="16">{content}</map>"#
    )
}

/// A layer of one row.
pub(crate) fn layer(name: &str, csv: &str) -> String {
    let width = csv.split(',').count();
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub(crate) fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

/// `name=value` pairs as properties that are all text, as Tiled first makes them.
pub(crate) fn properties(pairs: &str) -> String {
    let pairs = pairs.split(' ').filter_map(|pair| pair.split_once('='));
    let each = pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

/// A folder with `map.tmx`: `content`, then a spawn and a floor far below.
pub(crate) fn folder(content: &str) -> Folder {
    Folder::with("map.tmx", map(&format!("{content}{SPAWN}{FLOOR}")))
}

#[track_caller]
pub(crate) fn import(content: &str) -> Imported {
    folder(content).import("map.tmx")
}

/// `[x, y, width, height]` of each platform but the floor.
pub(crate) fn boxes(imported: &Imported) -> Vec<[f64; 4]> {
    let platforms = imported.def.platforms.iter().filter(|it| it.id != "platform-91");
    platforms.map(|it| numbers(Rect::new(it.at, it.size))).collect()
}

pub(crate) fn numbers(rect: Rect) -> [f64; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(|part| part.to_f64())
}

/// A tileset of these attributes, whose first tile has these children.
pub(crate) fn tileset(attributes: &str, tile: &str) -> String {
    format!(r#"<tileset firstgid="1" name="t" {attributes}><tile id="0">{tile}</tile></tileset>"#)
}

pub(crate) const CELL: &str = r#"tilewidth="16" tileheight="16""#;
pub(crate) const RULES_2: &str =
    r#"<properties><property name="rules" type="int" value="2"/></properties>"#;

/// A box of 32 by 8 px, clear of the others, with these attributes and children.
pub(crate) fn object(id: u32, attributes: &str, children: &str) -> String {
    let x = 100 * id;
    format!(
        r#"<object id="{id}" x="{x}" y="200" width="32" height="8" {attributes}>{children}</object>"#
    )
}

/// One property that points to an object.
pub(crate) fn points(name: &str, id: u32) -> String {
    format!(r#"<properties><property name="{name}" type="object" value="{id}"/></properties>"#)
}
