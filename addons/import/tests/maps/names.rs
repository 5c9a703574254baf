//! Names that have more than a role's words, and names that disagree.

use crate::folder::Folder;
use crate::tmx::{FLOOR, SPAWN, folder, import, layer, map, object, objects, properties, tileset};

#[test]
fn an_adjective_does_not_spoil_a_role() {
    let classes = [
        ("ladder", "WoodenLadder|ladder_rope|HauntedLadder"),
        ("moving", "IcyMovingPlatform|Freight elevator"),
        ("hazard", "spikes_metal|BloodySpikes|killing_floor|Lava pit"),
        ("solid", "InvisibleWall|CastleWall|platform_ice"),
        ("one_way", "WoodenOneWayPlatform"),
        ("spawn", "RedSpawn|P1 start|Blue team spawn|PlayerCharacter"),
        ("goal", "GoldenExit"),
        ("entity", "Enemy spawn|Wall_shadows|CrateSpawn|PowerStone|WallTorch|FakeWall|Back wall"),
        (
            "entity",
            "DialogTrigger|Rope end|FallingRock|SpikeTrap|EnemyWall|Foreground vines|Lava bridge",
        ),
    ];
    for (meant, classes) in classes {
        for class in classes.split('|') {
            let imported = import(&objects("A", &object(1, &format!("type='{class}'"), "")));
            assert_eq!(imported.role(class), meant, "{class}");
        }
    }
}

#[test]
fn a_role_from_part_of_a_name_is_said() {
    let of = |class| import(&objects("A", &object(1, &format!("type='{class}'"), "")));
    assert!(of("HauntedLadder").says("notes", r#"HauntedLadder\" became ladder by part"#));
    assert!(!of("WoodenLadder").says("notes", "Ladder"));
    assert!(import(&layer("Haunted ladders", "1")).says("notes", "is ladder by part of its name"));
}

#[test]
fn a_layer_is_solid_by_a_loose_name_only_if_no_other_is_plainly_so() {
    let beside = |other: &str, name: &str| {
        let content = layer(other, "1") + &layer(name, "0,1") + SPAWN;
        Folder::with("m.tmx", map(&content)).import("m.tmx").role(name).to_owned()
    };
    assert_eq!(beside("Sky", "Castle walls"), "solid");
    assert_eq!(beside("Ground", "Castle walls"), "");
    assert_eq!([beside("Ground", "Ice platforms"), beside("Ground", "Blocks")], ["solid"; 2]);
    assert_eq!([beside("Collision", "Ice platforms"), beside("Ground", "BackGround")], [""; 2]);
}

#[test]
fn a_name_beats_collides() {
    let rows = |class: &str, name| {
        let tiles = tileset("", &properties("collides=true"));
        import(&(tiles.replace("id=\"0\"", &format!("id='0' type='{class}'")) + &layer(name, "1")))
            .rows()
            .concat()
    };
    assert_eq!([rows("", "Lava"), rows("", "Lava flows"), rows("LavaFall", "Main")], ["^"; 3]);
    assert_eq!([rows("", "Ladders"), rows("WoodenLadder", "Main")], ["H"; 2]);
    assert_eq!([rows("Ground", "Lava"), rows("LavaBridge", "Main")], ["#"; 2]);

    let marked = format!(
        r#"<object id="1" gid="1" width="9" height="9">{}</object>"#,
        properties("collides=true")
    );
    assert_eq!(import(&(tileset("", "") + &objects("Spikes", &marked))).role("Spikes"), "hazard");
}

#[test]
fn an_objects_own_name_beats_its_layers() {
    let among = |layer: &str, attributes: &[&str]| {
        let each = (1..).zip(attributes).map(|(id, it)| object(id, it, ""));
        Folder::with("m.tmx", map(&(objects(layer, &each.collect::<String>()) + FLOOR)))
            .import("m.tmx")
    };
    let stated = among("Spawnpoints", &["name='Grolm'", "type='Player'", "name='p2'", ""]);
    assert_eq!((stated.def.spawns.len(), &*stated.def.entities[0].class), (3, "Grolm"));
    assert!(stated.says("notes", r#"Grolm\" became entity"#));

    let unstated = among("Spawnpoints", &["name='Slime'", "name='Grolm'"]);
    assert_eq!([unstated.role("Slime"), unstated.role("Grolm")], ["entity", "spawn"]);
    assert!(unstated.says("notes", r#"Grolm\" became spawn by the layer"#));

    let potion = among("Nodes", &["type='spawn' name='red_potion'"]);
    assert!(potion.says("notes", "red_potion") && potion.says("warnings", "no spawn"));

    let solids = among(
        "Collisions",
        &["type='Water'", "name='coin 3'", "name='bridge over water'", "type='Brick'"],
    );
    assert_eq!((solids.def.entities.len(), solids.def.platforms.len()), (2, 3));
}

#[test]
fn a_rule_for_a_layer_beats_a_name_that_is_only_no_role() {
    let water = objects("Bits", &object(1, "type='Water'", ""));
    let imported = folder(&water).and("map.rules.toml", "layers.Bits = 'solid'").import("map.tmx");
    assert_eq!(imported.role("Water"), "solid");
}

#[test]
fn platforms_beside_walls_are_solid_and_say_how_to_make_them_one_way() {
    let both = layer("Platforms", "1") + &layer("Walls", "0,1");
    let imported = import(&both);
    assert_eq!(imported.rows(), ["##"]);
    assert!(imported.says("warnings", r#"`\"Platforms\" = \"one_way\"` under [layers]"#));

    let ruled =
        folder(&both).and("map.rules.toml", "layers.Platforms = 'one_way'").import("map.tmx");
    let marked = |set| import(&both.replacen("<data", &(properties(set) + "<data"), 1));
    for (imported, row) in
        [(ruled, "-#"), (marked("one_way=true"), "-#"), (marked("one_way=false"), "##")]
    {
        assert_eq!(
            (imported.rows().concat(), imported.says("warnings", "one-way")),
            (row.into(), false)
        );
    }
    let alone = Folder::with("m.tmx", map(&(layer("Platforms", "1") + SPAWN))).import("m.tmx");
    assert!(!alone.says("warnings", "one-way"));
}

#[test]
fn a_loose_name_is_only_an_id_where_the_layer_says_what_things_are() {
    for (layer, name, meant) in [
        ("Triggers", "wake spikes", "trigger"),
        ("Walls", "old lift", "solid"),
        ("Walls", "left exit", "solid"),
        ("Walls", "wooden ladder", "ladder"),
        ("Walls", "rusty spikes", "hazard"),
    ] {
        let imported = import(&objects(layer, &object(1, &format!("name='{name}'"), "")));
        assert_eq!(imported.role(name), meant, "{name}");
    }
}
