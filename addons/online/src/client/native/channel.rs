//! A data channel of the `webrtc` crate.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc::error::TryRecvError;
use tokio::sync::{Notify, mpsc};
use webrtc::data_channel::{DataChannel, DataChannelEvent, RTCDataChannelInit};
use webrtc::error::Result;
use webrtc::peer_connection::{
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCConfigurationBuilder,
    RTCIceCandidateInit, RTCIceServer, RTCPeerConnectionIceEvent, RTCPeerConnectionState,
    RTCSessionDescription,
};
use webrtc::runtime::TokioRuntime;

use crate::client::platform::{
    CHANNEL_BUFFER_BYTES, Channel, ChannelEvent, FRAME_STREAM, GREETING_STREAM, Negotiation,
    QUEUED_MESSAGES,
};
use crate::protocol::IceServer;

/// Closing discards what the connection's own task has not sent yet.
const LAST_SEND: Duration = Duration::from_millis(30);

enum Order {
    Negotiate(Negotiation),
    Send(Vec<u8>),
}

pub(super) struct DesktopChannel {
    orders: mpsc::Sender<Order>,
    events: mpsc::Receiver<ChannelEvent>,
}

pub(super) fn open(
    ice: Vec<IceServer>,
    offer: Option<String>,
) -> (DesktopChannel, impl Future<Output = ()>) {
    let (orders, to_follow) = mpsc::channel(QUEUED_MESSAGES);
    let (tell, events) = mpsc::channel(QUEUED_MESSAGES);
    let task = async move {
        let teller = Arc::new(Teller { events: tell, failed: Notify::new() });
        // It fails with no interface but loopback, for one. The link then stays on the relay.
        let Ok(connection) = connect(ice, teller.clone()).await else { return };
        tokio::select! {
            _ = run(&connection, offer, to_follow, &teller) => {}
            () = teller.failed.notified() => {}
        }
        teller.tell(ChannelEvent::Closed);
        let _ = connection.close().await;
    };
    (DesktopChannel { orders, events }, task)
}

impl Channel for DesktopChannel {
    fn negotiate(&mut self, step: Negotiation) {
        let _ = self.orders.try_send(Order::Negotiate(step));
    }

    fn send(&mut self, frame: Vec<u8>) {
        let _ = self.orders.try_send(Order::Send(frame));
    }

    fn poll(&mut self) -> Option<ChannelEvent> {
        match self.events.try_recv() {
            Ok(event) => Some(event),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(ChannelEvent::Closed),
        }
    }
}

struct Teller {
    events: mpsc::Sender<ChannelEvent>,
    failed: Notify,
}

impl Teller {
    fn tell(&self, event: ChannelEvent) {
        let _ = self.events.try_send(event);
    }
}

#[async_trait::async_trait]
impl PeerConnectionEventHandler for Teller {
    async fn on_ice_candidate(&self, event: RTCPeerConnectionIceEvent) {
        if let Ok(found) = event.candidate.to_json() {
            self.tell(ChannelEvent::Negotiate(Negotiation::Candidate(found.candidate)));
        }
    }

    async fn on_connection_state_change(&self, state: RTCPeerConnectionState) {
        if matches!(state, RTCPeerConnectionState::Failed | RTCPeerConnectionState::Closed) {
            self.failed.notify_one();
        }
    }
}

async fn connect(ice: Vec<IceServer>, teller: Arc<Teller>) -> Result<impl PeerConnection> {
    let convert =
        |IceServer { urls, username, credential }| RTCIceServer { urls, username, credential };
    let servers = ice.into_iter().map(convert).collect();
    PeerConnectionBuilder::new()
        .with_configuration(RTCConfigurationBuilder::new().with_ice_servers(servers).build())
        .with_runtime(Arc::new(TokioRuntime))
        .with_handler(teller)
        .with_data_channel_send_buffer_limit(CHANNEL_BUFFER_BYTES)
        .with_udp_addrs(vec!["0.0.0.0:0", "[::]:0"])
        .build()
        .await
}

async fn run(
    connection: &impl PeerConnection,
    offer: Option<String>,
    mut orders: mpsc::Receiver<Order>,
    teller: &Teller,
) -> Result<()> {
    let like_udp = RTCDataChannelInit {
        ordered: false,
        max_retransmits: Some(0),
        negotiated: Some(FRAME_STREAM),
        ..Default::default()
    };
    let reliable = RTCDataChannelInit { negotiated: Some(GREETING_STREAM), ..Default::default() };
    let greetings = connection.create_data_channel("greetings", Some(reliable)).await?;
    let channel = connection.create_data_channel("frames", Some(like_udp)).await?;
    describe(connection, offer, teller).await?;
    let follow = async {
        while let Some(order) = orders.recv().await {
            match order {
                Order::Negotiate(step) => negotiate(connection, step).await?,
                Order::Send(frame) => drop(channel.try_send(frame[..].into()).await),
            }
        }
        tokio::time::sleep(LAST_SEND).await;
        Ok(())
    };
    tokio::select! {
        followed = follow => followed,
        greeted = greet(&*greetings, teller) => greeted,
        () = listen(&*channel, teller) => Ok(()),
    }
}

async fn describe(
    connection: &impl PeerConnection,
    offer: Option<String>,
    teller: &Teller,
) -> Result<()> {
    let (ours, step): (_, fn(_) -> _) = match offer {
        None => (connection.create_offer(None).await?, Negotiation::Offer),
        Some(offer) => {
            connection.set_remote_description(RTCSessionDescription::offer(offer)?).await?;
            (connection.create_answer(None).await?, Negotiation::Answer)
        }
    };
    teller.tell(ChannelEvent::Negotiate(step(ours.sdp.clone())));
    connection.set_local_description(ours).await
}

async fn negotiate(connection: &impl PeerConnection, step: Negotiation) -> Result<()> {
    match step {
        Negotiation::Answer(answer) => {
            connection.set_remote_description(RTCSessionDescription::answer(answer)?).await?;
        }
        Negotiation::Candidate(candidate) => {
            let candidate =
                RTCIceCandidateInit { candidate, sdp_mline_index: Some(0), ..Default::default() };
            // One that is unusable here leaves the others.
            let _ = connection.add_ice_candidate(candidate).await;
        }
        Negotiation::Offer(_) => {}
    }
    Ok(())
}

async fn greet(greetings: &dyn DataChannel, teller: &Teller) -> Result<()> {
    while let Some(event) = greetings.poll().await {
        match event {
            DataChannelEvent::OnOpen => greetings.send_text("ready").await?,
            DataChannelEvent::OnMessage(_) => teller.tell(ChannelEvent::Opened),
            _ => {}
        }
    }
    Ok(())
}

async fn listen(channel: &dyn DataChannel, teller: &Teller) {
    while let Some(event) = channel.poll().await {
        match event {
            DataChannelEvent::OnMessage(frame) => {
                teller.tell(ChannelEvent::Frame(frame.data.into()));
            }
            DataChannelEvent::OnClose => break,
            _ => {}
        }
    }
}
