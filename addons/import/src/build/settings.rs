//! The level's own keys, from the map's properties.

use foothold::level::Tuning;
use foothold::level::limits::MAX_BODY_PX;
use toml::Table;

use super::draft::Draft;
use super::spawns::Start;
use super::tuning;
use super::unread::Unread;
use super::values::{nest, typed};
use crate::error::Result;
use crate::map::{Map, Point, Tags, spelt};
use crate::meaning::Rules;
use crate::report::Report;

/// The keys of `[player]` that the stored form of a [`Tuning`] lacks.
const NEW_TUNING: [&str; 4] = ["air_jumps", "rope_bends", "solid", "stays_dead"];

pub(super) fn has_grapple_tiles(map: &Tags) -> bool {
    map.property("grapple_tiles").is_some_and(|(_, value)| typed(value.clone()) == true)
}

/// Adds every key but the tiles and the lists, and returns the player's size.
pub(super) fn add(
    draft: &mut Draft,
    map: &Map,
    starts: &[Start],
    ruled: &Rules,
    report: &mut Report,
) -> Result<Point> {
    let mut properties = Unread::new(&[&map.tags], draft.version);
    let settings = &mut draft.settings;
    let name = properties.take("name").map_or_else(|| map.name.clone(), |name| spelt(&name));
    settings.insert("name".into(), name.into());
    if let Some(version) = draft.version.stated {
        properties.take("rules");
        settings.insert("rules".into(), version.into());
    }
    properties.pass(&["tick_rate", "grapple_tiles", "kill_y"], settings);
    let wrap = ["wrap_x", "wrap_y"]
        .map(|key| properties.take_new("level", key).map(typed) == Some(true.into()));
    if wrap.contains(&true) {
        settings.insert("wrap".into(), wrap.to_vec().into());
        draft.grid.least_size = map.size;
    }

    let mut player = tuning::fitted(draft.grid.tile_size, starts, ruled.scale, report)?;
    let keys = Table::try_from(Tuning::default()).unwrap_or_default().into_iter().map(|it| it.0);
    for key in keys.chain(NEW_TUNING.map(str::to_owned)) {
        player.extend(properties.take_typed(&format!("player.{key}")).map(|value| (key, value)));
    }
    player.extend(ruled.player.clone());
    // The level's reader explains a wrong size.
    let size = player.get("size").and_then(|size| size.clone().try_into::<Point>().ok());
    let size =
        size.filter(|size| size.iter().all(|side| (1.0..=MAX_BODY_PX.into()).contains(side)));
    nest(&mut draft.tables, "player", player);
    nest(&mut draft.tables, "profiles", ruled.profiles.clone());
    nest(&mut draft.tables, "presets", ruled.presets.clone());

    properties.carry(map.tags.names.first().map(String::as_str), settings);
    report.leave_unused(properties.rest());
    if !draft.version.carries_tags() && report.unused_properties().next().is_some() {
        let note = "with `rules` = 2, on the map or in a rules file, the level carries the \
            properties of its parts";
        report.note(note.to_owned());
    }
    let [right, down] = draft.grid.shift();
    if right + down > 0.0 {
        report.note(format!(
            "everything moved by ({right}, {down}), so that the tiles start at (0, 0)"
        ));
    }
    Ok(size.unwrap_or(tuning::point(Tuning::default().size)))
}
