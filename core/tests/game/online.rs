//! Sessions in a match on a bad link: corrections, events and prediction.

use std::time::Duration;

use foothold::level::Level;
use foothold::math::{Random, quantise};
use foothold::net::{Conditions, Match, MatchOptions, NetSim, SimulatedNetwork};
use foothold::present::{Easing, Frame, Presentable};
use foothold::replay::Status;
use foothold::rollback::EventStatus::{Announced, Cancelled, Confirmed};
use foothold::rules::{SerdeGame, SerdeRules};
use foothold::session::{Phase, Session};
use foothold::sim::{BodyId, Bot, Input, Platformer, Setup};

use crate::games::*;

fn bad_link() -> Conditions {
    Conditions::default()
        .with_round_trip(Duration::from_millis(150))
        .with_jitter(Duration::from_millis(10))
        .with_loss_percent(10.0)
}

/// Plays to the end at this many frames a second. `hold` is asked once a tick, and `look` sees the
/// host after each frame.
fn duel<G: Presentable>(
    game: G,
    (options, easing): (&MatchOptions, Easing),
    (seed, rate): (u64, u32),
    mut hold: impl FnMut(&G, &G::State, usize) -> G::Input,
    mut look: impl FnMut(&Session<G>),
) -> [Session<G>; 2] {
    let network = SimulatedNetwork::new(bad_link(), seed);
    let socket = network.transport();
    let guest = Match::join(socket.address(), network.transport(), options).unwrap();
    let mut sessions = [Match::host(game, socket, options).unwrap(), guest].map(Session::online);
    sessions[0].set_easing(easing);
    let mut held = [(None, G::Input::default()); 2];
    for frame in 0.. {
        network.set_time(at(frame, rate));
        for (slot, (session, (asked_at, input))) in sessions.iter_mut().zip(&mut held).enumerate() {
            if let Some(now) = session.frame().filter(|_| *asked_at != Some(session.tick())) {
                (*asked_at, *input) = (Some(session.tick()), hold(now.game, now.state, slot));
            }
            session.update(at(frame, rate), &[*input]);
        }
        look(&sessions[0]);
        if sessions.iter().all(|session| session.phase() == Phase::Ended) {
            break;
        }
    }
    sessions
}

fn arena() -> Platformer {
    Platformer::new(Level::built_in("arena").unwrap(), Setup::new(2)).unwrap()
}

fn bots(seed: u64) -> impl FnMut(&Platformer, &foothold::sim::State, usize) -> Input {
    let mut bots = [Bot::new(0, seed), Bot::new(1, seed)];
    move |game, state, slot| bots[slot].input(game.view(state))
}

/// In a minute at 144 frames a second, how often the remote player moves over 8 px in a frame.
fn leaps(seed: u64, easing: Easing) -> usize {
    let (options, mut places) = (MatchOptions::default().with_last_tick(3600), Vec::new());
    let look = |host: &Session<_>| {
        places.push(host.picture().and_then(|it| it.body(BodyId::Player(1))).map(|it| it.centre()));
    };
    let [host, guest] = duel(arena(), (&options, easing), (seed, 144), bots(seed), look);
    assert_eq!((host.tick(), host.state()), (3600, guest.state()));
    let steps = places.windows(2).filter_map(|pair| pair[0].zip(pair[1]));
    steps.filter(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) > 8.0).count()
}

#[test]
fn a_remote_player_hardly_ever_leaps() {
    let seeds = std::env::var("FOOTHOLD_SEEDS").map_or(1, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (raw, eased) = (leaps(seed, Easing::NONE), leaps(seed, Easing::default()));
        println!("seed {seed}: {raw} leaps, and {eased} when eased");
        assert!(raw > 25 && eased <= 5);
    }
}

#[test]
fn a_longer_half_life_keeps_a_correction_for_longer() {
    let frames_eased = |milliseconds| {
        let easing = Easing::default().with_half_life(Duration::from_millis(milliseconds));
        let (options, mut count) = (MatchOptions::default().with_last_tick(240), 0);
        let look = |host: &Session<Platformer>| {
            let Some(it) = host.frame() else { return };
            let raw = Frame::new(it.game, it.previous, it.state, it.blend);
            let [a, b] = [it, raw].map(|it| it.picture().unwrap().body(BodyId::Player(1)));
            count += usize::from(a != b);
        };
        duel(arena(), (&options, easing), (1, 60), bots(1), look);
        count
    };
    let counts = [0, 10, 100].map(frames_eased);
    assert!(counts[0] == 0 && 0 < counts[1] && counts[1] < counts[2], "{counts:?}");
}

#[test]
fn easing_stays_within_its_limit_and_spares_the_local_player() {
    for rate in [30, 60] {
        let (options, mut furthest) = (MatchOptions::default().with_last_tick(900), [0.0_f64; 2]);
        let look = |host: &Session<Platformer>| {
            let Some(eased) = host.frame() else { return };
            let raw = Frame::new(eased.game, eased.previous, eased.state, eased.blend);
            for ((id, a), (_, b)) in
                eased.picture().unwrap().bodies().zip(raw.picture().unwrap().bodies())
            {
                let off = &mut furthest[usize::from(id == BodyId::Player(1))];
                *off = off.max((a.min[0] - b.min[0]).hypot(a.min[1] - b.min[1]));
            }
        };
        duel(arena(), (&options, Easing::default().with_limit(1.0)), (1, rate), bots(1), look);
        assert!(furthest[0] == 0.0 && (4.0..=24.0).contains(&furthest[1]), "{rate}: {furthest:?}");
    }
}

