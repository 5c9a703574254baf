//! What a guest does with each message.

use super::Guest;
use super::seat::REACH;
use crate::game::{Game, MAX_PLAYERS, Tick};
use crate::net::membership::roster::LAST_TICK;
use crate::net::session::local::Local;
use crate::net::session::status::{End, Refusal};
use crate::net::wire::endpoint::Letter;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::{
    Announcement, Build, Denial, Message, Rejection, Verdict, require,
};

/// A looser bound than a game's own, for rosters that come before the game does.
const MAX_IDLE_TICKS: Tick = 1 << 16;

impl<G: Game> Guest<G> {
    pub(crate) fn receive(
        &mut self,
        Letter { from, message, .. }: Letter,
        local: &mut Local<G>,
    ) -> Verdict {
        let is_member = self.roster.as_ref().is_some_and(|roster| roster.place_of(from).is_some());
        let (is_server, now) = (self.server == Some(from), local.now());
        match message {
            Message::Challenge(_) => {
                if self.server.is_none() && self.roster.is_none() {
                    self.server = Some(from);
                }
                self.hello_at = None;
            }
            Message::Refused(denial) if is_server => self.refuse(match denial {
                Denial::Build(theirs) => Refusal::of_builds(theirs, Build::of::<G>()),
                Denial::Full => Refusal::Full,
            }),
            Message::Lobby { missing, slots, has_game } if is_server && self.roster.is_none() => {
                let players = if self.wants_to_play { local.options.choices.len() } else { 0 };
                require(usize::from(missing) <= MAX_PLAYERS && slots.len() == players)?;
                local.take_slots(slots);
                (self.lobby, self.answered_at) = (Some((missing.into(), has_game)), now);
            }
            Message::Round(announcement) if is_server || is_member => {
                self.take_round(from, announcement, local)?;
            }
            Message::Welcome(announcement) if is_server || is_member => {
                self.take_round(from, announcement, local)?;
                self.welcomes.retain(|&(id, at)| id != from && now < at + REACH);
                self.welcomes.push((from, now));
            }
            Message::Piece(piece) if is_server || is_member => {
                let before = self.feed.download.received;
                self.feed.download.take(piece)?;
                if self.feed.download.received > before {
                    self.fed_at = now;
                }
            }
            Message::Bye { stream_bytes } if is_server || is_member => {
                self.gone.retain(|&(id, _)| id != from);
                self.gone.push((from, stream_bytes));
            }
            _ => return Err(Rejection::Stale),
        }
        Ok(())
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.refusal = Some(End::Refused(refusal));
    }

    fn take_round(&mut self, from: PeerId, news: Announcement, local: &mut Local<G>) -> Verdict {
        let own_seat = news.roster.place_of(local.endpoint.id).map(|place| {
            news.roster.is_new(place)
                && news.roster.members[place].slots.len() == local.options.choices.len()
        });
        let is_newer = self.roster.as_ref().is_none_or(|ours| news.roster.number > ours.number);
        if !is_newer && self.roster.as_ref() != Some(&news.roster) {
            return Err(Rejection::Stale);
        }
        require(
            news.roster.is_valid(MAX_PLAYERS, MAX_IDLE_TICKS)
                && news.committed <= LAST_TICK
                && own_seat.is_none_or(|is_ours| is_ours && self.wants_to_play),
        )?;
        local.meet(&news);
        let is_in = |id| news.roster.place_of(id).is_some();
        let is_staying = is_in(from) && self.gone.iter().all(|&(id, _)| id != from);
        if is_staying && (self.has_lost_server(local) || !self.server.is_some_and(is_in)) {
            self.server = Some(from);
        }
        if self.server == Some(from) {
            self.answered_at = local.now();
        }
        let server = self.server;
        self.gone.retain(|&(id, _)| is_in(id) || Some(id) == server);
        self.live = self.live.max(news.committed);
        (self.lobby, self.roster) = (None, Some(news.roster));
        Ok(())
    }
}
