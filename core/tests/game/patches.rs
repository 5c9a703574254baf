//! A second version of a game still verifies the replays of the first.

use foothold::codec::{Decoder, Encoder};
use foothold::game::SerdeInput;
use foothold::replay::{self, Status, VerifyOptions};
use foothold::rules::{PlatformerGame, PlatformerRules, State, Turn};
use foothold::sim::{Platformer, Setup};
use foothold::{Game, rules};
use serde::{Deserialize, Serialize};

use crate::games::{corridor, record};

#[derive(Serialize, Deserialize)]
struct Old;

impl PlatformerRules for Old {
    const ID: &str = "claps";
    type State = u32;
    type Input = bool;
    type Event = ();

    fn step(&self, claps: &mut u32, turn: &mut Turn<'_, Self>) {
        *claps += u32::from(turn.input(0).own);
    }
}

#[derive(Serialize, Deserialize)]
struct New {
    bonus: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tally {
    claps: u32,
    clapped_at: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Hands {
    clap: bool,
    wave: bool,
}

impl SerdeInput for Hands {
    fn keep_presses(self, earlier: Self) -> Self {
        Self { clap: self.clap || earlier.clap, wave: self.wave || earlier.wave }
    }
}

impl PlatformerRules for New {
    const ID: &str = "claps";
    const VERSION: u32 = 2;
    type State = Tally;
    type Input = Hands;
    type Event = ();

    fn step(&self, tally: &mut Tally, turn: &mut Turn<'_, Self>) {
        let Hands { clap, wave } = turn.input(0).own;
        tally.claps += u32::from(clap) * (1 + self.bonus) + u32::from(wave);
        if clap && turn.game.version() >= 2 {
            tally.clapped_at.push(turn.world.state().tick());
        }
    }

    fn scores(game: &PlatformerGame<Self>, state: &State<Tally>) -> Vec<i64> {
        Vec::from_iter((game.version() >= 2).then_some(state.own.claps.into()))
    }
}

fn game<R: PlatformerRules>(rules: R) -> PlatformerGame<R> {
    PlatformerGame::new(rules, Platformer::new(corridor(), Setup::new(1)).unwrap()).unwrap()
}

fn status<G: Game>(bytes: &[u8]) -> Status {
    replay::verify::<G>(bytes, &VerifyOptions::default()).unwrap().status
}

#[test]
fn new_fields_of_rules_state_and_input_strand_no_replay() {
    let old = record(&game(Old), 700, |state| rules::Input {
        own: state.own < 300,
        ..Default::default()
    });
    assert_eq!(status::<PlatformerGame<New>>(&old), Status::Ok);

    let own = Hands { clap: true, wave: true };
    let new = record(&game(New { bonus: 2 }), 10, |_| rules::Input { own, ..Default::default() });
    assert_eq!(status::<PlatformerGame<New>>(&new), Status::Ok);
    assert_eq!(status::<PlatformerGame<Old>>(&new), Status::Unsupported);
}

#[test]
fn an_extensible_section_leaves_out_its_last_zeros_and_refuses_what_it_cannot_hold() {
    fn encoded(value: impl Serialize) -> Vec<u8> {
        let mut out = Encoder::new();
        out.extensible(9, &value);
        out.into_bytes()
    }
    assert_eq!(encoded((0_u8, 7_u32, false, None::<u8>, "")), [9, 2, 0, 0, 0, 0, 7]);
    let zeros = vec![0_u8; 100_000];
    assert_eq!(Decoder::new(&encoded(&zeros)).extensible::<Vec<u8>>(9).unwrap(), zeros);

    assert!(Decoder::new(&encoded((1_u8, 2_u8))).extensible::<u8>(9).is_err(), "an unknown field");
    assert!(Decoder::new(&encoded(u32::MAX)).extensible::<Vec<u8>>(9).is_err(), "a forged length");
}
