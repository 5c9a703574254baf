//! The desktop: each socket and channel is a task, on one thread that the transport owns.

mod channel;
mod socket;

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};

use super::platform::{Channel, LINGER, Platform, Socket};
use crate::protocol::IceServer;

struct Desktop {
    runtime: Option<Runtime>,
    started: Instant,
    /// Each task holds a clone, so its count tells when all have ended.
    tasks: Arc<()>,
}

pub(super) fn start_platform() -> Result<Box<dyn Platform>, String> {
    let runtime = Builder::new_multi_thread()
        .worker_threads(1)
        .thread_name("foothold-online")
        .enable_all()
        .build()
        .map_err(|error| error.to_string())?;
    Ok(Box::new(Desktop { runtime: Some(runtime), started: Instant::now(), tasks: Arc::new(()) }))
}

impl Desktop {
    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let count = self.tasks.clone();
        if let Some(runtime) = &self.runtime {
            runtime.spawn(async move {
                task.await;
                drop(count);
            });
        }
    }
}

impl Platform for Desktop {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn open_socket(&self, url: &str, hello: String) -> Box<dyn Socket> {
        let (socket, task) = socket::open(url.to_owned(), hello);
        self.spawn(task);
        Box::new(socket)
    }

    fn open_channel(&self, ice: &[IceServer], offer: Option<String>) -> Box<dyn Channel> {
        let (channel, task) = channel::open(ice.to_vec(), offer);
        self.spawn(task);
        Box::new(channel)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let deadline = Instant::now() + LINGER;
        while Arc::strong_count(&self.tasks) > 1 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        // A plain drop would wait for a name lookup, and panic inside another runtime.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
