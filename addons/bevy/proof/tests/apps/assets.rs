//! Levels as assets, from a source in memory that reports its changes as a file watcher does.

use std::path::Path;
use std::sync::mpsc;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::LoadState;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetWatcher};
use bevy_asset::prelude::*;
use bevy_foothold::prelude::*;
use foothold::net::{Conditions, Match, MatchOptions, SimulatedNetwork};
use foothold::replay::{Limits, RecordOptions, Replay};
use foothold::session::{Session, Tape};
use foothold::sim::{Platformer, Setup};

use crate::{session, with_plugin};

const MAP: &str = r#"<map tilewidth="16" tileheight="16"><tileset firstgid="1" source="../set.tsx"/>
<layer name="Things" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="set" tilewidth="16" tileheight="16" tilecount="1" columns="1">
<image source="art/set.png" width="16" height="16"/><tile id="0" type="Solid"/></tileset>"#;
const LEVEL: &str = "include = ['tuning.toml']\nrules = 2\ntiles = '''\nP\n#\n'''";

struct Watcher;

impl AssetWatcher for Watcher {}

struct Project {
    app: App,
    folder: Dir,
    report: Box<dyn Fn(&str)>,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let (folder, (hand_over, senders)) = (Dir::default(), mpsc::channel());
        files.iter().for_each(|(path, text)| folder.insert_asset_text(Path::new(path), text));
        let reader = MemoryAssetReader { root: folder.clone() };
        let source =
            AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |sender| {
                hand_over.send(sender).unwrap();
                Some(Box::new(Watcher))
            });
        let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
        let mut app = App::new();
        app.register_asset_source("game", source).add_plugins((TaskPoolPlugin::default(), assets));
        let sender = senders.recv().unwrap();
        let report = move |path: &str| {
            sender.try_send(AssetSourceEvent::ModifiedAsset(path.into())).unwrap();
        };
        Self { app: with_plugin::<Platformer>(app, 60), folder, report: Box::new(report) }
    }

    fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        let patience = std::time::Instant::now() + std::time::Duration::from_secs(120);
        while !is_done(&self.app) {
            assert!(std::time::Instant::now() < patience, "it never came");
            self.app.update();
        }
    }

    fn load(&mut self, path: &str) -> Result<LevelAsset, String> {
        let server = self.app.world().resource::<AssetServer>().clone();
        let handle: Handle<LevelAsset> = server.load(format!("game://{path}"));
        self.until(|_| {
            matches!(server.load_state(&handle), LoadState::Loaded | LoadState::Failed(_))
        });
        match server.load_state(&handle) {
            LoadState::Failed(error) => Err(error.to_string()),
            _ => {
                Ok(self.app.world().resource::<Assets<LevelAsset>>().get(&handle).unwrap().clone())
            }
        }
    }

    fn save(&mut self, path: &str, text: &str) {
        self.folder.insert_asset_text(Path::new(path), text);
        (self.report)(path);
    }
}

#[test]
fn a_tiled_map_brings_its_tileset_rules_and_art() {
    let files = [("maps/a.tmx", MAP), ("set.tsx", TILESET), ("maps/a.rules.toml", "rules = 2")];
    let map = Project::new(&files).load("maps/a.tmx").unwrap();
    assert_eq!((map.level.def().tiles.iter().count(), map.level.def().rules), (3, 2));
    assert_eq!(map.art.images[0].path, Path::new("art/set.png"));
}

