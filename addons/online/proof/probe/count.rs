use std::collections::BTreeSet;
use std::thread;
use std::time::{Duration, Instant};

use foothold::net::{Address, Transport};
use serde_json::json;

use crate::result::Result;

/// A datagram that this many others have overtaken is not coming.
const OVERTAKEN: u32 = 300;

/// Sends 100 a second, and tells of each arrival.
pub(crate) fn run(transport: &mut impl Transport, mut other: Option<Address>) -> Result {
    let (clock, mut buffer) = (Instant::now(), [0; 4]);
    let (mut sent, mut newest, mut missing) = (0_u32, 0, BTreeSet::new());
    loop {
        while let Some((from, _)) = transport.receive(&mut buffer) {
            let number = u32::from_le_bytes(buffer);
            missing.extend(newest + 1..number);
            missing.remove(&number);
            newest = newest.max(number);
            let lost = missing.range(..newest.saturating_sub(OVERTAKEN)).count();
            let (ms, route) = (clock.elapsed().as_millis(), transport.route(&from));
            println!("{}", json!({ "ms": ms, "number": number, "lost": lost, "route": route }));
            other = Some(from);
        }
        if let Some(other) = &other {
            sent += 1;
            transport.send(other, &sent.to_le_bytes());
        }
        thread::sleep(Duration::from_millis(10));
    }
}
