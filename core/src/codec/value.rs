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

/// Writes `value` at the start of `bytes`.
pub(crate) fn write_within<T: Serialize>(value: &T, bytes: &mut [u8]) {
    if let Err(error) = bincode::serde::encode_into_slice(value, bytes, config::standard()) {
        let (name, size) = (std::any::type_name::<T>(), bytes.len());
        panic!("a `{name}` cannot be written in {size} bytes: {error}");
    }
}

/// The length that an encoded list claims.
pub(crate) fn list_length(bytes: &[u8]) -> Option<u64> {
    bincode::decode_from_slice(bytes, config::standard()).ok().map(|(length, _)| length)
}

/// Reads one value that fills `bytes`.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    match read_start(bytes)? {
        (value, used) if used == bytes.len() => Ok(value),
        (_, used) => Err(trailing(bytes.len() - used)),
    }
}

pub(super) fn trailing(count: usize) -> DecodeError {
    DecodeError::invalid(format!("{count} bytes follow the value"))
}

/// Reads the value that `bytes` start with, and its size.
pub(crate) fn read_start<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, usize), DecodeError> {
    let config = config::standard().with_limit::<MAX_DECODED_BYTES>();
    // The borrowing decoder checks a string's length against the input before it allocates.
    match bincode::serde::borrow_decode_from_slice(bytes, config) {
        Ok(read) => Ok(read),
        Err(bincode::error::DecodeError::UnexpectedEnd { .. }) => {
            Err(DecodeError::invalid("a value is cut short"))
        }
        Err(bincode::error::DecodeError::LimitExceeded) => Err(DecodeError::over_limit(format!(
            "a value claims more than {MAX_DECODED_BYTES} bytes"
        ))),
        Err(error) => Err(DecodeError::invalid(format!("a value is malformed: {error}"))),
    }
}
