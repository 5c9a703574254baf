//! Who is calling, and how much each address may do.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Weak};
use std::time::Instant;

use axum::http::HeaderMap;

use super::limits::{Debt, GUESS_BURST, GUESS_COST, MAX_CONNECTIONS_PER_ADDRESS, MAX_GUESSERS};

/// An IPv4 address, or an IPv6 network, since one home has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Caller(pub(super) IpAddr);

impl Caller {
    pub(super) fn new(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }

    /// Only a proxy on this machine is believed, and only about the address that it added itself.
    pub(super) fn behind_proxy(self, headers: &HeaderMap) -> Option<Self> {
        let chain = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
        let last = chain.rsplit(',').next()?.trim().parse().ok()?;
        self.0.is_loopback().then(|| Self::new(last))
    }
}

/// Counts as one of an address's connections until it is dropped.
pub(super) struct Pass {
    _count: Arc<()>,
}

#[derive(Default)]
pub(super) struct Callers {
    passes: HashMap<Caller, Weak<()>>,
    guesses: HashMap<Caller, Debt>,
    /// Those that `guesses` has no room for share a debt with their group. One for all would let a
    /// single guesser shut everyone out.
    shared_guesses: HashMap<u16, Debt>,
}

impl Callers {
    /// This machine has no limit of its own, as everyone behind a proxy comes from it.
    pub(super) fn admit(&mut self, caller: Caller) -> Option<Pass> {
        let passes = self.passes.entry(caller).or_default();
        if passes.strong_count() >= MAX_CONNECTIONS_PER_ADDRESS && !caller.0.is_loopback() {
            return None;
        }
        let count = passes.upgrade().unwrap_or_default();
        *passes = Arc::downgrade(&count);
        Some(Pass { _count: count })
    }

    pub(super) fn may_guess(&self, caller: Caller, now: Instant) -> bool {
        self.debt_of(caller).is_none_or(|debt| debt.owed(now) <= GUESS_BURST)
    }

    pub(super) fn count_guess(&mut self, caller: Caller, now: Instant) {
        let mut debt = self.debt_of(caller).unwrap_or(Debt::new(now));
        debt.add(GUESS_COST, now);
        if self.guesses.len() < MAX_GUESSERS || self.guesses.contains_key(&caller) {
            self.guesses.insert(caller, debt);
        } else {
            self.shared_guesses.insert(self.group_of(caller), debt);
        }
    }

    pub(super) fn forget_idle(&mut self, now: Instant) {
        self.passes.retain(|_, passes| passes.strong_count() > 0);
        self.guesses.retain(|_, debt| !debt.owed(now).is_zero());
        self.shared_guesses.retain(|_, debt| !debt.owed(now).is_zero());
    }

    fn debt_of(&self, caller: Caller) -> Option<Debt> {
        let shared = || self.shared_guesses.get(&self.group_of(caller));
        self.guesses.get(&caller).or_else(shared).copied()
    }

    /// The hash has a secret key, so nobody can choose whose group to be in.
    fn group_of(&self, caller: Caller) -> u16 {
        self.guesses.hasher().hash_one(caller) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn caller(ip: &str) -> Caller {
        Caller::new(ip.parse().unwrap())
    }

    /// Guesses until it is refused, or has had far too many.
    fn guesses_of(callers: &mut Callers, guesser: Caller, now: Instant) -> usize {
        let guess = |_: &usize| {
            callers.may_guess(guesser, now).then(|| callers.count_guess(guesser, now)).is_some()
        };
        (0..100).take_while(guess).count()
    }

    #[test]
    fn twenty_guesses_are_free_and_then_one_in_three_seconds() {
        let (mut callers, guesser, start) =
            (Callers::default(), caller("192.0.2.1"), Instant::now());
        assert_eq!(guesses_of(&mut callers, guesser, start), 20);
        assert!(callers.may_guess(caller("192.0.2.2"), start));
        assert_eq!(guesses_of(&mut callers, guesser, start + GUESS_COST / 2), 0);
        assert_eq!(guesses_of(&mut callers, guesser, start + 2 * GUESS_COST), 2);
        callers.forget_idle(start + 30 * GUESS_COST);
        assert!(callers.guesses.is_empty());
    }

    #[test]
    fn a_guesser_is_cut_off_however_many_others_are_in_debt() {
        let (mut callers, guesser, start) =
            (Callers::default(), caller("192.0.2.1"), Instant::now());
        let home =
            |index: usize| caller(&format!("2001:db8:{:x}:{:x}::", index >> 16, index as u16));
        (0..MAX_GUESSERS).for_each(|index| callers.count_guess(home(index), start));

        assert_eq!(guesses_of(&mut callers, guesser, start), 20);
        assert_eq!(callers.guesses.len(), MAX_GUESSERS);
        let newcomers = (MAX_GUESSERS..).take(1000).map(home);
        assert!(newcomers.filter(|&it| callers.may_guess(it, start)).count() > 990);

        // Its debt does not lapse when the others have paid theirs.
        callers.forget_idle(start + GUESS_COST);
        assert_eq!(guesses_of(&mut callers, guesser, start + GUESS_COST), 1);
        callers.forget_idle(start + 30 * GUESS_COST);
        assert!(callers.guesses.is_empty() && callers.shared_guesses.is_empty());
    }

    #[test]
    fn an_address_has_a_limited_number_of_connections() {
        let mut callers = Callers::default();
        let neighbour = |index| caller(&format!("2001:db8::{index:x}"));
        let mut passes: Vec<_> = (0..200).map_while(|it| callers.admit(neighbour(it))).collect();
        assert_eq!(passes.len(), MAX_CONNECTIONS_PER_ADDRESS);
        assert!(callers.admit(caller("2001:db8:0:1::1")).is_some());
        passes.pop();
        assert!(callers.admit(neighbour(1)).is_some());
    }

    #[test]
    fn only_a_local_proxy_is_believed_and_only_its_own_entry() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.9, 192.0.2.7".parse().unwrap());
        assert_eq!(caller("::ffff:127.0.0.1").behind_proxy(&headers), Some(caller("192.0.2.7")));
        assert_eq!(caller("192.0.2.1").behind_proxy(&headers), None);
    }
}
