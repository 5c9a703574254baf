//! Builds the page into a folder that any static host can serve.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGE: &str = env!("CARGO_PKG_NAME");
const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
/// As index.html has it.
const NO_SERVER: &str = r#"name="room-server" content="""#;

/// Builds the page into a folder that `foothold serve --web` or any static host can serve
#[derive(Parser)]
struct Args {
    /// The folder; files of the page's names are replaced, and others are left
    out: PathBuf,
    /// The room server, such as wss://example.org, if it is not the page's own host
    #[arg(long, value_name = "URL", value_parser = server_url)]
    server: Option<String>,
    /// More options for `cargo build`
    #[arg(last = true)]
    cargo: Vec<String>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make {}", args.out.display()))?;
    let bindings = compile(&args.cargo)?;
    let mut gzipped_bytes = 0;
    for entry in fs::read_dir(Path::new(SOURCE).join("page"))?.chain(fs::read_dir(bindings)?) {
        let entry = entry?;
        let mut contents = fs::read(entry.path())?;
        if let Some(url) = args.server.as_ref().filter(|_| entry.file_name() == "index.html") {
            let named = format!(r#"name="room-server" content="{url}""#);
            contents = String::from_utf8(contents)?.replace(NO_SERVER, &named).into();
        }
        let path = args.out.join(entry.file_name());
        gzipped_bytes += write_with_gzip(&path, &contents)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("the page is in {}: {} KB gzipped", args.out.display(), gzipped_bytes / 1000);
    Ok(())
}

/// Returns the folder with the module and its script.
fn compile(options: &[String]) -> Result<PathBuf> {
    let program = env::current_exe()?;
    let beside = program.ancestors().nth(2).context("run this with `cargo run`")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or(Ok(beside.into()), std::path::absolute)?;
    let status = Command::new(env!("CARGO"))
        .current_dir(SOURCE)
        .args(["build", "--lib", "--profile", "web", "--target", TARGET, "--target-dir"])
        .arg(&target)
        .args(options)
        .status()?;
    ensure!(status.success(), "cannot compile the page for {TARGET}");

    let built = target.join(TARGET).join("web");
    let (module, bindings) =
        (format!("{}.wasm", PACKAGE.replace('-', "_")), built.join("bindings"));
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built.join(module)).out_name("foothold").web(true)?;
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(&bindings)?;
    Ok(bindings)
}

/// Returns the size of the `.gz`, which a server can send in the file's place.
fn write_with_gzip(path: &Path, contents: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(contents)?;
    let (gzipped, mut name) = (encoder.finish()?, path.as_os_str().to_owned());
    name.push(".gz");
    fs::write(path, contents)?;
    fs::write(name, &gzipped)?;
    Ok(gzipped.len())
}

/// It goes into HTML as it is.
fn server_url(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || ":/.-_~[]%".contains(it));
    let is_url = is_plain && (text.starts_with("ws://") || text.starts_with("wss://"));
    is_url.then(|| text.to_owned()).ok_or("write it like wss://example.org")
}
