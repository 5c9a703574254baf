//! Races between peers, on a simulated network.

use std::time::Duration;

use coin_race::{Character, CoinRace, Input, bot};
use foothold::Game;
use foothold::math::Fx;
use foothold::net::{
    Conditions, End, Incident, Match, MatchOptions, NetSim, NetSimReport, SimulatedNetwork,
};
use foothold::sim::EventKind;

use crate::{first, hare_and_frog, open};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

fn poor_link() -> Conditions {
    Conditions::default().with_round_trip(Duration::from_millis(100)).with_loss_percent(5.0)
}

fn net_sim() -> NetSim<CoinRace> {
    NetSim::new(hare_and_frog(), bot::MAX_TICKS).with_conditions(poor_link())
}

/// Checks that both players reached the last goal, in the replay of each of these `peers`.
fn assert_all_finished(report: &NetSimReport, peers: [usize; 2]) {
    assert!(report.in_sync);
    for peer in peers.map(|index| &report.peers[index]) {
        assert_eq!((&peer.end, peer.ticks), (&Some(End::Finished), report.ticks));
        let outcome = open(&peer.replay).verdict().outcome.clone().unwrap();
        assert!(outcome.stage == 1 && outcome.finished.iter().all(Option::is_some), "{outcome:?}");
    }
}

#[test]
fn the_lobby_gives_each_player_the_character_that_they_chose() {
    let network = SimulatedNetwork::new(poor_link(), 1);
    let choosing = |character: Character| MatchOptions::default().with_choices([character.name()]);
    let (socket, other_socket) = (network.transport(), network.transport());
    let joiner = Match::join(socket.address(), other_socket, &choosing(Character::Hare)).unwrap();
    let host = Match::host_with(2, CoinRace::from_choices, socket, &choosing(Character::Frog));

    let mut peers = [host.unwrap(), joiner];
    for now in (0..120).map(|frame| FRAME * frame) {
        network.set_time(now);
        peers.iter_mut().for_each(|peer| peer.update(now, &[Input::default()]));
    }
    for (slot, peer) in peers.iter().enumerate() {
        assert!(peer.committed_tick() > 0, "{}", peer.status());
        assert_eq!(peer.local_slots(), [slot]);
        let characters = [0, 1].map(|slot| peer.game().unwrap().character(slot));
        assert_eq!(characters, [Some(Character::Frog), Some(Character::Hare)]);
    }
}

#[test]
fn a_choice_that_names_no_character_gets_the_default() {
    let game = CoinRace::from_choices(&[vec![0xff], Vec::new()]).unwrap();
    assert_eq!([game.character(0), game.character(1)], [Some(Character::default()); 2]);
}

#[test]
fn a_change_of_stage_that_was_wrongly_predicted_is_rolled_back() {
    // The frog stops just short of the first goal. The hare's peer predicts that it runs on.
    let (short_of_goal, goes_on_at_tick) = (Fx::int(680), 300);
    let mut stages_shown = Vec::new();
    let report = net_sim()
        .with_conditions(Conditions::default().with_round_trip(Duration::from_millis(250)))
        .with_options(MatchOptions::default().with_input_delay(0))
        .run(|game, state, slot| {
            let world = &state.world;
            if slot == 0 {
                stages_shown.push(world.stage());
            }
            let is_near = world.players()[slot].body().rect().min.x > short_of_goal;
            let waits = slot == 1 && is_near && world.tick() < goes_on_at_tick;
            if waits { Input::default() } else { bot::input(game, state, slot) }
        })
        .unwrap();

    stages_shown.dedup();
    assert_eq!(stages_shown, [0, 1, 0, 1]);
    assert_all_finished(&report, [0, 1]);
}

#[test]
fn a_player_who_crashes_on_the_first_stage_rejoins_on_the_second() {
    let net_sim = net_sim().at(100, Incident::Crash(1)).at(200, Incident::Rejoin(1));
    let report = net_sim.run(bot::input).unwrap();
    let rejoiner = 2;
    assert_all_finished(&report, [0, rejoiner]);

    let replay = open(&report.peers[rejoiner].replay);
    let change = first(&replay, EventKind::StageEntered).unwrap();
    assert_eq!(replay.inputs(change)[1], None);
    assert!(replay.game().is_over(replay.seek(report.ticks).state()));
}

#[test]
fn a_desync_report_names_the_score_that_differs() {
    let net_sim = net_sim().corrupt(1, 50, |_, state| state.racers[1].score += 100);
    let report = net_sim.run(bot::input).unwrap();
    assert!(!report.in_sync);
    for peer in &report.peers {
        let Some(End::Desynced(desync)) = &peer.end else { panic!("it ended as {:?}", peer.end) };
        let paths: Vec<_> = desync.fields().iter().map(|field| field.path()).collect();
        assert_eq!((desync.tick(), paths), (50, vec!["racers[1].score"]));
    }
}
