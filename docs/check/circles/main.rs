//! No files of one folder import each other in a circle, in any crate of the tree.

mod modules;
mod source;

use std::path::Path;

use modules::Modules;

/// The folders within these are held to it all the same.
const EXEMPT: &[&str] = &[
    // The methods of each trait take the game that is generic over that trait.
    "core/src/rules",
    // It stands for a released program, and never changes.
    "snapshots/src/workshop",
];

fn circles_among(files: &[(&str, &str)]) -> Vec<String> {
    let mut modules = Modules::default();
    files.iter().for_each(|(file, text)| modules.add(Path::new(file), text));
    modules.circles(&[])
}

#[test]
fn no_folder_has_an_import_circle() {
    let mut modules = Modules::default();
    modules.read_folder(Path::new("../.."));
    assert!(modules.crates().any(|it| it.ends_with("core/src")));
    let circles = modules.circles(EXEMPT);
    assert!(circles.is_empty(), "these uses lie on circles:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_re_exports_folders_and_macros() {
    let circles = circles_among(&[
        ("x/lib.rs", "pub use a::A as Renamed; pub use b::*;"),
        ("x/a.rs", "use crate::{B}; pub struct A(B);"),
        ("x/b/mod.rs", "pub use inner::B;"),
        ("x/b/inner.rs", "use crate::c; pub struct B; fn f() { assert!(c::g()); }"),
        ("x/c.rs", "pub fn g() -> super::Renamed {}"),
        ("x/d.rs", "use super::a::A;"),
    ]);
    let expected = ["x/a uses B of x/b", "x/b uses g of x/c", "x/c uses A of x/a"];
    assert_eq!(circles, expected);
}

#[test]
fn a_child_may_use_its_parent_only_to_give_its_type_methods() {
    let parent = ("x/lib.rs", "struct Whole(a::Part);");
    let part = "use super::Whole; struct Part;";
    assert_eq!(circles_among(&[parent, ("x/a.rs", part)]).len(), 2);
    assert_eq!(circles_among(&[parent, ("x/a.rs", &format!("{part} impl Whole {{}}"))]).len(), 0);
}
