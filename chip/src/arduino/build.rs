//! Builds a sketch's folder with GCC against `arduino/stand-in`, a stub of the board's Arduino core.

use std::{ffi::OsStr, fmt, path::Path};

use anyhow::{Context, ensure};
use include_dir::{Dir, include_dir};
use xshell::{Cmd, Shell, cmd};

use super::{folder::Folder, prototypes};
use crate::{cache, image::Image};

static STAND_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/arduino/stand-in");

/// The names of GCC for RISC-V: the board package's, and Debian's or Homebrew's.
const COMPILERS: [&str; 3] = ["riscv-none-elf-gcc", "riscv64-unknown-elf-gcc", "riscv64-elf-gcc"];

// The flags of the Arduino core's `platform.txt`, without WCH's own instructions.
const FLAGS: &str = "-march=rv32ec -mabi=ilp32e -msmall-data-limit=8 -fsigned-char -fno-common \
    -ffunction-sections -fdata-sections -Os -flto -g -DARDUINO=10607 -DARDUINO_ARCH_CH32";
/// The board's GCC 14 refuses these mistakes, of which earlier versions only warn.
const C_FLAGS: &str = "-std=gnu99 -Werror=implicit-function-declaration -Werror=implicit-int \
    -Werror=int-conversion -Werror=incompatible-pointer-types";
const CPP_FLAGS: &str = "-w -std=gnu++14 -fno-threadsafe-statics -fno-rtti -fno-exceptions \
    -fno-use-cxa-atexit -fpermissive";
/// The compiler adds calls to `memset` and its like after link-time optimisation has dropped what is
/// unused, and must not turn their own loops into such calls.
const LIBC_FLAGS: &str = "-std=gnu99 -fno-lto -fno-builtin -fno-tree-loop-distribute-patterns";

const ADVICE: &str = "It is built against a stand-in for the board's core, which has only what \
    docs/uiapduino.md lists. The chip has 16,384 bytes of flash and 2,048 of RAM, of which USB and the \
    core take 2,948 and 148.";

/// GCC for RISC-V.
pub struct Compiler {
    program: &'static str,
    version: String,
    shell: Shell,
}

impl Compiler {
    pub fn find() -> anyhow::Result<Self> {
        let shell = Shell::new()?;
        let found = COMPILERS.into_iter().find_map(|program| {
            Some((program, cmd!(shell, "{program} -dumpversion").read().ok()?))
        });
        let (program, version) = found.context(
            "a sketch is built with GCC for RISC-V, which is missing. Install Debian's \
             gcc-riscv64-unknown-elf, or add to PATH the folder in which the Arduino IDE keeps \
             riscv-none-elf-gcc (under Arduino15/packages)",
        )?;
        Ok(Self { program, version, shell })
    }

    fn command(&self, flags: &str) -> Cmd<'_> {
        self.shell.cmd(self.program).args(FLAGS.split_whitespace().chain(flags.split_whitespace()))
    }
}

impl fmt::Display for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.program, self.version)
    }
}

/// Builds the sketch at `path`, and returns its name and its image. If that fails, the error has
/// GCC's diagnostics.
pub fn build(path: &Path) -> anyhow::Result<(String, Image)> {
    let folder = Folder::open(path)?;
    let gcc = Compiler::find()?;
    let (cache, _lock) = cache::lock("arduino")?;
    let stand_in = cache.join(cache::STAND_IN_FOLDER);
    cache::unpack(&STAND_IN, &stand_in)?;
    let work = cache.join(cache::file_stem(&folder.name, &folder.path.to_string_lossy()));
    let compile = |flags| gcc.command(flags).arg("-I").arg(&folder.path).arg("-I").arg(&stand_in);

    let joined = work.join("sketch.cpp");
    cache::update(&joined, folder.joined_tabs()?)?;
    let preprocessed = run(compile(CPP_FLAGS).arg("-E").arg(&joined))?;
    let sketch = work.join("sketch.ii");
    cache::update(&sketch, prototypes::add(&preprocessed)?)?;

    let libc = stand_in.join("libc.c");
    let own = [stand_in.join("core.cpp"), libc.clone(), sketch];
    let mut objects = Vec::new();
    for source in own.iter().chain(&folder.sources) {
        let flags = match source.extension().and_then(OsStr::to_str) {
            _ if *source == libc => LIBC_FLAGS,
            Some("c") => C_FLAGS,
            Some("S") => "",
            _ => CPP_FLAGS,
        };
        let object = work.join(format!("{}.o", objects.len()));
        run(compile(flags).arg("-c").arg(source).arg("-o").arg(&object))?;
        objects.push(object);
    }
    let elf = work.join("sketch.elf");
    let link = gcc.command("-w -nostdlib -Wl,--gc-sections -T").arg(stand_in.join("link.ld"));
    run(link.args(objects).args(["-lgcc", "-o"]).arg(&elf))?;
    Ok((folder.name, Image::read(&elf)?))
}

fn run(gcc: Cmd<'_>) -> anyhow::Result<String> {
    let output = gcc.ignore_status().output()?;
    let diagnostics = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "the sketch does not build:\n{}\n\n{ADVICE}",
        diagnostics.trim_end()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
