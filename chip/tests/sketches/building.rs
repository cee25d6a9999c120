//! What the Arduino IDE would build is built, and what it would refuse is refused.

use std::fs;

use crate::{CHECK, NAME, RING, Sketch, support};

#[test]
fn tabs_are_joined_and_other_sources_are_compiled() {
    let think = r#"#include "src/deep/sum.h"
extern "C" int from_c(int), from_assembly();
void think(int moves) { CHECK(later(moves) == moves + 1 + 2 + 4 + 8); }"#;
    let sketch = Sketch::thinking(think)
        .with("a.ino", CHECK)
        .with("z.ino", "int later(int x) { return sum(from_c(x), from_assembly()) + 8; }")
        .with("plain.c", "#include <Arduino.h>\nint from_c(int new) { return max(new, 0) + 1; }")
        .with("fast.S", ".global from_assembly\nfrom_assembly: li a0, 2\nret\n")
        .with("src/deep/sum.h", "int sum(int, int);")
        .with("src/deep/sum.cpp", "int sum(int a, int b) { return a + b + 4; }")
        .with("._think.ino", [0, 5, 22, 7])
        .with("old/think.cpp", "not compiled");
    let profile = sketch.profile();
    assert_eq!((&profile.strategy[..], profile.moves), (NAME, 11));
}

