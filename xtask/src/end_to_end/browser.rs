//! Runs the browser tests in `scripts/tests`, in headless Chromium and Firefox.

use xshell::Shell;

use crate::python;

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    python::test(shell, &["playwright", "marionette_driver"], "xtask/scripts/tests")
}
