/// The running game.
pub(crate) type Brawl = bevy_foothold::FootholdSession<versus::Versus>;
