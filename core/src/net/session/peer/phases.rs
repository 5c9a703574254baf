//! One update of a match, and the steps from each phase to the next.

use std::time::Duration;

use super::{Match, MatchPhase};
use crate::game::Game;
use crate::net::session::end::End;
use crate::net::session::guest::Guest;
use crate::net::session::local::{Local, Next};
use crate::net::session::player::Player;
use crate::net::session::player::closing::{Exit, LONGEST_GOODBYE};
use crate::net::session::refusal::Refusal;
use crate::net::stream::history::History;
use crate::net::stream::record::Record;
use crate::net::wire::endpoint::{Delivery, Letter};
use crate::net::wire::envelope::MatchId;
use crate::net::wire::message::{Blob, Message, Piece, Rejection, Roster, Verdict};

/// A flood cannot keep an update from returning.
const MAX_DATAGRAMS_PER_UPDATE: usize = 4096;

/// How many datagrams an update has taken.
#[derive(Default)]
pub(crate) struct Intake(usize);

impl<G: Game> Match<G> {
    pub(crate) fn clear_events(&mut self) {
        if let Some(history) = &mut self.history {
            history.simulation.timeline.ledger.clear_notices();
        }
    }

    pub(crate) fn set_clock(&mut self, now: Duration) {
        let tick =
            self.game().map_or(Duration::ZERO, |game| Duration::from_secs(1) / game.tick_rate());
        self.local.endpoint.clock.set(now, tick);
    }

    pub(super) fn receive_all(&mut self) {
        let mut intake = Intake::default();
        while let Some(letter) = self.next_letter(&mut intake) {
            let verdict = self.deliver(letter);
            self.count(verdict);
        }
    }

    /// Deals with datagrams until one holds a message for a match or a room.
    pub(crate) fn next_letter(&mut self, intake: &mut Intake) -> Option<Letter> {
        while intake.0 < MAX_DATAGRAMS_PER_UPDATE {
            intake.0 += 1;
            match (self.local.endpoint.receive()?, &mut self.phase) {
                (Ok(Delivery::Letter(letter)), _) => return Some(letter),
                (Ok(Delivery::Met(id)), MatchPhase::Guest(guest)) => guest.meet(id),
                (Ok(Delivery::Rebuffed { protocol }), MatchPhase::Guest(guest)) => {
                    guest.refuse(Refusal::of_protocol(protocol));
                }
                (delivery, _) => self.count(delivery.map(drop)),
            }
        }
        None
    }

    pub(crate) fn count(&mut self, verdict: Verdict) {
        if let Err(rejection) = verdict {
            self.local.endpoint.traffic.rejected.count(rejection);
        }
    }

    pub(crate) fn deliver(&mut self, letter: Letter) -> Verdict {
        let (ours, theirs) = (self.local.endpoint.match_id, letter.match_id);
        let is_call = theirs == MatchId::ANY && matches!(letter.message, Message::Hello(_));
        if !(theirs == ours || ours == MatchId::ANY || is_call) {
            return Err(Rejection::Stale);
        }
        match (letter, &mut self.phase, &mut self.history) {
            (
                Letter { message: Message::Piece(piece @ Piece { blob: Blob::Past, .. }), .. },
                _,
                Some(history),
            ) => history.take_past(piece, self.local.now()),
            (letter, MatchPhase::Lobby(lobby), history) => {
                lobby.receive(letter, &mut self.local.endpoint, history.as_ref())
            }
            (letter, MatchPhase::Guest(guest), history) => {
                guest.receive(letter, &mut self.local, history.as_ref())?;
                self.local.endpoint.match_id = theirs;
                Ok(())
            }
            (letter, MatchPhase::Player(player), Some(history)) => {
                player.receive(letter, &mut self.local, history)
            }
            _ => Err(Rejection::Stale),
        }
    }

    /// All of an update that follows receiving.
    pub(crate) fn run(&mut self, inputs: &[G::Input]) {
        let had_game = self.history.is_some();
        let next = self.run_phase(inputs);
        if !had_game {
            self.equip();
        }
        self.note_members();
        if let Some(next) = next.or_else(|| self.make_up_past()) {
            self.begin_phase(next);
        }
        let Local { endpoint, stats, options, .. } = &mut self.local;
        endpoint.pulse();
        endpoint.forget_silent(options.patience);
        stats.take_traffic(endpoint.traffic);
    }

