//! `snakelab-chip doctor`: what profiling needs, and what to do about each thing that is missing.

use std::io::{self, Write};

use anyhow::ensure;
use probe_rs::probe::list::Lister;

use crate::{
    arduino,
    firmware::toolchain,
    probe::{target::ProbeOptions, usb::NO_PROBE},
};

/// Prints the state of the toolchains and the probes. Strategies and sketches need different tools,
/// and the emulator needs no probe, so what is merely missing is not a failure.
pub fn execute(options: &ProbeOptions) -> anyhow::Result<()> {
    let or_advice = |found: anyhow::Result<String>| Ok(found.unwrap_or_else(|it| it.to_string()));
    let source = toolchain::rust_source().map(|path| path.display().to_string());
    let mut findings = vec![
        ("Rust", toolchain::rust_version()),
        ("rust-src", or_advice(source)),
        ("C++", or_advice(arduino::compiler::Compiler::find().map(|it| it.to_string()))),
    ];
    let probes = Lister::new().list(options.probe.as_ref());
    if probes.is_empty() {
        findings.push(("probe", Ok(NO_PROBE.to_owned())));
    }
    for probe in probes {
        let attached = options.attach(Some(&(&probe).into()));
        findings.push(("probe", attached.map(|_| format!("{probe}: its CH32V003 answers"))));
    }
    for (subject, finding) in &findings {
        match finding {
            Ok(state) => writeln!(io::stdout(), "{subject:9} {state}")?,
            Err(problem) => writeln!(io::stdout(), "{subject:9} PROBLEM: {problem:#}")?,
        }
    }
    ensure!(findings.iter().all(|(_, finding)| finding.is_ok()), "see the problems above");
    Ok(())
}
