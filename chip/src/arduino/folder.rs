//! The files of a sketch, chosen and joined as the Arduino IDE does.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::Context;
use snakelab_cli::exit::usage;
use snakelab_simulator::text;
use walkdir::WalkDir;

const TAB_EXTENSIONS: [&str; 2] = ["ino", "pde"];
const SOURCE_EXTENSIONS: [&str; 5] = ["c", "cpp", "cc", "cxx", "S"];

pub struct Folder {
    pub name: String,
    pub path: PathBuf,
    /// The `.ino` files: the main one, and then the others in the order of their names.
    tabs: Vec<PathBuf>,
    /// The files that are compiled by themselves: those beside the tabs, and all under `src`.
    pub sources: Vec<PathBuf>,
}

impl Folder {
    /// Opens a sketch by its folder, or by one of its files.
    pub fn open(given: &Path) -> anyhow::Result<Self> {
        let shown = given.display();
        let mut path = fs::metadata(given)
            .and_then(|_| path::absolute(given))
            .map_err(|cause| usage(format!("cannot open the sketch {shown}: {cause}")))?;
        if path.is_file() {
            path.pop();
        }
        let name: String =
            path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into();

        let beside = files(WalkDir::new(&path).max_depth(1))?;
        let mut tabs = with_extension(&beside, &TAB_EXTENSIONS);
        let is_main = |tab: &PathBuf| tab.file_stem().is_some_and(|stem| stem == name.as_str());
        match (tabs.iter().position(is_main), tabs.len()) {
            (Some(main), _) => tabs[..=main].rotate_right(1),
            // A copy of a folder under another name is still unambiguous.
            (None, 1) => {}
            (None, 0) => {
                return Err(usage(format!("{shown} is not a sketch: it has no .ino file")));
            }
            (None, _) => {
                return Err(usage(format!(
                    "{shown} has several .ino files, and none is {name}.ino; give the main one that name"
                )));
            }
        }
        let mut sources = with_extension(&beside, &SOURCE_EXTENSIONS);
        if path.join("src").is_dir() {
            sources.extend(with_extension(
                &files(WalkDir::new(path.join("src")))?,
                &SOURCE_EXTENSIONS,
            ));
        }
        Ok(Self { name, path, tabs, sources })
    }

    /// The tabs as one C++ file, in which each line keeps its own file and number.
    pub fn joined_tabs(&self) -> anyhow::Result<String> {
        let mut joined = "#include <Arduino.h>\n".to_owned();
        for tab in &self.tabs {
            let bytes = fs::read(tab).with_context(|| format!("cannot read {}", tab.display()))?;
            let file = tab.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
            joined += &format!("#line 1 \"{file}\"\n{}\n", text::decode(&bytes));
        }
        Ok(joined)
    }
}

/// The files of a walk. Hidden ones, such as the `._` files of macOS, are left out.
fn files(walk: WalkDir) -> anyhow::Result<Vec<PathBuf>> {
    let walk = walk.min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let entries: Vec<_> = visible.collect::<Result<_, _>>()?;
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    Ok(files.map(|entry| entry.into_path()).collect())
}

fn with_extension(files: &[PathBuf], extensions: &[&str]) -> Vec<PathBuf> {
    let has_one = |file: &&PathBuf| {
        file.extension().is_some_and(|its| extensions.iter().any(|extension| its == *extension))
    };
    files.iter().filter(has_one).cloned().collect()
}
