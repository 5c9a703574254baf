//! Markdown tables, printed row by row as the figures arrive.

/// Starts a table.
pub fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

/// Prints a row of anything that has `Display`.
#[macro_export]
macro_rules! row {
    ($($cell:expr),+ $(,)?) => {
        println!("| {} |", [$($cell.to_string()),+].join(" | "))
    };
}

/// A time in a handy unit.
pub fn time(ns: f64) -> String {
    scaled(ns, 1000.0, &["ns", "µs", "ms", "s"])
}

/// A size in a handy unit.
pub fn bytes(bytes: u64) -> String {
    if bytes < 10_000 {
        return format!("{bytes} B");
    }
    scaled(bytes as f64, 1024.0, &["B", "KiB", "MiB"])
}

/// A ratio, such as `1.25x`.
pub fn times(ratio: f64) -> String {
    format!("{}x", rounded(ratio))
}

/// Three significant digits, and every whole one.
pub fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

fn scaled(value: f64, step: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= step && !larger.is_empty() => {
            scaled(value / step, step, larger)
        }
        _ => format!("{} {}", rounded(value), units[0]),
    }
}
