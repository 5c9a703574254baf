//! Datagrams and messages: who sent them, that they are fresh, and how they get there.

pub(crate) mod clock;
pub(crate) mod contact;
pub(crate) mod endpoint;
pub(crate) mod envelope;
pub(crate) mod message;
pub(crate) mod set;
pub(crate) mod traffic;
pub(crate) mod transfer;
pub(crate) mod vitals;
