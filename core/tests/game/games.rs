//! One small game of each short way.

use std::time::Duration;

use foothold::Game;
use foothold::game::SerdeInput;
use foothold::level::Level;
use foothold::math::{Random, Vec2};
use foothold::present::Presentable;
use foothold::replay::{self, Limits, RecordOptions, Replay};
use foothold::rules::{self, PlatformerGame, PlatformerRules, SerdeGame, SerdeRules, State, Turn};
use foothold::session::Session;
use foothold::sim::{self, BodyId, Platformer, Setup};
use serde::{Deserialize, Serialize};

/// A button teleports a player a little way, and each stage starts with a falling crate.
#[derive(Serialize, Deserialize)]
pub(crate) struct Blink {
    pub(crate) reach_px: i32,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blinks {
    pub(crate) counts: [u32; 2],
    pub(crate) crates: Vec<BodyId>,
    pub(crate) stages_begun: u32,
}
foothold::clone_by_field!(Blinks { counts, crates, stages_begun });

impl PlatformerRules for Blink {
    const ID: &str = "blink";
    const PLAYERS: std::ops::RangeInclusive<usize> = 1..=2;
    type State = Blinks;
    type Input = bool;
    type Event = usize;

    fn step(&self, state: &mut Blinks, turn: &mut Turn<'_, Self>) {
        for slot in turn.slots() {
            let to = turn.player(slot).body().rect().min + Vec2::int(self.reach_px, 0);
            if turn.input(slot).own && turn.world.teleport(BodyId::Player(slot), to).is_ok() {
                state.counts[slot] += 1;
                turn.emit(slot);
            }
        }
    }

    fn begin_stage(&self, state: &mut Blinks, turn: &mut Turn<'_, Self>) {
        let (rect, falling) = (turn.player(0).body().rect(), turn.world.view().falling());
        state.crates.clear();
        state.crates.extend(turn.world.spawn_body(rect.shifted(Vec2::int(0, -40)), falling));
        state.stages_begun += 1;
    }

    fn scores(_: &PlatformerGame<Self>, state: &State<Blinks>) -> Vec<i64> {
        state.own.counts.map(i64::from).into()
    }

    fn check(game: &PlatformerGame<Self>) -> Result<(), String> {
        (game.rules().reach_px < 100).then_some(()).ok_or("too far".into())
    }
}

/// A floor with a lift over it, and a goal at its right end.
pub(crate) fn corridor() -> Level {
    let text = r#"
tiles = '''
.P.P............................
################################
'''
platform = [{ id = "lift", at = [100, -80], size = [32, 8], move = { offset = [120, 0], speed = 120 } }]
zone = [{ id = "goal", kind = "goal", at = [480, -32], size = [32, 48] }]
"#;
    Level::from_toml(text).unwrap()
}

pub(crate) fn blink(stages: usize, setup: Setup) -> PlatformerGame<Blink> {
    let platformer = Platformer::with_stages(vec![corridor(); stages], setup).unwrap();
    PlatformerGame::new(Blink { reach_px: 12 }, platformer).unwrap()
}

pub(crate) const RUN: rules::Input<bool> = rules::Input { pad: sim::Input::RIGHT, own: false };
pub(crate) const BLINK: rules::Input<bool> = rules::Input { pad: sim::Input::NONE, own: true };

/// Each player turns a dial, and a press rolls a die for them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dials;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Panel {
    pub(crate) ticks: u32,
    pub(crate) dice: Random,
    pub(crate) dials: [i32; 2],
}

/// A press lasts a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hand {
    pub(crate) twist: i16,
    pub(crate) press: bool,
}

impl SerdeInput for Hand {
    fn keep_presses(self, earlier: Self) -> Self {
        Self { press: self.press || earlier.press, ..self }
    }

    fn guess_next(self) -> Self {
        Self { press: false, ..self }
    }
}

impl SerdeRules for Dials {
    const ID: &str = "dials";
    const PLAYERS: std::ops::RangeInclusive<usize> = 1..=2;
    type State = Panel;
    type Input = Hand;
    type Event = usize;
    type Outcome = [i32; 2];

    fn start(game: &SerdeGame<Self>) -> Panel {
        Panel { ticks: 0, dice: Random::new(game.setup().seed()), dials: [0; 2] }
    }

    fn step(
        _: &SerdeGame<Self>,
        panel: &mut Panel,
        hands: &[Option<Hand>],
        rolls: &mut Vec<usize>,
    ) {
        panel.ticks += 1;
        for (slot, hand) in hands.iter().map(|hand| hand.unwrap_or_default()).enumerate() {
            panel.dials[slot] += i32::from(hand.twist);
            if hand.press {
                panel.dials[slot] += panel.dice.below(6) as i32;
                rolls.push(slot);
            }
        }
    }

    fn outcome(_: &SerdeGame<Self>, panel: &Panel) -> [i32; 2] {
        panel.dials
    }

    fn is_over(_: &SerdeGame<Self>, panel: &Panel) -> bool {
        panel.ticks == 1000
    }

    /// A choice is a digit to turn the dial to.
    fn check_choice(_: &SerdeGame<Self>, choice: &[u8]) -> Result<(), String> {
        matches!(choice, [b'0'..=b'9']).then_some(()).ok_or("choose a digit".into())
    }

    fn apply_choice(_: &SerdeGame<Self>, panel: &mut Panel, slot: usize, choice: &[u8]) {
        if let &[digit @ b'0'..=b'9'] = choice {
            panel.dials[slot] = (digit - b'0').into();
        }
    }

    fn check_state(_: &SerdeGame<Self>, panel: &Panel) -> Result<(), String> {
        (panel.ticks <= 1000).then_some(()).ok_or("past the end".into())
    }
}

pub(crate) fn dials(setup: Setup) -> SerdeGame<Dials> {
    SerdeGame::new(Dials, setup).unwrap()
}

pub(crate) fn record<G: Game>(
    game: &G,
    ticks: u32,
    mut input: impl FnMut(&G::State) -> G::Input,
) -> Vec<u8> {
    let (mut bytes, options) = (Vec::new(), RecordOptions::default());
    replay::record(game, &mut bytes, &options, ticks, |state, _| Some(input(state))).unwrap();
    bytes
}

pub(crate) fn open<G: Game>(bytes: &[u8]) -> Replay<G> {
    Replay::open(bytes, Limits::default()).unwrap()
}

/// The time of a frame.
pub(crate) fn at(frame: u32, frames_a_second: u32) -> Duration {
    Duration::from_secs(frame.into()) / frames_a_second
}

/// Tries every control that only some kinds of session have, and names those that it took.
pub(crate) fn obeyed<G: Presentable>(session: &mut Session<G>) -> String {
    let answers = [
        ("pause", session.set_paused(true)),
        ("resume", session.set_paused(false)),
        ("speed", session.set_speed(2.0)),
        ("seek", session.seek(1)),
        ("restart", session.restart().unwrap()),
        ("record", session.record_to(std::io::sink(), &RecordOptions::default())),
        ("recent", session.keep_recent(Duration::from_secs(1))),
    ];
    answers.iter().filter(|it| it.1).map(|it| it.0).collect::<Vec<_>>().join(" ")
}
