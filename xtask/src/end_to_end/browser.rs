//! Runs the browser tests in `scripts/tests`, in headless Chromium and Firefox.

use xshell::cmd;

use super::temp_shell;
use crate::{python, root};

pub fn check() -> anyhow::Result<()> {
    let (shell, _folder) = temp_shell()?;
    let python = python::with_packages(&shell, &["pytest", "playwright", "marionette_driver"])?;
    let tests = root().join("xtask/scripts/tests");
    Ok(cmd!(shell, "{python} -B -m pytest --quiet -p no:cacheprovider {tests}").run()?)
}
