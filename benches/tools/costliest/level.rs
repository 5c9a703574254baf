//! A level file of extremes.

use crate::genes::Genes;

pub(crate) const COUNTS: [usize; 7] = [0, 1, 3, 10, 60, 400, 2500];
const SIZES: [f64; 7] = [16.0, 1.0, 0.01, 3.0, 200.0, 4096.0, 1_000_000.0];
const SPEEDS: [i32; 4] = [60, 1, 3000, 61_000];
/// From one thing of a kind to the next.
const STRIDES: [[f64; 2]; 8] = [
    [0.0, 0.0],
    [0.01, 0.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [17.0, 0.0],
    [0.0, 17.0],
    [0.5, -0.5],
    [300.0, 300.0],
];
const PLACES: [[f64; 2]; 5] =
    [[20.0, 8.0], [0.0, 0.0], [-100.0, 30.0], [-2000.0, -2000.0], [-500_000.0, 2.0]];

pub(crate) fn text(genes: &mut Genes) -> String {
    let mut lines = vec![
        format!("rules = {}", genes.pick("level", "rules", &[2, 1])),
        format!("tile_size = {}", genes.pick("level", "tile_size", &[16, 1, 2, 64, 4096])),
        format!("wrap = {:?}", [genes.flag("wrap", "across"), genes.flag("wrap", "down")]),
        format!("grapple_tiles = {}", genes.flag("level", "grapple_tiles")),
        format!("tiles = '''\n{}'''", tiles(genes)),
        "zone = [{ id = 'switch', at = [0, -30], size = [40, 40] },".to_owned(),
    ];
    lines.extend(["zones1", "zones2"].map(|part| zones(genes, part)));
    lines.push("]\nplatform = [".to_owned());
    lines.extend(["platforms1", "platforms2", "platforms3"].map(|part| platforms(genes, part)));
    lines.push("]\nspawn = [".to_owned());
    let count = genes.pick("spawns", "count", &[1, 8, 1024]);
    lines.push(row(genes, "spawns", count, ""));
    lines.push(format!("]\n[player]\n{}", tuning(genes, "player")));
    let profiles = 0..genes.pick("profiles", "count", &[0, 1, 64]);
    let side = genes.pick("profiles", "side", &[10, 4000]);
    lines.extend(profiles.map(|n| format!("[profiles.p{n}]\nsize = [{}, {side}]", side + n)));
    lines.join("\n")
}

fn tiles(genes: &mut Genes) -> String {
    let patterns = ["#", "#.", "-.", "/\\", "H.", "^.", "C.G.", "{}", "1234", "#-", "H", "#..."];
    let pattern = genes.pick("tiles", "pattern", &patterns);
    let columns = genes.pick("tiles", "columns", &[8, 64, 400, 3000]);
    let rows = genes.pick("tiles", "rows", &[1, 4, 64]);
    let empty_rows = genes.pick("tiles", "empty_rows", &[4, 40, 200]);
    let shift = usize::from(genes.flag("tiles", "is_staggered"));
    let row = |index| pattern.chars().cycle().skip(index * shift).take(columns).chain(['\n']);
    ".\n".repeat(empty_rows) + &(0..rows).flat_map(row).collect::<String>()
}

fn tuning(genes: &mut Genes, part: &str) -> String {
    let sides = [12, 1, 30, 400, 4096];
    let size = [genes.pick(part, "width", &sides), genes.pick(part, "height", &sides)];
    let mut lines = vec![format!("size = {size:?}")];
    for key in ["run_speed", "jump_speed", "max_fall_speed", "reel_speed", "climb_speed"] {
        lines.push(format!("{key} = {}", genes.pick(part, key, &[300, 5000, 61_000])));
    }
    for key in ["gravity", "acceleration", "swing_acceleration"] {
        lines.push(format!("{key} = {}", genes.pick(part, key, &[1200, 0, 3_600_000])));
    }
    for key in ["corner_correction", "wall_jump_reach", "grapple_range"] {
        lines.push(format!("{key} = {}", genes.pick(part, key, &[0, 160, 4096, 16_384])));
    }
    lines.push(format!("respawn_delay = {}", genes.pick(part, "respawn_delay", &[0.5, 0.0])));
    lines.extend(["solid", "rope_bends"].map(|key| format!("{key} = {}", genes.flag(part, key))));
    lines.join("\n")
}

fn zones(genes: &mut Genes, part: &str) -> String {
    let count = genes.pick(part, "count", &COUNTS);
    if count == 0 {
        return String::new();
    }
    let kind = genes.pick(part, "kind", &["trigger", "checkpoint", "ladder", "hazard", "goal"]);
    let keys = format!(", kind = '{kind}', size = {:?}", size(genes, part));
    row(genes, part, count, &keys)
}

fn platforms(genes: &mut Genes, part: &str) -> String {
    let count = genes.pick(part, "count", &COUNTS);
    if count == 0 {
        return String::new();
    }
    let extras = [
        "",
        ", grapple_sides = 15",
        ", starts_off = true",
        ", switch = 'switch'",
        ", surface = { belt = 60000, bounce = 60000 }",
        ", crumble = { trigger = 'timer', time_before_crumble = 0.02, respawn_time = 0.02 }",
        ", crumble = { trigger = 'touch', time_before_crumble = 0, crumble_time = 0.02, respawn_time = 0.02 }",
    ];
    let (one_way, extra) = (genes.flag(part, "one_way"), genes.pick(part, "extra", &extras));
    let (size, motion) = (size(genes, part), motion(genes, part));
    row(genes, part, count, &format!(", size = {size:?}, one_way = {one_way}{extra}{motion}"))
}

fn motion(genes: &mut Genes, part: &str) -> String {
    let path = genes.pick(part, "path", &["", "line", "sine", "circle", "waypoints"]);
    if path.is_empty() {
        return String::new();
    }
    let offsets = [[64, 0], [0, 64], [1000, 1000], [200_000, 200_000], [1, 0]];
    let [x, y] = genes.pick(part, "offset", &offsets);
    let shape = match path {
        "waypoints" => {
            let points = 1..=genes.pick(part, "points", &[2, 30, 1024]);
            let corner = |n: i32| [x * (n % 2) + n, y * (n / 2 % 2)];
            format!("points = {:?}", Vec::from_iter(points.map(corner)))
        }
        "sine" => {
            format!("offset = [{x}, {y}], waves = {}", genes.pick(part, "waves", &[1, 10_000]))
        }
        _ => format!("offset = [{x}, {y}]"),
    };
    let triggers = ["'always'", "'stand'", "'switch', switch = 'switch'"];
    let (speed, trigger) =
        (genes.pick(part, "speed", &SPEEDS), genes.pick(part, "trigger", &triggers));
    let easing = genes.flag(part, "easing");
    format!(
        ", move = {{ path = '{path}', {shape}, speed = {speed}, easing = {easing}, trigger = {trigger} }}"
    )
}

fn size(genes: &mut Genes, part: &str) -> [f64; 2] {
    [genes.pick(part, "width", &SIZES), genes.pick(part, "height", &SIZES)]
}

/// Tables that have these `keys`, each a stride on from the last.
fn row(genes: &mut Genes, part: &str, count: usize, keys: &str) -> String {
    places(genes, part, count).map(|at| format!("{{ at = {at:?}{keys} }},\n")).collect()
}

pub(crate) fn places(
    genes: &mut Genes,
    part: &str,
    count: usize,
) -> impl Iterator<Item = [f64; 2]> + use<> {
    let ([x, y], [dx, dy]) =
        (genes.pick(part, "at", &PLACES), genes.pick(part, "stride", &STRIDES));
    (0..count).map(move |n| [x + dx * n as f64, y + dy * n as f64])
}
