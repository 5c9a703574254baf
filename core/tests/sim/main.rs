//! The platformer's rules. Speeds in these tests are pixels a tick unless they are in a level's text.

#![cfg(feature = "toml")]

mod bodies;
mod controller;
mod crumble;
mod encoding;
mod generate;
mod grapple;
mod limits;
mod numbers;
mod paths;
mod properties;
mod rope_on_floors;
mod slopes;
mod support;
mod user_logic;
mod zones;
