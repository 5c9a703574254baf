//! A network in memory, as bad as it is told to be.

mod clock;
mod conditions;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Address, Transport};
use crate::math::Random;
pub use clock::ClockFault;
use clock::MachineClock;
pub use conditions::Conditions;

/// An in-memory network on the caller's clock. The same seed and traffic give the same deliveries.
/// Clones share one network.
///
/// What is set for an address belongs to its node, and stays when the address changes. An address
/// that no node has is ignored.
#[derive(Clone, Debug)]
pub struct SimulatedNetwork(Arc<Mutex<Wires>>);

#[derive(Debug)]
struct Wires {
    conditions: Conditions,
    /// By sending and receiving node, where they differ from the rest.
    links: BTreeMap<(usize, usize), Conditions>,
    seed: u64,
    random: Random,
    now: Duration,
    posted: u64,
    nodes: Vec<Node>,
    /// By address; `None` once it is given up.
    owners: Vec<Option<usize>>,
    outages: Vec<Outage>,
}

#[derive(Debug)]
struct Node {
    address: Address,
    clock: MachineClock,
    /// Senders and datagrams, by arrival and then by posting order.
    inbox: BTreeMap<(Duration, u64), (Address, Vec<u8>)>,
}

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
            links: BTreeMap::new(),
            seed,
            random: Random::new(seed),
            now: Duration::ZERO,
            posted: 0,
            nodes: Vec::new(),
            owners: Vec::new(),
            outages: Vec::new(),
        })))
    }

    /// Adds a node with an address of its own.
    pub fn transport(&self) -> SimulatedTransport {
        let mut wires = self.wires();
        let (node, clock) = (wires.nodes.len(), MachineClock::new(wires.now));
        let address = wires.new_address(node);
        wires.nodes.push(Node { address, clock, inbox: BTreeMap::new() });
        SimulatedTransport { network: self.clone(), node }
    }

    /// Sets the clock, which makes the datagrams that are due by then arrive.
    pub fn set_time(&self, now: Duration) {
        let mut wires = self.wires();
        let before = std::mem::replace(&mut wires.now, now);
        wires.nodes.iter_mut().for_each(|node| node.clock.pass(before, now));
        wires.outages.retain(|outage| outage.until > now);
    }

    /// Changes every link that has no conditions of its own.
    pub fn set_conditions(&self, conditions: Conditions) {
        self.wires().conditions = conditions;
    }

    /// Changes the link on which `from` sends to `to`. The other direction stays as it is.
    pub fn set_link(&self, from: &Address, to: &Address, conditions: Conditions) {
        let mut wires = self.wires();
        let link = wires.node_at(from).zip(wires.node_at(to));
        wires.links.extend(link.map(|link| (link, conditions)));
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

    /// Gives the node at `old` a new address, as a router may, and returns it. What is on its way to
    /// the old one is lost.
    pub fn change_address(&self, old: &Address) -> Option<Address> {
        let mut wires = self.wires();
        let (node, now) = (wires.node_at(old)?, wires.now);
        wires.give_up_address(node);
        let new = wires.new_address(node);
        wires.nodes[node].address = new.clone();
        wires.nodes[node].inbox.retain(|&(arrival, _), _| arrival <= now);
        let ends = wires.outages.iter_mut().flat_map(|outage| [&mut outage.from, &mut outage.to]);
        ends.flatten().filter(|end| *end == old).for_each(|end| *end = new.clone());
        Some(new)
    }

    /// Spoils the [`clock`](Self::clock) of the node at `address`.
    pub fn add_clock_fault(&self, address: &Address, fault: ClockFault) {
        let mut wires = self.wires();
        if let (Some(node), now) = (wires.node_at(address), wires.now) {
            wires.nodes[node].clock.suffer(fault, now);
        }
    }

    /// The time to update the peer at `address` with, or `None` while its machine does not run.
    pub fn clock(&self, address: &Address) -> Option<Duration> {
        let wires = self.wires();
        wires.nodes[wires.node_at(address)?].clock.read(wires.now)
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
    fn new_address(&mut self, node: usize) -> Address {
        self.owners.push(Some(node));
        Address::from(self.owners.len() as u64 - 1)
    }

    fn give_up_address(&mut self, node: usize) {
        self.owners
            .iter_mut()
            .filter(|owner| **owner == Some(node))
            .for_each(|owner| *owner = None);
    }

    fn node_at(&self, address: &Address) -> Option<usize> {
        let number = u64::from_be_bytes(address.as_bytes().try_into().ok()?);
        *self.owners.get(usize::try_from(number).ok()?)?
    }

    fn post(&mut self, sender: usize, to: &Address, datagram: &[u8]) {
        let Some(receiver) = self.node_at(to) else { return };
        let from = self.nodes[sender].address.clone();
        let hits = |end: &Option<Address>, address| end.as_ref().is_none_or(|end| end == address);
        let is_cut = self.outages.iter().any(|cut| hits(&cut.from, &from) && hits(&cut.to, to));
        let link = *self.links.get(&(sender, receiver)).unwrap_or(&self.conditions);
        let link_seed = self.seed ^ ((sender as u64) << 48) ^ ((receiver as u64) << 32);
        if is_cut || link.is_in_burst(link_seed, self.now) {
            return;
        }
        for _ in 0..link.copies(&mut self.random) {
            let arrival = self.now.saturating_add(link.delay(&mut self.random));
            self.posted += 1;
            let inbox = &mut self.nodes[receiver].inbox;
            inbox.insert((arrival, self.posted), (from.clone(), datagram.to_vec()));
        }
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
        self.network.wires().nodes[self.node].address.clone()
    }
}

impl Transport for SimulatedTransport {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        self.network.wires().post(self.node, to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let mut wires = self.network.wires();
        let now = wires.now;
        let first = wires.nodes[self.node].inbox.first_entry()?;
        let (from, datagram) = (first.key().0 <= now).then(|| first.remove())?;
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((from, size))
    }
}

impl Drop for SimulatedTransport {
    fn drop(&mut self) {
        let mut wires = self.network.wires();
        wires.give_up_address(self.node);
        wires.nodes[self.node].inbox.clear();
    }
}
