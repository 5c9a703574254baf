//! The sections that a state has gained since the first release.

use super::record::{Reader, Writer, read};
use crate::codec::{DecodeError, Decoder, Encoder};
use crate::level::{Cell, Tile};
use crate::sim::drive::Drive;
use crate::sim::extra_body::Extra;
use crate::sim::pin::Bend;
use crate::sim::pin::Pin;
use crate::sim::player::{Knacks, Short};
use crate::sim::retile::Change;
use crate::sim::{BodyId, BodyOptions, Class, Impact, Obstacle, PlatformId, State};

const DRIVES: u8 = 10;
const PRESSED: u8 = 11;
const TILES: u8 = 12;
const BENDS: u8 = 13;
const KNACKS: u8 = 14;
const OPTIONS: u8 = 15;

const NO_GOAL: u32 = u32::MAX;
const IMPACTS: [Option<Impact>; 4] =
    [None, Some(Impact::Stick), Some(Impact::Drop), Some(Impact::Vanish)];

#[inline(never)]
pub(super) fn encode(state: &State, out: &mut Encoder) {
    let changes = &state.changes;
    out.records::<_, 17>(DRIVES, &changes.drives.0, |drive, record| {
        let &Drive { platform, clock, before, goal, running, backwards } = drive;
        let mut out = Writer(record);
        out.u32(platform).u32(clock).u32(before).u32(goal.unwrap_or(NO_GOAL));
        out.flags([running, backwards]);
    });
    out.records(PRESSED, &changes.pressed, |zone, record| *record = zone.to_le_bytes());
    out.records::<_, 13>(TILES, &changes.tiles.0, |&Change { column, row, cell }, record| {
        let (tile, own) = (cell.map_or(0, |it| it.tile as u8 + 1), cell.and_then(|it| it.own));
        Writer(record).u32(row).u32(column).bytes([tile]).u32(own.map_or(0, u32::from));
    });
    out.records::<_, 22>(BENDS, &changes.bends, |&Bend { slot, pin, turn }, record| {
        Writer(record).bytes([slot]).platform(pin.platform).point(pin.offset).flags([turn > 0]);
    });
    let knacks = (0..).zip(&state.players).map(|(slot, player)| (slot, player.knacks));
    some::<_, 19>(out, KNACKS, knacks.filter(|(_, it)| it.are_used()), write_knacks);
    let extras = state.extras.iter().filter(|extra| !extra.options.is_basic());
    some::<_, 44>(out, OPTIONS, extras, write_options);
}

