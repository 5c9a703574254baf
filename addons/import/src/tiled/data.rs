//! The encodings of a tile layer.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::format::{Data, Layer};
use crate::error::{Result, ensure, fault};

/// The `count` tile numbers in `data`, which is `layer`'s or one of its chunks'.
pub(super) fn decode(layer: &Layer, data: &Data, count: usize) -> Result<Vec<u32>> {
    let gids = match (data, layer.encoding.as_str()) {
        (Data::Numbers(gids), _) => gids.clone(),
        (Data::Encoded(text), "csv") => csv(text)?,
        (Data::Encoded(text), "base64") => base64(text, &layer.compression, count)?,
        (Data::Encoded(_), other) => return Err(fault!("its encoding `{other}` is unknown")),
    };
    ensure!(gids.len() <= count, "its data has more than the {count} tiles that its size needs");
    ensure!(gids.len() == count, "its data has {} tiles, but its size needs {count}", gids.len());
    Ok(gids)
}

fn csv(text: &str) -> Result<Vec<u32>> {
    let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
    let gid = |word: &str| word.parse().map_err(|_| fault!("`{word:.40}` is not a tile"));
    words.map(gid).collect()
}

fn base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = packed.map_err(|cause| fault!("its data is not base64: {cause}"))?;
    let unpacker: Box<dyn Read> = match compression {
        "" => Box::new(&*packed),
        "zlib" => Box::new(ZlibDecoder::new(&*packed)),
        "gzip" => Box::new(GzDecoder::new(&*packed)),
        "zstd" => Box::new(
            StreamingDecoder::new(&*packed)
                .map_err(|cause| fault!("its zstd data is damaged: {cause}"))?,
        ),
        other => return Err(fault!("its compression `{other}` is unknown")),
    };
    let mut bytes = Vec::new();
    let read = unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes);
    read.map_err(|cause| fault!("its {compression} data is damaged: {cause}"))?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
