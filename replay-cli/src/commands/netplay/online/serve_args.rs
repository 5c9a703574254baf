//! The options of `serve`, which every build parses.

use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(crate) struct ServeArgs {
    /// Where to listen; use 0.0.0.0:7878 to let other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    pub(super) listen: String,
    /// Also serve the page that was built into this folder
    #[arg(long, value_name = "DIR")]
    pub(super) web: Option<PathBuf>,
    /// A STUN server, like stun:example.org:3478, which lets most homes connect directly
    #[arg(long, value_name = "URL")]
    pub(super) stun: Vec<String>,
    /// A TURN server, like turn:example.org:3478, for the others
    #[arg(long, value_name = "URL", requires = "turn_secret_file")]
    pub(super) turn: Vec<String>,
    /// The file with the TURN server's static-auth-secret
    #[arg(long, value_name = "FILE", requires = "turn")]
    pub(super) turn_secret_file: Option<PathBuf>,
}
