//! The adapter for a ggrs [`P2PSession`](ggrs::P2PSession) that you own. This is the only public
//! module in which ggrs's types appear; they are those of ggrs 0.13.
//!
//! ggrs on its own trusts every packet, and can panic when one of three players leaves. The `net`
//! module deals with both.

mod adapter;
mod config;

pub use adapter::{Adapter, AdapterError, Confirmed};
pub use config::{GameConfig, GamePredictor, WireInput};
