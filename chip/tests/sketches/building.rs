//! What the Arduino IDE would build is built, and what it would refuse is refused.

use std::{fs, path::Path};

use crate::{NAME, RING, ROOT, Sketch, support};

/// Makes a sketch trap if a condition does not hold.
const CHECK: &str = "#define CHECK(it) if (!(it)) __builtin_trap()\n";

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
fn the_common_arduino_functions_work() {
    let think = r#"struct Counter { int count; Counter() : count(micros() * 0 + digitalRead(5) + 3) {} ~Counter() { count = 0; } } counter;
const byte TABLE[] PROGMEM = {4, 5};
void think(int moves) {
  CHECK(counter.count == 3 && pgm_read_byte(TABLE + 1) == 5);
  const uint32_t before = millis(), fine = micros();
  delay(7);
  delayMicroseconds(500);
  CHECK(millis() - before - 7 <= 1 && micros() - fine - 7500 < 20);
  pinMode(LED_BUILTIN, OUTPUT);
  digitalWrite(LED_BUILTIN, moves & 1);
  CHECK(digitalRead(LED_BUILTIN) == (moves & 1));
  byte bytes[24], copy[24];
  memset(bytes, 9, moves + 2);
  bytes[0] = 1;
  memmove(bytes + 1, bytes, moves + 2);
  memcpy(copy, bytes, moves + 3);
  CHECK(copy[1] == 1 && copy[moves + 2] == 9 && !memcmp(bytes, copy, moves + 3));
  CHECK(min(moves, 99) == moves && max(moves, 99) == 99 && abs(-moves) == moves);
  CHECK(constrain(moves, 20, 30) == 20 && map(moves, 0, 10, 5, 25) == 5 + 2 * moves);
  randomSeed(moves + 1);
  const long drawn = random(1000000);
  CHECK(random(1000000) != drawn && random(3, 5) - 3u < 2 && !WebHID.busy());
  randomSeed(moves + 1);
  CHECK(random(1000000) == drawn && int(moves * 1.5f) == moves * 3 / 2);
}"#;
    assert_eq!(Sketch::thinking(&[CHECK, think].concat()).profile().moves, 11);
}

/// A build of GCC need not have any other, such as `stdint-gcc.h`, which Debian's 14.2 lacks.
#[test]
fn the_stand_in_includes_only_headers_of_its_own_and_of_the_language() {
    let folder = Path::new(ROOT).join("chip/arduino/stand-in");
    let mut count = 0;
    for file in fs::read_dir(&folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        for name in text.lines().filter_map(|line| line.strip_prefix("#include")) {
            let name = name.trim_matches([' ', '<', '>', '"']);
            assert!(
                folder.join(name).exists() || ["stdbool.h", "stddef.h"].contains(&name),
                "{name}"
            );
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn the_integer_types_have_their_sizes_and_limits() {
    let think = r#"#include <limits.h>
static_assert(sizeof(int8_t) == 1 && sizeof(uint16_t) == 2 && sizeof(uintptr_t) == 4, "");
static_assert(INT8_MIN == -128 && UINT16_MAX == 65535 && INT32_MIN == INT_MIN && SIZE_MAX == UINT_MAX, "");
static_assert(UINT64_C(1) << 63 == uint64_t(INT64_MAX) + 1, "");
void think(int) {}"#;
    assert_eq!(Sketch::thinking(think).profile().moves, 11);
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
        ("\nvoid think(int) { Serial.println(1); }", &["think.ino:2:", "Serial", "stand-in"]),
        ("\n\nvoid think(int) { analogRead(0); }", &["think.ino:3:", "stand-in"]),
        ("#include <Servo.h>", &["think.ino:1:", "Servo.h", "stand-in"]),
        ("void gone();\nvoid think(int) { gone(); }", &["undefined reference to `gone()'"]),
        ("volatile byte big[2000]; void think(int i) { big[i] = 1; }", &["RAM", "overflowed by"]),
        ("const byte BIG[14000] = {1}; void think(int i) { delay(BIG[i]); }", &["FLASH", "2,948"]),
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
