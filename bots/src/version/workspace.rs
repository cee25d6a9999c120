//! Where a version plays: in the user's folder until a kept file changes, and then in a copy.

use std::{
    fs, mem,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use snakelab_common::names::excerpt;

use super::{
    Version, VersionError, VersionFile,
    copy::FolderCopy,
    file_digest, kind,
    layout::{Item, Layout},
    shown,
    watch::{Change, Watch},
};
use crate::Bot;

/// Cargo has no cache in a copy, and its first build there must not count as the bot's time.
const COLD_BUILD_TIME: Duration = Duration::from_secs(600);

/// The folder of a version, which the bots of a sweep share.
pub struct Workspace {
    version: Version,
    /// The name of its first bot, for messages.
    name: String,
    bots: Vec<Bot>,
    /// The user's folder.
    folder: PathBuf,
    /// The last is in use. Processes may still be exiting in the others.
    copies: Vec<FolderCopy>,
    /// Each has the index of its file in `version`.
    watches: Vec<(usize, Watch)>,
    /// When the last check began.
    checked: Option<Instant>,
    is_revised: bool,
}

impl Workspace {
    /// The folder of a bot as it is now.
    pub fn of_present(name: &str, bot: &Bot) -> Result<Self, VersionError> {
        Self::new(name, bot, Version::take(bot)?)
    }

    /// The folder of an earlier version, whose content has been read. It is a copy unless the user's
    /// folder has no other code than it had then.
    pub fn of_earlier(name: &str, bot: &Bot, version: Version) -> Result<Self, VersionError> {
        let mut workspace = Self::new(name, bot, version)?;
        let Self { version, folder, .. } = &workspace;
        if version.taken.is_some() {
            let layout = Layout::new(version, folder);
            let is_output = bot.is_output();
            if let Some(file) = layout.newer_inputs(version).find(|file| !is_output(file)) {
                log::warn!(
                    "{} was not kept and has changed, so `{}` plays otherwise if it reads that file; see --keep",
                    shown(file),
                    workspace.name
                );
            }
            let mut kept = version.files.iter().filter(|file| file.kept);
            if layout.newer_code().next().is_some()
                || kept.any(|file| file_digest(&folder.join(&file.path)) != file.digest)
            {
                workspace.move_to_copy(layout)?;
            }
        }
        Ok(workspace)
    }

    fn new(name: &str, bot: &Bot, version: Version) -> Result<Self, VersionError> {
        let mut workspace = Self {
            version,
            name: excerpt(name),
            bots: vec![bot.clone()],
            folder: fs::canonicalize(bot.resolve("."))?,
            copies: Vec::new(),
            watches: Vec::new(),
            checked: None,
            is_revised: false,
        };
        workspace.watch();
        Ok(workspace)
    }

    /// Takes in a bot that has the same files now, and says whether it has.
    pub fn admit(&mut self, bot: &Bot) -> bool {
        let first = &self.bots[0];
        let fits = (&first.folder, &first.keep) == (&bot.folder, &bot.keep)
            && first.files() == bot.files();
        self.bots.extend(fits.then(|| bot.clone()));
        fits
    }

    /// Its version, less the files that have turned out to be output.
    pub fn version(&self) -> &Version {
        &self.version
    }

    /// Whether its version has lost such a file since the last call.
    pub fn take_revision(&mut self) -> bool {
        mem::take(&mut self.is_revised)
    }

    /// One of its bots, as it is to be started.
    pub fn place(&self, bot: &Bot) -> Bot {
        let from = self.version.taken.as_ref().map_or(&self.folder, |taken| &taken.folder);
        let mut placed = bot.moved(from, &self.present_folder());
        if !self.copies.is_empty() && bot.command.split_whitespace().any(|word| word == "cargo") {
            placed.start_time = placed.start_time.max(COLD_BUILD_TIME);
        }
        placed
    }

    /// Takes the version anew if starting a server has done nothing to it but build its program, and
    /// says whether it has.
    pub fn accept_build(&mut self) -> Result<bool, VersionError> {
        let is_built = |file: &VersionFile| file.code && !kind::is_source(&file.path);
        let files = &self.version.files;
        let mut built = self.watches.iter_mut().filter(|(index, _)| is_built(&files[*index]));
        if built.any(|(_, watch)| watch.look() != Change::None) {
            let present = Version::take(&self.bots[0])?;
            if files.iter().all(|file| is_built(file) || present.files.contains(file)) {
                self.version = present;
                self.watch();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Says whether the games that had ended by `time` were played by this version. If not, it has
    /// moved to a new copy, where its bots must be started again.
    pub fn confirms(&mut self, time: Instant) -> Result<bool, VersionError> {
        if self.checked > Some(time) {
            return Ok(true);
        }
        let (began, is_first, is_copy) =
            (Instant::now(), self.checked.is_none(), !self.copies.is_empty());
        let (mut outputs, mut edited) = (Vec::new(), None);
        for (index, watch) in &mut self.watches {
            let file = &self.version.files[*index];
            let may_be_output = is_first && file.named && !file.code;
            match watch.look() {
                Change::None => {}
                Change::Rewritten if !file.kept || is_copy => {}
                Change::Differs if !file.kept && !may_be_output => {
                    return Err(VersionError::Changed(file.path.clone()));
                }
                // Nobody but the bot writes in its copy.
                Change::Differs if file.kept && is_copy => {
                    outputs.push(file.path.clone());
                    edited = Some(file.path.clone());
                }
                Change::Differs
                    if may_be_output && (!file.kept || has_grown(file, &self.folder)) =>
                {
                    outputs.push(file.path.clone());
                }
                _ => edited = Some(file.path.clone()),
            }
        }
        self.forget(&outputs);
        let Some(file) = edited else {
            self.checked = Some(began);
            return Ok(true);
        };
        self.move_to_copy(Layout::new(&self.version, &self.folder))?;
        if !is_copy {
            let (file, name) = (shown(&file), &self.name);
            log::warn!("{file} has changed; bot `{name}` goes on as it was, from a copy");
        }
        Ok(false)
    }

    /// Logs what a copy lacks, which may be why its bot does not start.
    pub fn explain_failure(&self) {
        let newer = self.copies.last().into_iter().flat_map(|copy| copy.layout.newer_code());
        let lack = Vec::from_iter(newer.take(3).map(shown)).join(", ");
        if !lack.is_empty() {
            log::warn!(
                "the copy of `{}` lacks code that is newer and was not kept, such as {lack}; see --keep",
                self.name
            );
        }
    }

    fn present_folder(&self) -> PathBuf {
        self.copies.last().map_or_else(|| self.folder.clone(), FolderCopy::folder)
    }

    fn move_to_copy(&mut self, layout: Layout) -> Result<(), VersionError> {
        let outputs = self.bots.iter().flat_map(Bot::possible_outputs);
        self.copies.push(FolderCopy::new(layout, outputs)?);
        self.watch();
        Ok(())
    }

    /// Code changes in a copy only where the command builds it from the kept sources.
    fn watch(&mut self) {
        let (folder, is_copy) = (self.present_folder(), !self.copies.is_empty());
        let files = self.version.files.iter().enumerate();
        let watched = files.filter(|(_, file)| !(is_copy && file.kept && file.code));
        self.watches = watched
            .map(|(index, it)| (index, Watch::new(folder.join(&it.path), it.digest)))
            .collect();
    }

    /// Takes files that the bot writes out of its version.
    fn forget(&mut self, outputs: &[PathBuf]) {
        let Some(first) = outputs.first() else { return };
        log::warn!(
            "bot `{}` writes {}, so that is taken as its output and not as part of its version",
            self.name,
            shown(first)
        );
        for copy in &mut self.copies {
            copy.layout
                .items
                .extend(outputs.iter().map(|it| (self.folder.join(it), Item::Dropped)));
        }
        let inputs = self.version.files.iter().filter(|file| !outputs.contains(&file.path));
        self.version.files = inputs.cloned().collect();
        self.is_revised = true;
        self.watch();
    }
}

/// Whether a kept file has only been added to, as a log is.
fn has_grown(file: &VersionFile, folder: &Path) -> bool {
    let present = fs::read(folder.join(&file.path));
    file.content.as_ref().is_some_and(|old| present.is_ok_and(|it| it.starts_with(old)))
}
