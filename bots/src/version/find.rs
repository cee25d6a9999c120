//! Which files belong to a bot.

use std::{
    collections::{BTreeSet, HashSet},
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use ignore::WalkBuilder;
use snakelab_common::{LAB_FILE, names::excerpt};

use super::{VersionError, VersionFile, kind};
use crate::{Bot, command::without_dots};

/// The most files of one version.
const MAX_FILES: usize = 10_000;

/// A file that has yet to be read. It is `kept` if it lies inside the working folder.
pub(super) struct Found {
    pub file: VersionFile,
    pub bytes: u64,
}

/// The files of a bot that runs in `folder`, with the named ones first.
pub(super) fn files(bot: &Bot, folder: &Path) -> Result<Vec<Found>, VersionError> {
    let bot = Bot { folder: Some(folder.to_owned()), ..bot.moved(folder, Path::new(".")) };
    let named = bot.files();
    let mut paths = named.clone();
    paths.extend(other_files(&bot, folder, &named)?);
    if paths.len() > MAX_FILES {
        log::warn!(
            "`{}` has {} files, and only the {MAX_FILES} nearest to its folder are kept and watched; \
             list what it does not need in .gitignore",
            excerpt(&bot.command),
            paths.len()
        );
        paths.truncate(MAX_FILES);
    }
    let described = paths.into_iter().enumerate();
    let mut found = Vec::from_iter(
        described.filter_map(|(place, it)| describe(folder, it, place < named.len())),
    );
    // An interpreter's script comes before its data, as in `sh bot moves`.
    if let Some(Found { file, .. }) = found.iter_mut().find(|it| !it.file.executable) {
        file.code |= file.named && file.path.extension().is_none();
    }
    Ok(found)
}

/// The scripts beside the named ones, the files of `--keep`, and what git tracks, from the shallowest.
fn other_files(bot: &Bot, folder: &Path, named: &[PathBuf]) -> Result<Vec<PathBuf>, VersionError> {
    let tracked = tracked_files(folder);
    let walk = Walk { folder, is_repository: tracked.is_some() };
    let mut files = BTreeSet::from_iter(tracked.into_iter().flatten());
    let scripts = named.iter().filter(|file| kind::is_source(file));
    for (parent, extension) in BTreeSet::from_iter(scripts.map(|it| (it.parent(), it.extension())))
    {
        let parent = parent.unwrap_or(Path::new(""));
        let real = fs::canonicalize(folder.join(parent)).ok().filter(|_| kind::is_below(parent));
        // A walk from the working folder passes over a script's folder that is hidden or ignored.
        let beside = match real.as_ref().and_then(|real| real.strip_prefix(folder).ok()) {
            Some(inside) => walk.files_in(Path::new(""), inside, true),
            None => walk.files_in(parent, Path::new(""), true),
        };
        files.extend(beside.filter(|file| file.extension() == extension));
    }
    let is_output = bot.is_output();
    // The target of a link inside the folder may be hidden. If it is not, it is found by itself.
    let leads_inside = |file: &Path| {
        let path = folder.join(file);
        path.is_symlink() && fs::canonicalize(path).is_ok_and(|target| target.starts_with(folder))
    };
    let is_wanted = |file: &PathBuf| !is_output(file) && !leads_inside(file);
    files.retain(is_wanted);
    for given in &bot.keep {
        let path = without_dots(given.strip_prefix(folder).unwrap_or(given));
        let is_ignored = git(folder, &["check-ignore", "--", &path.to_string_lossy()]).is_some();
        let kept = walk
            .files_in(&path, Path::new(""), !is_ignored)
            .filter(|it| *it == path || is_wanted(it));
        let mut kept = kept.peekable();
        kept.peek().ok_or_else(|| VersionError::NothingToKeep(given.clone()))?;
        files.extend(kept);
    }
    let labs = files.iter().filter(|file| file.ends_with(LAB_FILE));
    let labs = labs.flat_map(|it| [LAB_FILE, "reports", "locks"].map(|own| it.with_file_name(own)));
    let labs = Vec::from_iter(labs);
    files.retain(|file| !named.contains(file) && !labs.iter().any(|lab| file.starts_with(lab)));
    let mut files = Vec::from_iter(files);
    files.sort_by_cached_key(|file| file.iter().count());
    Ok(files)
}

/// What git tracks below a folder, less hidden and ignored files, if that is in a repository.
fn tracked_files(folder: &Path) -> Option<Vec<PathBuf>> {
    let all = git(folder, &["ls-files", "-z", "--recurse-submodules"])?;
    let ignored = git(folder, &["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])?;
    let ignored: HashSet<&str> = ignored.split('\0').collect();
    let files = all.split('\0').filter(|file| !ignored.contains(file)).map(PathBuf::from);
    Some(files.filter(|file| !kind::is_hidden(file)).collect())
}

struct Walk<'a> {
    folder: &'a Path,
    is_repository: bool,
}

impl Walk<'_> {
    /// A file, or those in a folder that are not hidden and lie in its `part`.
    fn files_in(
        &self,
        path: &Path,
        part: &Path,
        heeds_git: bool,
    ) -> impl Iterator<Item = PathBuf> + use<> {
        let (root, path) = (self.folder.join(path), path.to_owned());
        let mut walk = WalkBuilder::new(&root);
        // A `.gitignore` counts without a repository too, but within one, none from above it does.
        walk.standard_filters(heeds_git).ignore(false).require_git(self.is_repository);
        // A rule such as `!.env` would otherwise bring a hidden file back.
        let part = root.join(part);
        walk.filter_entry(move |entry| {
            !kind::is_hidden(entry.file_name().as_ref())
                && (entry.path().starts_with(&part) || part.starts_with(entry.path()))
        });
        let files =
            walk.build().flatten().filter(|it| it.file_type().is_some_and(|it| !it.is_dir()));
        files.filter_map(move |it| {
            Some(without_dots(path.join(it.path().strip_prefix(&root).ok()?)))
        })
    }
}

fn describe(folder: &Path, path: PathBuf, named: bool) -> Option<Found> {
    let whole = folder.join(path.to_str()?);
    let metadata = fs::metadata(&whole).ok().filter(fs::Metadata::is_file)?;
    let file = VersionFile {
        kept: kind::is_below(&path)
            && fs::canonicalize(&whole).is_ok_and(|target| target.starts_with(folder)),
        named,
        code: kind::is_code(&path, &metadata),
        executable: kind::is_executable(&metadata),
        path,
        ..VersionFile::default()
    };
    Some(Found { file, bytes: metadata.len() })
}

/// What git prints in a folder, if it is installed and succeeds.
pub fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let mut git = Command::new("git");
    git.current_dir(folder).arg("--no-optional-locks").args(arguments).stdin(Stdio::null());
    let output = git.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
