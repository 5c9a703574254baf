//! Any text as an input script. Its inputs must print as words that read back the same.

#![no_main]

use foothold::sim::Script;

const TICKS_CHECKED: usize = 64;

libfuzzer_sys::fuzz_target!(|text: &str| match Script::parse(text) {
    Ok(script) => {
        for inputs in script.inputs().take(TICKS_CHECKED) {
            let columns: Vec<_> = inputs.iter().map(ToString::to_string).collect();
            let again = Script::parse(&format!("1 {}", columns.join(" | "))).unwrap();
            assert_eq!(again.inputs().next(), Some(inputs));
        }
    }
    Err(error) => assert!((1..=text.lines().count().max(1)).contains(&error.line()), "{error}"),
});
