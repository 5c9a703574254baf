//! A state's sections. Each but the first two is left out while it has nothing to say.

use super::additions;
use super::record::{Reader, Writer, fault, read};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::game::Game;
use crate::level::{Facing, Level, PlatformState};
use crate::math::{Rect, Vec2};
use crate::sim::crumble::Cycling;
use crate::sim::extra_body::Extra;
use crate::sim::player::Life;
use crate::sim::{BodyOptions, FIRST_FREE_TAG, Platformer, Player, Rope, State};

const CLOCK: u8 = 1;
const PLAYERS: u8 = 2;
const CYCLES: u8 = 3;
const ROPES: u8 = 4;
const CHECKPOINTS: u8 = 5;
const FINISHES: u8 = 6;
const EXTRAS: u8 = 7;
const EXTRAS_SPAWNED: u8 = 8;
const RANDOM_DRAWS: u8 = 9;

const LIVES: [Life; 3] = [Life::Alive, Life::Dead, Life::Absent];
const PLATFORM_STATES: [PlatformState; 4] = [
    PlatformState::Stable,
    PlatformState::Crumbling,
    PlatformState::Removed,
    PlatformState::Respawning,
];

#[inline]
pub(in crate::sim) fn encode_state(state: &State, out: &mut Encoder) {
    let (tick, level_tick, stage) = (state.tick, state.level_tick, state.stage);
    out.records::<_, 10>(CLOCK, &[()], |(), record| {
        Writer(record).u32(tick).u32(level_tick).bytes(stage.to_le_bytes());
    });
    let (mut has_more, mut knacks) = (false, 0);
    out.records(PLAYERS, &state.players, |player, record| {
        write_player(player, record);
        has_more |= player.rope.is_some() | player.checkpoint.is_some() | player.finished.is_some();
        knacks |= player.knacks.bits();
    });
    // Naming every field makes a forgotten one a compile error.
    let State {
        tick: _,
        stage: _,
        level_tick: _,
        players,
        changes,
        extras,
        extras_spawned,
        random_draws,
        has_late_movers: _,
        scratch: _,
    } = state;
    out.records::<_, 9>(CYCLES, &changes.cycles.0, |&Cycling { platform, state, due }, record| {
        Writer(record).u32(platform).u32(due).bytes([state as u8]);
    });
    if has_more {
        encode_optional_parts(players, out);
    }
    let has_counts = *extras_spawned != 0 || *random_draws != 0;
    let has_options =
        has_counts && encode_extras_and_counts(extras, *extras_spawned, *random_draws, out);
    if changes.rare_records() > 0 || has_options || knacks != 0 {
        additions::encode(state, out);
    }
}

/// There are no extra bodies until one has been spawned. Returns whether any has later options.
#[inline(never)]
fn encode_extras_and_counts(
    extras: &[Extra],
    spawned: u32,
    random_draws: u64,
    out: &mut Encoder,
) -> bool {
    let mut has_options = false;
    out.records(EXTRAS, extras, |extra, record| {
        write_extra(extra, record);
        has_options |= !extra.options.is_basic();
    });
    out.unless_default(EXTRAS_SPAWNED, &spawned);
    out.unless_default(RANDOM_DRAWS, &random_draws);
    has_options
}

#[inline(never)]
fn encode_optional_parts(players: &[Player], out: &mut Encoder) {
    let rope = |&Rope { platform, offset, length }: &Rope, out: &mut Writer<'_>| {
        out.platform(platform).point(offset).short(length);
    };
    let checkpoint = |&feet: &Vec2, out: &mut Writer<'_>| _ = out.point(feet);
    by_slot::<_, 25>(out, ROPES, players, |player| &player.rope, rope);
    by_slot::<_, 17>(out, CHECKPOINTS, players, |player| &player.checkpoint, checkpoint);
    by_slot::<_, 5>(out, FINISHES, players, |player| &player.finished, |&at, out| _ = out.u32(at));
}

