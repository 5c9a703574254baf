//! The WebSocket, over TLS with the system's certificates if the URL says so.

use futures_util::{SinkExt, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message as Frame};

use crate::client::platform::{LINGER, Message, QUEUED_MESSAGES, Socket};
use crate::protocol::MAX_MESSAGE_BYTES;

/// Places that parcels leave free, so that news of the room is not lost with them.
const PLACES_FOR_TEXT: usize = 64;

pub(super) struct DesktopSocket {
    outgoing: mpsc::Sender<Message>,
    incoming: mpsc::Receiver<Message>,
    failure: oneshot::Receiver<String>,
}

pub(super) fn open(url: String, hello: String) -> (DesktopSocket, impl Future<Output = ()>) {
    let (outgoing, to_send) = mpsc::channel(QUEUED_MESSAGES);
    let (received, incoming) = mpsc::channel(QUEUED_MESSAGES);
    let (fail, failure) = oneshot::channel();
    let task = async move {
        if let Err(error) = run(&url, hello, to_send, &received).await {
            let _ = fail.send(describe(error));
        }
    };
    (DesktopSocket { outgoing, incoming, failure }, task)
}

impl Socket for DesktopSocket {
    fn send(&mut self, message: Message) {
        offer(&self.outgoing, message);
    }

    fn poll(&mut self) -> Result<Option<Message>, String> {
        match self.incoming.try_recv() {
            Ok(message) => Ok(Some(message)),
            Err(mpsc::error::TryRecvError::Empty) => Ok(None),
            Err(_) => Err(self.failure.try_recv().unwrap_or_else(|_| "it hung up".to_owned())),
        }
    }
}

fn offer(queue: &mpsc::Sender<Message>, message: Message) {
    if matches!(message, Message::Text(_)) || queue.capacity() > PLACES_FOR_TEXT {
        let _ = queue.try_send(message);
    }
}

async fn run(
    url: &str,
    hello: String,
    mut to_send: mpsc::Receiver<Message>,
    received: &mpsc::Sender<Message>,
) -> Result<(), Error> {
    // rustls cannot choose if the game's other dependencies give it a second provider.
    #[allow(
        deprecated,
        reason = "WebRTC brings ring already, and the other provider is a large C build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let most = Some(16 * MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default()
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .max_message_size(most)
        .max_frame_size(most);
    let (socket, _) = tokio::select! {
        connected = connect_async_with_config(url, Some(config), true) => connected?,
        () = received.closed() => return Ok(()),
    };
    let (mut writer, mut reader) = socket.split();
    let write = async {
        writer.send(Frame::text(hello)).await?;
        while let Some(message) = to_send.recv().await {
            let frame = match message {
                Message::Text(text) => Frame::text(text),
                Message::Binary(bytes) => Frame::binary(bytes),
            };
            writer.feed(frame).await?;
            if to_send.is_empty() {
                writer.flush().await?;
            }
        }
        writer.close().await?;
        // Closing with the server's messages unread would reset the connection, and lose ours.
        std::future::pending().await
    };
    let read = async {
        while let Some(frame) = reader.next().await.transpose()? {
            match frame {
                Frame::Text(text) => offer(received, Message::Text(text.to_string())),
                Frame::Binary(bytes) => offer(received, Message::Binary(bytes.into())),
                _ => {}
            }
        }
        Ok(())
    };
    let abandoned = async {
        received.closed().await;
        tokio::time::sleep(LINGER).await;
    };
    tokio::select! {
        ended = write => ended,
        ended = read => ended,
        () = abandoned => Ok(()),
    }
}

fn describe(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(response) => format!("it answered {}", response.status()),
        error => error.to_string(),
    }
}
