//! Doctests would need all of Bevy built, so the page quotes examples, which are type-checked.

const MINIMAL: &str = include_str!("../../../examples/minimal.rs");
const TOUR: &str = include_str!("../../../examples/tour.rs");

#[test]
fn each_sample_is_from_an_example() {
    let page = include_str!("../../../../../docs/bevy.md");
    let samples: Vec<_> = page.split("```").filter_map(|it| it.strip_prefix("rust")).collect();
    assert!(!samples.is_empty());
    for part in samples.iter().flat_map(|sample| sample.trim().split("\n\n")) {
        assert!(MINIMAL.contains(part) || TOUR.contains(part), "{part}");
    }
}

#[test]
fn the_minimal_example_stays_short() {
    assert!(MINIMAL.lines().count() <= 80);
}