/// A record for each player who has the part: the slot, then the part.
#[inline]
fn by_slot<T, const SIZE: usize>(
    out: &mut Encoder,
    tag: u8,
    players: &[Player],
    part: impl Fn(&Player) -> &Option<T>,
    write: impl Fn(&T, &mut Writer<'_>),
) {
    if players.iter().any(|player| part(player).is_some()) {
        out.nested(tag, |out| {
            for (slot, player) in (0..).zip(players) {
                if let Some(part) = part(player) {
                    write(part, Writer(out.claim(SIZE)).bytes([slot]));
                }
            }
        });
    }
}

#[inline(always)]
fn write_player(player: &Player, record: &mut [u8; 40]) {
    let &Player {
        ref body,
        life,
        facing,
        profile,
        jump_held,
        jumping,
        climbing,
        coasting,
        driven,
        coyote_ticks,
        jump_buffer_ticks,
        wall_jump_lock_ticks,
        respawn_ticks,
        knacks: _,
        rope: _,
        checkpoint: _,
        finished: _,
    } = player;
    let flags = [facing == Facing::Left, jump_held, jumping, climbing, coasting, driven];
    let mut out = Writer(record);
    out.body(body).bytes([life as u8, profile]).flags(flags);
    for timer in [coyote_ticks, jump_buffer_ticks, wall_jump_lock_ticks, respawn_ticks] {
        out.bytes(timer.to_le_bytes());
    }
}

fn read_player(mut record: Reader<'_>, level: &Level) -> Option<Player> {
    let mut body = record.body()?;
    let [life, profile] = record.bytes();
    if usize::from(profile) > level.def().profiles.len() {
        return None;
    }
    body.rect = Rect::new(body.rect.min, level.tuning(profile).size);
    let [left, jump_held, jumping, climbing, coasting, driven] = record.flags()?;
    Some(Player {
        life: *LIVES.get(usize::from(life))?,
        jump_held,
        jumping,
        climbing,
        coasting,
        driven,
        coyote_ticks: record.u16(),
        jump_buffer_ticks: record.u16(),
        wall_jump_lock_ticks: record.u16(),
        respawn_ticks: record.u16(),
        ..Player::new(body, if left { Facing::Left } else { Facing::Right }, profile)
    })
}

#[inline]
fn write_extra(&Extra { number, ref body, options, .. }: &Extra, record: &mut [u8; 50]) {
    let BodyOptions { gravity, max_fall_speed, harmed_by_hazards, .. } = options;
    let size = body.rect.size();
    let mut out = Writer(record);
    out.u32(number).body(body).short(size.x).short(size.y);
    out.short(gravity).short(max_fall_speed).bytes([harmed_by_hazards.into()]);
}

fn read_extra(mut record: Reader<'_>) -> Option<Extra> {
    let (number, mut body) = (record.u32(), record.body()?);
    body.rect = Rect::new(body.rect.min, Vec2::new(record.short(), record.short()));
    let (gravity, max_fall_speed) = (record.short(), record.short());
    let harmed_by_hazards = *[false, true].get(usize::from(record.u8()))?;
    let options =
        BodyOptions { gravity, max_fall_speed, harmed_by_hazards, ..BodyOptions::WEIGHTLESS };
    Some(Extra::new(number, body, options))
}

fn read_cycling(mut record: Reader<'_>) -> Option<Cycling> {
    let (platform, due) = (record.u32(), record.u32());
    Some(Cycling { platform, due, state: *PLATFORM_STATES.get(usize::from(record.u8()))? })
}

pub(in crate::sim) fn decode_state(
    game: &Platformer,
    sections: &mut Decoder<'_>,
) -> Result<State, DecodeError> {
    let mut state = State::empty();
    let clock = read::<_, 10>(sections, CLOCK, 0, |mut r| Some((r.u32(), r.u32(), r.u16())))?;
    let &[(tick, level_tick, stage)] = clock.as_slice() else { return Err(fault("clock")) };
    (state.tick, state.level_tick, state.stage) = (tick, level_tick, stage);
    let level = game.stages().get(state.stage()).ok_or_else(|| fault("stage"))?;

    state.players = read::<_, 40>(sections, PLAYERS, stage, |record| read_player(record, level))?;
    if state.players.len() != game.players() {
        return Err(fault("number of players"));
    }
    state.changes.cycles.0 = read::<_, 9>(sections, CYCLES, stage, read_cycling)?;
    read_by_slot::<25>(sections, ROPES, &mut state, |player, mut r| {
        player.rope = Some(Rope { platform: r.platform(), offset: r.point(), length: r.short() });
    })?;
    read_by_slot::<17>(sections, CHECKPOINTS, &mut state, |p, mut r| {
        p.checkpoint = Some(r.point());
    })?;
    read_by_slot::<5>(sections, FINISHES, &mut state, |p, mut r| p.finished = Some(r.u32()))?;
    state.extras = read::<_, 50>(sections, EXTRAS, stage, read_extra)?;
    state.extras_spawned = sections.or_default(EXTRAS_SPAWNED)?;
    state.random_draws = sections.or_default(RANDOM_DRAWS)?;
    additions::decode(&mut state, sections)?;
    sections.finish_below(FIRST_FREE_TAG)?;
    game.view(&state).first_flaw().map_or(Ok(()), |flaw| Err(fault(flaw)))?;
    Ok(state)
}

fn read_by_slot<const SIZE: usize>(
    sections: &mut Decoder<'_>,
    tag: u8,
    state: &mut State,
    fill: impl Fn(&mut Player, Reader<'_>),
) -> Result<(), DecodeError> {
    let fill_slot = |mut record: Reader<'_>| {
        state.players.get_mut(usize::from(record.u8())).map(|player| fill(player, record))
    };
    read::<_, SIZE>(sections, tag, state.stage, fill_slot).map(drop)
}
