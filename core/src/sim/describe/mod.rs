//! States and events as traces show them: with names, and with speeds in pixels a second.

mod additions;

use serde::Serialize;

use super::extra_body::Extra;
use super::retile::Change;
use super::{Body, BodyId, Event, EventKind, PlatformView, View};
use crate::game::Tick;
use crate::level::{Facing, Level, PlatformState, Side};
use crate::math::{Fx, Vec2};
use additions::{BendLine, DriveLine, KnacksLine, OptionsLine, name};

#[derive(Serialize)]
pub(super) struct StateLine<'a> {
    players: Vec<PlayerLine<'a>>,
    platforms: Vec<PlatformLine<'a>>,
    bodies: Vec<ExtraLine<'a>>,
    bodies_spawned: u32,
    stage: usize,
    level_tick: Tick,
    match_tick: Tick,
    random_draws: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pressed: Vec<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changed_tiles: &'a [Change],
}

#[derive(Serialize)]
struct BodyLine<'a> {
    x: Fx,
    y: Fx,
    vx: Fx,
    vy: Fx,
    grounded: bool,
    ground: Option<&'a str>,
    wall_left: bool,
    wall_right: bool,
    ceiling: bool,
}

#[derive(Serialize)]
struct PlayerLine<'a> {
    #[serde(flatten)]
    body: BodyLine<'a>,
    alive: bool,
    hooked: bool,
    present: bool,
    facing: Facing,
    profile: Option<&'a str>,
    jump_held: bool,
    jumping: bool,
    climbing: bool,
    coasting: bool,
    driven: bool,
    coyote_ticks: u16,
    jump_buffer_ticks: u16,
    wall_jump_lock_ticks: u16,
    respawn_ticks: u16,
    rope: Option<RopeLine<'a>>,
    checkpoint: Option<Vec2>,
    finished: Option<Tick>,
    #[serde(flatten)]
    knacks: Option<KnacksLine>,
}

#[derive(Serialize)]
struct RopeLine<'a> {
    x: Fx,
    y: Fx,
    length: Fx,
    platform: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bends: Vec<BendLine<'a>>,
}

#[derive(Serialize)]
struct ExtraLine<'a> {
    id: u32,
    #[serde(flatten)]
    body: BodyLine<'a>,
    width: Fx,
    height: Fx,
    gravity: Fx,
    max_fall_speed: Fx,
    harmed_by_hazards: bool,
    #[serde(flatten)]
    options: Option<OptionsLine<'a>>,
}

#[derive(Serialize)]
struct PlatformLine<'a> {
    id: &'a str,
    x: Fx,
    y: Fx,
    state: PlatformState,
    #[serde(skip_serializing_if = "Option::is_none")]
    ticks_left: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    switched_off: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    drive: Option<DriveLine>,
}

#[derive(Serialize)]
pub(super) struct EventLine<'a> {
    kind: EventKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    platform: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_player: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_body: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
}

pub(super) fn state(view: View<'_>) -> StateLine<'_> {
    let state = view.state;
    StateLine {
        players: (0..state.players.len()).map(|slot| player(view, slot)).collect(),
        platforms: view.platforms().map(|one| platform(view, one)).collect(),
        bodies: state.extras.iter().map(|one| extra(view, one)).collect(),
        bodies_spawned: state.extras_spawned,
        stage: state.stage(),
        level_tick: state.level_tick,
        match_tick: state.tick,
        random_draws: state.random_draws,
        pressed: state
            .changes
            .pressed
            .iter()
            .map(|&at| &*view.level.def().zones[at as usize].id)
            .collect(),
        changed_tiles: &state.changes.tiles.0,
    }
}

pub(super) fn event<'a>(stages: &'a [Level], event: &Event) -> EventLine<'a> {
    let def = |stage: usize| stages.get(stage).map(Level::def);
    EventLine {
        kind: event.kind,
        player: event.player(),
        body: event.body.and_then(BodyId::number),
        other_player: event.other.and_then(BodyId::slot),
        other_body: event.other.and_then(BodyId::number),
        tile: event.tile,
        side: event.side,
        platform: event
            .platform
            .and_then(|id| Some(&*def(id.stage())?.platforms.get(id.index())?.id)),
        zone: event.zone.and_then(|id| Some(&*def(id.stage())?.zones.get(id.index())?.id)),
    }
}

fn player<'a>(view: View<'a>, slot: usize) -> PlayerLine<'a> {
    let player = &view.players()[slot];
    PlayerLine {
        body: body(view, &player.body),
        alive: player.is_alive(),
        hooked: player.rope.is_some(),
        present: player.is_present(),
        facing: player.facing,
        profile: view.profile(player),
        jump_held: player.jump_held,
        jumping: player.jumping,
        climbing: player.climbing,
        coasting: player.coasting,
        driven: player.driven,
        coyote_ticks: player.coyote_ticks,
        jump_buffer_ticks: player.jump_buffer_ticks,
        wall_jump_lock_ticks: player.wall_jump_lock_ticks,
        respawn_ticks: player.respawn_ticks,
        rope: player.rope.zip(view.anchor(player)).map(|(rope, Vec2 { x, y })| RopeLine {
            x,
            y,
            length: rope.length,
            platform: name(view, rope.platform),
            bends: BendLine::all(view, slot),
        }),
        checkpoint: player.checkpoint,
        finished: player.finished,
        knacks: KnacksLine::of(view, player.knacks),
    }
}

fn extra<'a>(view: View<'a>, extra: &Extra) -> ExtraLine<'a> {
    let (size, rate) = (extra.body.rect.size(), view.level.def().tick_rate as i32);
    ExtraLine {
        id: extra.number,
        body: body(view, &extra.body),
        width: size.x,
        height: size.y,
        gravity: extra.options.gravity * rate * rate,
        max_fall_speed: extra.options.max_fall_speed * rate,
        harmed_by_hazards: extra.options.harmed_by_hazards,
        options: OptionsLine::of(view, extra),
    }
}

fn body<'a>(view: View<'a>, body: &Body) -> BodyLine<'a> {
    let velocity = body.velocity * view.level.def().tick_rate as i32;
    BodyLine {
        x: body.rect.min.x,
        y: body.rect.min.y,
        vx: velocity.x,
        vy: velocity.y,
        grounded: body.is_grounded(),
        ground: name(view, body.ground),
        wall_left: body.touches(Side::Left),
        wall_right: body.touches(Side::Right),
        ceiling: body.touches(Side::Top),
    }
}

fn platform<'a>(view: View<'a>, platform: PlatformView<'a>) -> PlatformLine<'a> {
    let drive = DriveLine::of(view, platform.id);
    let PlatformView { def, rect, state, ticks_left, switched_off, .. } = platform;
    PlatformLine {
        id: &def.id,
        x: rect.min.x,
        y: rect.min.y,
        state,
        ticks_left,
        switched_off,
        drive,
    }
}
