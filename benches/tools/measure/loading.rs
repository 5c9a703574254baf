//! How loading grows with the level.

use std::hint::black_box;

use foothold::level::{Level, LevelDef, PathDef};
use foothold_benches::rooms::Rooms;
use foothold_benches::row;
use foothold_benches::table::{self, bytes, time, times};

use crate::timing::fastest_ns;

pub(crate) fn print() {
    let defs = [32, 320].map(|down| Rooms { across: 32, down }.level(4));
    let texts = defs.each_ref().map(to_toml);
    for (def, text) in defs.iter().zip(&texts) {
        let level = Level::from_toml(text).expect("a level");
        assert!(level.def().tiles == def.tiles && level.def().platforms == def.platforms);
    }
    table::header(&["loading", "1,024 rooms", "10,240 rooms", "growth"]);
    print_source("from TOML", |size| Level::from_toml(&texts[size]).expect("a level"));
    print_source("from a `LevelDef`", |size| Level::new(defs[size].clone()).expect("a level"));
}

fn print_source(source: &str, load: impl Fn(usize) -> Level) {
    let line = |what: &str, [small, large]: [f64; 2], show: fn(f64) -> String| {
        row!(format!("{source}, {what}"), show(small), show(large), times(large / small));
    };
    line("time", [0, 1].map(|size| fastest_ns(|| load(size))), time);
    let peak = |size| allocation_counter::measure(|| drop(black_box(load(size)))).bytes_max as f64;
    line("peak memory", [0, 1].map(peak), |size| bytes(size as u64));
}

/// As much of the level format as rooms use.
fn to_toml(def: &LevelDef) -> String {
    let mut rows: Vec<String> = Vec::new();
    for (column, row, tile) in def.tiles.iter() {
        rows.resize(row as usize + 1, String::new());
        let row = &mut rows[row as usize];
        row.push_str(&".".repeat(column as usize - row.len()));
        row.push(tile.symbol());
    }
    let pair = |it: foothold::math::Vec2| format!("[{}, {}]", it.x, it.y);
    let mut text = format!("tiles = '''\n{}\n'''\n", rows.join("\n"));
    text.extend(def.spawns.iter().map(|spawn| format!("[[spawn]]\nat = {}\n", pair(spawn.at))));
    for platform in &def.platforms {
        let (id, at, size) = (&platform.id, pair(platform.at), pair(platform.size));
        text += &format!("[[platform]]\nid = '{id}'\nat = {at}\nsize = {size}\n");
        if let Some(motion) = &platform.motion
            && let PathDef::Line { offset } = motion.path
        {
            let (offset, speed, progress) = (pair(offset), motion.speed, motion.progress.to_f64());
            text += &format!(
                "move = {{ offset = {offset}, speed = {speed}, progress = {progress} }}\n"
            );
        } else {
            text +=
                "crumble = { time_before_crumble = 0.75, crumble_time = 0.5, respawn_time = 3 }\n";
        }
    }
    text
}
