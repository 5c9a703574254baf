//! What the page shows of a room, in words.

use foothold::net::{End, Match, Room, RoomMember, RoomPhase, Route, Status as MatchStatus};
use foothold::present::Presentable;
use foothold_draw::palette;
use foothold_online::RoomCode;
use serde::Serialize;

use super::stage::{Inside, Stage, called};
use crate::game::PageGame;
use crate::{clock, painter};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Status {
    /// Why there is nothing to show.
    failure: Option<String>,
    code: Option<RoomCode>,
    title: String,
    clock: String,
    /// A heading and a text.
    banner: [String; 2],
    members: Vec<Member>,
    slot: Option<usize>,
    /// Whether the keys steer a player.
    is_playing: bool,
    is_stalled: bool,
    is_ready: bool,
    /// `None` while there is nothing to be ready for.
    ready_label: Option<&'static str>,
    has_replay: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    name: String,
    colour: Option<String>,
    link: String,
    role: &'static str,
    is_ready: bool,
}

pub(super) fn of(stage: &Stage) -> Status {
    let connecting = || Status { banner: ["Connecting…".into(), "".into()], ..Status::default() };
    match stage {
        Stage::Inside(inside) => {
            inside.session.room().map_or_else(connecting, |it| of_room(inside, it))
        }
        Stage::Failed(reason) => Status { failure: Some(reason.clone()), ..Status::default() },
        Stage::Left => Status { failure: Some("you have left".into()), ..Status::default() },
        Stage::Entering(_) => connecting(),
    }
}

fn of_room(inside: &Inside, room: &Room<PageGame>) -> Status {
    let (members, frame) = (room.members(), inside.session.frame());
    let slot = members.iter().find(|it| it.is_me).and_then(|me| me.slots.first().copied());
    let is_in_match = room.phase() == RoomPhase::Playing;
    let ready_label = match room.phase() {
        RoomPhase::Lobby | RoomPhase::Starting { .. } if slot.is_some() => {
            Some(if room.previous().is_some() { "Rematch" } else { "Ready" })
        }
        _ => None,
    };
    let mut banner = banner(room, &members);
    if !inside.server.is_connected() && !banner[0].is_empty() && room.end().is_none() {
        banner[1] += "\nThe server is out of reach. Trying again…";
    }
    let picture = frame.as_ref().and_then(|frame| frame.picture());
    Status {
        // After a match the results stay, so that its replay can be saved.
        failure: room.end().filter(|_| inside.last_replay.is_none()).map(explain),
        code: Some(inside.code),
        title: picture.map(|it| it.view().level().def().name.clone()).unwrap_or_default(),
        clock: frame
            .filter(|_| is_in_match)
            .map_or_else(String::new, |it| clock(it.game, inside.session.tick())),
        banner,
        members: members.iter().map(|it| member(it, is_in_match)).collect(),
        slot,
        is_playing: is_in_match && !room.current().local_slots().is_empty(),
        is_stalled: is_in_match && room.current().status() == MatchStatus::Stalled,
        is_ready: room.is_ready(),
        ready_label,
        has_replay: inside.last_replay.is_some(),
    }
}

fn banner(room: &Room<PageGame>, members: &[RoomMember]) -> [String; 2] {
    let seated = members.iter().map(|it| it.slots.len()).sum::<usize>();
    let (heading, text) = match (room.phase(), room.end()) {
        (_, Some(end)) => ("The room has closed".into(), explain(end)),
        (RoomPhase::Connecting, _) => ("Connecting…".into(), String::new()),
        (RoomPhase::Starting { left, .. }, _) => {
            (format!("Starting in {}", left.as_millis().div_ceil(1000).max(1)), String::new())
        }
        (RoomPhase::Playing, _) => match room.current().status() {
            MatchStatus::Playing | MatchStatus::Watching | MatchStatus::Closing => {
                return Default::default();
            }
            status => ("One moment".into(), status.to_string()),
        },
        _ => match room.previous() {
            Some(last) => ("Match over".into(), results(last, members)),
            None if seated < room.settings().unwrap_or_default().min_players() => {
                ("Waiting for friends".into(), "Send them the link.".into())
            }
            None => ("Lobby".into(), "The match starts when everyone is ready.".into()),
        },
    };
    [heading, text]
}

/// Who reached the goal and when, or else how the match ended.
fn results(last: &Match<PageGame>, members: &[RoomMember]) -> String {
    let world = last.committed_state().and_then(<PageGame as Presentable>::world);
    let players = world.iter().flat_map(|world| world.players()).enumerate();
    let mut finishes: Vec<_> =
        players.filter_map(|(slot, it)| Some((it.finished()?, slot))).collect();
    finishes.sort_unstable();
    let lines = finishes.into_iter().filter_map(|(tick, slot)| {
        let member = members.iter().find(|it| it.slots.contains(&slot));
        let name = member.map_or("Someone who left", |it| called(&it.name));
        Some(format!("{name}: {}", clock(last.game()?, tick)))
    });
    let trouble = last.end().filter(|end| **end != End::Finished).map(explain);
    let proof = last.checksum().map(|it| format!("{} ticks, checksum {it}", last.committed_tick()));
    lines.chain(trouble).chain(proof).collect::<Vec<_>>().join("\n")
}

fn member(member: &RoomMember, is_in_match: bool) -> Member {
    let route = if member.route == Route::Direct { "direct" } else { "relayed" };
    let ping = member.ping.as_millis();
    Member {
        name: format!("{}{}", called(&member.name), if member.is_me { " (you)" } else { "" }),
        colour: member.slots.first().map(|&slot| painter::css(palette::player(slot))),
        link: match (member.is_me, member.is_host) {
            (true, true) => "host".into(),
            (true, false) => format!("{ping} ms"),
            (false, true) => format!("{route}, host"),
            (false, false) => format!("{route}, {ping} ms"),
        },
        role: match (member.slots.is_empty(), is_in_match, member.is_ready) {
            (true, ..) => "watching",
            (_, false, true) => "ready",
            _ => "",
        },
        is_ready: member.is_ready,
    }
}

/// An address in a room means nothing to a person.
fn explain(end: &End) -> String {
    match end {
        End::NoAnswer { .. } => "nobody in the room answers".into(),
        end => end.to_string(),
    }
}
