//! Makes doctests of the manual's Rust samples, and holds the library to its table of imports.

macro_rules! pages {
    ($($name:ident: $path:literal),* $(,)?) => {
        $(#[cfg(doctest)] #[doc = include_str!($path)] mod $name {})*
        #[cfg(test)]
        const TESTED: &[&str] = &[$(include_str!($path)),*];
    };
}

pages! {
    readme: "../../README.md",
    commands: "../commands.md",
    desyncs: "../desyncs.md",
    maps_in_games: "../maps-in-games.md",
    netplay: "../netplay.md",
    performance: "../performance.md",
    replays: "../replays.md",
    rooms: "../rooms.md",
    sessions: "../sessions.md",
    tutorial: "../tutorial.md",
    your_game: "../your-game.md",
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let paths =
            paths.flat_map(|path| if path.is_dir() { files(&path, extension) } else { vec![path] });
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
    }

    #[test]
    fn no_page_has_an_untested_rust_sample() {
        for page in files(Path::new(".."), "md") {
            let text = fs::read_to_string(&page).unwrap();
            // These two are tested by their own crates, which need WebRTC or Bevy to compile.
            let is_elsewhere = page.ends_with("online.md") || page.ends_with("bevy.md");
            let is_tested = super::TESTED.contains(&&*text) || is_elsewhere;
            assert!(!text.contains("```rust") || is_tested, "{page:?}");
        }
    }

    #[test]
    fn imports_run_one_way() {
        let page = include_str!("../architecture.md");
        let rows = page.lines().skip_while(|line| !line.contains("may import")).skip(2);
        let rows = rows.take_while(|line| line.starts_with('|'));
        let rows: Vec<Vec<&str>> =
            rows.map(|row| row.split('|').map(str::trim).collect()).collect();
        let modules: Vec<&str> = rows.iter().map(|row| row[1].trim_matches('`')).collect();
        let source = Path::new("../../core/src");
        assert_eq!(
            fs::read_dir(source).unwrap().count(),
            modules.len() + 1,
            "lib.rs and each module"
        );

        for (row, module) in rows.iter().zip(&modules) {
            let allowed = |other: &str| other == *module || row[3].contains(&format!("`{other}`"));
            for file in files(&source.join(module), "rs") {
                let text = fs::read_to_string(&file).unwrap();
                for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                    let imports = |other: &&&str| line.contains(&format!("crate::{other}"));
                    assert!(
                        modules.iter().filter(imports).all(|it| allowed(it)),
                        "{file:?}: {line}"
                    );
                }
            }
        }
    }

    #[test]
    fn imports_within_net_run_one_way() {
        let page = include_str!("../architecture.md");
        let rows = page.lines().skip_while(|line| !line.contains("folder of `net`")).skip(2);
        let folders: Vec<&str> = rows.map_while(|row| row.split('`').nth(1)).collect();
        let source = Path::new("../../core/src/net");
        assert_eq!(fs::read_dir(source).unwrap().count(), folders.len() + 1, "mod.rs and each");

        for (place, folder) in folders.iter().enumerate() {
            for file in files(&source.join(folder), "rs") {
                let text = fs::read_to_string(&file).unwrap();
                for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                    // A re-export would hide which folder a name is from, so it is refused too.
                    let is_allowed =
                        |path: &str| folders[..=place].iter().any(|it| path.starts_with(it));
                    assert!(line.split("crate::net::").skip(1).all(is_allowed), "{file:?}: {line}");
                }
            }
        }
    }
}
