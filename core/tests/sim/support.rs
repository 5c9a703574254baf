//! A match that a test plays tick by tick.

use foothold::level::{Level, Tile};
use foothold::math::{Fx, Rect, Vec2};
use foothold::sim::*;
use foothold::{Game, Tick};

pub(crate) const NONE: Input = Input::NONE;
pub(crate) const LEFT: Input = Input::LEFT;
pub(crate) const RIGHT: Input = Input::RIGHT;
pub(crate) const UP: Input = Input::UP;
pub(crate) const DOWN: Input = Input::DOWN;
pub(crate) const JUMP: Input = Input::JUMP;
pub(crate) const FIRST: BodyId = BodyId::Player(0);

/// Sub-pixel offsets that every kind of fault is tried at.
pub(crate) const OFFSETS: [f64; 4] = [0.0, 0.25, 0.3333, 0.999];

pub(crate) fn px(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

pub(crate) fn at(x: f64, y: f64) -> Vec2 {
    Vec2::new(px(x), px(y))
}

pub(crate) fn level(text: &str) -> Level {
    Level::from_toml(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A `[[platform]]`, with more keys in `rest`.
pub(crate) fn platform(id: &str, [x, y, width, height]: [f64; 4], rest: &str) -> String {
    format!("[[platform]]\nid = {id:?}\nat = [{x}, {y}]\nsize = [{width}, {height}]\n{rest}\n")
}

/// The `move` key of a line that is travelled at exactly `step` a tick, for `ticks` each way.
pub(crate) fn line([dx, dy]: [f64; 2], ticks: u32) -> String {
    let (ticks, speed) = (f64::from(ticks), dx.hypot(dy) * 60.0);
    format!("move = {{ offset = [{}, {}], speed = {speed} }}\n", dx * ticks, dy * ticks)
}

/// A spawn of the default size with its left edge at `x` and its feet at `feet`.
pub(crate) fn spawn(x: f64, feet: f64) -> String {
    format!("[[spawn]]\nat = [{x}, {}]\n", feet - 24.0)
}

/// The `tiles` key, from rows that are separated by spaces.
pub(crate) fn tiles(rows: &str) -> String {
    format!("tiles = '''\n{}\n'''\n", rows.replace(' ', "\n"))
}

/// A trigger zone.
pub(crate) fn zone(id: &str, [x, y, width, height]: [f64; 4]) -> String {
    format!("[[zone]]\nid = {id:?}\nat = [{x}, {y}]\nsize = [{width}, {height}]\n")
}

/// The first line of a level under each version of the rules.
pub(crate) const BOTH_RULES: [&str; 2] = ["rules = 1", "rules = 2"];

/// A wide floor whose top is at y = 0.
pub(crate) fn floor() -> String {
    platform("floor", [-5000.0, 0.0, 10_000.0, 16.0], "")
}

#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) game: Platformer,
    pub(crate) state: State,
    pub(crate) events: Vec<(Tick, Event)>,
}

impl Run {
    pub(crate) fn new(parts: &[&str]) -> Self {
        Self::with(parts, Setup::new(1))
    }

    pub(crate) fn with(parts: &[&str], setup: Setup) -> Self {
        Self::of(Platformer::new(level(&parts.join("\n")), setup).unwrap())
    }

    pub(crate) fn of(game: Platformer) -> Self {
        Self { state: game.start(), game, events: Vec::new() }
    }

    /// Every step of every test checks that no living body is inside a solid.
    pub(crate) fn step_all(&mut self, inputs: &[Option<Input>]) {
        let mut events = Vec::new();
        self.game.step(&mut self.state, inputs, &mut events);
        self.log(events);
        let (solids, shifts) = (solids(self.view()), images(self.view().level()));
        let reach = solids.iter().map(|solid| solid.rect).reduce(Rect::union).unwrap_or_default();
        for (id, body) in self.state.bodies() {
            let rects = shifts.iter().map(|&shift| body.rect().shifted(shift));
            let mut rects = rects.filter(|rect| rect.overlaps(reach));
            let inside = rects.find_map(|rect| solids.iter().find(|it| it.encloses_part_of(rect)));
            assert!(inside.is_none(), "tick {}: {id:?} {body:?} in {inside:?}", self.state.tick());
        }
    }

    /// Player 0 holds `input`, and any others nothing.
    pub(crate) fn step(&mut self, input: Input) {
        let mut inputs = vec![Some(NONE); self.game.players()];
        inputs[0] = Some(input);
        self.step_all(&inputs);
    }

    pub(crate) fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.step(input));
    }

    /// Holds `input` until `done`, which must come within 20 seconds.
    #[track_caller]
    pub(crate) fn until(&mut self, input: Input, done: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            self.step(input);
            if done(self) {
                return;
            }
        }
        panic!("it never happened; the player ended as {:?}", self.player());
    }

    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut World<'_>) -> T) -> T {
        let mut events = Vec::new();
        let result = change(&mut self.game.world(&mut self.state, &mut events));
        self.log(events);
        result
    }

    fn log(&mut self, events: Vec<Event>) {
        self.events.extend(events.into_iter().map(|event| (self.state.tick(), event)));
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.game.view(&self.state)
    }

    pub(crate) fn player(&self) -> &Player {
        &self.state.players()[0]
    }

    pub(crate) fn rect(&self) -> Rect {
        self.player().body().rect()
    }

    pub(crate) fn x(&self) -> Fx {
        self.rect().min.x
    }

    pub(crate) fn feet(&self) -> Fx {
        self.rect().max.y
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        self.player().body().velocity()
    }

    pub(crate) fn grounded(&self) -> bool {
        self.player().body().is_grounded()
    }

    pub(crate) fn platform(&self, name: &str) -> PlatformView<'_> {
        self.view().platform(self.view().platform_named(name).unwrap()).unwrap()
    }

    pub(crate) fn body(&self, id: BodyId) -> Rect {
        self.state.body(id).unwrap().rect()
    }

    /// Adds an extra body that fills `[x, y, width, height]`.
    pub(crate) fn add(&mut self, [x, y, width, height]: [f64; 4], options: BodyOptions) -> BodyId {
        self.edit(|world| world.spawn_body(Rect::new(at(x, y), at(width, height)), options))
            .unwrap()
    }

    /// The tags of the state's sections.
    pub(crate) fn sections(&self) -> Vec<u8> {
        let (mut out, mut tags) = (foothold::codec::Encoder::new(), Vec::new());
        self.game.encode_state(&self.state, &mut out);
        let mut rest = out.as_bytes();
        while let Some((&[tag, length @ ..], after)) = rest.split_first_chunk::<5>() {
            tags.push(tag);
            rest = &after[u32::from_le_bytes(length) as usize..];
        }
        tags
    }

    pub(crate) fn last(&self, kind: EventKind) -> Event {
        self.events.iter().rfind(|(_, event)| event.kind == kind).unwrap().1
    }

    pub(crate) fn ticks_of(&self, kind: EventKind) -> Vec<Tick> {
        self.events.iter().filter(|(_, event)| event.kind == kind).map(|&(tick, _)| tick).collect()
    }

    pub(crate) fn count(&self, kind: EventKind) -> usize {
        self.ticks_of(kind).len()
    }
}

