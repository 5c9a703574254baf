//! A browser's data channel.

use js_sys::{JSON, Promise};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    RtcConfiguration, RtcDataChannel, RtcDataChannelInit, RtcDataChannelType, RtcIceCandidateInit,
    RtcPeerConnection, RtcPeerConnectionIceEvent, RtcSdpType, RtcSessionDescriptionInit,
};

use super::queue::{Listener, Queue, contents};
use crate::client::platform::{
    CHANNEL_BUFFER_BYTES, Channel, ChannelEvent, FRAME_STREAM, GREETING_STREAM, Negotiation,
};
use crate::protocol::{IceServer, to_json};

pub(super) struct BrowserChannel {
    connection: RtcPeerConnection,
    channel: RtcDataChannel,
    events: Queue<ChannelEvent>,
    _listeners: [Listener; 5],
}

impl BrowserChannel {
    /// `None` if WebRTC is turned off.
    pub(super) fn open(ice: &[IceServer], offer: Option<String>) -> Option<Self> {
        let configuration = RtcConfiguration::new();
        configuration.set_ice_servers(&JSON::parse(&to_json(&ice)).ok()?);
        let connection = RtcPeerConnection::new_with_configuration(&configuration).ok()?;
        let open = |label, stream, options: RtcDataChannelInit| {
            options.set_negotiated(true);
            options.set_id(stream);
            connection.create_data_channel_with_data_channel_dict(label, &options)
        };
        let like_udp = RtcDataChannelInit::new();
        like_udp.set_ordered(false);
        like_udp.set_max_retransmits(0);
        let greetings = open("greetings", GREETING_STREAM, RtcDataChannelInit::new());
        let (channel, greeter) = (open("frames", FRAME_STREAM, like_udp), greetings.clone());
        channel.set_binary_type(RtcDataChannelType::Arraybuffer);

        let events = Queue::new();
        let [found, opened, received, closed, described] = [(); 5].map(|()| events.share());
        let listeners = [
            Listener::new(&connection, "icecandidate", move |event| {
                if let Some(it) = event.unchecked_into::<RtcPeerConnectionIceEvent>().candidate() {
                    found.push(ChannelEvent::Negotiate(Negotiation::Candidate(it.candidate())));
                }
            }),
            Listener::new(&greetings, "open", move |_| drop(greeter.send_with_str("ready"))),
            Listener::new(&greetings, "message", move |_| opened.push(ChannelEvent::Opened)),
            Listener::new(&channel, "message", move |event| {
                received.push_if_room(ChannelEvent::Frame(contents(event).unwrap_or_default()));
            }),
            Listener::new(&channel, "close", move |_| closed.push(ChannelEvent::Closed)),
        ];
        // Now, and not in the task, so that the browser queues the candidates behind it.
        let offered =
            offer.map(|it| connection.set_remote_description(&sdp(RtcSdpType::Offer, &it)));
        let describing = connection.clone();
        spawn_local(async move {
            if describe(&describing, offered, &described).await.is_err() {
                described.push(ChannelEvent::Closed);
            }
        });
        Some(Self { connection, channel, events, _listeners: listeners })
    }
}

async fn describe(
    connection: &RtcPeerConnection,
    offered: Option<Promise>,
    events: &Queue<ChannelEvent>,
) -> Result<JsValue, JsValue> {
    let (ours, step): (_, fn(_) -> _) = match offered {
        None => (connection.create_offer(), Negotiation::Offer),
        Some(offered) => {
            JsFuture::from(offered).await?;
            (connection.create_answer(), Negotiation::Answer)
        }
    };
    let ours: RtcSessionDescriptionInit = JsFuture::from(ours).await?.unchecked_into();
    events.push(ChannelEvent::Negotiate(step(ours.get_sdp().unwrap_or_default())));
    JsFuture::from(connection.set_local_description(&ours)).await
}

fn sdp(kind: RtcSdpType, text: &str) -> RtcSessionDescriptionInit {
    let description = RtcSessionDescriptionInit::new(kind);
    description.set_sdp(text);
    description
}

impl Channel for SendWrapper<Option<BrowserChannel>> {
    fn negotiate(&mut self, step: Negotiation) {
        let Some(BrowserChannel { connection, .. }) = &**self else { return };
        let taken = match step {
            Negotiation::Answer(answer) => {
                connection.set_remote_description(&sdp(RtcSdpType::Answer, &answer))
            }
            Negotiation::Candidate(candidate) => {
                let candidate = RtcIceCandidateInit::new(&candidate);
                candidate.set_sdp_m_line_index(Some(0));
                connection.add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate))
            }
            Negotiation::Offer(_) => return,
        };
        // A step that fails leaves the channel unopened, which the link notices.
        spawn_local(async { drop(JsFuture::from(taken).await) });
    }

    fn send(&mut self, frame: Vec<u8>) {
        if let Some(BrowserChannel { channel, .. }) = &**self
            && (channel.buffered_amount() as usize) < CHANNEL_BUFFER_BYTES
        {
            let _ = channel.send_with_u8_array(&frame);
        }
    }

    fn poll(&mut self) -> Option<ChannelEvent> {
        (**self).as_ref().map_or(Some(ChannelEvent::Closed), |open| open.events.pop())
    }
}

impl Drop for BrowserChannel {
    fn drop(&mut self) {
        self.connection.close();
    }
}
