//! What a server offers besides rooms.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::hmac;

use super::ServeError;
use crate::protocol::{IceServer, MemberId};

pub(super) const CREDENTIAL_LIFETIME: Duration = Duration::from_secs(10 * 60);

/// The page, and the servers that help players to a direct route. By default there are none.
#[derive(Clone, Default)]
#[must_use]
pub struct ServerOptions {
    pub(super) web: Option<PathBuf>,
    stun: Vec<String>,
    turn: Vec<(String, Vec<u8>)>,
}

impl ServerOptions {
    /// Serves the files in `folder` to anyone, and its `index.html` at `/`.
    pub fn with_web(self, folder: impl Into<PathBuf>) -> Self {
        Self { web: Some(folder.into()), ..self }
    }

    /// Adds a STUN server, such as `stun:example.org:3478`, which tells a player its public address.
    pub fn with_stun(mut self, url: impl Into<String>) -> Self {
        self.stun.push(url.into());
        self
    }

    /// Adds a TURN server, such as `turn:example.org:3478`, with its `static-auth-secret`. Members
    /// get credentials that last ten minutes, and never the secret.
    pub fn with_turn(mut self, url: impl Into<String>, secret: impl Into<Vec<u8>>) -> Self {
        self.turn.push((url.into(), secret.into()));
        self
    }

    /// Each of these mistakes would otherwise show only as a route that is never direct, or a 404.
    pub(super) fn check(&self) -> Result<(), ServeError> {
        self.stun.iter().try_for_each(|url| check_url(url, "stun"))?;
        for (url, secret) in &self.turn {
            check_url(url, "turn")?;
            if secret.is_empty() {
                return Err(ServeError::EmptySecret);
            }
        }
        match &self.web {
            Some(folder) if !folder.join("index.html").is_file() => {
                Err(ServeError::NoPage { folder: folder.clone() })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn ice_servers(&self, member: MemberId, now: SystemTime) -> Vec<IceServer> {
        let stun = |url: &String| IceServer { urls: vec![url.clone()], ..IceServer::default() };
        // The scheme of coturn's `use-auth-secret`.
        let turn = |(url, secret): &(String, Vec<u8>)| {
            let expiry = (now + CREDENTIAL_LIFETIME).duration_since(SystemTime::UNIX_EPOCH);
            let username = format!("{}:{:016x}", expiry.unwrap_or_default().as_secs(), member.0);
            let key = hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, secret);
            let credential = BASE64_STANDARD.encode(hmac::sign(&key, username.as_bytes()));
            IceServer { urls: vec![url.clone()], username, credential }
        };
        self.stun.iter().map(stun).chain(self.turn.iter().map(turn)).collect()
    }
}

fn check_url(url: &str, scheme: &'static str) -> Result<(), ServeError> {
    let place =
        url.strip_prefix(scheme).and_then(|it| it.strip_prefix(':').or(it.strip_prefix("s:")));
    match place {
        Some(place) if !place.is_empty() && !place.contains(['/', ' ']) => Ok(()),
        _ => Err(ServeError::IceUrl { url: url.to_owned(), scheme }),
    }
}

/// It leaves out the secrets.
impl fmt::Debug for ServerOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerOptions")
            .field("web", &self.web)
            .field("stun", &self.stun)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turn_credentials_are_what_openssl_computes_and_expire() {
        let options = ServerOptions::default().with_turn("turn:example.org", "secret");
        let now = SystemTime::UNIX_EPOCH + Duration::from_secs(1000);
        let [turn] = &options.ice_servers(MemberId(0xab), now)[..] else { panic!() };
        assert_eq!(turn.username, "1600:00000000000000ab");
        assert_eq!(turn.credential, "ZFBfW8lHn2ZdFPZvR+QjSKDzDIA=");
    }
}