#[test]
fn functions_of_every_shape_can_be_called_above_their_definitions() {
    let main = r#"struct Pair { int a, b; int sum(); };
int (*const pointer)() = &by_address;
void think(int) {
  Pair pair = {1, 2};
  CHECK(*pointed() + referred(pair) + twice(3) + local() + in_c() + pointer() + pair.sum() == 30);
  CHECK((pair + pair).b == 4 && made() == 5 && strlen(braces()) == 3 && own(Late{7}) == 7);
}"#;
    let rest = r#"int Pair::sum() { return a + b; }
const int *pointed() { static int one = 1; return &one; }
int &referred(Pair &pair) { return pair.b; }
template <typename T>
T twice(T value) { return 2 * value; }
static inline unsigned
local(void) /* { */ { return 5; }
extern "C" int in_c() { return 6; }
int by_address() { return 7; }
Pair operator+(Pair x, Pair y) { return {x.a + y.a, x.b + y.b}; }
#define MAKE(name) int name() { return 5; }
MAKE(made)
const char *braces() { return "}{("; }
#if 0
Missing unused() {
#endif
int defaulted(int x = 1) { return x; }
int own(Late late) { return late.value * defaulted(); }"#;
    // `Late` comes after the first function, so only a prototype of the owner's can name it.
    let late = "int first() { return 0; }\nstruct Late { int value; };\nint own(Late late);\n";
    let (types, think) = main.split_at(main.find("void think").unwrap());
    let sketch = Sketch::new(&[CHECK, types, late, think, RING].concat()).with("rest.ino", rest);
    assert_eq!(sketch.profile().moves, 11);
}

#[test]
fn files_as_editors_save_them_give_the_same_program() {
    let think = "// \u{86c7}\nvoid think(int moves) {\n  delayMicroseconds(moves);\n}";
    let cycles = |bytes: &[u8]| Sketch::new(RING).with("think.ino", bytes).profile().cycles;
    let windows = format!("\u{feff}{}", think.replace('\n', "\r\n"));
    let shift_jis = [b"// \x8e\xd6", &think.as_bytes()[6..]].concat();
    let clean = cycles(think.as_bytes());
    assert_eq!([cycles(windows.as_bytes()), cycles(&shift_jis)], [clean; 2]);
}

#[test]
fn an_error_names_its_file_and_line() {
    for (think, phrases) in [
        ("void think(int) {\n  int x = ;\n}", &["think.ino:2:", "does not build"][..]),
        ("\nvoid think(int) { Wire.begin(); }", &["think.ino:2:", "Wire", "stand-in"]),
        ("\n\nvoid think(int) { analogWrite(2, 0); }", &["think.ino:3:", "stand-in"]),
        ("#include <Servo.h>", &["think.ino:1:", "Servo.h", "stand-in"]),
        ("void gone();\nvoid think(int) { gone(); }", &["undefined reference to `gone()'"]),
        ("volatile byte big[2000]; void think(int i) { big[i] = 1; }", &["RAM", "overflowed by"]),
        ("const byte BIG[14000] = {1}; void think(int i) { delay(BIG[i]); }", &["FLASH", "16,384"]),
    ] {
        Sketch::thinking(think).assert_fails(phrases);
    }
}

#[test]
fn what_the_boards_core_or_the_ide_refuses_is_refused() {
    for (extra, phrase) in [
        ("const uint8_t READY = 0x14;", "READY' redeclared"),
        ("int least(byte a, int b) { return min(a, b); }", "no matching function"),
        ("struct Late {};\nvoid take(Late late) {}", "'Late' was not declared"),
    ] {
        Sketch::thinking(&format!("void think(int) {{}}\n{extra}")).assert_fails(&[phrase]);
    }
}

#[test]
fn c_that_the_boards_gcc_refuses_is_refused_by_any() {
    for (code, phrase) in [
        ("int f(void) { return undeclared(); }", "implicit-function-declaration"),
        ("f(void) { return 1; }", "implicit-int"),
        ("int *p = 5;", "int-conversion"),
        ("int i; char *p = &i;", "incompatible-pointer-types"),
    ] {
        Sketch::thinking("void think(int) {}")
            .with("old.c", code)
            .assert_fails(&["old.c:1:", phrase]);
    }
}

#[test]
fn a_sketch_is_found_by_its_folder_or_a_file_unless_that_is_ambiguous() {
    let sketch = Sketch::new(&format!("{RING}void think(int) {{}}"));
    let folder = sketch.0.path();
    fs::rename(folder.join(NAME), folder.join("copy")).unwrap();
    let run =
        |path: &str| support::run(folder, ["profile", "--games=1", "--no-save", "--sketch", path]);
    for path in ["copy", "copy/", &format!("copy/{NAME}.ino")] {
        assert!(run(path).1.contains("copy: mean score"), "{path}");
    }
    fs::write(folder.join("copy/more.ino"), "").unwrap();
    for (path, cause) in [("copy", "none is copy.ino"), (".", "no .ino"), ("gone", "cannot open")] {
        let (status, _, error) = run(path);
        assert!(status == 2 && error.contains(cause), "{path}: {error}");
    }
}

#[test]
fn a_build_is_kept_until_any_of_its_files_changes() {
    let think = "#include \"wait.h\"\nvoid think(int) { delay(IN_HEADER + in_source()); }";
    let mut sketch = Sketch::thinking(think);
    let mut milliseconds = Vec::new();
    for (header, source) in [(1, 10), (2, 10), (2, 20), (2, 20)] {
        let header = format!("#define IN_HEADER {header}\nint in_source();");
        let source = format!("int in_source() {{ return {source}; }}");
        sketch = sketch.with("wait.h", header).with("wait.cpp", source);
        let profile = sketch.profile();
        let written = fs::metadata(&profile.elf).unwrap().modified().unwrap();
        milliseconds.push((profile.cycles.max.unwrap() / 48_000, written));
    }
    assert_eq!(Vec::from_iter(milliseconds.iter().map(|it| it.0)), [11, 12, 22, 22]);
    assert_eq!(milliseconds[2], milliseconds[3]);
}

#[test]
fn sizes_name_every_byte_of_flash_and_ram() {
    let think = "int counts[50] = {1};\nconst short TABLE[300] = {2};\nvolatile int sum;
void think(int moves) { static volatile byte seen[120]; seen[moves] = counts[moves]++; sum = TABLE[moves]; }";
    let profile = Sketch::thinking(think).profile();
    let size = |name| {
        let size = profile.sizes.iter().find(|size| size.name == name).expect(name);
        (size.flash_bytes, size.ram_bytes)
    };
    assert_eq!(["counts", "TABLE", "think::seen"].map(size), [(200, 200), (600, 0), (0, 120)]);
    // The function is inlined, and so has no symbol of its own.
    assert!((20..100).contains(&size("think").0));
    let sizes = || profile.sizes.iter();
    assert_eq!(sizes().map(|size| size.flash_bytes).sum::<u32>(), profile.flash_bytes);
    assert_eq!(sizes().map(|size| size.ram_bytes).sum::<u32>(), profile.ram_bytes);
    assert!(
        sizes().is_sorted_by(|a, b| a.flash_bytes + a.ram_bytes >= b.flash_bytes + b.ram_bytes)
    );
}
