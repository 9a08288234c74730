//! Takes the comments and the indentation out of the shaders, since every viewer downloads them. Lines keep their
//! numbers.

use std::path::Path;
use std::{env, fs, io};

const SHADERS: &str = "src/shaders";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={SHADERS}");
    Ok(strip(Path::new(SHADERS), Path::new(&env::var("OUT_DIR")?))?)
}

fn strip(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        return fs::read_dir(from)?.flatten().try_for_each(|entry| strip(&entry.path(), &to.join(entry.file_name())));
    }
    let source = fs::read(from)?;
    let text = String::from_utf8_lossy(&source);
    let code = text.lines().flat_map(|line| [line.split_once("//").map_or(line, |(code, _)| code).trim(), "\n"]);
    fs::write(to, code.collect::<String>())
}