/// Player 1 walks, and each twentieth step is an event.
#[derive(serde::Serialize, serde::Deserialize)]
struct Walk;

impl SerdeRules for Walk {
    const ID: &str = "walk";
    /// Ticks and steps.
    type State = [u32; 2];
    type Input = bool;
    type Event = u32;
    type Outcome = ();

    fn start(_: &SerdeGame<Self>) -> [u32; 2] {
        [0; 2]
    }

    fn step(
        _: &SerdeGame<Self>,
        state: &mut [u32; 2],
        held: &[Option<bool>],
        events: &mut Vec<u32>,
    ) {
        let walks = held[1] == Some(true);
        *state = [state[0] + 1, state[1] + u32::from(walks)];
        events.extend((walks && state[1].is_multiple_of(20)).then_some(state[1]));
    }

    fn outcome(_: &SerdeGame<Self>, _: &[u32; 2]) {}
}

/// What the host announces, confirms and cancels of a walker who keeps pausing for two ticks.
fn news(tolerance: u32) -> [usize; 3] {
    let options = MatchOptions::default().with_last_tick(600).with_event_tolerance(tolerance);
    let (game, mut news) = (SerdeGame::new(Walk, Setup::new(2)).unwrap(), Vec::new());
    let look = |host: &Session<_>| news.extend(host.events().iter().map(|it| it.status));
    duel(game, (&options, Easing::NONE), (1, 60), |_, state, _| state[0] % 13 >= 2, look);
    [Announced, Confirmed, Cancelled].map(|status| news.iter().filter(|&&it| it == status).count())
}

#[test]
fn an_event_that_a_rollback_moved_is_announced_once() {
    let [announced, happened, cancelled] = news(0);
    assert!(cancelled > 5 && announced == happened + cancelled, "{announced} {cancelled}");
    assert_eq!(news(6), [happened, happened, 0]);
}

#[test]
fn a_live_match_gives_its_committed_past_without_holes() {
    let options = MatchOptions::default().with_last_tick(400).with_recent(Duration::from_secs(2));
    let mut states = std::collections::BTreeMap::new();
    let look = |host: &Session<Platformer>| {
        let (recent, committed) = (host.recent().unwrap(), host.peer().unwrap().committed_tick());
        assert_eq!(host.committed_tick(), committed);
        assert_eq!(recent.ticks(), committed.saturating_sub(120)..=committed);
        for (tick, state) in recent.ticks().map(|tick| (tick, recent.state(tick).unwrap())) {
            assert_eq!(
                (tick, &*states.entry(tick).or_insert_with(|| state.clone())),
                (state.tick(), state)
            );
        }
    };
    let clips = duel(arena(), (&options, Easing::NONE), (1, 30), bots(1), look).map(|session| {
        let mut clip = Vec::new();
        session
            .recent()
            .unwrap()
            .save(session.game().unwrap(), &mut clip, &Default::default())
            .unwrap();
        clip
    });
    let verdict = open::<Platformer>(&clips[0]).verdict().clone();
    assert_eq!((verdict.status, verdict.ticks, &clips[0]), (Status::Partial, 400, &clips[1]));
}

fn rollbacks(mut hand: impl FnMut(u32, usize) -> Hand) -> u64 {
    let sim = NetSim::new(dials(Setup::new(2)), 900).with_conditions(bad_link());
    let report = sim.run(|_, panel, slot| hand(panel.ticks, slot)).unwrap();
    assert!(report.in_sync);
    report.peers.iter().map(|peer| peer.stats.rollbacks).sum()
}

#[test]
fn a_game_says_how_a_missing_input_is_guessed() {
    // Guessing that a press has ended is wrong on every tick of one that is held.
    let held_twist = rollbacks(|_, _| Hand { twist: 1, press: false });
    let held_press = rollbacks(|_, _| Hand { twist: 0, press: true });
    assert!(held_twist < 10 && held_press > 500, "{held_twist} {held_press}");
}

#[test]
fn a_quantised_stick_does_not_roll_back_for_its_noise() {
    let count = |quantise: fn(f32, i8) -> i8| {
        let (mut noise, mut last) = (Random::new(1), [0; 2]);
        rollbacks(|tick, slot| {
            // It rests on the border between two steps, and changes sides every second.
            let tilt =
                (0.615 + noise.below(20) as f32 / 1000.0) * [1.0, -1.0][tick as usize / 60 % 2];
            last[slot] = quantise(tilt, last[slot]);
            Hand { twist: last[slot].into(), press: false }
        })
    };
    let (rounded, steady) =
        (count(|tilt, _| (tilt * 4.0).round() as i8), count(|tilt, last| quantise(tilt, 4, last)));
    println!("{rounded} rollbacks when rounded, and {steady} when quantised");
    assert!(steady * 10 < rounded);
}
