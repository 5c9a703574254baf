//! The keys that act on a room, as opposed to those that play.

use foothold::net::{MemberId, Room, RoomError, RoomPhase, Status};
use foothold::present::Presentable;
use miniquad::KeyCode;

use crate::window::hud::Hint;

/// Whether no player is moving, so that letters are free.
pub(super) fn is_at_rest<G: Presentable>(room: &Room<G>) -> bool {
    room.phase() != RoomPhase::Playing || !room.current().status().is_playing()
}

pub(super) fn hints<G: Presentable>(room: &Room<G>) -> Vec<Hint> {
    let (is_in, is_playing) =
        (room.settings().is_some() && room.end().is_none(), room.phase() == RoomPhase::Playing);
    let (is_seated, is_paused) = (!room.current().local_slots().is_empty(), is_paused(room));
    let may_pause = room.settings().is_some_and(|settings| !settings.longest_pause().is_zero());
    let hosts = room.is_host() && is_at_rest(room);
    let all = [
        (
            !is_playing && is_seated,
            Hint::new("R", if room.is_ready() { "not ready" } else { "ready" }),
        ),
        (!is_playing && is_seated && !profiles(room).is_empty(), Hint::new("Tab", "profile")),
        (
            is_playing && is_seated && may_pause,
            Hint::new("P", if is_paused { "resume" } else { "pause" }),
        ),
        (is_at_rest(room), Hint::new("T", "chat")),
        (true, Hint::new("F3", if is_seated { "watch" } else { "play" })),
        (is_playing, Hint::new("F4", "to lobby")),
        (hosts && !is_playing, Hint::new("F5", "start")),
        (hosts, Hint::new("L", if room.is_locked() { "unlock" } else { "lock" })),
        (hosts, Hint::new("Up/Down, Del", "kick")),
    ];
    all.into_iter().filter(|&(applies, _)| applies && is_in).map(|(_, hint)| hint).collect()
}

/// `selected` is the member that the host's cursor is on.
pub(super) fn press<G: Presentable>(
    room: &mut Room<G>,
    key: KeyCode,
    selected: &mut Option<MemberId>,
) -> Result<(), RoomError> {
    let (is_in_lobby, hosts) =
        (room.phase() != RoomPhase::Playing, room.is_host() && is_at_rest(room));
    match key {
        KeyCode::R if is_in_lobby => room.set_ready(!room.is_ready()),
        KeyCode::Tab if is_in_lobby => next_profile(room)?,
        KeyCode::P if is_paused(room) => room.resume(),
        KeyCode::P => _ = room.pause(),
        KeyCode::F3 if room.current().local_slots().is_empty() => room.take_seat(),
        KeyCode::F3 => room.step_down(),
        KeyCode::F4 => room.leave_match(),
        KeyCode::F5 if is_in_lobby => room.start()?,
        KeyCode::L if hosts => room.set_locked(!room.is_locked())?,
        KeyCode::Up | KeyCode::Down if hosts => {
            let mut others: Vec<_> = room.members().into_iter().filter(|it| !it.is_me).collect();
            others.sort_by_key(|member| member.slots.first().copied().unwrap_or(usize::MAX));
            if key == KeyCode::Up {
                others.reverse();
            }
            *selected = after(others.iter().map(|member| member.id).collect(), *selected);
        }
        KeyCode::Delete if hosts => selected.take().map_or(Ok(()), |member| room.kick(member))?,
        _ => {}
    }
    Ok(())
}

fn is_paused<G: Presentable>(room: &Room<G>) -> bool {
    matches!(room.current().status(), Status::Paused { .. })
}

/// The level's profiles that the game allows as a choice.
fn profiles<G: Presentable>(room: &Room<G>) -> Vec<Vec<u8>> {
    let Some((game, platformer)) =
        room.current().game().and_then(|game| Some((game, game.platformer()?)))
    else {
        return Vec::new();
    };
    let names = platformer.stages()[0].def().profiles.iter().map(|it| it.name.clone().into_bytes());
    names.filter(|name| !name.is_empty() && game.check_choice(name).is_ok()).collect()
}

fn next_profile<G: Presentable>(room: &mut Room<G>) -> Result<(), RoomError> {
    let own = room.seats().into_iter().flatten().find(|seat| seat.is_me).map(|seat| seat.choice);
    room.set_choice(
        0,
        after(profiles(room), own.filter(|choice| !choice.is_empty())).unwrap_or_default(),
    )
}

/// The item after `current`; none comes after the last, and the first after none.
fn after<T: PartialEq>(items: Vec<T>, current: Option<T>) -> Option<T> {
    let place = items.iter().position(|item| Some(item) == current.as_ref());
    items.into_iter().nth(place.map_or(0, |place| place + 1))
}
