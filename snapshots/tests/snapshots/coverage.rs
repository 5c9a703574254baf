//! The released replays use every mechanic. A thing counts when a body meets it, not when a level
//! merely has it.

use std::collections::BTreeSet;
use std::fmt::Debug;

use foothold::Game;
use foothold::game::Checksummer;
use foothold::level::{Level, PathDef, PlatformDef, PlatformState, Side, TileDef};
use foothold::math::Fx;
use foothold::replay::Replay;
use foothold::sim::{Body, BodyId, Event, EventKind, Platformer, View};
use foothold_snapshots::armoury::Armoury;
use foothold_snapshots::workshop::{self, Workshop};
use foothold_snapshots::{names, path};

use crate::open;

/// By topic. A new mechanic goes here, and into a new released replay.
const MECHANICS: &[(&str, &str)] = &[
    ("event", "Jumped WallJumped Dropped Landed Crushed Died Respawned CheckpointReached Finished"),
    ("event", "Hooked Unhooked ZoneEntered ZoneLeft PlayerLeft PlayerJoined StageEntered"),
    ("event", "CrumbleTriggered CrumbleStarted PlatformRemoved PlatformRestored"),
    ("event", "Bounced Stomped Bumped Hit Loosened Wrapped SwitchPressed SwitchReleased"),
    ("event", "PlatformStarted PlatformStopped TileChanged"),
    ("extra body", "Landed Crushed Died ZoneEntered ZoneLeft riding"),
    ("extra body", "Bounced Stomped Bumped Hit Loosened Wrapped"),
    ("stuck in", "Tile Platform Body"),
    ("motion", "Always Stand Switch Manual"),
    ("surface", "friction belt bounce"),
    ("rules", "1 2"),
    ("path", "Line Sine Circle Waypoints anticlockwise looped easing wait progress crumbling"),
    ("trigger", "Stand Touch Timer"),
    ("platform", "Stable Crumbling Removed Respawning switched-off one-way solid door once"),
    ("hook", "tile still moving crumbling bent"),
    ("contact", "Left Top Right Bottom"),
    ("tile", "Solid OneWay SlopeUp SlopeDown Ladder Hazard Spawn Checkpoint Goal"),
    ("tile", "OneWaySlopeUp OneWaySlopeDown GentleUpLow GentleUpHigh GentleDownHigh GentleDownLow"),
    ("tile", "OneWayGentleUpLow OneWayGentleUpHigh OneWayGentleDownHigh OneWayGentleDownLow"),
    ("zone", "Goal Checkpoint Hazard Ladder Trigger"),
    ("player", "climbing absent profile coyote buffer far-positive far-negative fell-out air-jump"),
    ("state section", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 128"),
    ("property", "Flag Number Text List Table"),
    ("call", "spawn_body kill drive set_velocity teleport refused_teleport set_profile random"),
    ("call", "switch_platform enter_stage cast_ray platforms_in zones_in bodies_in is_blocked"),
    ("call", "is_in_zone jump jump_at consume_jump scale_run_speed set_facing adjust_velocity"),
    ("call", "push respawn respawn_at set_tile set_options cast_box drive_platform"),
    ("players", "1 3 4 8"),
    ("tick rate", "50 60 144"),
    ("status", "Ok Partial Unfinished"),
    ("ending", "MatchOver Stopped Left ConnectionLost Desynced Other"),
    ("replay", "metadata later-stage"),
];

const FAR_PX: Fx = Fx::int(1_000_000);

#[test]
fn released_replays_use_every_mechanic() {
    let all = names(&path("released"), ".fhr").unwrap();
    let (wanted, seen) = (wanted(), survey(&all));
    let missing: Vec<_> = wanted.difference(&seen).collect();
    assert!(missing.is_empty(), "no released replay has {missing:?}");
    let unlisted: Vec<_> = seen.difference(&wanted).collect();
    assert!(unlisted.is_empty(), "add {unlisted:?} to MECHANICS");
}

#[test]
fn a_mechanic_that_is_not_used_is_not_counted() {
    let seen = survey(&["campaign.fhr".to_owned()]);
    // Its levels have spikes and presses, but its player keeps clear of them.
    for (topic, name) in [("event", "Crushed"), ("event", "Died"), ("state section", "7")] {
        assert!(!seen.contains(&(topic, name.to_owned())), "{topic} {name}");
    }
}

type Mechanics = BTreeSet<(&'static str, String)>;

fn wanted() -> Mechanics {
    let each =
        |&(topic, names): &(_, &'static str)| names.split(' ').map(move |it| (topic, it.into()));
    MECHANICS.iter().flat_map(each).collect()
}

fn survey(files: &[String]) -> Mechanics {
    let mut seen = Seen::default();
    for name in files {
        let file = format!("released/{name}");
        if name == "workshop.fhr" {
            let replay = open::<Workshop>(&file);
            seen.game(&replay, &replay.game().0);
        } else if name == "armoury.fhr" {
            let replay = open::<Armoury>(&file);
            seen.game(&replay, &replay.game().0.0);
        } else if !["hoard.fhr", "orbit.fhr"].contains(&name.as_str()) {
            let replay = open::<Platformer>(&file);
            seen.replay(&replay, replay.game(), |state| state);
            replay.events().iter().for_each(|stamped| seen.event(replay.game(), stamped.event));
        }
    }
    seen.0
}

#[derive(Default)]
struct Seen(Mechanics);

impl Seen {
    /// Adds a number, or the name of a variant.
    fn add(&mut self, topic: &'static str, value: impl Debug) {
        self.add_if(topic, format!("{value:?}").split([' ', '(']).next().unwrap(), true);
    }

    fn add_if(&mut self, topic: &'static str, name: &str, is_used: bool) {
        self.0.extend(is_used.then(|| (topic, name.to_owned())));
    }

    /// A replay of a game that embeds the platformer.
    fn game<G>(&mut self, replay: &Replay<G>, game: &Platformer)
    where
        G: Game<State = workshop::State, Event = workshop::Event>,
    {
        self.replay(replay, game, |state| &state.world);
        for stamped in replay.events() {
            match stamped.event {
                workshop::Event::World(event) => self.event(game, event),
                workshop::Event::Called(call) => self.add_if("call", call, true),
            }
        }
    }

    fn replay<G: Game>(
        &mut self,
        replay: &Replay<G>,
        game: &Platformer,
        world: impl Fn(&G::State) -> &foothold::sim::State,
    ) {
        self.add("players", game.players());
        self.add("tick rate", game.tick_rate());
        self.add("status", replay.verdict().status);
        replay.info().ending.iter().for_each(|ending| self.add("ending", ending));
        self.add_if("replay", "metadata", !replay.info().metadata.is_empty());
        for entity in &game.stages()[0].def().entities {
            entity.properties.values().for_each(|property| self.add("property", property));
        }
        let (mut at, mut checksummer) = (replay.seek(0), Checksummer::new());
        while at.advance() {
            checksummer.checksum(replay.game(), at.state());
            self.sections(checksummer.encoded());
            self.state(game.view(world(at.state())));
            self.add_if("replay", "later-stage", world(at.state()).stage() > 0);
        }
    }

    fn sections(&mut self, mut bytes: &[u8]) {
        while let Some((&[tag, length @ ..], rest)) = bytes.split_first_chunk::<5>() {
            self.add("state section", tag);
            bytes = &rest[u32::from_le_bytes(length) as usize..];
        }
    }

    fn event(&mut self, game: &Platformer, event: Event) {
        self.add("event", event.kind);
        self.add_if("surface", "bounce", event.kind == EventKind::Bounced);
        if let Some(BodyId::Extra(_)) = event.body {
            self.add("extra body", event.kind);
        }
        let platform =
            event.platform.map(|id| &game.stages()[id.stage()].def().platforms[id.index()]);
        if event.kind == EventKind::Hooked {
            self.add_if("hook", "tile", platform.is_none());
            self.add_if("hook", "still", platform.is_some_and(|it| it.motion.is_none()));
            self.add_if("hook", "moving", platform.is_some_and(|it| it.motion.is_some()));
            self.add_if("hook", "crumbling", platform.is_some_and(|it| it.crumble.is_some()));
        }
    }

    fn state(&mut self, view: View<'_>) {
        self.add("rules", view.level().def().rules);
        self.add_if(
            "hook",
            "bent",
            (0..view.players().len()).any(|slot| view.bends(slot).count() > 0),
        );
        for platform in view.platforms() {
            let is_once = platform.def.crumble.is_some_and(|crumble| crumble.once);
            self.add_if("platform", "once", is_once && platform.switched_off);
            self.add_if(
                "platform",
                "door",
                platform.def.switch.is_some() && platform.switched_off != platform.def.starts_off,
            );
            self.add("platform", platform.state);
            self.add_if("platform", "switched-off", platform.switched_off);
        }
        for player in view.state().players() {
            let rect = player.body().rect();
            let in_air = player.is_alive() && !player.body().is_grounded();
            self.add_if("player", "climbing", player.is_climbing());
            self.add_if("player", "air-jump", player.air_jumps_used() > 0);
            self.add_if("player", "absent", !player.is_present());
            self.add_if("player", "profile", view.profile(player).is_some());
            self.add_if("player", "coyote", in_air && player.coyote_ticks() > 0);
            self.add_if("player", "buffer", in_air && player.jump_buffer_ticks() > 0);
            self.add_if("player", "far-positive", rect.min.x > FAR_PX && rect.min.y > FAR_PX);
            self.add_if("player", "far-negative", rect.min.x < -FAR_PX && rect.min.y < -FAR_PX);
            self.add_if("player", "fell-out", rect.min.y > view.level().kill_y());
            if player.is_present() {
                self.areas(view.level(), player.body());
            }
        }
        for (id, body) in view.state().bodies() {
            view.state().stuck_in(id).iter().for_each(|host| self.add("stuck in", host));
            let sides = [Side::Left, Side::Top, Side::Right, Side::Bottom];
            sides.into_iter().filter(|&it| body.touches(it)).for_each(|it| self.add("contact", it));
            let Some(floor) = body.ground().and_then(|id| view.platform(id)) else { continue };
            let is_extra = matches!(id, BodyId::Extra(_));
            self.add_if("extra body", "riding", is_extra && floor.def.motion.is_some());
            self.floor(floor.def, floor.state);
        }
    }

    /// The zones that a body is in, and the tiles at its feet.
    fn areas(&mut self, level: &Level, body: &Body) {
        let def = level.def();
        for zone in def.zones.iter().filter(|zone| zone.rect().overlaps(body.rect())) {
            self.add("zone", zone.kind);
        }
        let feet = body.rect().feet();
        let cell = |px: Fx| u32::try_from(px.floor().div_euclid(def.tile_size.into())).ok();
        for y in [feet.y - Fx::EPSILON].into_iter().chain(body.is_grounded().then_some(feet.y)) {
            let found =
                cell(feet.x).zip(cell(y)).and_then(|(column, row)| def.tiles.cell(column, row));
            found.iter().for_each(|cell| self.add("tile", cell.tile));
            if let Some(TileDef { surface, .. }) = found.and_then(|cell| level.tile_def(cell)) {
                self.add_if("surface", "friction", surface.friction != Fx::ONE);
                self.add_if("surface", "belt", surface.belt != Fx::ZERO);
            }
        }
    }

    fn floor(&mut self, def: &PlatformDef, state: PlatformState) {
        self.add_if("platform", if def.one_way { "one-way" } else { "solid" }, true);
        if let (Some(crumble), PlatformState::Crumbling) = (def.crumble, state) {
            self.add("trigger", crumble.trigger);
            self.add_if("path", "crumbling", def.motion.is_some());
        }
        let Some(motion) = &def.motion else { return };
        self.add("motion", &motion.trigger);
        self.add("path", &motion.path);
        let anticlockwise = matches!(motion.path, PathDef::Circle { clockwise: false, .. });
        self.add_if("path", "anticlockwise", anticlockwise);
        self.add_if(
            "path",
            "looped",
            matches!(motion.path, PathDef::Waypoints { looped: true, .. }),
        );
        self.add_if("path", "easing", motion.easing);
        self.add_if("path", "wait", !motion.wait.is_zero());
        self.add_if("path", "progress", motion.progress != Fx::ZERO);
    }
}
