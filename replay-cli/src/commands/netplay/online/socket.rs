use foothold::net::{Address, Route, Transport};

/// A transport of either kind.
pub(crate) struct Socket {
    pub(super) transport: Box<dyn Transport>,
    /// The code of its room on a server.
    pub(crate) room: Option<String>,
}

impl Socket {
    pub(crate) fn new(transport: impl Transport) -> Self {
        Self { transport: Box::new(transport), room: None }
    }
}

impl Transport for Socket {
    fn send(&mut self, to: &Address, datagram: &[u8]) {
        self.transport.send(to, datagram);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(Address, usize)> {
        self.transport.receive(buffer)
    }

    fn route(&self, to: &Address) -> Route {
        self.transport.route(to)
    }
}
