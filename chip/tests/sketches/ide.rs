//! Checks against Debian packages that are large or that users need not have.

use std::fs;

use xshell::{Shell, cmd};

use crate::{NAME, RING, Sketch};

/// Tabs, each with whether the IDE builds it after [`RING`]. `Late` comes after the first function.
const CORNERS: [(&str, bool); 8] = [
    ("int get(Late late) { return late.value; }", false),
    ("static int get(Late late,\n int more) { return more; }", false),
    ("int get(Late late);\nint get(Late late) { return late.value; }", true),
    ("int\nget(Late late) { return late.value; }", true),
    ("int get(Late late = {}) { return late.value; }", true),
    ("bool operator==(Late a, Late b) { return a.value == b.value; }", true),
    ("template <typename T, int N = 3> int get(T) { return N; }", true),
    ("extern \"C\" int get(int x);\nint get(int x) { return x; }", true),
];

fn sketch(corner: &str) -> Sketch {
    Sketch::thinking(&format!("struct Late {{ int value; }};\n{corner}\nvoid think(int) {{}}\n"))
}

#[test]
fn prototypes_are_left_out_where_the_ide_leaves_them_out() {
    for (corner, builds) in CORNERS {
        let (status, _, error) = sketch(corner).run();
        assert_eq!(status == 0, builds, "{corner}: {error}");
    }
}

#[test]
#[ignore = "it needs arduino-builder; `cargo xtask release-check sketch` runs it"]
fn arduino_builder_agrees_on_the_corners() {
    const CORE: &str = "typedef unsigned char byte;\ntypedef signed char int8_t;\n\
        struct { void begin(); int recv(byte *, int); void send(int, int, int); } WebHID;\n";
    let shell = Shell::new().unwrap();
    for (corner, builds) in CORNERS {
        let sketch =
            sketch(corner).with(&format!("{NAME}.ino"), RING.replace("#include <WebHID.h>", ""));
        shell.change_dir(sketch.0.path());
        shell.write_file("hardware/own/chip/cores/arduino/Arduino.h", CORE).unwrap();
        shell
            .write_file(
                "hardware/own/chip/boards.txt",
                "board.name=Board\nboard.build.core=arduino\n",
            )
            .unwrap();
        let recipes = fs::read_to_string("/usr/share/arduino-builder/platform.txt").unwrap()
            + "\nrecipe.preproc.macros=g++ -w -x c++ -E -CC {includes} \"{source_file}\" -o \"{preprocessed_file_path}\"\n";
        shell.write_file("hardware/own/chip/platform.txt", recipes).unwrap();
        let (build, main) = (shell.create_dir("build").unwrap(), format!("{NAME}/{NAME}.ino"));
        let flags = "-preprocess -hardware hardware -tools build -fqbn own:chip:board".split(' ');
        cmd!(shell, "arduino-builder {flags...} -build-path {build} {main}").read().unwrap();
        let joined = format!("build/sketch/{NAME}.ino.cpp");
        let compile = cmd!(
            shell,
            "g++ -fsyntax-only -w -fpermissive -I hardware/own/chip/cores/arduino {joined}"
        );
        assert_eq!(compile.ignore_stderr().read().is_ok(), builds, "{corner}");
    }
}

#[test]
#[ignore = "it needs libstdc++-arm-none-eabi-dev; `cargo xtask release-check sketch` runs it"]
fn the_cpp_library_can_be_used() {
    let think = "#include <array>\n#include <bitset>\n#include <cmath>
void think(int moves) {
  std::array<int, 3> numbers = {moves + 1, moves + 2, moves};
  std::sort(numbers.begin(), numbers.end());
  if (numbers[0] != moves || std::bitset<64>(15).count() != 4 || std::isnan(moves * 1.f)) __builtin_trap();
}";
    assert_eq!(Sketch::thinking(think).profile().moves, 11);
}
