//! The adapter under ggrs sessions that you own. Two peers play through a pair of queues, and each
//! records its confirmed ticks.

use std::error::Error;
use std::sync::{Arc, Mutex};

use foothold::level::Level;
use foothold::replay::{self, Ending, RecordOptions, Recorder, VerifyOptions};
use foothold::rollback::ggrs::{Adapter, GameConfig, WireInput};
use foothold::sim::{Bot, Platformer, Setup};
use ggrs::{Message, NonBlockingSocket, PlayerType, SessionBuilder, SessionState};

const FRAMES: u32 = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let game = Platformer::new(level, Setup::new(2))?;
    let queues = Arc::default();
    let mut peers = Vec::new();
    for slot in 0..2 {
        let session = SessionBuilder::<GameConfig<Platformer, usize>>::new()
            .add_player(PlayerType::Local, slot)?
            .add_player(PlayerType::Remote(1 - slot), 1 - slot)?
            .start_p2p_session(Socket { slot, queues: Arc::clone(&queues) })?;
        let recorder = Recorder::new(&game, Vec::new(), &RecordOptions::default())?;
        peers.push((session, Adapter::new(game.clone()), recorder, Bot::new(slot, 0)));
    }

    for _ in 0..FRAMES {
        for (slot, (session, adapter, recorder, bot)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            if session.current_state() != SessionState::Running {
                continue;
            }
            session.add_local_input(slot, WireInput::new(bot.input(game.view(adapter.state()))))?;
            let requests = session.advance_frame()?;
            adapter.fulfil(session, requests, |tick| {
                recorder.record(tick.game, tick.inputs, tick.state).expect("memory is writable");
            })?;
            // Play `adapter.events()`, and draw `adapter.state()`.
        }
    }

    for (_, adapter, recorder, _) in peers {
        let bytes = recorder.finish(&game, adapter.confirmed_state(), Ending::Stopped)?;
        let verdict = replay::verify::<Platformer>(&bytes[..], &VerifyOptions::default())?;
        println!("{verdict}");
        assert!(verdict.is_ok() && verdict.ticks > FRAMES / 2);
    }
    Ok(())
}

/// Stands in for your own socket.
struct Socket {
    slot: usize,
    queues: Arc<Mutex<[Vec<Message>; 2]>>,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        self.queues.lock().unwrap()[to].push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let queue = &mut self.queues.lock().unwrap()[self.slot];
        queue.drain(..).map(|message| (1 - self.slot, message)).collect()
    }
}
