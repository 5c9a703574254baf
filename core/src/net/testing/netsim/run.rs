//! Drives the peers of a simulation, and brings its incidents about.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::report::{NetSimReport, PeerReport};
use super::{Corrupt, Incident, NetSim, peer_of};
use crate::game::{Game, Tick};
use crate::math::Random;
use crate::net::session::options::{MatchOptions, StartError};
use crate::net::session::peer::Match;
use crate::net::session::status::{End, Status};
use crate::net::transport::{Address, SimulatedNetwork};
use crate::replay::RecordOptions;

struct Run<G: Game> {
    network: SimulatedNetwork,
    random: Random,
    options: MatchOptions,
    /// The number of players on each seat.
    seats: Vec<usize>,
    corruptions: Vec<(usize, Tick, Corrupt<G>)>,
    programs: Vec<Program<G>>,
}

struct Program<G: Game> {
    /// `None` for a spectator.
    seat: Option<usize>,
    address: Address,
    peer: Match<G>,
    has_crashed: bool,
    played: Duration,
    replay: SharedBytes,
}

enum Role<G> {
    Host(G),
    Join(usize),
    Watch,
}

pub(crate) fn play<G: Game>(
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
    };
    run.start(Role::Host(game))?;
    (1..run.seats.len()).try_for_each(|seat| run.start(Role::Join(seat)))?;

    let (mut now, mut frames) = (Duration::ZERO, 0);
    while run.programs.iter().any(Program::is_running) {
        frames += 1;
        let before = std::mem::replace(&mut now, Duration::from_secs(frames) / tick_rate);
        run.network.set_time(now);
        for program in run.programs.iter_mut().filter(|program| program.is_running()) {
            program.update(now, now - before, &mut bot);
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
        let corrupted = |(player, ..): &&(usize, _, _)| Some(peer_of(&self.seats, *player)) == seat;
        if let Some((_, tick, change)) =
            self.corruptions.iter().filter(corrupted).min_by_key(|c| c.1)
        {
            let change = Arc::clone(change);
            peer.local.corruption = Some((*tick, Box::new(move |game, state| change(game, state))));
        }
        let replay = SharedBytes::default();
        peer.record_to(replay.clone(), &RecordOptions::default());
        let played = Duration::ZERO;
        self.programs.push(Program { seat, address, peer, has_crashed: false, played, replay });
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
        let mut index = 0;
        while let Some(&(_, incident)) = incidents.get(index).filter(|(tick, _)| *tick <= reached) {
            if self.befall(incident)? {
                incidents.remove(index);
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
                let address = self.program(player).address.clone();
                self.network.isolate(&address, duration);
            }
            Incident::Cut(from, to, duration) => {
                let [from, to] = [from, to].map(|player| self.program(player).address.clone());
                self.network.cut(&from, &to, duration);
            }
            Incident::Watch => self.start(Role::Watch)?,
        }
        Ok(true)
    }

    /// The latest program of `player`.
    fn program(&mut self, player: usize) -> &mut Program<G> {
        let seat = peer_of(&self.seats, player);
        let latest = self.programs.iter().rposition(|program| program.seat == Some(seat));
        &mut self.programs[latest.unwrap_or(seat)]
    }

    fn report(mut self, duration: Duration) -> NetSimReport {
        let peers: Vec<_> = self.programs.iter().map(|program| self.report_on(program)).collect();
        let histories =
            self.programs.iter_mut().filter_map(|program| program.peer.history.as_mut());
        let streams: Vec<_> = histories.map(|history| history.stream()).collect();
        let longest = streams.iter().max_by_key(|stream| stream.len());
        let is_out = |end: &End| matches!(end, End::Desynced(_) | End::Diverged { .. });
        let in_sync = longest.is_none_or(|all| streams.iter().all(|part| all.starts_with(part)))
            && !peers.iter().filter_map(|peer| peer.end.as_ref()).any(is_out);
        let ticks = peers.iter().map(|peer| peer.ticks).max().unwrap_or(0);
        NetSimReport { in_sync, ticks, duration, peers }
    }

    fn report_on(&self, program: &Program<G>) -> PeerReport {
        PeerReport {
            slots: program.seat.into_iter().flat_map(|seat| self.slots(seat)).collect(),
            end: program.peer.end().cloned(),
            ticks: program.peer.committed_tick(),
            checksum: program.peer.checksum(),
            played: program.played,
            stats: program.peer.stats().clone(),
            replay: std::mem::take(&mut program.replay.bytes()),
        }
    }
}

impl<G: Game> Program<G> {
    fn is_running(&self) -> bool {
        !self.has_crashed && self.peer.end().is_none()
    }

    fn is_playing(&self) -> bool {
        !self.has_crashed && matches!(self.peer.status(), Status::Playing | Status::Stalled)
    }

    fn update(
        &mut self,
        now: Duration,
        frame: Duration,
        bot: &mut impl FnMut(&G, &G::State, usize) -> G::Input,
    ) {
        let mut inputs = Vec::new();
        if let (true, Some(game), Some(state)) =
            (self.is_playing(), self.peer.game(), self.peer.state())
        {
            inputs.extend(self.peer.local_slots().iter().map(|&slot| bot(game, state, slot)));
        }
        if self.is_playing() || self.peer.status() == Status::Closing {
            self.played += frame;
        }
        self.peer.update(now, &inputs);
    }
}

#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl SharedBytes {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
