use std::sync::{Arc, Mutex};

use foothold::net::{Address, SimulatedTransport, Transport};

/// A transport whose traffic a test can read, add to and rewrite.
#[derive(Clone)]
pub(crate) struct Tap(Arc<Mutex<Tapped>>);

struct Tapped {
    wire: SimulatedTransport,
    sent: Vec<(Address, Vec<u8>)>,
    injected: Vec<(Address, Vec<u8>)>,
    rewrite: Option<Rewrite>,
}

type Rewrite = Box<dyn FnMut(&mut Vec<u8>) + Send>;

impl Tap {
    pub(crate) fn on(wire: SimulatedTransport) -> Self {
        let (sent, injected, rewrite) = Default::default();
        Self(Arc::new(Mutex::new(Tapped { wire, sent, injected, rewrite })))
    }

    pub(crate) fn address(&self) -> Address {
        self.0.lock().unwrap().wire.address()
    }

    pub(crate) fn sent_to(&self, address: &Address) -> Vec<Vec<u8>> {
        let tapped = self.0.lock().unwrap();
        tapped.sent.iter().filter(|(to, _)| to == address).map(|(_, bytes)| bytes.clone()).collect()
    }

    pub(crate) fn inject(&self, from: &Address, datagram: Vec<u8>) {
        self.0.lock().unwrap().injected.push((from.clone(), datagram));
    }

    pub(crate) fn rewrite(&self, rewrite: impl FnMut(&mut Vec<u8>) + Send + 'static) {
        self.0.lock().unwrap().rewrite = Some(Box::new(rewrite));
    }
}

/// Has a datagram without a key say what `change` makes of its message, with a valid MAC.
pub(crate) fn reseal(datagram: &mut Vec<u8>, change: impl FnOnce(&mut Vec<u8>)) {
    const HEAD_BYTES: usize = 28;
    const MAC_BYTES: usize = 16;
    datagram.truncate(datagram.len() - MAC_BYTES);
    let mut message = datagram.split_off(HEAD_BYTES);
    change(&mut message);
    datagram.append(&mut message);
    let mac = blake3::keyed_hash(&blake3::derive_key("foothold datagram key", b""), datagram);
    datagram.extend_from_slice(&mac.as_bytes()[..MAC_BYTES]);
}

impl Transport for Tap {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        assert!(datagram.len() <= foothold::net::MAX_DATAGRAM_BYTES);
        let (mut tapped, mut datagram) = (self.0.lock().unwrap(), datagram.to_vec());
        tapped.rewrite.iter_mut().for_each(|rewrite| rewrite(&mut datagram));
        tapped.wire.send(to, &datagram);
        tapped.sent.push((to.clone(), datagram));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        let mut tapped = self.0.lock().unwrap();
        let Some((from, datagram)) = tapped.injected.pop() else {
            return tapped.wire.receive(buffer);
        };
        let size = datagram.len().min(buffer.len());
        buffer[..size].copy_from_slice(&datagram[..size]);
        Some((from, size))
    }
}
