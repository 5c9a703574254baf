//! Rooms: the lobby, rematches, messages and the host's powers.

mod evening;
mod forgery;
mod hosting;
mod lobby;
mod messages;
mod playing;
mod soak;
