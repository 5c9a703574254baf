//! The names that the rules, the bots and the front ends share.

use foothold::rules;
use foothold::sim::Class;
use serde::{Deserialize, Serialize};

use crate::state::Hands;

/// The game.
pub type Versus = rules::PlatformerGame<Rules>;

/// What one player holds during one tick.
pub type Input = rules::Input<Hands>;

/// An arrow, flying or spent.
pub const ARROW: Class = Class::new("arrow");
/// A bubble that waits to be picked up.
pub const BUBBLE: Class = Class::new("bubble");

pub(crate) type Turn<'a> = rules::Turn<'a, Rules>;

/// The rules of the brawl.
#[derive(Debug, Serialize, Deserialize)]
pub struct Rules;
