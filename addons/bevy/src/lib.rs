//! Foothold in Bevy. The simulation, its rollback and its replays stay in Foothold; Bevy reads the
//! players' hands and draws.
//!
//! 1. Add a [`FootholdPlugin`] for your game, and insert a [`FootholdSession`].
//! 2. Write [`FootholdInputs`] in a system of the set [`FootholdSystems::ReadInput`].
//! 3. Attach sprites to the entities that get a [`SimClass`], and read [`SimEvent`]s for sounds.
//!
//! | feature | adds |
//! | --- | --- |
//! | `visibility` | a `Visibility` on each mirrored entity, hidden while it is [`OutOfPlay`] |
//! | `assets` | `LevelAsset` for level files, Tiled maps and LDtk projects, and `SoloLevel` |
//! | `debug-view` | `FootholdDebugPlugin`, which draws what collides |
//!
//! With none of them, it needs only Bevy's small crates.

#[cfg(feature = "assets")]
mod assets;
#[cfg(feature = "debug-view")]
mod debug;
mod event;
mod farewell;
mod mirror;
mod plugin;
mod session;
mod state;

pub use foothold;
#[cfg(feature = "assets")]
pub use foothold_import;
pub use prelude::*;

/// All of this crate. No name in it is also in Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "assets")]
    pub use crate::assets::{LevelAsset, SoloLevel};
    #[cfg(feature = "debug-view")]
    pub use crate::debug::{FootholdDebugPlugin, FootholdGizmos};
    pub use crate::event::SimEvent;
    pub use crate::mirror::{
        OutOfPlay, SimBody, SimClass, SimEntities, SimPlatform, SimPlayer, SimSize, SimStage, y_up,
    };
    pub use crate::plugin::{FootholdPlugin, FootholdSystems};
    pub use crate::session::{FootholdInputs, FootholdSession};
    pub use crate::state::SessionState;
}
