//! A game's inputs, as ggrs sends and predicts them.

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::marker::PhantomData;

use ggrs::{Config, InputPredictor};
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::{Game, GameInput, MAX_INPUT_BYTES};

/// The ggrs configuration for game `G` with addresses of type `A`.
#[derive(Debug)]
pub struct GameConfig<G, A>(PhantomData<fn() -> (G, A)>);

impl<G: Game, A: Clone + Debug + Eq + Hash + Send + Sync + 'static> Config for GameConfig<G, A> {
    type Input = WireInput<G::Input>;
    type InputPredictor = GamePredictor;
    type State = ();
    type Address = A;
}

/// Guesses missing inputs with [`GameInput::predict`].
#[derive(Debug)]
#[non_exhaustive]
pub struct GamePredictor;

impl<I: GameInput> InputPredictor<WireInput<I>> for GamePredictor {
    fn predict(previous: WireInput<I>) -> WireInput<I> {
        WireInput::new(previous.get().predict())
    }
}

/// An input in the fixed-size form that ggrs sends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WireInput<I> {
    bytes: [u8; MAX_INPUT_BYTES],
    input: PhantomData<I>,
}

impl<I: GameInput> WireInput<I> {
    /// Packs `input`.
    pub fn new(input: I) -> Self {
        let mut bytes = [0; MAX_INPUT_BYTES];
        input.write(&mut bytes[..I::BYTES]);
        Self { bytes, input: PhantomData }
    }

    #[cfg(feature = "net")]
    pub(crate) fn from_bytes(packed: &[u8]) -> Self {
        let mut bytes = [0; MAX_INPUT_BYTES];
        bytes[..I::BYTES].copy_from_slice(packed);
        Self { bytes, input: PhantomData }
    }

    /// The input, as every peer reads it.
    pub fn get(self) -> I {
        I::read(&self.bytes[..I::BYTES])
    }
}

impl<I: GameInput> Default for WireInput<I> {
    fn default() -> Self {
        Self::new(I::default())
    }
}

impl<I: GameInput> Serialize for WireInput<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(I::BYTES)?;
        self.bytes[..I::BYTES].iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'de, I: GameInput> Deserialize<'de> for WireInput<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(I::BYTES, InputVisitor(PhantomData))
    }
}

struct InputVisitor<I>(PhantomData<I>);

impl<'de, I: GameInput> Visitor<'de> for InputVisitor<I> {
    type Value = WireInput<I>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", I::BYTES)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut sequence: S) -> Result<Self::Value, S::Error> {
        let mut bytes = [0; MAX_INPUT_BYTES];
        for (index, byte) in bytes[..I::BYTES].iter_mut().enumerate() {
            *byte =
                sequence.next_element()?.ok_or_else(|| S::Error::invalid_length(index, &self))?;
        }
        Ok(WireInput { bytes, input: PhantomData })
    }
}
