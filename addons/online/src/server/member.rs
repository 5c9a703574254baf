//! One member's WebSocket, from its hello to its end.

use std::time::{Instant, SystemTime};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::Notify;
use tokio::time::{self, MissedTickBehavior, timeout};
use tracing::debug;

use super::callers::Caller;
use super::house::House;
use super::limits::{
    Debt, GREETING_TIMEOUT, PING_INTERVAL, SILENCE_TIMEOUT, TRAFFIC_BURST, cost_of_message,
};
use super::options::CREDENTIAL_LIFETIME;
use super::rooms::{Mailbox, Seat};
use crate::protocol::{Entry, MemberId, Parcel, Reply, Request, Welcome, to_json};

type Writer = SplitSink<WebSocket, Message>;
type Reader = SplitStream<WebSocket>;

pub(super) async fn attend(socket: WebSocket, caller: Caller, house: &House) {
    let is_closing = house.is_closing.subscribe();
    let (mut writer, mut reader) = socket.split();
    let code = tokio::select! {
        () = converse(&mut writer, &mut reader, caller, house) => close_code::NORMAL,
        () = House::closing(is_closing.clone()) => close_code::AWAY,
    };
    let goodbye = Message::Close(Some(CloseFrame { code, reason: Default::default() }));
    let _ = timeout(PING_INTERVAL, writer.send(goodbye)).await;
}

async fn converse(writer: &mut Writer, reader: &mut Reader, caller: Caller, house: &House) {
    let Some((id, entry)) = hello(reader).await else {
        return debug!(caller = %caller.0, "no hello");
    };
    let (seat, mailbox) = match house.enter(caller, id, entry) {
        Ok(admitted) => admitted,
        Err(refusal) => {
            debug!(caller = %caller.0, ?refusal, "refused");
            let _ = writer.send(text(&Reply::Refused(refusal))).await;
            return;
        }
    };
    debug!(caller = %caller.0, member = id.0, "entered");
    let pinged = Notify::new();
    let reason = tokio::select! {
        reason = listen(reader, seat, &pinged, house) => reason,
        told = tell(writer, id, seat, mailbox, &pinged, house) => told.map_or("closed", |()| "replaced"),
    };
    house.rooms().leave(seat, Instant::now());
    debug!(caller = %caller.0, member = id.0, reason, "left");
}

async fn hello(reader: &mut Reader) -> Option<(MemberId, Entry)> {
    let message = timeout(GREETING_TIMEOUT, reader.next()).await.ok()??.ok()?;
    match serde_json::from_str(message.to_text().ok()?).ok()? {
        Request::Hello { ticket, entry } => Some((ticket.member(), entry)),
        Request::Ping => None,
    }
}

/// Returns why it ended.
async fn listen(reader: &mut Reader, seat: Seat, pinged: &Notify, house: &House) -> &'static str {
    let mut debt = Debt::new(Instant::now());
    loop {
        let message = match timeout(SILENCE_TIMEOUT, reader.next()).await {
            Err(_) => return "silent",
            Ok(None | Some(Ok(Message::Close(_)))) => return "closed",
            Ok(Some(Err(_))) => return "broken, or a message too long",
            Ok(Some(Ok(message))) => message,
        };
        let parcel = match &message {
            Message::Binary(bytes) => Parcel::read(bytes),
            Message::Text(text) if matches!(serde_json::from_str(text), Ok(Request::Ping)) => {
                pinged.notify_one();
                None
            }
            _ => None,
        };
        let now = Instant::now();
        house.rooms().hear(seat, parcel, now);
        debt.add(cost_of_message(message.into_data().len()), now);
        // Unread, a flood backs up to its sender, and costs no work here.
        if let Some(excess) = debt.owed(now).checked_sub(TRAFFIC_BURST) {
            time::sleep(excess).await;
        }
    }
}

/// Ends without an error when a newer connection has taken the seat.
async fn tell(
    writer: &mut Writer,
    id: MemberId,
    seat: Seat,
    Mailbox { mut roll, mut parcels }: Mailbox,
    pinged: &Notify,
    house: &House,
) -> Result<(), axum::Error> {
    let ice = || house.options.ice_servers(id, SystemTime::now());
    let members = roll.borrow_and_update().clone();
    let welcome = Welcome { room: seat.room, rank: seat.rank, members, ice: ice() };
    writer.send(text(&Reply::Welcome(welcome))).await?;

    let [mut pings, mut renewals] = [PING_INTERVAL, CREDENTIAL_LIFETIME / 2].map(|period| {
        let mut timer = time::interval_at(time::Instant::now() + period, period);
        timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        timer
    });
    loop {
        // In this order, so that a member is announced before its first parcel.
        let message = tokio::select! {
            biased;
            Ok(()) = roll.changed() => text(&Reply::Members(roll.borrow_and_update().clone())),
            () = pinged.notified() => text(&Reply::Pong),
            _ = pings.tick() => Message::Ping(Default::default()),
            _ = renewals.tick() => text(&Reply::Ice(ice())),
            parcel = parcels.recv() => match parcel {
                Some(parcel) => Message::binary(parcel),
                None => return Ok(()),
            },
        };
        writer.feed(message).await?;
        if parcels.is_empty() {
            writer.flush().await?;
        }
    }
}

fn text(reply: &Reply) -> Message {
    Message::text(to_json(reply))
}
