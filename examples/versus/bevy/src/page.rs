//! All that is written over the arena. A screen fills in a [`Page`] on each frame, and this shows it.

use bevy::prelude::*;
use bevy::sprite::Text2dShadow;
use bevy::text::TextBounds;
use versus::{Character, ROUNDS_TO_WIN};

use crate::art::{Art, Pose, Prop, team};
use crate::party::SEATS;

/// The size of the page, which is the built-in arena and a bar above it.
pub(crate) const PAGE: Vec2 = Vec2::new(448.0, 288.0 + BAR);
pub(crate) const BAR: f32 = 24.0;
/// Text is drawn this much larger and scaled down, to stay sharp in a large window.
const SHARPNESS: f32 = 3.0;

#[derive(Resource, Default)]
pub(crate) struct Page {
    /// With a title, the page hides the arena.
    pub(crate) title: String,
    pub(crate) cards: [Option<(Character, String)>; SEATS],
    pub(crate) body: String,
    pub(crate) hint: String,
    pub(crate) banner: (String, Color),
    pub(crate) wins: [Option<u8>; SEATS],
    pub(crate) clock: String,
}

/// The systems that fill it in.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FillPage;

/// The parent of all that the page shows, which the camera keeps in view.
#[derive(Component)]
pub(crate) struct Overlay;

#[derive(Component, Clone, Copy)]
enum Field {
    Veil,
    Title,
    Portrait(usize),
    Caption(usize),
    Body,
    Hint,
    Banner,
    Crown(usize, u8),
    Clock,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        .add_systems(Startup, lay_out)
        .add_systems(First, |mut page: ResMut<Page>| *page = Page::default())
        .add_systems(Update, (write, paint).after(FillPage));
}

fn lay_out(mut commands: Commands) {
    let text = |field, size: f32, x, y| {
        let font = TextFont::from_font_size(size * SHARPNESS);
        let place = Transform::from_xyz(x, y, 2.0).with_scale(Vec3::splat(SHARPNESS.recip()));
        let bounds = TextBounds::new_horizontal((PAGE.x - 16.0) * SHARPNESS);
        (field, Text2d::default(), font, TextLayout::justify(Justify::Center), bounds, place)
    };
    let picture = |field, scale, x, y| {
        (field, Sprite::default(), Transform::from_xyz(x, y, 1.0).with_scale(Vec3::splat(scale)))
    };
    let bar = (PAGE.y - BAR) / 2.0;
    commands.spawn((Overlay, Transform::default(), Visibility::default())).with_children(|page| {
        page.spawn((Field::Veil, Sprite::default()));
        page.spawn(text(Field::Title, 26.0, 0.0, 108.0));
        page.spawn(text(Field::Body, 11.0, 0.0, -66.0));
        page.spawn(text(Field::Hint, 7.5, 0.0, -136.0));
        page.spawn((text(Field::Banner, 20.0, 0.0, 84.0), Text2dShadow::default()));
        page.spawn(text(Field::Clock, 10.0, 0.0, bar));
        for slot in 0..SEATS {
            let x = (slot as f32 - 1.5) * 104.0;
            page.spawn(picture(Field::Portrait(slot), 3.0, x, 58.0));
            page.spawn(text(Field::Caption(slot), 8.0, x, 10.0));
            for round in 0..ROUNDS_TO_WIN {
                let x = [-180.0, -100.0, 100.0, 180.0][slot] + (f32::from(round) - 2.0) * 12.0;
                page.spawn(picture(Field::Crown(slot, round), 1.0, x, bar));
            }
        }
    });
}

fn write(page: Res<Page>, mut fields: Query<(&Field, &mut Text2d, &mut TextColor)>) {
    for (&field, mut text, mut colour) in &mut fields {
        let (words, tint) = match field {
            Field::Title => (&*page.title, Color::WHITE),
            Field::Caption(slot) => {
                (page.cards[slot].as_ref().map_or("", |it| &it.1), team(slot).1)
            }
            Field::Body => (&*page.body, Color::WHITE),
            Field::Hint => (&*page.hint, Color::srgb(0.7, 0.73, 0.85)),
            Field::Banner => (&*page.banner.0, page.banner.1),
            _ => (&*page.clock, Color::WHITE),
        };
        colour.set_if_neq(TextColor(tint));
        if text.0 != words {
            text.0 = words.into();
        }
    }
}

fn paint(page: Res<Page>, art: Res<Art>, mut fields: Query<(&Field, &mut Sprite)>) {
    for (&field, mut sprite) in &mut fields {
        let shown = match field {
            Field::Portrait(slot) => {
                page.cards[slot].as_ref().map(|card| art.figure(slot, card.0, Pose::Stand))
            }
            Field::Crown(slot, round) => page.wins[slot].map(|wins| {
                art.prop(
                    Prop::Crown,
                    team(slot).1.with_alpha(if round < wins { 1.0 } else { 0.06 }),
                )
            }),
            _ => (!page.title.is_empty())
                .then(|| Sprite::from_color(Color::srgba(0.06, 0.06, 0.13, 0.96), PAGE * 8.0)),
        };
        *sprite = shown.unwrap_or(Sprite::from_color(Color::NONE, Vec2::ZERO));
    }
}
