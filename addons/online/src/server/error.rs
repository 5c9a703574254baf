//! Why a server did not start.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// Why a [`Server`](super::Server) could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum ServeError {
    /// The system would not listen on `address`, for this `reason`.
    #[error("cannot listen on {address}: {reason}")]
    #[non_exhaustive]
    Listen { address: SocketAddr, reason: io::Error },
    /// The `url` of a STUN or TURN server is not of this `scheme`.
    #[error("{url:?} is not like {scheme}:example.org:3478")]
    #[non_exhaustive]
    IceUrl { url: String, scheme: &'static str },
    /// The TURN secret has no bytes.
    #[error("the TURN secret is empty")]
    EmptySecret,
    /// The page's `folder` has no `index.html`.
    #[error("there is no index.html in {folder:?}")]
    #[non_exhaustive]
    NoPage { folder: PathBuf },
}
