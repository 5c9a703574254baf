//! Which files of a folder use each other, once every name is followed to where it is defined.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use super::source::Source;

/// More re-exports in a row than this are two globs that import each other.
const MAX_HOPS: usize = 8;

/// By path without `.rs`. A `mod.rs`, `lib.rs` or `main.rs` goes by its folder.
#[derive(Default)]
pub(super) struct Modules {
    sources: HashMap<PathBuf, Source>,
    crates: BTreeSet<PathBuf>,
}

/// The names that each member of a folder uses of each other one. A folder within it is one member.
type Uses<'a> = BTreeMap<&'a Path, BTreeMap<&'a Path, BTreeSet<&'a str>>>;

impl Modules {
    pub(super) fn read_folder(&mut self, folder: &Path) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_name().unwrap().to_string_lossy();
            if path.is_dir() && !name.starts_with('.') && name != "target" {
                self.read_folder(&path);
            } else if name.ends_with(".rs")
                && !(name == "main.rs" && folder.join("lib.rs").exists())
            {
                self.add(&path, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    pub(super) fn add(&mut self, file: &Path, text: &str) {
        let is_root = file.ends_with("lib.rs") || file.ends_with("main.rs");
        let module = match file.parent() {
            Some(folder) if is_root || file.ends_with("mod.rs") => folder.to_owned(),
            _ => file.with_extension(""),
        };
        self.crates.extend(is_root.then(|| module.clone()));
        self.sources.insert(module, Source::parse(text));
    }

    pub(super) fn crates(&self) -> impl Iterator<Item = &Path> {
        self.crates.iter().map(PathBuf::as_path)
    }

    /// A line for each use that lies on a circle, but in these folders.
    pub(super) fn circles(&self, exempt: &[&str]) -> Vec<String> {
        let (uses, mut lines) = (self.uses(), Vec::new());
        for (from, used) in &uses {
            for (to, names) in used.iter().filter(|(to, _)| leads(&uses, to, from)) {
                let folder = from.ancestors().find(|it| to.starts_with(it)).unwrap();
                if !exempt.iter().any(|it| folder.ends_with(it)) {
                    let names = Vec::from_iter(names.iter().copied()).join(", ");
                    lines.push(format!("{} uses {names} of {}", from.display(), to.display()));
                }
            }
        }
        lines.iter().map(|line| line.replace('\\', "/")).collect()
    }

    fn uses(&self) -> Uses<'_> {
        let mut uses = Uses::new();
        for (module, source) in &self.sources {
            for name in &source.used {
                let Some((home, item)) = self.home(module, name, 0) else { continue };
                let (from, to) = members(module, home);
                // A file that gives methods to its parent's type is a part of that type.
                let mut extended = source.extended.iter().filter_map(|it| self.home(module, it, 0));
                if !(from == to || module.starts_with(to) && extended.any(|it| it.0 == to)) {
                    uses.entry(from).or_default().entry(to).or_default().insert(item);
                }
            }
        }
        uses
    }

    /// Where what `module` calls `name` is defined, and as what; `None` for a module, or for another
    /// crate's item.
    fn home<'a>(
        &'a self,
        module: &'a Path,
        name: &[String],
        hops: usize,
    ) -> Option<(&'a Path, &'a str)> {
        let (first, rest) = name.split_first().filter(|_| hops < MAX_HOPS)?;
        let inner = match first.as_str() {
            "crate" => module.ancestors().find(|&it| self.crates.contains(it)),
            "super" => module.parent(),
            "self" => Some(module),
            _ if rest.is_empty() => None,
            _ => self.sources.get_key_value(&module.join(first)).map(|it| it.0.as_path()),
        };
        if let Some(inner) = inner.filter(|_| !rest.is_empty()) {
            return self.home(inner, rest, hops);
        }
        let source = self.sources.get(module)?;
        if let Some(item) = source.defined.get(first) {
            return Some((module, item));
        }
        let follow = |start: &[String], rest| self.home(module, &[start, rest].concat(), hops + 1);
        match source.imported.get(first) {
            Some(import) => follow(import, rest),
            None => source.globs.iter().find_map(|glob| follow(glob, name)),
        }
    }
}

/// The members that hold two modules, of the innermost folder that holds both.
fn members<'a>(a: &'a Path, b: &'a Path) -> (&'a Path, &'a Path) {
    let member = |own: &'a Path, other: &Path| {
        own.ancestors().take_while(|it| !other.starts_with(it)).last().unwrap_or(own)
    };
    (member(a, b), member(b, a))
}

fn leads(uses: &Uses<'_>, from: &Path, to: &Path) -> bool {
    let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
    while let Some(member) = next.pop() {
        if seen.insert(member) {
            next.extend(uses.get(member).into_iter().flat_map(BTreeMap::keys));
        }
    }
    seen.contains(to)
}
