//! The guests that are ready to take a seat.

use std::time::Duration;

use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Entrant;
use crate::net::wire::set::Set;

/// An application lapses unless it is repeated within this.
const APPLICATION_LIFE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub(crate) struct Applicant {
    pub(crate) id: PeerId,
    pub(crate) slots: Set,
    /// One for each slot.
    pub(crate) players: Vec<Entrant>,
}

/// Each with the time that it last applied.
#[derive(Default)]
pub(crate) struct Applicants(Vec<(Applicant, Duration)>);

impl Applicants {
    pub(crate) fn add(&mut self, applicant: Applicant, now: Duration) {
        self.0.retain(|(other, at)| other.id != applicant.id && now < *at + APPLICATION_LIFE);
        self.0.push((applicant, now));
    }

    /// Those who want none of the slots that are `taken`.
    pub(crate) fn eligible(&self, taken: Set, now: Duration) -> Vec<Applicant> {
        let current = self.0.iter().filter(|(_, at)| now < *at + APPLICATION_LIFE);
        let applicants = current.map(|(applicant, _)| applicant);
        applicants.filter(|applicant| (applicant.slots & taken).is_empty()).cloned().collect()
    }
}
