//! GCC for RISC-V, and the libraries that it has.

use std::{
    ffi::OsString,
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use xshell::{Cmd, Shell, cmd};

/// The names of GCC for RISC-V: the board package's, and Debian's or Homebrew's.
const COMPILERS: [&str; 3] = ["riscv-none-elf-gcc", "riscv64-unknown-elf-gcc", "riscv64-elf-gcc"];

/// The flags of the Arduino core's `platform.txt` and `boards.txt`.
const FLAGS: &str = "-march=rv32ec -mabi=ilp32e -msmall-data-limit=8 -fsigned-char -fno-common \
    -ffunction-sections -fdata-sections -Os -flto -g -DNDEBUG -DF_CPU=48000000 -DARDUINO=10607 \
    -DARDUINO_ARCH_CH32 -DCH32V00x -DCH32V003 -DCH32V003F4 -DUIAP_WEBHID_ONLY";

/// Debian keeps the C++ library's headers for bare chips here, seen from the compiler's own folder.
/// They come with its compiler for Arm, but what sketches use of them is the same for any core.
const DEBIANS_CPP_HEADERS: &str = "../../../../include/newlib/c++";

pub struct Compiler {
    program: &'static str,
    version: String,
    shell: Shell,
    /// The flags that find the headers of the C library, and those of the C++ library.
    c_headers: Option<&'static str>,
    pub cpp_headers: Vec<OsString>,
}

impl Compiler {
    pub fn find() -> anyhow::Result<Self> {
        let shell = Shell::new()?;
        let found = COMPILERS.into_iter().find_map(|program| {
            Some((program, cmd!(shell, "{program} -dumpversion").read().ok()?))
        });
        let (program, version) = found.context(
            "a sketch is built with GCC for RISC-V, which is missing. Install Debian's \
             gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf, or add to PATH the folder in \
             which the Arduino IDE keeps riscv-none-elf-gcc (under Arduino15/packages)",
        )?;
        // GCC prints the bare name of a file that it does not find.
        let file = |name: &str| {
            let path = cmd!(shell, "{program} -print-file-name={name}").read();
            path.ok().map(PathBuf::from).filter(|path| path.is_absolute())
        };
        let c_headers = file("libc.a").is_none().then_some("--specs=picolibc.specs");
        ensure!(
            c_headers.is_none() || file("picolibc.specs").is_some(),
            "{program} has no C library. Install Debian's picolibc-riscv64-unknown-elf, or add to PATH \
             the folder in which the Arduino IDE keeps riscv-none-elf-gcc (under Arduino15/packages)"
        );
        let cpp_headers = file(DEBIANS_CPP_HEADERS).filter(|_| c_headers.is_some());
        let cpp_headers = cpp_headers.map(|it| include_flags(&it, &version)).unwrap_or_default();
        Ok(Self { program, version, c_headers, cpp_headers, shell })
    }

    pub fn lacks_cpp_library(&self) -> bool {
        self.c_headers.is_some() && self.cpp_headers.is_empty()
    }

    pub fn command(&self, flags: &str) -> Cmd<'_> {
        let flags = FLAGS.split_whitespace().chain(flags.split_whitespace());
        self.shell.cmd(self.program).args(flags).args(self.c_headers)
    }

    /// The command that links. Debian's compiler has no libraries for rv32ec, and would take the
    /// uncompressed ones of rv32e. Those of rv32eac are compressed, and have no atomic instruction
    /// that a sketch could reach.
    pub fn linker(&self) -> Cmd<'_> {
        let architecture = self.c_headers.map(|_| "-march=rv32eac");
        self.command("-w -nostdlib -Wl,--gc-sections").args(architecture)
    }
}

/// The flags for the headers in `folder` that have the compiler's major version.
fn include_flags(folder: &Path, version: &str) -> Vec<OsString> {
    let major = |version: &str| version.split('.').next().map(str::to_owned);
    let mut versions = fs::read_dir(folder).into_iter().flatten().flatten();
    let own = versions.find(|it| major(&it.file_name().to_string_lossy()) == major(version));
    let Some(own) = own else { return Vec::new() };
    let folders = [own.path(), own.path().join("arm-none-eabi")].into_iter();
    let flags = folders.flat_map(|folder| ["-I".into(), folder.into()]);
    flags.chain(["-include".into(), "picolibc_for_cpp.h".into()]).collect()
}

impl fmt::Display for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.program, self.version)
    }
}
