//! The shape of one of Tiled's objects, in a map or on a tile.

use super::format::{self, Corner};
use crate::map::{Area, MAX_CORNERS, Point, Shape, add};

/// Its shape about its own position, before it is turned. `None` if it has no corners, or too many.
pub(super) fn upright(object: &format::Object) -> Option<Shape> {
    let points = |corners: &[Corner]| {
        let points = corners.iter().map(|corner| [corner.x, corner.y]);
        (1..=MAX_CORNERS).contains(&corners.len()).then(|| points.collect())
    };
    let size = [object.width, object.height].map(Option::unwrap_or_default);
    let area = Area { at: [0.0; 2], size };
    Some(match (&object.polygon, &object.polyline) {
        (Some(corners), _) => Shape::Polygon(points(corners)?),
        (_, Some(corners)) => Shape::Line(points(corners)?),
        _ if object.ellipse == Some(true) => Shape::ellipse(area),
        _ if object.capsule == Some(true) => Shape::capsule(area),
        _ => Shape::Box(area),
    })
}

/// Turns a point of an upright shape and moves it to the object's place, in a layer at `offset`.
pub(super) fn placer(
    object: &format::Object,
    offset: Point,
) -> impl Fn(Point) -> Point + Copy + use<> {
    let (sin, cos) = object.rotation.unwrap_or_default().to_radians().sin_cos();
    let position = add([object.x, object.y], offset);
    move |[x, y]| add(position, [x * cos - y * sin, x * sin + y * cos])
}

/// `own` over `base`, the object of its template, but for their classes and properties.
pub(super) fn over(own: &format::Object, base: &format::Object) -> format::Object {
    let shaped = if states_shape(own) { own } else { base }.clone();
    format::Object {
        name: own.name.clone().or_else(|| base.name.clone()),
        text: own.text.clone().or_else(|| base.text.clone()),
        gid: own.gid.or(base.gid),
        width: own.width.or(base.width),
        height: own.height.or(base.height),
        rotation: own.rotation.or(base.rotation),
        visible: own.visible.or(base.visible),
        opacity: own.opacity.or(base.opacity),
        ellipse: shaped.ellipse,
        capsule: shaped.capsule,
        polygon: shaped.polygon,
        polyline: shaped.polyline,
        ..own.clone()
    }
}

/// The class of `own`, or else of `base`.
pub(super) fn class<'a>(own: &'a format::Object, base: &'a format::Object) -> Option<&'a String> {
    [&own.class, &own.kind, &base.class, &base.kind].into_iter().flatten().find(|it| !it.is_empty())
}

/// Whether it says what kind of shape it is, which an instance of a template need not.
fn states_shape(object: &format::Object) -> bool {
    [object.ellipse, object.capsule, object.point].contains(&Some(true))
        || object.polygon.is_some()
        || object.polyline.is_some()
}
