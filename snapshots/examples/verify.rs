//! Verifies the replays in each folder that is named, against that folder's checksums.
//! `.ci/cross` builds it for other machines.

use std::path::Path;
use std::process::ExitCode;

use foothold_snapshots::{Result, pins};

fn main() -> ExitCode {
    let folders: Vec<_> = std::env::args().skip(1).collect();
    if folders.is_empty() {
        eprintln!("usage: verify FOLDER...");
        return ExitCode::from(2);
    }
    let mut status = ExitCode::SUCCESS;
    for folder in &folders {
        match verify(Path::new(folder)) {
            Ok(count) => println!("{folder}: {count} replays match their checksums"),
            Err(error) => {
                eprintln!("{error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

fn verify(folder: &Path) -> Result<usize> {
    let found = pins::checksums(folder)?;
    pins::check(&folder.join(pins::CHECKSUMS), &found)?;
    Ok(found.len())
}
