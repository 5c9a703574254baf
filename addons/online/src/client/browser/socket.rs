//! A browser's WebSocket.

use send_wrapper::SendWrapper;
use web_sys::{BinaryType, WebSocket};

use super::queue::{Listener, Queue, contents};
use crate::client::platform::{Message, Socket};

/// A browser would buffer without limit.
const SEND_BUFFER_BYTES: u32 = 256 * 1024;

pub(super) struct BrowserSocket {
    socket: WebSocket,
    messages: Queue<Message>,
    _listeners: [Listener; 2],
}

impl BrowserSocket {
    /// `None` if the browser will not even try.
    pub(super) fn open(url: &str, hello: String) -> Option<Self> {
        let (socket, messages) = (WebSocket::new(url).ok()?, Queue::new());
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (opened, queue) = (socket.clone(), messages.share());
        let listeners = [
            Listener::new(&socket, "open", move |_| drop(opened.send_with_str(&hello))),
            Listener::new(&socket, "message", move |event| match contents(event) {
                Ok(bytes) => queue.push_if_room(Message::Binary(bytes)),
                Err(text) => queue.push(Message::Text(text.as_string().unwrap_or_default())),
            }),
        ];
        Some(Self { socket, messages, _listeners: listeners })
    }
}

impl Socket for SendWrapper<Option<BrowserSocket>> {
    fn send(&mut self, message: Message) {
        let Some(BrowserSocket { socket, .. }) = &**self else { return };
        let _ = match message {
            _ if socket.ready_state() != WebSocket::OPEN => return,
            Message::Binary(_) if socket.buffered_amount() > SEND_BUFFER_BYTES => return,
            Message::Binary(bytes) => socket.send_with_u8_array(&bytes),
            Message::Text(text) => socket.send_with_str(&text),
        };
    }

    fn poll(&mut self) -> Result<Option<Message>, String> {
        let Some(BrowserSocket { socket, messages, .. }) = &**self else {
            return Err("the browser refuses that URL; a secure page needs wss".to_owned());
        };
        match messages.pop() {
            // A page is never told why.
            None if socket.ready_state() == WebSocket::CLOSED => {
                Err("the connection failed".to_owned())
            }
            message => Ok(message),
        }
    }
}

impl Drop for BrowserSocket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}
