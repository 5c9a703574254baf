use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use foothold::replay::{self, Verdict, VerifyOptions};

use crate::common::Tally;

/// A replay in memory that a test can read while a peer holds it.
#[derive(Clone, Default)]
pub(crate) struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }

    pub(crate) fn verdict(&self) -> Verdict<Vec<u64>> {
        replay::verify::<Tally>(&self.bytes()[..], &VerifyOptions::default()).unwrap()
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
