//! Turns Tiled's XML (.tmx, .tsx, .tx) into its JSON, so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

/// The attributes that are numbers in JSON.
const NUMBERS: [&str; 12] = [
    "id",
    "gid",
    "firstgid",
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "offsetx",
    "offsety",
    "rotation",
];

/// Those that only art needs, which may be wrong without harm.
const ART_NUMBERS: [&str; 8] = [
    "opacity",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "columns",
    "margin",
    "spacing",
];
const FLAGS: [&str; 3] = ["visible", "repeatx", "repeaty"];

/// How deep elements may nest: as deep as JSON's values.
const MAX_DEPTH: usize = 128;

type Converted<T> = Result<T, String>;

pub(super) fn to_json(text: &str) -> Converted<Value> {
    // Early versions of Tiled wrote a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|it| it.to_string())?;
    if let Some(node) = document.descendants().find(|it| it.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(fault(node, &format!("elements nest more than {MAX_DEPTH} deep")));
    }
    element(document.root_element()).map(Value::Object)
}

fn element(node: Node<'_, '_>) -> Converted<Map<String, Value>> {
    let mut fields = Map::new();
    for attribute in node.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let value = match name {
            _ if NUMBERS.contains(&name) => number(node, text)?,
            _ if ART_NUMBERS.contains(&name) => number(node, text).unwrap_or_default(),
            _ if FLAGS.contains(&name) => flag(text),
            _ => text.into(),
        };
        fields.insert(name.to_owned(), value);
    }
    for child in node.children().filter(Node::is_element) {
        add_child(&mut fields, node.tag_name().name(), child)?;
    }
    Ok(fields)
}

fn add_child(fields: &mut Map<String, Value>, parent: &str, node: Node<'_, '_>) -> Converted<()> {
    let tag = node.tag_name().name();
    let mut set = |key: &str, value: Value| drop(fields.insert(key.to_owned(), value));
    match (parent, tag) {
        ("template", _) | ("tile", "objectgroup") | (_, "tileoffset") => {
            set(tag, element(node)?.into());
        }
        (_, "properties") => set(tag, properties(node)?),
        (_, "ellipse" | "capsule" | "point") => set(tag, true.into()),
        (_, "text") => set(tag, json!({ "text": node.text() })),
        (_, "polygon" | "polyline") => set(tag, corners(node)?),
        (_, "image") => {
            let size = |key| node.attribute(key).and_then(|text| number(node, text).ok());
            set("image", node.attribute("source").into());
            set("transparentcolor", node.attribute("trans").into());
            set("imagewidth", size("width").into());
            set("imageheight", size("height").into());
        }
        ("layer", "data") => fields.extend(data(node)?),
        ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object") => {
            push(fields, &format!("{tag}s"), element(node)?);
        }
        ("objecttypes", "objecttype") => {
            let class = json!({ "name": node.attribute("name"), "members": properties(node)? });
            push(fields, "propertyTypes", class);
        }
        ("data", "chunk") => push(fields, "chunks", data(node)?),
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            let mut layer = element(node)?;
            layer.insert("type".into(), if tag == "layer" { "tilelayer" } else { tag }.into());
            push(fields, "layers", layer);
        }
        _ => {}
    }
    Ok(())
}

fn push(fields: &mut Map<String, Value>, key: &str, item: impl Into<Value>) {
    if let Value::Array(list) = fields.entry(key).or_insert_with(|| json!([])) {
        list.push(item.into());
    }
}

/// A `<data>` or a `<chunk>`.
fn data(node: Node<'_, '_>) -> Converted<Map<String, Value>> {
    let mut fields = element(node)?;
    let tiles = node.children().filter(|child| child.has_tag_name("tile"));
    let gids = tiles.map(|tile| number(tile, tile.attribute("gid").unwrap_or("0")));
    let (gids, text) =
        (gids.collect::<Converted<Vec<_>>>()?, node.text().unwrap_or_default().trim());
    if !gids.is_empty() {
        fields.insert("data".into(), gids.into());
    } else if !text.is_empty() {
        fields.insert("data".into(), text.into());
    }
    Ok(fields)
}

fn properties(node: Node<'_, '_>) -> Converted<Value> {
    node.children().filter(|child| child.has_tag_name("property")).map(property).collect()
}

/// A `<property>`, or an `<item>` in a list. Unlike JSON's, the members of a class keep their types.
fn property(node: Node<'_, '_>) -> Converted<Value> {
    let text = node.attribute("value").or(node.attribute("default")).or(node.text());
    let (text, kind) = (text.unwrap_or_default(), node.attribute("type").unwrap_or_default());
    let mut children = node.children().filter(Node::is_element);
    let value = match kind {
        // One object's slip must not refuse the map.
        "int" | "float" | "object" => number(node, text).unwrap_or_else(|_| text.into()),
        "bool" => flag(text),
        "class" => children.next_back().map_or(Ok(json!([])), properties)?,
        "list" => children.map(property).collect::<Converted<_>>()?,
        _ => text.into(),
    };
    let [name, class] = ["name", "propertytype"].map(|key| node.attribute(key).unwrap_or_default());
    Ok(json!({ "name": name, "type": kind, "propertytype": class, "value": value }))
}

fn corners(node: Node<'_, '_>) -> Converted<Value> {
    let corner = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(json!({ "x": number(node, x)?, "y": number(node, y)? }))
    };
    node.attribute("points").unwrap_or_default().split_whitespace().map(corner).collect()
}

fn flag(text: &str) -> Value {
    (!["", "0", "false"].iter().any(|it| text.trim().eq_ignore_ascii_case(it))).into()
}

fn number(node: Node<'_, '_>, text: &str) -> Converted<Value> {
    let decimal = || text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from);
    let number = text.parse::<i64>().ok().map(Value::from).or_else(decimal);
    number.ok_or_else(|| fault(node, &format!("`{text}` is not a number")))
}

fn fault(node: Node<'_, '_>, cause: &str) -> String {
    format!("{cause} at line {}", node.document().text_pos_at(node.range().start).row)
}