    fn run_phase(&mut self, inputs: &[G::Input]) -> Option<Next> {
        let (local, is_leaving) = (&mut self.local, self.left_at.is_some());
        match (&mut self.phase, &mut self.history) {
            (MatchPhase::Player(player), Some(history)) => {
                if is_leaving {
                    player.leave(Exit::End(End::Left), local.now(), history);
                }
                player.update(inputs, local, history)
            }
            (MatchPhase::Finishing(end), _) => {
                Some(end.clone()).filter(|_| !self.awaits_past()).map(Next::End)
            }
            (MatchPhase::Ended(_), _) => None,
            _ if is_leaving => Some(Next::End(End::Left)),
            (MatchPhase::Lobby(lobby), history) => lobby.update(local, history),
            (MatchPhase::Guest(guest), history) => {
                guest.update(local, history).unwrap_or_else(|end| Some(Next::End(end)))
            }
            _ => None,
        }
    }

    fn note_members(&mut self) {
        let has_backlog = self.history.as_ref().is_some_and(History::has_backlog);
        if let Some(roster) = self.roster().filter(|_| has_backlog) {
            let others = roster.those(|member| member.id != self.local.endpoint.id);
            self.members = roster.ids(others).collect();
        }
    }

    /// Works on what was skipped.
    fn make_up_past(&mut self) -> Option<Next> {
        if self.end().is_some() {
            return None;
        }
        let (local, history) = (&mut self.local, self.history.as_mut()?);
        let end = history
            .make_up(&mut local.endpoint, &self.members, local.options.catch_up_ticks)
            .err()?
            .into();
        let MatchPhase::Player(player) = &mut self.phase else { return Some(Next::End(end)) };
        player.leave(Exit::End(end), local.now(), history);
        None
    }

    fn awaits_past(&self) -> bool {
        let (clock, patience) =
            (&self.local.endpoint.clock, 2 * self.local.options.silence_timeout);
        self.left_at.is_none_or(|at| clock.now < at + LONGEST_GOODBYE)
            && self.history.as_ref().is_some_and(|history| history.awaits_past(clock, patience))
    }

    pub(crate) fn roster(&self) -> Option<&Roster> {
        match &self.phase {
            MatchPhase::Guest(guest) => guest.roster(),
            MatchPhase::Player(player) => Some(player.roster()),
            _ => None,
        }
    }

    fn begin_phase(&mut self, next: Next) {
        self.close_phase(matches!(next, Next::End(_)));
        let awaits_past = self.awaits_past();
        match (next, &mut self.history) {
            (Next::End(end), _) if awaits_past => self.phase = MatchPhase::Finishing(end),
            (Next::End(end), _) => self.end_with(end),
            (Next::Play(roster), Some(history)) => {
                if let Some(player) = Player::new(roster, &mut self.local, history) {
                    self.phase = MatchPhase::Player(player.into());
                }
            }
            (Next::Follow(roster), Some(history)) => {
                self.local.stats.links.clear();
                self.phase =
                    MatchPhase::Guest(Guest::dropped(roster, &mut self.local, history).into());
            }
            (_, None) => {}
        }
    }

    fn close_phase(&mut self, is_end: bool) {
        match (&mut self.phase, &self.history) {
            (MatchPhase::Guest(guest), _) if is_end => guest.say_goodbye(&mut self.local.endpoint),
            (MatchPhase::Lobby(lobby), _) if is_end => lobby.close(&mut self.local.endpoint),
            (MatchPhase::Player(player), Some(history)) => {
                drop(player.close_inquests(&mut self.local, history));
            }
            _ => {}
        }
    }

    pub(crate) fn end_now(&mut self) {
        let end = match (&mut self.phase, &mut self.history) {
            (MatchPhase::Ended(_), _) => return,
            (MatchPhase::Finishing(end), _) => end.clone(),
            (MatchPhase::Player(player), Some(history)) => player.abandon(&mut self.local, history),
            _ => End::Left,
        };
        self.close_phase(true);
        self.end_with(end);
    }

    fn end_with(&mut self, end: End) {
        if let Some(history) = &mut self.history {
            self.recorded = history.close(end.ending(history.simulation.is_over()));
        }
        self.phase = MatchPhase::Ended(end);
    }

    /// Sets up a history that has just been made.
    pub(crate) fn equip(&mut self) {
        let Some(history) = &mut self.history else { return };
        let (timeline, options) = (&mut history.simulation.timeline, &self.local.options);
        (timeline.last_tick, timeline.max_tick_work) =
            (options.last_tick, options.limits.max_tick_work);
        timeline.ledger.set_tolerance(options.event_tolerance);
        options.recent.into_iter().for_each(|span| timeline.keep_recent(span));
        self.hand_over();
    }

    /// Gives the history what has been waiting for it.
    pub(crate) fn hand_over(&mut self) {
        let Some(history) = &mut self.history else { return };
        if let Some(sink) = self.sink.take() {
            history.record = Record::Unopened(sink);
        }
        if self.corruption.is_some() {
            history.simulation.timeline.corruption = self.corruption.take();
        }
    }
}
