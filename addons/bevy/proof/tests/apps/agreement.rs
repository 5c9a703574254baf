//! A whole brawl between three apps, at 30, 60 and 144 frames a second, on a bad link.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_app::{App, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_foothold::prelude::*;
use bevy_transform::components::Transform;
use foothold::net::{Conditions, End, MatchOptions, Room, RoomSettings, SimulatedNetwork};
use foothold::replay::{Limits, RecordOptions, Replay};
use foothold::rollback::EventStatus::{Announced, Cancelled, Confirmed};
use foothold::session::{Session, Tape};
use foothold::sim::{BodyId, Platformer, Setup};
use versus::{Bot, Rules, Versus};

use crate::{Entered, Heard, count, frame_time, running, session, state};

struct Peer {
    app: App,
    tape: Tape,
    frame: Duration,
    now: Duration,
    /// Each body's entity, and whether it was in play, in the last frame.
    last: BTreeMap<BodyId, (Entity, bool)>,
    /// How often a rollback gave an arrow back.
    revivals: usize,
}

fn bot(
    brawl: Res<FootholdSession<Versus>>,
    mut inputs: ResMut<FootholdInputs<Versus>>,
    mut bot: Local<Option<Bot>>,
) {
    if let Some((frame, &slot)) = brawl.frame().zip(brawl.local_slots().first()) {
        inputs[0] = bot.get_or_insert_with(|| Bot::new(slot, 1)).input(frame.game, frame.state);
    }
}

impl Peer {
    fn new(room: Room<Versus>, frames_a_second: u32) -> Self {
        let (mut session, tape) = (Session::in_room(room), Tape::new());
        session.record_to(tape.clone(), &RecordOptions::default());
        let mut app = running(session, frames_a_second);
        app.add_systems(PreUpdate, bot.in_set(FootholdSystems::ReadInput));
        let frame = frame_time(frames_a_second);
        Self { app, tape, frame, now: frame, last: BTreeMap::new(), revivals: 0 }
    }

    fn room(&self) -> &Room<Versus> {
        session(&self.app).room().unwrap()
    }

    fn update(&mut self) {
        if state(&self.app) == SessionState::Lobby && self.room().match_count() == 0 {
            let mut brawl = self.app.world_mut().resource_mut::<FootholdSession<Versus>>();
            brawl.room_mut().unwrap().set_ready(true);
        }
        self.app.update();
        self.now += self.frame;
        self.check_bodies();
    }

    /// They are where the picture has them, and none changes entity while it could matter.
    fn check_bodies(&mut self) {
        let mut query =
            self.app.world_mut().query::<(Entity, &SimBody, &Transform, Has<OutOfPlay>)>();
        let Some(picture) = session::<Versus>(&self.app).picture() else { return };
        let mut now = BTreeMap::new();
        for (entity, body, transform, is_out) in query.iter(self.app.world()) {
            let place = (!is_out).then(|| transform.translation.truncate());
            assert_eq!(place, picture.body(body.id).map(|it| y_up(it.centre())), "{body:?}");
            assert_eq!(now.insert(body.id, (entity, !is_out)), None, "{body:?} has two entities");
        }
        assert!(picture.bodies().all(|(id, _)| now.contains_key(&id)));
        let committed = self.room().current().committed_state().filter(|it| it.world.tick() > 0);
        let mut revivals = 0;
        for (id, &(entity, was_in_play)) in &self.last {
            if id.slot().is_some() || committed.is_some_and(|it| it.world.body(*id).is_some()) {
                assert_eq!(now.get(id).map(|it| it.0), Some(entity), "{id:?}");
                revivals += usize::from(id.slot().is_none() && !was_in_play && now[id].1);
            }
        }
        (self.last, self.revivals) = (now, self.revivals + revivals);
    }

