//! Where callbacks leave what they were given.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, MessageEvent};

use crate::client::platform::QUEUED_MESSAGES;

pub(super) struct Queue<T>(Rc<RefCell<VecDeque<T>>>);

impl<T> Queue<T> {
    pub(super) fn new() -> Self {
        Self(Rc::default())
    }

    pub(super) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    pub(super) fn push(&self, item: T) {
        self.0.borrow_mut().push_back(item);
    }

    /// For datagrams, which keep coming while the game's loop is stopped.
    pub(super) fn push_if_room(&self, item: T) {
        if self.0.borrow().len() < QUEUED_MESSAGES {
            self.push(item);
        }
    }

    pub(super) fn pop(&self) -> Option<T> {
        self.0.borrow_mut().pop_front()
    }
}

/// An event listener, until it is dropped.
pub(super) struct Listener {
    target: EventTarget,
    event: &'static str,
    callback: Closure<dyn FnMut(JsValue)>,
}

impl Listener {
    pub(super) fn new(
        target: &EventTarget,
        event: &'static str,
        callback: impl FnMut(JsValue) + 'static,
    ) -> Self {
        let callback = Closure::<dyn FnMut(JsValue)>::new(callback);
        let _ = target.add_event_listener_with_callback(event, callback.as_ref().unchecked_ref());
        Self { target: target.clone(), event, callback }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback(self.event, callback);
    }
}

/// What a `message` event carries: bytes, or else some other value.
pub(super) fn contents(event: JsValue) -> Result<Vec<u8>, JsValue> {
    let buffer = event.unchecked_into::<MessageEvent>().data().dyn_into::<ArrayBuffer>()?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
