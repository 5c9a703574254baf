use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Address, Transport};
use crate::math::Random;

const MILLION: u32 = 1_000_000;

/// How bad the links of a [`SimulatedNetwork`] are. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Conditions {
    round_trip: Duration,
    jitter: Duration,
    lost_per_million: u32,
    repeated_per_million: u32,
    reordered_per_million: u32,
}

impl Conditions {
    /// A datagram takes half of this, on average.
    pub fn with_round_trip(self, round_trip: Duration) -> Self {
        Self { round_trip, ..self }
    }

    /// A datagram arrives up to this much sooner or later.
    pub fn with_jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// The share of datagrams that is lost, from 0 to 100.
    pub fn with_loss_percent(self, percent: f64) -> Self {
        Self { lost_per_million: per_million(percent), ..self }
    }

    /// The share of datagrams that arrives twice, from 0 to 100.
    pub fn with_duplication_percent(self, percent: f64) -> Self {
        Self { repeated_per_million: per_million(percent), ..self }
    }

    /// The share of datagrams that is held back for up to 100 ms, from 0 to 100.
    pub fn with_reordering_percent(self, percent: f64) -> Self {
        Self { reordered_per_million: per_million(percent), ..self }
    }

    fn delay(&self, random: &mut Random) -> Duration {
        const LONGEST_HOLD: Duration = Duration::from_millis(100);
        let held = random.chance(self.reordered_per_million, MILLION);
        let mut up_to = |most: Duration| (most / 1000).saturating_mul(random.below(1001));
        let hold = if held { up_to(LONGEST_HOLD) } else { Duration::ZERO };
        let latest = (self.round_trip / 2).saturating_add(self.jitter).saturating_add(hold);
        latest.saturating_sub(up_to(self.jitter.saturating_mul(2)))
    }
}

fn per_million(percent: f64) -> u32 {
    (percent * 10_000.0).round() as u32
}

/// An in-memory network on the caller's clock. The same seed and traffic give the same deliveries.
/// Clones share one network.
#[derive(Clone, Debug)]
pub struct SimulatedNetwork(Arc<Mutex<Wires>>);

#[derive(Debug)]
struct Wires {
    conditions: Conditions,
    random: Random,
    now: Duration,
    posted: u64,
    /// By node; `None` once its transport is dropped.
    inboxes: Vec<Option<Inbox>>,
    outages: Vec<Outage>,
}

/// Senders and datagrams, by arrival and then by posting order.
type Inbox = BTreeMap<(Duration, u64), (Address, Vec<u8>)>;

#[derive(Debug)]
struct Outage {
    from: Option<Address>,
    to: Option<Address>,
    until: Duration,
}

impl SimulatedNetwork {
    /// A network without nodes, at time zero.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self(Arc::new(Mutex::new(Wires {
            conditions,
            random: Random::new(seed),
            now: Duration::ZERO,
            posted: 0,
            inboxes: Vec::new(),
            outages: Vec::new(),
        })))
    }

    /// Adds a node with an address of its own.
    pub fn transport(&self) -> SimulatedTransport {
        let inboxes = &mut self.wires().inboxes;
        inboxes.push(Some(Inbox::new()));
        SimulatedTransport { network: self.clone(), node: inboxes.len() - 1 }
    }

    /// Sets the clock, which makes the datagrams that are due by then arrive.
    pub fn set_time(&self, now: Duration) {
        let mut wires = self.wires();
        wires.now = now;
        wires.outages.retain(|outage| outage.until > now);
    }

    /// Loses all that `from` sends to `to` for a `duration`. The other direction still works.
    pub fn cut(&self, from: &Address, to: &Address, duration: Duration) {
        self.add_outage(Some(from), Some(to), duration);
    }

    /// Loses all that is sent from or to `address` for a `duration`.
    pub fn isolate(&self, address: &Address, duration: Duration) {
        self.add_outage(Some(address), None, duration);
        self.add_outage(None, Some(address), duration);
    }

    fn add_outage(&self, from: Option<&Address>, to: Option<&Address>, duration: Duration) {
        let mut wires = self.wires();
        let until = wires.now.saturating_add(duration);
        wires.outages.push(Outage { from: from.cloned(), to: to.cloned(), until });
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Wires {
    fn post(&mut self, from: &Address, to: &Address, datagram: &[u8]) -> Option<()> {
        let hits = |end: &Option<Address>, address| end.as_ref().is_none_or(|end| end == address);
        let is_cut = self.outages.iter().any(|cut| hits(&cut.from, from) && hits(&cut.to, to));
        if is_cut || self.random.chance(self.conditions.lost_per_million, MILLION) {
            return None;
        }
        let node = usize::try_from(u64::from_be_bytes(to.as_bytes().try_into().ok()?)).ok()?;
        let inbox = self.inboxes.get_mut(node)?.as_mut()?;
        let repeats = self.random.chance(self.conditions.repeated_per_million, MILLION);
        for _ in 0..=u8::from(repeats) {
            let arrival = self.now.saturating_add(self.conditions.delay(&mut self.random));
            self.posted += 1;
            inbox.insert((arrival, self.posted), (from.clone(), datagram.to_vec()));
        }
        Some(())
    }
}

/// One node of a [`SimulatedNetwork`].
#[derive(Debug)]
pub struct SimulatedTransport {
    network: SimulatedNetwork,
    node: usize,
}

impl SimulatedTransport {
    /// Where the other nodes reach this one.
    pub fn address(&self) -> Address {
        Address::from(self.node as u64)
    }
}

impl Transport for SimulatedTransport {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        self.network.wires().post(&self.address(), to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let mut wires = self.network.wires();
        let now = wires.now;
        let first = wires.inboxes[self.node].as_mut()?.first_entry()?;
        let (from, datagram) = (first.key().0 <= now).then(|| first.remove())?;
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((from, size))
    }
}

impl Drop for SimulatedTransport {
    fn drop(&mut self) {
        self.network.wires().inboxes[self.node] = None;
    }
}
