//! Local play and playback.

use std::io;
use std::time::Duration;

use foothold::game::Checksum;
use foothold::replay::{Ending, RecordOptions, Status};
use foothold::rollback::EventStatus::{Announced, Confirmed};
use foothold::rules::SerdeGame;
use foothold::session::{Phase, Session, Tape};
use foothold::sim::Setup;

use crate::games::*;

type Dialling = Session<SerdeGame<Dials>>;

const TWIST: Hand = Hand { twist: 1, press: false };
const PRESS: Hand = Hand { twist: 0, press: true };

fn recorded(players: usize) -> (Dialling, Tape) {
    let (mut session, tape) = (Session::local(dials(Setup::new(players))), Tape::new());
    session.record_to(tape.clone(), &RecordOptions::default());
    (session, tape)
}

fn play(session: &mut Dialling, frames: std::ops::RangeInclusive<u32>, hands: &[Hand]) {
    frames.for_each(|frame| session.update(at(frame, 60), hands));
}

#[test]
fn a_second_has_sixty_ticks_at_any_frame_rate() {
    for rate in [7, 30, 60, 144, 1000] {
        let (mut session, _) = recorded(2);
        (0..=10 * rate).for_each(|frame| session.update(at(frame, rate), &[TWIST]));
        assert_eq!((session.tick(), session.state().unwrap().dials), (600, [600, 0]), "{rate}");
    }
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let (mut session, _) = recorded(1);
    let mut news = Vec::new();
    for frame in 0..100 {
        session.update(at(frame, 600), &[if frame == 14 { PRESS } else { Hand::default() }]);
        news.extend(session.events().iter().map(|notice| (notice.tick, notice.status)));
    }
    assert_eq!(news, [(3, Announced), (3, Confirmed)]);
}

#[test]
fn a_pause_or_a_hitch_throws_nobody_ahead() {
    let (mut session, _) = recorded(1);
    play(&mut session, 0..=30, &[TWIST]);
    session.set_paused(true);
    play(&mut session, 31..=90, &[PRESS]);
    assert_eq!((session.phase(), session.tick()), (Phase::Paused, 30));
    session.set_paused(false);
    session.update(Duration::from_secs(100), &[TWIST]);
    assert_eq!((session.tick(), session.state().unwrap().dials[0]), (45, 45));
}

#[test]
fn each_attempt_is_a_whole_replay() {
    let (mut session, first) = recorded(2);
    play(&mut session, 0..=90, &[TWIST, PRESS]);
    let checksum = Checksum::of(session.game().unwrap(), session.state().unwrap());
    session.restart().unwrap();
    let second = Tape::new();
    session.record_to(second.clone(), &RecordOptions::default());
    play(&mut session, 91..=1200, &[TWIST]);
    assert_eq!((session.phase(), session.tick()), (Phase::Ended, 1000));

    let verdict = |tape: Tape| open::<SerdeGame<Dials>>(&tape.bytes()).verdict().clone();
    let (first, second) = (verdict(first), verdict(second));
    assert_eq!((first.status, first.ticks, first.checksum), (Status::Ok, 90, Some(checksum)));
    assert_eq!((second.ending, second.outcome), (Some(Ending::MatchOver), Some([1000, 0])));
}

#[test]
fn a_full_disk_is_reported_and_does_not_stop_play() {
    let mut session = Session::local(dials(Setup::new(1)));
    session.record_to(io::Cursor::new([0; 200]), &RecordOptions::default());
    play(&mut session, 0..=300, &[TWIST]);
    assert_eq!(session.tick(), 300);
    assert!(session.finish().is_err());
}

#[test]
fn a_replay_plays_seeks_and_changes_speed() {
    let bytes = record(&dials(Setup::new(1)), 600, |it| if it.ticks == 20 { PRESS } else { TWIST });
    let mut session: Dialling = Session::playback(open(&bytes));
    play(&mut session, 0..=21, &[]);
    assert_eq!((session.tick(), session.events().len(), session.local_slots()), (21, 2, &[][..]));

    for (to, tick, blend) in [(500.0, 500, 1.0), (20.25, 21, 0.25), (-3.0, 0, 1.0), (1e9, 600, 1.0)]
    {
        session.seek(to);
        let frame = session.frame().unwrap();
        assert_eq!((frame.state.ticks, frame.blend, session.events().len()), (tick, blend, 0));
        assert_eq!(frame.previous.ticks, tick.saturating_sub(1));
    }
    assert_eq!(session.phase(), Phase::Ended);
    session.restart().unwrap();
    session.set_speed(4.0);
    session.update(at(21, 60) + Duration::from_millis(100), &[]);
    assert_eq!((session.phase(), session.tick()), (Phase::Running, 24));
}

#[test]
fn each_control_says_whether_it_was_obeyed() {
    let replay = open(&record(&dials(Setup::new(1)), 10, |_| TWIST));
    assert_eq!(obeyed(&mut recorded(1).0), "pause resume speed restart record recent");
    assert_eq!(
        obeyed::<SerdeGame<Dials>>(&mut Session::playback(replay)),
        "pause resume speed seek restart"
    );
}

#[test]
fn the_recent_past_has_no_holes_and_plays_as_a_clip() {
    let (mut session, tape) = recorded(2);
    session.keep_recent(Duration::from_secs(2));
    (0..=50).for_each(|frame| session.update(at(frame, 10), &[TWIST, PRESS]));
    session.leave();
    let (whole, recent) = (open::<SerdeGame<Dials>>(&tape.bytes()), session.recent().unwrap());
    assert_eq!((recent.ticks(), recent.state(179), recent.state(301)), (180..=300, None, None));
    for tick in 181..=300 {
        assert_eq!(recent.state(tick), Some(whole.seek(tick).state()));
        assert_eq!(recent.inputs(tick), whole.inputs(tick));
    }
    let clip = recent.to_replay(session.game().unwrap()).unwrap();
    assert_eq!(
        (clip.verdict().status, clip.verdict().checksum),
        (Status::Partial, whole.verdict().checksum)
    );
    assert_eq!(Session::playback(clip).tick(), 180);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut session = Session::local(blink(1, Setup::new(2)));
    session.keep_recent(Duration::from_millis(200));
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            session.update(at(frame, 144), &[RUN]);
            assert_eq!(session.picture().unwrap().bodies().count(), 3);
        }
    };
    play(0..150);
    assert_eq!(allocation_counter::measure(|| play(150..250)).count_total, 0);
}
