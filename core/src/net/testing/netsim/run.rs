//! Drives the peers of a simulation, and brings its incidents about.

use std::sync::Arc;
use std::time::Duration;

use super::incident::Incident;
use super::program::Program;
use super::report::{NetSimReport, PeerReport};
use super::{Corrupt, NetSim, NetSimError, peer_of};
use crate::game::{Game, Tick};
use crate::math::Random;
use crate::net::session::end::End;
use crate::net::session::options::{MatchOptions, StartError};
use crate::net::session::peer::Match;
use crate::net::transport::{Address, SimulatedNetwork};
use crate::net::wire::transfer::Extent;

struct Run<G: Game> {
    network: SimulatedNetwork,
    random: Random,
    options: MatchOptions,
    /// The number of players on each seat.
    seats: Vec<usize>,
    corruptions: Vec<(usize, Tick, Corrupt<G>)>,
    programs: Vec<Program<G>>,
    /// The furthest tick that any player has reached, and for how many frames none got further.
    reached: (Tick, Tick),
    /// The incidents that have come about.
    befallen: Vec<(Tick, Incident)>,
}

enum Role<G> {
    Host(G),
    Join(usize),
    Watch,
}

impl<G: Game> NetSim<G> {
    /// Plays until every peer has ended. Once a tick, `bot` gets a peer's game and newest state,
    /// and chooses the input for one of its slots.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or the plan does not fit the game.
    pub fn run(
        mut self,
        bot: impl FnMut(&G, &G::State, usize) -> G::Input,
    ) -> Result<NetSimReport, NetSimError> {
        self.incidents.sort_by_key(|&(tick, _)| tick);
        self.check()?;
        Ok(play(self, bot)?)
    }
}

fn play<G: Game>(
    plan: NetSim<G>,
    mut bot: impl FnMut(&G, &G::State, usize) -> G::Input,
) -> Result<NetSimReport, StartError> {
    let NetSim { game, mut incidents, .. } = plan;
    let tick_rate = game.tick_rate();
    let mut run = Run {
        network: SimulatedNetwork::new(plan.conditions, plan.seed),
        random: Random::new(!plan.seed),
        options: plan.options.with_last_tick(plan.ticks),
        seats: plan.peers,
        corruptions: plan.corruptions,
        programs: Vec::new(),
        reached: (0, 0),
        befallen: Vec::new(),
    };
    run.start(Role::Host(game))?;
    (1..run.seats.len()).try_for_each(|seat| run.start(Role::Join(seat)))?;

    let (mut now, mut frames) = (Duration::ZERO, 0);
    while run.programs.iter().any(Program::is_running) {
        frames += 1;
        let before = std::mem::replace(&mut now, Duration::from_secs(frames) / tick_rate);
        run.network.set_time(now);
        for program in run.programs.iter_mut().filter(|program| program.is_running()) {
            program.update(&run.network, now - before, &mut bot);
        }
        run.bring_about(&mut incidents)?;
    }
    Ok(run.report(now))
}

impl<G: Game> Run<G> {
    fn start(&mut self, role: Role<G>) -> Result<(), StartError> {
        let seat = match role {
            Role::Host(_) => Some(0),
            Role::Join(seat) => Some(seat),
            Role::Watch => None,
        };
        let mut options =
            MatchOptions { seed: Some(self.random.next_u64()), ..self.options.clone() };
        if let Some(seat) = seat {
            options =
                options.with_local_players(self.seats[seat]).with_slot(self.slots(seat).start);
        }
        let transport = self.network.transport();
        let address = transport.address();
        let mut peer = match role {
            Role::Host(game) => Match::host(game, transport, &options),
            Role::Join(_) => Match::join(self.address_to_call(), transport, &options),
            Role::Watch => Match::watch(self.address_to_call(), transport, &options),
        }?;
        let corrupted = |&&(player, tick, _): &&(usize, Tick, _)| {
            Some(peer_of(&self.seats, player)) == seat && tick > self.reached.0
        };
        if let Some((_, tick, change)) =
            self.corruptions.iter().filter(corrupted).min_by_key(|c| c.1)
        {
            let change = Arc::clone(change);
            peer.corruption = Some((*tick, Box::new(move |game, state| change(game, state))));
            peer.hand_over();
        }
        self.programs.push(Program::new(seat, address, peer));
        Ok(())
    }

    fn slots(&self, seat: usize) -> std::ops::Range<usize> {
        let first = self.seats[..seat].iter().sum();
        first..first + self.seats[seat]
    }

    /// The host's, or that of whoever is playing in its absence.
    fn address_to_call(&self) -> Address {
        let playing = self.programs.iter().find(|program| program.is_playing());
        playing.unwrap_or(&self.programs[0]).address.clone()
    }

