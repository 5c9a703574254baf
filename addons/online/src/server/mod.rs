//! The room server: rooms by code, signalling, the relay and the page. It keeps nothing on disk,
//! never sees a match's key, and logs with `tracing`.
//!
//! ```
//! use foothold_online::server::{Server, ServerOptions};
//!
//! let server = Server::start("127.0.0.1:0".parse()?, &ServerOptions::default())?;
//! println!("serving at {}", server.url());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod callers;
mod error;
mod house;
mod http;
mod limits;
mod member;
mod options;
mod rooms;

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{fmt, io};

use tokio::net::{TcpListener, TcpSocket};
use tokio::time::timeout;
use tracing::info;

pub use error::ServeError;
use house::House;
use limits::{PING_INTERVAL, SEND_BUFFER_BYTES};
pub use options::ServerOptions;

/// A running server, on one thread of its own. Dropping it closes every connection, within a second.
#[must_use = "it stops when it is dropped"]
pub struct Server {
    address: SocketAddr,
    house: Arc<House>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Listens on `address`. Port 0 takes any free port.
    ///
    /// # Errors
    ///
    /// If the address is in use or not one of this machine's, or an option is unusable.
    pub fn start(address: SocketAddr, options: &ServerOptions) -> Result<Self, ServeError> {
        options.check()?;
        Self::spawn(address, Arc::new(House::new(options.clone())))
            .map_err(|reason| ServeError::Listen { address, reason })
    }

    fn spawn(address: SocketAddr, house: Arc<House>) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            listen(address)?
        };
        let (address, serving) = (listener.local_addr()?, serve(listener, house.clone()));
        let thread = thread::Builder::new().name("room server".to_owned());
        let thread = thread.spawn(move || runtime.block_on(serving))?;
        Ok(Self { address, house, thread: Some(thread) })
    }

    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// That address as a URL, such as `ws://127.0.0.1:7878`.
    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart gets its port at once. On Windows it would let two servers share one.
    socket.set_reuseaddr(cfg!(unix))?;
    if address.is_ipv6() {
        // Unasked, `[::]` takes IPv4 too on Linux, and not on Windows. OpenBSD refuses.
        let _ = socket2::SockRef::from(&socket).set_only_v6(false);
    }
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(1024)
}

async fn serve(listener: TcpListener, house: Arc<House>) {
    tokio::select! {
        () = http::accept(listener, &house) => {}
        () = House::closing(house.is_closing.subscribe()) => {}
    }
    info!(members = house.rooms().members(), "stopping");
    let _ = timeout(PING_INTERVAL, house.is_closing.closed()).await;
}

impl Drop for Server {
    fn drop(&mut self) {
        self.house.is_closing.send_replace(true);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}