/// A section of records, unless there are none.
fn some<T, const SIZE: usize>(
    out: &mut Encoder,
    tag: u8,
    items: impl Iterator<Item = T>,
    write: impl Fn(T, Writer<'_>),
) {
    let mut items = items.peekable();
    if items.peek().is_some() {
        out.nested(tag, |out| items.for_each(|item| write(item, Writer(out.claim(SIZE)))));
    }
}

fn write_knacks((slot, knacks): (u8, Knacks), mut out: Writer<'_>) {
    let Knacks { air_jumps, shuns_ladders, lift, ladder_lead, asked_jump, slowdown } = knacks;
    out.bytes([slot, air_jumps]).flags([shuns_ladders]);
    for value in [lift, ladder_lead, asked_jump, slowdown] {
        out.short(value.get());
    }
}

fn write_options(extra: &Extra, mut out: Writer<'_>) {
    let BodyOptions {
        gravity: _,
        max_fall_speed: _,
        harmed_by_hazards: _,
        class,
        friction,
        triggers,
        solid,
        pushable,
        projectile,
        hits_bodies,
        owner,
    } = extra.options;
    out.u32(extra.number).bytes(class.0).short(friction);
    out.flags([triggers, solid, pushable, hits_bodies])
        .bytes([projectile.map_or(0, |it| it as u8 + 1)]);
    for thing in [owner.map(Obstacle::Body), extra.host] {
        let (kind, first, second) = match thing {
            None => (0, 0, 0),
            Some(Obstacle::Body(BodyId::Player(slot))) => (1, slot as u32, 0),
            Some(Obstacle::Body(BodyId::Extra(number))) => (2, number, 0),
            Some(Obstacle::Platform(platform)) => (3, platform.index, 0),
            Some(Obstacle::Tile { column, row }) => (4, column, row),
        };
        out.bytes([kind]).u32(first).u32(second);
    }
}

pub(super) fn decode(state: &mut State, sections: &mut Decoder<'_>) -> Result<(), DecodeError> {
    let (stage, changes) = (state.stage, &mut state.changes);
    changes.drives.0 = read::<_, 17>(sections, DRIVES, stage, |mut r| {
        let (platform, clock, before, goal) = (r.u32(), r.u32(), r.u32(), r.u32());
        let ([running, backwards], goal) = (r.flags()?, (goal != NO_GOAL).then_some(goal));
        Some(Drive { platform, clock, before, goal, running, backwards })
    })?;
    changes.pressed = read::<_, 4>(sections, PRESSED, stage, |mut r| Some(r.u32()))?;
    changes.tiles.0 = read::<_, 13>(sections, TILES, stage, |mut r| {
        let (row, column, tile, own) = (r.u32(), r.u32(), r.u8(), char::from_u32(r.u32())?);
        let cell = match usize::from(tile).checked_sub(1) {
            Some(tile) => {
                Some(Cell { tile: *Tile::ALL.get(tile)?, own: (own != '\0').then_some(own) })
            }
            None => None,
        };
        Some(Change { column, row, cell })
    })?;
    changes.bends = read::<_, 22>(sections, BENDS, stage, |mut r| {
        let (slot, pin) = (r.u8(), Pin { platform: r.platform(), offset: r.point() });
        r.flags().map(|[clockwise]| Bend { slot, pin, turn: if clockwise { 1 } else { -1 } })
    })?;
    read::<_, 19>(sections, KNACKS, stage, |mut r| {
        let ([slot, air_jumps], [shuns_ladders]) = (r.bytes(), r.flags()?);
        let [lift, ladder_lead, asked_jump, slowdown] = [(); 4].map(|()| Short::new(r.short()));
        let knacks = Knacks { air_jumps, shuns_ladders, lift, ladder_lead, asked_jump, slowdown };
        state.players.get_mut(usize::from(slot)).map(|player| player.knacks = knacks)
    })?;
    read::<_, 44>(sections, OPTIONS, stage, |mut record| {
        read_options(state.extra_mut(BodyId::Extra(record.u32()))?, record)
    })?;
    state.has_late_movers.0 = state.extras.iter().any(Extra::moves_later);
    Ok(())
}

fn read_options(extra: &mut Extra, mut record: Reader<'_>) -> Option<()> {
    let (options, name) = (&mut extra.options, record.bytes::<{ Class::MAX_BYTES }>());
    options.class = Class::try_new(str::from_utf8(&name).ok()?.trim_end_matches('\0'))?;
    options.friction = record.short();
    [options.triggers, options.solid, options.pushable, options.hits_bodies] = record.flags()?;
    options.projectile = *IMPACTS.get(usize::from(record.u8()))?;
    options.owner = match read_thing(&mut record)? {
        Some(Obstacle::Body(owner)) => Some(owner),
        Some(_) => return None,
        None => None,
    };
    extra.host = read_thing(&mut record)?;
    Some(())
}

fn read_thing(record: &mut Reader<'_>) -> Option<Option<Obstacle>> {
    Some(match (record.u8(), record.u32(), record.u32()) {
        (0, 0, 0) => None,
        (1, slot, 0) => Some(Obstacle::Body(BodyId::Player(slot as usize))),
        (2, number, 0) => Some(Obstacle::Body(BodyId::Extra(number))),
        (3, index, 0) => Some(Obstacle::Platform(PlatformId { stage: record.stage, index })),
        (4, column, row) => Some(Obstacle::Tile { column, row }),
        _ => return None,
    })
}
