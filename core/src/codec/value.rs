//! One serde value as bytes. This is the only module that names bincode.

use bincode::config;
use serde::{Serialize, de::DeserializeOwned};

use super::DecodeError;

/// Without a limit, a forged length aborts the process on allocation.
const MAX_DECODED_BYTES: usize = 256 << 20;

/// Appends `value`, with little-endian variable-length integers.
pub(crate) fn write<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) {
    if let Err(error) = bincode::serde::encode_into_std_write(value, out, config::standard()) {
        panic!("`{}` has no positional encoding: {error}", std::any::type_name::<T>());
    }
}

/// The length that an encoded list claims.
pub(crate) fn list_length(bytes: &[u8]) -> Option<u64> {
    bincode::decode_from_slice(bytes, config::standard()).ok().map(|(length, _)| length)
}

/// Reads one value that fills `bytes`.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    let config = config::standard().with_limit::<MAX_DECODED_BYTES>();
    // The borrowing decoder checks a string's length against the input before it allocates.
    match bincode::serde::borrow_decode_from_slice(bytes, config) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok((_, used)) => {
            Err(DecodeError::invalid(format!("{} bytes follow the value", bytes.len() - used)))
        }
        Err(bincode::error::DecodeError::UnexpectedEnd { .. }) => {
            Err(DecodeError::invalid("a value is cut short"))
        }
        Err(bincode::error::DecodeError::LimitExceeded) => Err(DecodeError::over_limit(format!(
            "a value claims more than {MAX_DECODED_BYTES} bytes"
        ))),
        Err(error) => Err(DecodeError::invalid(format!("a value is malformed: {error}"))),
    }
}
