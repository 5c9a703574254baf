//! Two players, on WASD and the arrows. To play online, give one `0.0.0.0:7000` to listen on, and
//! the other that machine's address and `join`.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::Level;
use foothold::net::{Match, MatchOptions, UdpTransport};
use foothold::session::Session;
use foothold::sim::{Input, Platformer, Setup};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FootholdPlugin::<Platformer>::default()))
        .add_plugins(FootholdDebugPlugin::<Platformer>::default())
        .add_systems(Startup, start)
        .add_systems(PreUpdate, read_keys.in_set(FootholdSystems::ReadInput))
        .add_observer(dress)
        .run()
}

fn start(mut commands: Commands) -> Result {
    let level = Level::built_in("arena").ok_or("no such level")?;
    let middle = y_up(level.bounds().centre().to_f64()).extend(0.0);
    commands.spawn((Camera2d, Transform::from_translation(middle).with_scale(Vec3::splat(0.6))));

    let (game, options) = (Platformer::new(level, Setup::new(2))?, MatchOptions::default());
    let session = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => Session::local(game),
        [here] => Session::online(Match::host(game, UdpTransport::bind(here)?, &options)?),
        [host, ..] => {
            let host: std::net::SocketAddr = host.parse()?;
            Session::online(Match::join(host, UdpTransport::bind("0.0.0.0:0")?, &options)?)
        }
    };
    commands.insert_resource(FootholdSession::new(session));
    Ok(())
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut inputs: ResMut<FootholdInputs<Platformer>>) {
    use KeyCode::*;
    let layouts = [[KeyA, KeyD, KeyS, KeyW], [ArrowLeft, ArrowRight, ArrowDown, ArrowUp]];
    for (input, layout) in inputs.iter_mut().zip(layouts) {
        let buttons = [Input::LEFT, Input::RIGHT, Input::DOWN, Input::JUMP];
        for (key, button) in layout.into_iter().zip(buttons) {
            if keys.pressed(key) || keys.just_pressed(key) {
                *input |= button;
            }
        }
    }
}

/// The plugin moves the entity, and hides it while its player is dead.
fn dress(new: On<Add, SimPlayer>, players: Query<(&SimPlayer, &SimSize)>, mut commands: Commands) {
    if let Ok((player, size)) = players.get(new.entity) {
        let colour = Color::hsl(20.0 + 180.0 * player.slot as f32, 0.9, 0.6);
        commands.entity(new.entity).insert(Sprite::from_color(colour, size.0));
    }
}
