use foothold::net::{MAX_MESSAGE_BYTES, MemberId, RoomError, RoomEvent, RoomSettings};

use super::evening::*;
use crate::support::*;

pub(crate) fn heard(person: &Person, sender: MemberId) -> Vec<Vec<u8>> {
    let bytes = |event: &RoomEvent| match event {
        RoomEvent::Message { from, bytes, .. } if *from == sender => Some(bytes.clone()),
        _ => None,
    };
    person.events.iter().filter_map(bytes).collect()
}

#[test]
fn messages_come_once_and_in_order_through_loss_an_outage_a_match_and_a_change_of_host() {
    let rough = link(100, 20).with_duplication_percent(10.0).with_reordering_percent(10.0);
    let mut evening = Evening::of(4, rough, RoomSettings::default());
    let (sender, friend) = (evening[1].me(), evening[2].me());
    let messages: Vec<_> = (0..100).map(|index| vec![index; usize::from(index) * 5 + 1]).collect();
    for (index, message) in messages.iter().enumerate() {
        match index {
            10 => (0..4).for_each(|member| evening[member].set_ready(true)),
            30 => evening.network.isolate(&evening.members[3].address, 3 * SECOND),
            70 => evening.members[0].has_crashed = true,
            _ => {}
        }
        let sent = if index % 2 == 0 {
            evening[1].send_to_all(&message[..])
        } else {
            evening[1].send(friend, &message[..])
        };
        sent.unwrap();
        evening.run_for(SECOND / 8);
    }
    evening.run_for(3 * SECOND);
    let public: Vec<_> = messages.iter().step_by(2).cloned().collect();
    assert_eq!(
        [1, 2, 3].map(|it| heard(&evening.members[it], sender)),
        [public.clone(), messages, public]
    );
}

#[test]
fn a_message_past_a_limit_is_refused_and_the_most_that_is_allowed_delays_no_input() {
    let results = [false, true].map(|is_chatty| {
        let steady = link(100, 0).with_jitter(Default::default());
        let mut evening = Evening::of(2, steady, RoomSettings::default());
        let error = evening[0].send_to_all(vec![0; MAX_MESSAGE_BYTES + 1]).unwrap_err();
        assert_eq!(error.to_string(), "the message has 513 bytes; the limit is 512");
        evening.start();
        let mut sent = 0;
        for _ in (0..180).filter(|_| is_chatty) {
            match evening[0].send_to_all(vec![0; MAX_MESSAGE_BYTES]) {
                Ok(()) => sent += 1,
                Err(error) => assert_eq!(error, RoomError::TooManyMessages),
            }
            evening.frame();
        }
        evening.finish();
        assert_eq!(
            (heard(&evening.members[1], evening[0].me()).len(), sent),
            (sent, if is_chatty { 49 } else { 0 })
        );
        let last = &evening.members[1].matches[0];
        (last.checksum(), last.stats().stalled_ticks, last.stats().rollback_depths.clone())
    });
    assert_eq!(results[0], results[1]);
}
