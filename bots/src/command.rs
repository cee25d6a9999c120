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
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.words();
        // A file may lie in a folder that the command names, as in `cd bots && ./mine`.
        let folders = words.iter().filter(|word| self.resolve(word).is_dir());
        let folders: Vec<&Path> = iter::once(Path::new("")).chain(folders.map(Path::new)).collect();
        let mut files = Vec::new();
        for file in words.iter().flat_map(|word| folders.iter().map(move |it| it.join(word))) {
            let file: PathBuf = file.components().filter(|part| part.as_os_str() != ".").collect();
            if self.resolve(&file).is_file() && !is_log_or_device(&file) && !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    /// Whether one of its [`Self::files`] is code, and so cannot be something that the bot writes.
    pub fn is_code(&self, file: &Path) -> bool {
        const EXTENSIONS: &str = "bash c cc class cpp cs dll exs go hs jar java jl js kts lua mjs \
            php pl ps1 py pyc r rb rs scala sh ts wasm";
        let is_executable =
            |file: &Path| which::which(Path::new(".").join(self.resolve(file))).is_ok();
        is_executable(file)
            || match file.extension() {
                Some(extension) => {
                    EXTENSIONS.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
                }
                // An interpreter's script comes before its data, as in `sh bot moves`.
                None => {
                    self.files().iter().find(|it| !is_executable(it)).is_some_and(|it| it == file)
                }
            }
    }

    /// Where a path of its command leads, from the lab's working folder.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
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
        let words = words.chain(modules.map(|module| module.replace('.', "/") + ".py"));
        let with_values = words.flat_map(|word| {
            let values = Vec::from_iter(word.split(['=', ',', ':']).map(expanded));
            iter::once(word).chain(values)
        });
        with_values.filter(|word| !word.is_empty() && !outputs.contains(word)).collect()
    }
}

/// The runs of characters between a command's spaces, quotes and operators.
fn split_at_separators(command: &str) -> impl Iterator<Item = String> {
    let is_separator = |it: char| it.is_whitespace() || ";|&<>()'\"`".contains(it);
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
