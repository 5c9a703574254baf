//! The manual's samples as one program. With no arguments it plays a Tiled map alone; with a room
//! server's URL it opens a room, and with a code after that it joins one.

use bevy::prelude::*;
use bevy_foothold::prelude::*;
use foothold::level::Level;
use foothold::net::{MatchOptions, Room, RoomSettings};
use foothold::session::Session;
use foothold::sim::{EventKind, Input, Platformer, Setup};
use foothold_online::RoomServer;

fn main() -> AppExit {
    let assets = AssetPlugin { file_path: "../import/tiled".into(), ..default() };
    let is_online = || std::env::args().len() > 1;
    App::new()
        .add_plugins((DefaultPlugins.set(assets), FootholdPlugin::<Platformer>::default()))
        .add_systems(Startup, (go_online.run_if(is_online), play_alone.run_if(not(is_online))))
        .add_systems(PreUpdate, read_keys.in_set(FootholdSystems::ReadInput))
        .add_systems(OnEnter(SessionState::Lobby), get_ready)
        .add_systems(Update, hear)
        .add_observer(dress)
        .add_observer(build_stage)
        .run()
}

fn go_online(mut commands: Commands) -> Result {
    let mut arguments = std::env::args().skip(1);
    let server: RoomServer = arguments.next().ok_or("give the server's URL")?.parse()?;
    let options = MatchOptions::default().with_auto_input_delay();
    let room = if let Some(code) = arguments.next() {
        let transport = server.join_room(code.parse()?).wait()?;
        Room::join(transport.contact(), transport, &options)?
    } else {
        let game = Platformer::new(Level::built_in("arena").ok_or("no level")?, Setup::new(2))?;
        let transport = server.open_room().wait()?;
        info!("tell your friend: {}", transport.code());
        Room::host(game, transport, &options, RoomSettings::default())?
    };
    commands.insert_resource(FootholdSession::new(Session::in_room(room)));
    Ok(())
}

fn get_ready(mut session: ResMut<FootholdSession<Platformer>>) {
    if let Some(room) = session.room_mut() {
        room.set_ready(true);
    }
}

fn play_alone(assets: Res<AssetServer>, mut commands: Commands) {
    commands.insert_resource(SoloLevel::new(assets.load("example.tmx"), |level| {
        Ok(Session::local(Platformer::new(level, Setup::new(1))?))
    }));
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, mut inputs: ResMut<FootholdInputs<Platformer>>) {
    let keymap = [
        (KeyCode::ArrowLeft, Input::LEFT),
        (KeyCode::ArrowRight, Input::RIGHT),
        (KeyCode::Space, Input::JUMP),
    ];
    for (key, button) in keymap {
        if keys.pressed(key) || keys.just_pressed(key) {
            inputs[0] |= button;
        }
    }
}

fn dress(
    new: On<Insert, SimClass>,
    things: Query<(&SimSize, Has<SimPlayer>)>,
    mut commands: Commands,
) {
    let Ok((size, is_player)) = things.get(new.entity) else { return };
    let colour = Color::hsl(if is_player { 20.0 } else { 180.0 }, 0.8, 0.6);
    commands.entity(new.entity).insert(Sprite::from_color(colour, size.0));
}

fn build_stage(new: On<Add, SimStage>, stages: Query<&SimStage>, mut commands: Commands) {
    let Ok(level) = stages.get(new.entity).map(SimStage::level) else { return };
    let at = |rect: foothold::math::Rect| {
        Transform::from_translation(y_up(rect.centre().to_f64()).extend(-1.0))
    };
    let mut stage = commands.entity(new.entity);
    stage.with_child((Camera2d, at(level.bounds())));
    for (column, row, _) in level.def().tiles.iter() {
        let tile = Sprite::from_color(Color::WHITE, Vec2::splat(level.def().tile_size as f32));
        stage.with_child((tile, at(level.cell_rect(column, row))));
    }
}

fn hear(mut messages: MessageReader<SimEvent<Platformer>>) {
    for message in messages.read() {
        if message.announced().is_some_and(|event| event.kind == EventKind::Jumped) {
            info!("play a sound at {:?}", message.entity);
        }
    }
}
