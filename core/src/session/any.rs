use super::local::Local;
use super::playback::Playback;
use super::source::Source;
use crate::game::Game;
use crate::replay::RecordError;

/// An enum and not a box, so that a session is `Send` whenever a match is.
pub(super) enum AnySource<G: Game> {
    Local(Box<Local<G>>),
    Playback(Box<Playback<G>>),
    #[cfg(feature = "net")]
    Match(Box<crate::net::Match<G>>),
    #[cfg(feature = "net")]
    Room(Box<crate::net::Room<G>>),
}

impl<G: Game> AnySource<G> {
    pub(super) fn get(&self) -> &dyn Source<G> {
        match self {
            Self::Local(local) => &**local,
            Self::Playback(playback) => &**playback,
            #[cfg(feature = "net")]
            Self::Match(peer) => &**peer,
            #[cfg(feature = "net")]
            Self::Room(room) => &**room,
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut dyn Source<G> {
        match self {
            Self::Local(local) => &mut **local,
            Self::Playback(playback) => &mut **playback,
            #[cfg(feature = "net")]
            Self::Match(peer) => &mut **peer,
            #[cfg(feature = "net")]
            Self::Room(room) => &mut **room,
        }
    }

    pub(super) fn finish(self) -> Result<(), RecordError> {
        match self {
            Self::Local(mut local) => local.finish(),
            Self::Playback(_) => Ok(()),
            #[cfg(feature = "net")]
            Self::Match(peer) => peer.finish(),
            #[cfg(feature = "net")]
            Self::Room(room) => room.finish(),
        }
    }
}
