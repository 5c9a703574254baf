//! Who is let in, and who gets which seat.

use std::time::Duration;

use super::{Caller, Host};
use crate::game::{Game, MAX_PLAYERS};
use crate::net::session::local::Local;
use crate::net::session::peer::Match;
use crate::net::session::room::sheet::MAX_ROOM_MEMBERS;
use crate::net::stream::history::History;
use crate::net::wire::contact::QUIET;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{Denial, Entrant, Message, RoomMessage, Row, Sheet};
use crate::net::wire::set::Set;

/// A seat whose holder has died falls free within a silence timeout and this.
const VACANCY_TIME: Duration = Duration::from_millis(500);
/// What a game says of a choice is cut to this.
const MAX_REASON_CHARS: usize = 200;

impl Host {
    pub(super) fn drop_silent(
        &mut self,
        sheet: &mut Sheet,
        Local { endpoint, options, .. }: &Local,
    ) {
        let (now, timeout, is_playing) =
            (endpoint.now(), options.silence_timeout, sheet.is_playing());
        self.callers.retain(|caller| now < caller.heard_at + timeout);
        sheet.rows.retain(|row| match self.caller(row.id) {
            // It says no hello once it plays.
            _ if row.is_plain && is_playing => endpoint.heard_within(row.id, timeout),
            Some(_) => true,
            None => now < self.since + timeout && endpoint.heard_within(row.id, timeout),
        });
    }

    pub(super) fn admit<G: Game>(&self, sheet: &mut Sheet, peer: &mut Match<G>) {
        let Some(game) = peer.history.as_ref().map(History::game) else { return };
        let (now, options) = (peer.local.now(), &peer.local.options);
        let mut refusals = Vec::new();
        for caller in &self.callers {
            let Caller { id, is_plain, presence, .. } = caller;
            if sheet.row(*id).is_some() {
                continue;
            }
            let is_back = presence.rank.is_some();
            let spectators = sheet.rows.len() - sheet.seated().count();
            let fits = match (is_back, presence.wants_seat) {
                (true, _) => true,
                (_, true) => {
                    sheet.free().pick(presence.players.len(), presence.first_slot).is_some()
                }
                (_, false) => {
                    spectators < options.max_spectators.min(MAX_ROOM_MEMBERS - MAX_PLAYERS)
                }
            };
            // If that one has died, this is the same person, who wants the same seat.
            let has_namesake = sheet.seated().any(|row| {
                let is_alive = self.caller(row.id).is_some_and(|it| it.heard_at > caller.first_at);
                !is_alive && !row.name().is_empty() && row.name() == presence.players[0].name
            });
            let denial = match turn_away(
                sheet,
                game,
                *id,
                Some(presence).filter(|_| !is_back).map(|it| &it.players[..]),
            ) {
                Some(denial) => denial,
                None if has_namesake && !is_back => continue,
                None if fits && sheet.rows.len() < MAX_ROOM_MEMBERS => {
                    let rank = presence.rank.unwrap_or(sheet.next_rank);
                    sheet.next_rank = sheet.next_rank.max(rank + 1);
                    let (slots, players) = (Set::EMPTY, presence.players.clone());
                    sheet.rows.push(Row {
                        id: *id,
                        rank,
                        is_plain: *is_plain,
                        slots,
                        players,
                        is_ready: false,
                        ping_ms: 0,
                    });
                    sheet.rows.sort_by_key(|row| (row.rank, row.id));
                    // Its seat must not go to the next caller.
                    self.seat(sheet, peer);
                    continue;
                }
                None if now < caller.first_at + options.silence_timeout + VACANCY_TIME => continue,
                None => Denial::Full,
            };
            // Once for each call.
            refusals.extend((caller.heard_at == now).then_some((*id, *is_plain, denial)));
        }
        for (id, is_plain, denial) in refusals {
            let message = if is_plain {
                Message::Refused(denial)
            } else {
                Message::Room(RoomMessage::Refused(denial))
            };
            peer.local.endpoint.send(id, &message);
        }
    }

    /// Copies each member's wishes to its row.
    pub(super) fn seat<G: Game>(&self, sheet: &mut Sheet, peer: &Match<G>) {
        let (setup, is_playing) = (sheet.setup, sheet.is_playing());
        for index in 0..sheet.rows.len() {
            let (free, row) = (sheet.free() - outsiders_slots(sheet, peer), &mut sheet.rows[index]);
            let Some(Caller { presence, .. }) = self.caller(row.id) else { continue };
            row.is_ready = !is_playing && (row.is_plain || presence.ready_for == Some(setup));
            row.players.clone_from(&presence.players);
            for player in &mut row.players {
                if peer.game().is_some_and(|game| refusal(game, player).is_some()) {
                    player.choice.clear();
                }
            }
            let count = row.players.len();
            if !presence.wants_seat || row.slots.len() != count {
                row.slots = Set::EMPTY;
            }
            if presence.wants_seat && row.slots.is_empty() {
                let is_own = |name: &String| {
                    !name.is_empty() && row.players.iter().any(|it| it.name == *name)
                };
                let named = free
                    .iter()
                    .filter(|&slot| peer.names().get(slot).is_some_and(is_own))
                    .collect();
                let asked =
                    free.pick(count, presence.first_slot).filter(|_| presence.first_slot.is_some());
                let others =
                    [presence.slots & free, named, free].map(|slots| slots.pick(count, None));
                let [held, named, lowest] = others;
                row.slots = held.or(asked).or(named).or(lowest).unwrap_or_default();
            }
        }
    }
}

/// Why peer `id` may not come in. A newcomer has `players` that the room has not seen yet.
pub(crate) fn turn_away<G: Game>(
    sheet: &Sheet,
    game: &G,
    id: PeerId,
    players: Option<&[Entrant]>,
) -> Option<Denial> {
    if sheet.banned.contains(&id) {
        return Some(Denial::Kicked);
    }
    let reason = players?.iter().find_map(|player| refusal(game, player));
    if sheet.is_locked { Some(Denial::Locked) } else { reason.map(Denial::Choice) }
}

/// What `game` has against a player's choice.
pub(crate) fn refusal<G: Game>(game: &G, player: &Entrant) -> Option<String> {
    let reason = game.check_choice(Some(&player.choice).filter(|it| !it.is_empty())?).err()?;
    Some(reason.chars().take(MAX_REASON_CHARS).collect())
}

/// The slots of those who came into the match without asking the room.
fn outsiders_slots<G: Game>(sheet: &Sheet, peer: &Match<G>) -> Set {
    let is_there = |id| peer.local.endpoint.heard_within(id, QUIET);
    peer.roster().map_or(Set::EMPTY, |roster| {
        roster
            .slots_of(roster.those(|member| sheet.row(member.id).is_none() && is_there(member.id)))
    })
}
