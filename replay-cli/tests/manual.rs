//! Runs the manual's commands, loads its levels and follows its links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use foothold::level::Level;
use tempfile::TempDir;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir("../docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let pages = pages.chain(["../README.md", "../CHANGELOG.md"].map(PathBuf::from));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn foothold(arguments: &[String], folder: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_foothold"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap()
}

/// The arguments of a line that calls `foothold`, up to any pipe or redirection.
fn arguments(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(line.trim().strip_prefix("foothold ")?).unwrap();
    Some(words.into_iter().take_while(|word| !["|", ">"].contains(&word.as_str())).collect())
}

/// `--help` comes last, so every option before it must be known and have a valid value.
fn assert_parses(line: &str) -> bool {
    let Some(mut arguments) = arguments(line) else { return false };
    arguments.push("--help".to_owned());
    let output = foothold(&arguments, Path::new("."));
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    true
}

#[test]
fn every_command_in_the_manual_works() {
    let mut ran = 0;
    for (path, page) in pages() {
        let folder = TempDir::new().unwrap();
        for line in blocks(&page, "sh").flat_map(str::lines) {
            let output = foothold(&arguments(line).expect(line), folder.path());
            let (expected, stderr) =
                (line.ends_with("# exits with 1"), String::from_utf8_lossy(&output.stderr));
            assert_eq!(output.status.code(), Some(expected.into()), "{path:?}: {line}\n{stderr}");
            ran += 1;
        }
        blocks(&page, "console").flat_map(str::lines).for_each(|line| _ = assert_parses(line));
    }
    assert!(ran > 10);
}

#[test]
fn every_level_in_the_manual_loads() {
    let pages = pages();
    let levels: Vec<_> =
        pages.iter().flat_map(|(_, page)| blocks(page, "toml")).map(Level::from_toml).collect();
    assert!(!levels.is_empty() && levels.iter().all(Result::is_ok), "{levels:?}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "").replace(' ', "-")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let link = link.split(')').next().unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{path:?}: {link}");
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = |words: &[&str]| {
        let arguments: Vec<_> = words.iter().map(|&word| word.to_owned()).collect();
        String::from_utf8(foothold(&arguments, Path::new(".")).stdout).unwrap()
    };
    let overview = help(&["--help"]);
    let listed = overview
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.len() > 15, "{overview}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let examples =
            help(&[command, "--help"]).lines().filter(|line| assert_parses(line)).count();
        assert!(examples > 0, "{command}");
    }
    assert!(help(&["completions", "bash"]).contains("--max-ticks"));
}
