//! A crate of strategies, and the crates that are generated around it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use serde::Deserialize;
use snakelab_cli::exit::usage;
use xshell::cmd;

use super::{sources, toolchain};
use crate::cache;

const STRATEGIES: &str = "snakelab-strategies";
const GUIDE: &str = "docs/guides/strategy.md shows such a crate";

/// A `no_std` library that holds strategies: the built-in ones, or a user's.
#[derive(Clone, Debug)]
pub struct Library {
    /// The package's name and folder, if it is a user's.
    own: Option<(String, PathBuf)>,
    /// Where it takes `snakelab-strategies` from. The other crates of snakelab must come from the
    /// same place, or there would be two `Strategy` traits.
    repository: Repository,
    lock_file: PathBuf,
}

#[derive(Clone, Debug)]
enum Repository {
    Folder(PathBuf),
    /// A URL, with a branch, tag or rev as its query if one was given.
    Git(String),
}

/// What is needed of the output of `cargo metadata`.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    targets: Vec<BuildTarget>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    source: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct BuildTarget {
    kind: Vec<String>,
}

impl Library {
    pub fn builtin() -> anyhow::Result<Self> {
        let root = sources::unpack()?;
        let lock_file = root.join("firmware/Cargo.lock");
        Ok(Self { own: None, repository: Repository::Folder(root), lock_file })
    }

    /// The user's crate in `folder`.
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let shown = folder.display();
        let manifest = fs::canonicalize(folder.join("Cargo.toml"))
            .map_err(|cause| usage(format!("{shown} is not the folder of a crate: {cause}")))?;
        let shell = toolchain::shell()?;
        let cargo = cmd!(shell, "cargo metadata --no-deps --format-version 1 --manifest-path");
        let json = toolchain::output(cargo.arg(&manifest))?
            .map_err(|log| usage(format!("cargo cannot read the crate in {shown}:\n{log}")))?;
        let Metadata { packages, workspace_root } = serde_json::from_str(&json)?;
        let is_it = |package: &Package| {
            fs::canonicalize(&package.manifest_path).is_ok_and(|path| path == manifest)
        };
        let package = packages.into_iter().find(is_it).ok_or_else(|| {
            usage(format!("{shown} is a workspace; give the folder of one of its crates"))
        })?;
        let repository = package
            .repository()
            .map_err(|cause| usage(format!("the crate in {shown} {cause}; {GUIDE}")))?;
        let own = Some((package.name, package.manifest_path.with_file_name("")));
        Ok(Self { own, repository, lock_file: workspace_root.join("Cargo.lock") })
    }

    /// A name for files that tells `name` in this library from that in any other.
    pub(super) fn file_stem(&self, name: &str) -> String {
        cache::file_stem(name, &format!("{name} {:?}", self.own))
    }

    /// The table of a manifest by which a crate depends on this library, as `alias` if that is given.
    pub(super) fn dependency(&self, alias: Option<&str>) -> String {
        let Some((package, folder)) = &self.own else { return String::new() };
        format!(
            "[dependencies.{}]\npackage = {}\npath = {}\ndefault-features = false\n",
            alias.unwrap_or(package),
            quoted(package),
            quoted(&folder.to_string_lossy()),
        )
    }

    /// The table of a manifest by which a crate depends on snakelab's crate in `folder`.
    pub(super) fn snakelab_dependency(&self, folder: &str) -> String {
        let place = match &self.repository {
            Repository::Folder(root) => {
                format!("path = {}", quoted(&root.join(folder).to_string_lossy()))
            }
            Repository::Git(url) => match url.split_once('?') {
                Some((url, query)) => {
                    let (key, value) = query.split_once('=').unwrap_or_default();
                    let value = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
                    format!("git = {}\n{key} = {}", quoted(url), quoted(&value))
                }
                None => format!("git = {}", quoted(url)),
            },
        };
        format!("[dependencies.snakelab-{folder}]\n{place}\ndefault-features = false\n")
    }

    /// Writes the manifest of a crate called `name` in `parent`, and returns its folder. The crate
    /// gets the versions of the library's own lock file.
    pub(super) fn generate(
        &self,
        parent: &Path,
        name: &str,
        tables: &str,
    ) -> anyhow::Result<PathBuf> {
        let folder = parent.join(self.file_stem(name));
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n\n[workspace]\n");
        cache::update(&folder.join("Cargo.toml"), format!("{package}\n{tables}"))?;
        // Cargo adds to the lock file, so a second copy shows whether the original has changed.
        let versions = fs::read(&self.lock_file).unwrap_or_default();
        let original = folder.join("original.lock");
        if fs::read(&original).unwrap_or_default() != versions {
            cache::update(&folder.join("Cargo.lock"), &versions)?;
            cache::update(&original, &versions)?;
        }
        Ok(folder)
    }
}

impl Package {
    /// Where the package's snakelab comes from. The error completes a sentence about the package.
    fn repository(&self) -> anyhow::Result<Repository> {
        let mut kinds = self.targets.iter().flat_map(|target| &target.kind);
        if !kinds.any(|kind| kind == "lib" || kind == "rlib") {
            bail!("has no library. The chip needs the strategy in a `#![no_std]` src/lib.rs");
        }
        let strategies = self.dependencies.iter().find(|it| it.name == STRATEGIES);
        let strategies = strategies.with_context(|| format!("does not depend on {STRATEGIES}"))?;
        let git = strategies.source.as_ref().and_then(|source| source.strip_prefix("git+"));
        match (strategies.path.as_ref().and_then(|path| path.parent()), git) {
            (Some(root), _) => Ok(Repository::Folder(root.to_owned())),
            (_, Some(url)) => Ok(Repository::Git(url.to_owned())),
            _ => bail!("must take {STRATEGIES} by path or by git"),
        }
    }
}

/// A string of TOML, whose escapes are those of JSON.
fn quoted(text: &str) -> serde_json::Value {
    text.into()
}
