//! Dashes, crates, and trigger zones that do things.

use foothold::Tick;
use foothold::level::{Entity, Level, ZoneKind};
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::{self, BodyId, BodyOptions, EventKind, Input, Platformer, World};

use super::{Event, State};

const STAGE_TICKS: Tick = 1200;
const DELIVERY_TICKS: Tick = 100;
const DASH_PX_PER_TICK: i32 = 9;
const SIGHT_PX: i32 = 200;

/// The buttons for a dash.
pub fn dash() -> Input {
    Input::UP | Input::DOWN
}

pub(super) fn step(
    game: &Platformer,
    state: &mut State,
    inputs: &[Option<Input>],
    events: &mut Vec<Event>,
) {
    let mut world = game.world(&mut state.world, events);
    world.step(inputs);
    let happened = events.clone();

    let (stage, tick) = (state.world.stage(), state.world.level_tick());
    let mut turn = Turn {
        level: &game.stages()[stage],
        world: game.world(&mut state.world, events),
        answers: &mut state.answers,
        calls: Vec::new(),
    };
    for event in happened {
        if let Event::World(event) = event {
            turn.react(event);
        }
    }
    for (slot, input) in inputs.iter().enumerate() {
        if input.is_some_and(|input| input.holds(dash())) {
            turn.dash(slot);
        }
    }
    if tick % DELIVERY_TICKS == 1 {
        turn.level.entities().iter().for_each(|entity| turn.deliver(entity));
    }
    if tick == STAGE_TICKS {
        let entered = turn.world.enter_stage((stage + 1) % game.stages().len());
        turn.note("enter_stage", entered.is_ok());
    }
    let calls = turn.calls;
    events.extend(calls);
}

struct Turn<'a> {
    level: &'a Level,
    world: World<'a, Event>,
    answers: &'a mut u64,
    calls: Vec<Event>,
}

impl Turn<'_> {
    /// A trigger zone does what its id says.
    fn react(&mut self, event: sim::Event) -> Option<()> {
        let (zone, body) = (self.world.view().zone(event.zone?)?, event.body?);
        match (zone.id.clone().as_str(), event.kind) {
            ("spring", EventKind::ZoneEntered) => {
                self.world.set_velocity(body, Vec2::int(1, -9));
                self.note("set_velocity", true);
            }
            ("portal", EventKind::ZoneEntered) => {
                // The exit is partly inside a wall, so some arrivals are refused.
                let exit = self.level.def().entities.iter().find(|it| it.class == "exit")?;
                let along = self.world.random(exit.size.x.floor() as u32) as i32;
                self.note("random", true);
                let moved = self.world.teleport(body, exit.at + Vec2::int(along, 0));
                self.note("teleport", moved.is_ok());
                self.note("refused_teleport", moved.is_err());
            }
            ("button", kind) => {
                let trapdoor = self.world.view().platform_named("trapdoor")?;
                let switched = self.world.switch_platform(trapdoor, kind == EventKind::ZoneLeft);
                self.note("switch_platform", switched.is_ok());
            }
            ("wardrobe", EventKind::ZoneEntered) => {
                let (slot, view) = (event.player()?, self.world.view());
                let is_plain = view.profile(&view.state().players()[slot]).is_none();
                let changed = self.world.set_profile(slot, is_plain.then_some("tall"));
                self.note("set_profile", changed.is_ok());
            }
            _ => {}
        }
        Some(())
    }

    /// A dash kills what it meets.
    fn dash(&mut self, slot: usize) -> Option<()> {
        let (view, id) = (self.world.view(), BodyId::Player(slot));
        let (rect, ahead) = (view.state().body(id)?.rect(), view.state().players()[slot].facing());
        let victim = view.bodies_in(rect).find(|&other| other != id);
        self.world.drive(slot, Vec2::int(DASH_PX_PER_TICK * ahead.sign(), 0));
        self.note("drive", true);
        self.look(rect, Vec2::int(SIGHT_PX * ahead.sign(), SIGHT_PX / 5));
        self.world.kill(victim?);
        self.note("kill", true);
        Some(())
    }

    fn look(&mut self, from: Rect, along: Vec2) {
        let (view, around) = (self.world.view(), from.grown(Fx::int(24)));
        let (mut platforms, mut zones) = (Vec::new(), Vec::new());
        view.platforms_in(around, &mut platforms);
        view.zones_in(around, &mut zones);
        let hit = view.cast_ray(from.centre(), from.centre() + along);
        let answers = [
            ("cast_ray", hit.map_or(0, |hit| (hit.point.x * 3 + hit.point.y).to_bits() as u64)),
            ("platforms_in", platforms.iter().map(|id| 1_u64 << id.index()).sum()),
            ("zones_in", zones.iter().map(|id| 1_u64 << id.index()).sum()),
            ("bodies_in", view.bodies_in(around).count() as u64),
            ("is_blocked", view.is_blocked(from.grown(Fx::ONE)).into()),
            ("is_in_zone", view.is_in_zone(around, ZoneKind::Hazard).into()),
        ];
        for (query, answer) in answers {
            *self.answers = self.answers.wrapping_mul(31).wrapping_add(answer);
            self.note(query, answer != 0);
        }
    }

    /// Each chute sends out a body that its properties describe.
    fn deliver(&mut self, chute: &Entity) {
        let Some(speed) = chute.number("speed") else { return };
        let mut options = match chute.text("load") {
            Some("balloon") => BodyOptions::WEIGHTLESS,
            _ => self.world.view().falling(),
        };
        options.harmed_by_hazards = !chute.flag("armoured");
        if let Ok(body) = self.world.spawn_body(chute.rect(), options) {
            self.world.set_velocity(body, Vec2::new(self.level.per_tick(speed), Fx::ZERO));
            self.note("spawn_body", true);
        }
    }

    fn note(&mut self, call: &'static str, had_effect: bool) {
        self.calls.extend(had_effect.then_some(Event::Called(call)));
    }
}
