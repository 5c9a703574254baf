//! What the fuzz targets share: the properties that must hold for any input that is accepted.

use std::io;
use std::sync::LazyLock;

use foothold::Game;
use foothold::codec::Decoder;
use foothold::game::{Checksum, Checksummer, GameInput};
use foothold::level::Level;
use foothold::math::Random;
use foothold::net::PacketFuzzer;
use foothold::replay::{self, Info, Limits, Replay, Status, VerifyOptions};
use foothold::sim::{Input, Platformer, Setup, State};

const TICKS_PLAYED: u32 = 120;

/// Two players, with each built-in level as a stage.
pub static ALL_STAGES: LazyLock<Platformer> = LazyLock::new(|| {
    let stages = Level::built_in_names().filter_map(Level::built_in).collect();
    Platformer::with_stages(stages, Setup::new(2)).unwrap()
});

/// Three players on a tiny level, at few ticks a second: the time should go to the datagrams.
pub static PACKETS: LazyLock<PacketFuzzer<Platformer>> = LazyLock::new(|| {
    let level = Level::from_toml("tick_rate = 10\ntiles = '''\n.P.\n###'''").unwrap();
    PacketFuzzer::new(Platformer::new(level, Setup::new(3)).unwrap())
});

/// A level that costs next to nothing to load, store and play.
pub fn tiny_level() -> Level {
    Level::from_toml("tiles = '''\n.P.\n###'''").unwrap()
}

/// Plays on from `state` with inputs drawn from `bytes`, so that a finding reproduces.
///
/// No living body may end a tick inside a solid, and the last state must survive its encoding.
pub fn play(game: &Platformer, mut state: State, bytes: &[u8]) {
    let mut random = Random::new(crc32fast::hash(bytes).into());
    let mut inputs = vec![Some(Input::NONE); game.players()];
    for _ in 0..TICKS_PLAYED {
        for input in &mut inputs {
            // Held for a while, or nobody would get anywhere.
            if random.chance(1, 10) {
                let held = Input::read(&random.next_u64().to_le_bytes());
                *input = random.chance(29, 30).then_some(held);
            }
        }
        game.step(&mut state, &inputs, &mut Vec::new());
        for (id, body) in state.bodies() {
            let inside = game.view(&state).is_blocked(body.rect());
            assert!(!inside, "{id:?} is inside a solid at tick {}: {body:?}", state.tick());
        }
    }
    let mut checksummer = Checksummer::new();
    let checksum = checksummer.checksum(game, &state);
    let decoded = game.decode_state(&mut Decoder::new(checksummer.encoded()));
    assert_eq!(Checksum::of(game, &decoded.expect("a state that play reached")), checksum);
}

/// Reads `bytes` as a replay in each of the three ways, which must agree.
pub fn read_replay(bytes: &[u8]) {
    let verdict = replay::verify::<Platformer>(bytes, &VerifyOptions::default()).unwrap();
    let info = Info::read(bytes, Limits::default());
    let _ = (verdict.to_string(), info.as_ref().map(Info::to_string));
    let Ok(replay) = Replay::<Platformer>::open(bytes, Limits::default()) else {
        return assert!(verdict.status >= Status::Corrupt, "it does not open, but is {verdict}");
    };
    // Only an open replay is simulated on after a divergence.
    assert!(replay.verdict() == &verdict || verdict.divergence.is_some());
    assert_eq!(Some(replay.seek(verdict.ticks).checksum()), verdict.checksum);
    if verdict.is_ok() {
        assert_eq!(&info.unwrap(), replay.info());
    }
    replay.trace(verdict.ticks.., io::sink()).unwrap();
}
