//! Builds a sketch's folder with GCC against `arduino/stand-in`, which stands for the board's Arduino core.

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use include_dir::{Dir, include_dir};
use xshell::Cmd;
use xxhash_rust::xxh3::xxh3_128;

use super::{compiler::Compiler, folder::Folder, prototypes};
use crate::{cache, image::Image, remarks};

static STAND_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/arduino/stand-in");

/// The board's GCC 14 refuses these mistakes, of which earlier versions only warn.
const C_FLAGS: &str = "-std=gnu99 -Werror=implicit-function-declaration -Werror=implicit-int \
    -Werror=int-conversion -Werror=incompatible-pointer-types";
const CPP_FLAGS: &str = "-w -std=gnu++14 -fno-threadsafe-statics -fno-rtti -fno-exceptions \
    -fno-use-cxa-atexit -fpermissive";
/// The compiler adds calls to `memset` and its like after link-time optimisation has dropped what is
/// unused, and must not turn their own loops into such calls.
const LIBC_FLAGS: &str = "-std=gnu99 -fno-lto -fno-builtin -fno-tree-loop-distribute-patterns";

const ADVICE: &str = "It is built against a stand-in for the board's core, which has only what \
    docs/reference/sketches.md lists. The chip has 16,384 bytes of flash and 2,048 of RAM, of which USB and the \
    core take about 3,000 and 150.";
const CPP_ADVICE: &str = " Debian's GCC has the headers of the C++ library, such as <algorithm>, only \
    with the package libstdc++-arm-none-eabi-dev.";

/// Builds the sketch at `path`, and returns its name and its image. If that fails, the error has
/// GCC's diagnostics. A step whose input has not changed is skipped.
pub fn build(path: &Path) -> anyhow::Result<(String, Image)> {
    let folder = Folder::open(path)?;
    let gcc = Compiler::find()?;
    let (cache, lock) = cache::lock("arduino")?;
    let build = Build { gcc, stand_in: unpack_stand_in(&cache)? };
    let mut objects = build.stand_in_objects()?;
    drop(lock);
    let stem = cache::file_stem(&folder.name, &folder.path.to_string_lossy());
    let (work, _lock) = cache::lock(&format!("arduino/{stem}"))?;
    objects.extend(build.sketch_objects(&folder, &work)?);

    let (script, elf) = (build.stand_in.join("link.ld"), work.join("sketch.elf"));
    let input: Vec<_> = objects.iter().map(fs::read).collect::<Result<_, _>>()?;
    let link = build.gcc.linker().arg("-T").arg(script).args(objects);
    build.make(link.args(["-Wl,--start-group", "-lm", "-lc", "-lgcc"]), &input.concat(), &elf)?;

    let image = Image::read(&elf)?;
    let missing = Vec::from_iter(remarks::missing_in_core(&image));
    if !missing.is_empty() {
        log::warn!(
            "{} has {} from the C library. The core's source links none, so the IDE may refuse it",
            folder.name,
            missing.join(", ")
        );
    }
    Ok((folder.name, image))
}

/// Each version of the stand-in has its own folder, so that no header of another is found there.
fn unpack_stand_in(cache: &Path) -> anyhow::Result<PathBuf> {
    let files = STAND_IN.dirs().flat_map(Dir::files).chain(STAND_IN.files());
    let hash = xxh3_128(&Vec::from_iter(files.map(|file| file.contents())).concat()) as u32;
    let folder = cache.join(format!("{}-{hash:08x}", cache::STAND_IN_FOLDER));
    cache::unpack(&STAND_IN, &folder)?;
    cache::update(&folder.join("binary.h"), binary_constants())?;
    Ok(folder)
}

struct Build {
    gcc: Compiler,
    stand_in: PathBuf,
}

impl Build {
    fn stand_in_objects(&self) -> anyhow::Result<Vec<PathBuf>> {
        let folder = self.stand_in.join(cache::file_stem("objects", &self.gcc.to_string()));
        fs::create_dir_all(&folder)?;
        let is_source = |path: &&Path| ["c", "cpp"].contains(&extension(path));
        let objects = STAND_IN.files().map(|file| file.path()).filter(is_source).map(|name| {
            let (source, object) =
                (self.stand_in.join(name), folder.join(name).with_extension("o"));
            self.make(self.compiler(&source).arg("-c").arg(&source), &[], &object)?;
            Ok(object)
        });
        objects.collect()
    }

    fn sketch_objects(&self, folder: &Folder, work: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let compiler = |source: &Path| self.compiler(source).arg("-I").arg(&folder.path);
        let preprocess = |source: &Path| self.run(compiler(source).arg("-E").arg(source));
        let (joined, sketch) = (work.join("sketch.cpp"), work.join("sketch.ii"));
        cache::update(&joined, folder.joined_tabs()?)?;
        cache::update(&sketch, prototypes::add(&String::from_utf8_lossy(&preprocess(&joined)?))?)?;

        let objects =
            [&sketch].into_iter().chain(&folder.sources).enumerate().map(|(index, source)| {
                let object = work.join(format!("{index}.o"));
                let compile = compiler(source).arg("-c").arg(source);
                match extension(source) {
                    // The assembler can read files of which the preprocessor knows nothing.
                    "S" => self.run(compile.arg("-o").arg(&object)).map(drop),
                    "ii" => self.make(compile, &fs::read(source)?, &object),
                    _ => self.make(compile, &preprocess(source)?, &object),
                }
                .map(|()| object)
            });
        objects.collect()
    }

    fn compiler(&self, source: &Path) -> Cmd<'_> {
        let compiler = match extension(source) {
            _ if source == self.stand_in.join("libc.c") => self.gcc.command(LIBC_FLAGS),
            "c" => self.gcc.command(C_FLAGS),
            "S" => self.gcc.command(""),
            _ => self.gcc.command(CPP_FLAGS).args(&self.gcc.cpp_headers),
        };
        compiler.arg("-I").arg(&self.stand_in)
    }

    /// Has GCC write `output`, unless the same command has made it from the same input.
    fn make(&self, gcc: Cmd<'_>, input: &[u8], output: &Path) -> anyhow::Result<()> {
        let stamp_file = output.with_extension("stamp");
        let stamp = format!("{}\n{gcc}\n{:x}\n", self.gcc, xxh3_128(input));
        if output.exists() && fs::read_to_string(&stamp_file).is_ok_and(|old| old == stamp) {
            return Ok(());
        }
        // A build that is interrupted must not leave the old stamp beside a new output.
        cache::update(&stamp_file, "")?;
        self.run(gcc.arg("-o").arg(output))?;
        cache::update(&stamp_file, stamp)
    }

    fn run(&self, gcc: Cmd<'_>) -> anyhow::Result<Vec<u8>> {
        let output = gcc.ignore_status().output()?;
        ensure!(
            output.status.success(),
            "the sketch does not build:\n{}\n\n{ADVICE}{}",
            String::from_utf8_lossy(&output.stderr).trim_end(),
            if self.gcc.lacks_cpp_library() { CPP_ADVICE } else { "" }
        );
        Ok(output.stdout)
    }
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}

/// Arduino's constants `B0` to `B11111111`, with any number of leading zeros.
fn binary_constants() -> String {
    let constants = (1..=8).flat_map(|digits| {
        (0..1 << digits).map(move |value: u32| format!("#define B{value:0digits$b} {value}\n"))
    });
    constants.collect()
}
