//! The platformer's rules. Speeds in these tests are pixels a tick unless they are in a level's text.

#![cfg(feature = "toml")]

mod bodies;
mod caches;
mod calls;
mod controller;
mod crumble;
mod driven;
mod encoding;
mod exploits;
mod generate;
mod grapple;
mod limits;
mod mixed;
mod numbers;
mod paths;
mod projectiles;
mod properties;
mod ramps;
mod rope_on_floors;
mod rules_2;
mod slopes;
mod solid_bodies;
mod support;
mod surfaces;
mod tiles;
mod user_logic;
mod winding;
mod work;
mod wrapping;
mod zones;