    /// All that is mirrored, but for which player is local.
    fn scene(&mut self) -> Vec<String> {
        type Parts<'a> = (
            Option<&'a SimBody>,
            Option<&'a SimPlatform>,
            &'a SimClass,
            &'a SimSize,
            &'a Transform,
            Has<OutOfPlay>,
        );
        let world = self.app.world_mut();
        let mut scene: Vec<_> =
            world.query::<Parts>().iter(world).map(|it| format!("{it:?}")).collect();
        scene.sort();
        scene
    }
}

#[test]
fn apps_at_three_frame_rates_agree_after_a_whole_match() {
    let link = Conditions::default()
        .with_round_trip(Duration::from_millis(150))
        .with_jitter(Duration::from_millis(20))
        .with_loss_percent(10.0)
        .with_reordering_percent(2.0);
    let network = SimulatedNetwork::new(link, 1);
    let options = |seed, name| MatchOptions::default().with_test_seed(seed).with_choices([name]);
    let game = Versus::new(Rules, Platformer::new(versus::arena(), Setup::new(3)).unwrap());
    let (socket, settings) = (network.transport(), RoomSettings::default().with_min_players(3));
    let address = socket.address();
    let join = |options| Room::join(address.clone(), network.transport(), &options).unwrap();
    let mut peers = [
        Peer::new(Room::host(game.unwrap(), socket, &options(1, "fox"), settings).unwrap(), 30),
        Peer::new(join(options(2, "owl")), 60),
        Peer::new(join(options(3, "fox")), 144),
    ];
    // A second more, for the last corrections to fade.
    let mut frames_after = 0;
    while frames_after < 30 + 60 + 144 {
        let next = peers.iter_mut().min_by_key(|peer| peer.now).unwrap();
        assert!(next.now < Duration::from_secs(600), "the match did not end");
        network.set_time(next.now);
        next.update();
        frames_after += usize::from(peers.iter().all(|peer| peer.room().previous().is_some()));
    }

    let (scene, checksum) = (peers[0].scene(), peers[0].room().previous().unwrap().checksum());
    assert!(scene.len() >= 14 && scene.iter().any(|it| it.contains("owl")), "{scene:#?}");
    for peer in &mut peers {
        let played = peer.room().previous().unwrap();
        assert_eq!((played.end(), played.checksum()), (Some(&End::Finished), checksum));
        assert!(played.stats().rollbacks > 100);
        println!(
            "{} ticks, {} rollbacks, {} revivals",
            played.tick(),
            played.stats().rollbacks,
            peer.revivals
        );
        assert_eq!(peer.scene(), scene);
        assert_eq!((count::<SimStage>(&mut peer.app), count::<SimPlayer>(&mut peer.app)), (1, 3));
        let entered = &peer.app.world().resource::<Entered>().0;
        assert!(entered.ends_with(&[
            SessionState::Lobby,
            SessionState::Playing,
            SessionState::Lobby
        ]));
        assert_eq!(entered.iter().filter(|&&it| it == SessionState::Playing).count(), 1);
        check_messages(peer);
    }
    assert!(peers.iter().any(|peer| peer.revivals > 0), "no rollback undid a pick-up");
}

/// The confirmed ones are the replay's, and each that was announced was settled.
fn check_messages(peer: &Peer) {
    let replay = Replay::<Versus>::open(&peer.tape.bytes()[..], Limits::default()).unwrap();
    assert!(replay.verdict().is_ok() && replay.verdict().is_over, "{}", replay.verdict());
    assert!(replay.verdict().outcome.as_ref().unwrap().scores.contains(&5));
    let heard = &peer.app.world().resource::<Heard<Versus>>().0;
    let confirmed = heard.iter().filter_map(|it| Some((it.tick, it.confirmed()?)));
    assert!(confirmed.eq(replay.events().iter().map(|it| (it.tick, &it.event))));
    let count = |status| heard.iter().filter(|it| it.status == status).count();
    assert!(count(Cancelled) > 0);
    assert_eq!(count(Announced), count(Confirmed) + count(Cancelled));
}
