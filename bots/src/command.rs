//! What can be told from a bot's shell command: its label, and the files that it names.

use std::{
    env, iter,
    path::{Path, PathBuf},
};

use crate::Bot;

/// Splits `[LABEL=]COMMAND`. A label is one word without `/ \ ' "` or `$`. Without one, the command
/// is also the name.
pub fn split_label(request: &str) -> (&str, &str) {
    let is_forbidden = |character: char| character.is_whitespace() || "/\\'\"$".contains(character);
    let is_label = |text: &str| !text.is_empty() && !text.contains(is_forbidden);
    request.split_once('=').filter(|(label, _)| is_label(label)).unwrap_or((request, request))
}

impl Bot {
    /// The existing files that the command names, in its order, apart from its output: devices, logs
    /// named `*.log`, and what follows `>` or `tee`. A relative path starts from [`Self::folder`].
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let words = self.words();
        // A file may lie in a folder that the command names, as in `cd bots && ./mine`.
        let folders = words.iter().filter(|word| self.resolve(word).is_dir());
        let folders: Vec<&Path> = iter::once(Path::new("")).chain(folders.map(Path::new)).collect();
        let mut files = Vec::new();
        for file in words.iter().flat_map(|word| folders.iter().map(move |it| it.join(word))) {
            let file = without_dots(file);
            if self.resolve(&file).is_file() && !is_log_or_device(&file) && !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// The files that it may write: those after `>` or `tee`, and each word with an extension.
    pub(crate) fn possible_outputs(&self) -> Vec<PathBuf> {
        let words = self.words().into_iter().filter(|word| Path::new(word).extension().is_some());
        words.chain(output_names(&self.command)).map(PathBuf::from).collect()
    }

    /// Whether a file is a log, or follows `>` or `tee` in the command.
    pub(crate) fn is_output(&self) -> impl Fn(&Path) -> bool {
        let outputs = Vec::from_iter(output_names(&self.command).iter().map(without_dots));
        move |file| is_log_or_device(file) || outputs.iter().any(|it| it == file)
    }

    /// The same bot in the folder `to`. Where its command or a variable such as `PYTHONPATH` spells out
    /// the path `from`, it gets `to`.
    pub(crate) fn moved(&self, from: &Path, to: &Path) -> Self {
        let variables = env::vars_os().filter_map(|(name, value)| {
            let moved = with_other_folder(value.to_str()?, from, to);
            (*value != *moved).then_some((name, moved))
        });
        Self {
            command: with_other_folder(&self.command, from, to),
            folder: Some(to.to_owned()),
            variables: variables.collect(),
            ..self.clone()
        }
    }

    /// Where a path of its command leads, from snakelab's working folder.
    pub(crate) fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.as_deref().unwrap_or(Path::new("")).join(path)
    }

    /// Each part of the command that could be the name of an input.
    fn words(&self) -> Vec<String> {
        let outputs = output_names(&self.command);
        // The command is split in two ways: `shlex` keeps a quoted path with spaces whole, and the
        // plain split finds paths inside `sh -c '…'` and keeps Windows backslashes.
        let shell_words = shlex::split(&self.command).unwrap_or_default();
        let words =
            shell_words.iter().map(|word| expanded(word)).chain(split_at_separators(&self.command));
        let modules =
            self.command.split(" -m ").skip(1).filter_map(|rest| split_at_separators(rest).next());
        let files =
            |module: String| [".py", "/__main__.py"].map(|it| module.replace('.', "/") + it);
        let words = words.chain(modules.flat_map(files));
        let with_values = words.flat_map(|word| {
            let values = Vec::from_iter(word.split(['=', ',', ':']).map(expanded));
            iter::once(word).chain(values)
        });
        with_values.filter(|word| !word.is_empty() && !outputs.contains(word)).collect()
    }
}

/// A text in which each path that starts with the folder `from` starts with `to`.
fn with_other_folder(text: &str, from: &Path, to: &Path) -> String {
    let in_home = env::home_dir().and_then(|home| from.strip_prefix(home).ok());
    let spellings = [Some(from.to_owned()), in_home.map(|rest| Path::new("~").join(rest))];
    let is_border = |it: char| is_separator(it) || "=,:".contains(it);
    let mut text = text.to_owned();
    for spelling in spellings.iter().flatten().filter(|_| from != to).flat_map(|it| it.to_str()) {
        let old = text.clone();
        for (start, _) in old.rmatch_indices(spelling) {
            let end = start + spelling.len();
            if old[..start].chars().next_back().is_none_or(is_border)
                && old[end..].chars().next().is_none_or(|it| it == '/' || is_border(it))
            {
                text.replace_range(start..end, &to.to_string_lossy());
            }
        }
    }
    text
}

/// A path without its `.` parts.
pub(crate) fn without_dots(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().components().filter(|part| part.as_os_str() != ".").collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ";|&<>()'\"`".contains(character)
}

/// The runs of characters between a command's spaces, quotes and operators.
fn split_at_separators(command: &str) -> impl Iterator<Item = String> {
    command.split(is_separator).filter(|piece| !piece.is_empty()).map(expanded)
}

/// The files that a command writes through `>` or `tee`.
fn output_names(command: &str) -> Vec<String> {
    let redirected = command.split('>').skip(1).filter_map(|rest| split_at_separators(rest).next());
    let copied = command
        .split(['|', ';', '&'])
        .flat_map(|it| split_at_separators(it).skip_while(|word| word != "tee"));
    redirected.chain(copied).collect()
}

fn is_log_or_device(file: &Path) -> bool {
    let is_device = file.starts_with("/dev") && !file.starts_with("/dev/shm");
    is_device || file.starts_with("/proc") || file.extension().is_some_and(|it| it == "log")
}

/// A word with `~` and variables replaced, as the shell would.
fn expanded(word: &str) -> String {
    let home = || env::home_dir()?.into_os_string().into_string().ok();
    shellexpand::full_with_context_no_errors(word, home, |name| env::var(name).ok()).into_owned()
}