#[test]
fn one_who_is_sent_only_the_level_finds_its_art_among_the_loaded_maps() {
    let shorter = MAP.replace("1,1,1", "1,1,0");
    let files = [("maps/a.tmx", MAP), ("maps/b.tmx", &shorter), ("set.tsx", TILESET)];
    let hosts = Project::new(&files).load("maps/a.tmx").unwrap();
    let mut session = Session::local(Platformer::new(hosts.level, Setup::new(1)).unwrap());
    let tape = Tape::new();
    session.record_to(tape.clone(), &RecordOptions::default());
    session.finish().unwrap();
    let replay = Replay::<Platformer>::open(&tape.bytes()[..], Limits::default()).unwrap();

    let mut guest = Project::new(&files);
    guest.app.insert_resource(FootholdSession::new(Session::playback(replay)));
    let (server, mut handles) = (guest.app.world().resource::<AssetServer>().clone(), Vec::new());
    let sprites = ["game://maps/b.tmx", "game://maps/a.tmx"].map(|path| {
        handles.push(server.load::<LevelAsset>(path));
        guest.until(|_| handles.iter().all(|handle| server.is_loaded(handle)));
        let world = guest.app.world_mut();
        let stage = world.query::<&SimStage>().single(world).unwrap();
        stage.asset(world.resource()).map(|it| it.art.layers[0].sprites.len())
    });
    assert_eq!(sprites, [None, Some(3)]);
}

#[test]
fn a_missing_file_and_a_wrong_key_are_named() {
    let mut project =
        Project::new(&[("maps/a.tmx", MAP), ("a.toml", LEVEL), ("tuning.toml", "\nplayr = 1")]);
    let [missing, wrong] = ["maps/a.tmx", "a.toml"].map(|path| project.load(path).unwrap_err());
    assert!(missing.contains("set.tsx"), "{missing}");
    assert!(wrong.contains("tuning.toml:2") && wrong.contains("playr"), "{wrong}");
}

#[test]
fn an_ldtk_level_is_picked_by_name_and_one_that_is_empty_spoils_no_other() {
    let level = |name: &str, cells: &str| {
        format!(
            r#"{{"identifier": "{name}", "pxWid": 32, "pxHei": 16, "layerInstances": [{{"__identifier": "Solid",
            "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "intGridCsv": [{cells}]}}]}}"#
        )
    };
    let [title, top, cave] = [level("Title", "0, 0"), level("Top", "1, 0"), level("Cave", "1, 1")];
    let text = format!(
        r#"{{"defs": {{}}, "levels": [{title}, {top}], "worlds": [{{"levels": [{cave}]}}]}}"#
    );
    let mut project = Project::new(&[("world.ldtk", &text)]);
    let mut tiles = |path| project.load(path).map(|it| it.level.def().tiles.iter().count());
    assert_eq!((tiles("world.ldtk#Cave"), tiles("world.ldtk")), (Ok(2), Ok(1)));
    assert!(tiles("world.ldtk#Cove").unwrap_err().contains("Cave"));
}

#[test]
fn a_saved_include_restarts_solo_play_but_not_a_match() {
    let mut project = Project::new(&[("a.toml", LEVEL), ("tuning.toml", "player.air_jumps = 1")]);
    let server = project.app.world().resource::<AssetServer>().clone();
    let handle = server.load("game://a.toml");
    let start = |level| Ok(Session::local(Platformer::new(level, Setup::new(2))?));
    project.app.insert_resource(SoloLevel::new(handle.clone(), start));
    let played = |app: &App| {
        let game = app.world().get_resource::<FootholdSession<Platformer>>()?.game()?;
        Some(game.stages()[0].def().player.air_jumps)
    };
    project.until(|app| played(app) == Some(1));
    project.save("tuning.toml", "player.air_jumps = ");
    project.until(|_| server.load_state(&handle).is_failed());
    assert_eq!(played(&project.app), Some(1));
    project.save("tuning.toml", "player.air_jumps = 2");
    project.until(|app| played(app) == Some(2));

    let game = session::<Platformer>(&project.app).game().unwrap().clone();
    let transport = SimulatedNetwork::new(Conditions::default(), 1).transport();
    let peer = Match::host(game, transport, &MatchOptions::default()).unwrap();
    project.app.insert_resource(FootholdSession::new(Session::online(peer)));
    project.save("tuning.toml", "player.air_jumps = 3");
    project.until(|app| {
        let asset = app.world().resource::<Assets<LevelAsset>>().get(&handle);
        asset.unwrap().level.def().player.air_jumps == 3
    });
    (0..3).for_each(|_| project.app.update());
    assert_eq!(played(&project.app), Some(2));
}