    /// Acts on the incidents that are due, and removes them.
    fn bring_about(&mut self, incidents: &mut Vec<(Tick, Incident)>) -> Result<(), StartError> {
        let playing = self.programs.iter().filter(|program| program.is_playing());
        let reached = playing.map(|program| program.peer.tick()).max().unwrap_or(0);
        self.reached = if reached > self.reached.0 {
            (reached, 0)
        } else {
            (self.reached.0, self.reached.1 + 1)
        };
        let would_have_reached = if reached > 0 { self.reached.0 + self.reached.1 } else { 0 };
        let mut index = 0;
        while let Some(&(tick, incident)) =
            incidents.get(index).filter(|it| it.0 <= would_have_reached)
        {
            let is_own = |earlier: &(Tick, Incident)| {
                peer_of(&self.seats, earlier.1.last_player())
                    == peer_of(&self.seats, incident.last_player())
            };
            let is_overdue =
                matches!(incident, Incident::Rejoin(_)) && !incidents[..index].iter().any(is_own);
            if (tick <= reached || is_overdue) && self.befall(incident)? {
                self.befallen.push(incidents.remove(index));
            } else {
                index += 1;
            }
        }
        Ok(())
    }

    /// Returns false if the incident must wait.
    fn befall(&mut self, incident: Incident) -> Result<bool, StartError> {
        match incident {
            Incident::Leave(player) => self.program(player).peer.leave(),
            Incident::Crash(player) => {
                let program = self.program(player);
                program.has_crashed |= program.is_running();
            }
            Incident::Rejoin(player) if self.program(player).is_running() => return Ok(false),
            Incident::Rejoin(player) => self.start(Role::Join(peer_of(&self.seats, player)))?,
            Incident::Outage(player, duration) => {
                self.network.isolate(&self.address(player), duration);
            }
            Incident::Cut(from, to, duration) => {
                self.network.cut(&self.address(from), &self.address(to), duration);
            }
            Incident::Watch => self.start(Role::Watch)?,
            Incident::Move(player) => {
                let old = self.address(player);
                self.program(player).address = self.network.change_address(&old).unwrap_or(old);
            }
            Incident::Clock(player, fault) => {
                self.network.add_clock_fault(&self.address(player), fault);
            }
            Incident::Link(from, to, link) => {
                self.network.set_link(&self.address(from), &self.address(to), link);
            }
            Incident::Network(conditions) => self.network.set_conditions(conditions),
            Incident::InputDelay(player, ticks) => {
                self.program(player).peer.set_input_delay(ticks)?;
            }
        }
        Ok(true)
    }

    /// The latest program of `player`.
    fn latest(&self, player: usize) -> usize {
        let seat = peer_of(&self.seats, player);
        self.programs.iter().rposition(|program| program.seat == Some(seat)).unwrap_or(seat)
    }

    fn program(&mut self, player: usize) -> &mut Program<G> {
        let latest = self.latest(player);
        &mut self.programs[latest]
    }

    fn address(&self, player: usize) -> Address {
        self.programs[self.latest(player)].address.clone()
    }

    fn report(self, duration: Duration) -> NetSimReport {
        let slots = |program: &Program<G>| {
            program.seat.into_iter().flat_map(|seat| self.slots(seat)).collect()
        };
        let peers: Vec<_> =
            self.programs.iter().map(|program| program.report(slots(program))).collect();
        // One that went on without a majority is marked as differing from the others.
        let unmarked =
            self.programs.iter().filter(|program| program.peer.no_majority_from().is_none());
        let streams: Vec<_> =
            unmarked.filter_map(|it| Some(it.peer.history.as_ref()?.tape.latest())).collect();
        let is_out = |peer: &PeerReport| {
            !peer.desyncs.is_empty() || matches!(peer.end, Some(End::Diverged { .. }))
        };
        let in_sync = streams.iter().all(|&a| streams.iter().all(|&b| agree(a, b)))
            && !peers.iter().any(is_out);
        let ticks = peers.iter().map(|peer| peer.ticks).max().unwrap_or(0);
        NetSimReport { in_sync, ticks, duration, peers, incidents: self.befallen }
    }
}

/// Whether `later` has the bytes of `earlier` where they overlap.
fn agree(earlier: Extent<'_>, later: Extent<'_>) -> bool {
    let shared =
        later.start.checked_sub(earlier.start).and_then(|at| earlier.bytes.get(at as usize..));
    shared.is_none_or(|shared| shared.starts_with(later.bytes) || later.bytes.starts_with(shared))
}