/// A solid as the level describes it, found without the index or the library's geometry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid {
    pub(crate) rect: Rect,
    pub(crate) tile: Option<Tile>,
    pub(crate) moves: bool,
}

impl Solid {
    pub(crate) fn encloses_part_of(&self, body: Rect) -> bool {
        let Rect { min, max } = self.rect;
        let Some([left, right]) = self.tile.and_then(Tile::slope) else {
            return self.rect.overlaps(body);
        };
        // Twice the height of the floor under each of the body's lower corners.
        let floor = |x: Fx| {
            let x = x.clamp(min.x, max.x);
            (max.x - x) * i32::from(left) + (x - min.x) * i32::from(right)
        };
        self.rect.overlaps(body)
            && (max.y - body.max.y) * 2 < floor(body.min.x).max(floor(body.max.x))
    }
}

/// The shifts to the copies of a level that lie round it, and none.
pub(crate) fn images(level: &Level) -> Vec<Vec2> {
    let shifts =
        |period: Fx| if period > Fx::ZERO { vec![Fx::ZERO, -period, period] } else { vec![period] };
    let (across, down) = (shifts(level.wrap().x), shifts(level.wrap().y));
    across.iter().flat_map(|&x| down.iter().map(move |&y| Vec2::new(x, y))).collect()
}

pub(crate) fn solids(view: View<'_>) -> Vec<Solid> {
    let (def, size) = (view.level().def(), view.level().def().tile_size as i32);
    let hard = |tile: Tile| tile == Tile::Solid || tile.slope().is_some() && !tile.is_one_way();
    let changed: Vec<_> = view.changed_tiles().collect();
    let kept =
        def.tiles.iter().filter(|cell| !changed.iter().any(|it| (it.0, it.1) == (cell.0, cell.1)));
    let placed = changed.iter().filter_map(|&(column, row, cell)| Some((column, row, cell?.tile)));
    let tiles =
        kept.chain(placed).filter(|&(.., tile)| hard(tile)).map(|(column, row, tile)| Solid {
            rect: Rect::new(Vec2::int(column as i32, row as i32) * size, Vec2::int(size, size)),
            tile: Some(tile),
            moves: false,
        });
    let platforms = view.platforms().filter(|it| it.state.is_solid() && !it.def.one_way);
    let platforms =
        platforms.map(|it| Solid { rect: it.rect, tile: None, moves: it.def.motion.is_some() });
    tiles.chain(platforms).collect()
}
