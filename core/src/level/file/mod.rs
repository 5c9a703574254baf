//! The TOML form of a level.
