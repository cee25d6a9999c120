//! The stand-in does what the board's core does, at its cost.

use crate::{CHECK, Sketch, parse};

/// Plays a sketch that traps unless the `CHECK`s of `think` hold, and returns its warnings.
#[track_caller]
fn check(think: &str) -> String {
    let output = Sketch::thinking(&[CHECK, think].concat()).run();
    assert_eq!(parse(output.clone()).moves, 11);
    output.2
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
  CHECK(millis() - before - 7 <= 1 && micros() - fine - 7500 < 100);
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
    assert!(!check(think).contains("warning"));
}

#[test]
fn text_and_numbers_are_formatted_as_by_the_core() {
    check(
        r#"#define IS(call, wanted) call; CHECK(!strcmp(text, wanted))
const float TABLE[] PROGMEM = {0.5, 1.25};
volatile int n = -42;
void think(int) {
  char text[40];
  IS(itoa(n, text, 10), "-42"); IS(itoa(n, text, 16), "ffffffd6"); IS(utoa(B00001010, text, 2), "1010");
  IS(dtostrf(pgm_read_float(TABLE + 1) * n, 7, 2, text), " -52.50"); IS(dtostrf(-n / 1000.0, -6, 2, text), "0.04  ");
  IS(sprintf(text, "%d %4lu %02X%c%s%%", n, 7L, -n, '!', "ok"), "-42    7 2A!ok%");
  IS(sprintf(text, "%4d|%f", n * 1000), "-***|f");
  IS(snprintf(text, 4, "%d%d", n, n), "-42");
}"#,
    );
}

#[test]
fn strings_work_and_give_their_memory_back() {
    check(
        r#"volatile int n = 12;
void think(int) {
  void *const before = malloc(1);
  free(before);
  {
    String text = String(F(" at ")) + n + ',' + String(255, HEX) + " ";
    text += 7UL;
    CHECK(text == " at 12,ff 7" && text.length() == 11 && text[1] == 'a' && text.charAt(99) == 0);
    CHECK(text.indexOf('f') == 7 && text.lastIndexOf("f") == 8 && text.indexOf("x") == -1);
    CHECK(text.substring(4, 6).toInt() == n && text.startsWith(" a") && text.endsWith("7") && !text.endsWith(text + "7"));
    text.trim();
    text.replace("f", "<>");
    text.remove(0, 3);
    text.toUpperCase();
    CHECK(text == "12,<><> 7" && text < "2");
  }
  void *const after = malloc(1);
  free(after);
  CHECK(after == before);
}"#,
    );
}

#[test]
fn malloc_stacks_its_blocks_up_to_the_stacks_reserve() {
    let think = r#"void think(int) {
  char *volatile first = (char *)malloc(100), *volatile second = (char *)calloc(5, 2);
  CHECK(second == first + 108 && !second[9]);
  free(first);
  char *volatile third = (char *)malloc(1), *volatile too_large = (char *)malloc(1400);
  CHECK(third == second + 20 && realloc(third, 200) == third && !too_large);
  free(third);
  free(second);
  second = (char *)malloc(4);
  CHECK(second == first);
  free(second);
}"#;
    let profile = Sketch::thinking(&[CHECK, think].concat()).profile();
    assert_eq!(profile.heap_bytes, 108 + 20 + 208);
    assert!(profile.stack_bytes <= profile.stack_bound_bytes.unwrap());
}

#[test]
fn new_has_256_bytes_and_gets_none_back() {
    let think = |bytes| {
        format!("char *volatile it;\nvoid think(int) {{ delete[] (it = new char[{bytes}]); }}")
    };
    assert_eq!(Sketch::thinking(&think(16)).profile().moves, 11);
    Sketch::thinking(&think(17)).assert_fails(&[
        "256 bytes",
        "`delete` frees nothing",
        "think.ino:2",
    ]);
}

#[test]
fn random_draws_the_cores_numbers() {
    // These are the first values of xorshift32 from 1.
    check(
        "void think(int moves) { if (!moves) CHECK(random(INT32_MAX) == 270369 && random(1000) == 67634689 % 1000); }",
    );
}

#[test]
fn the_clock_is_slow_and_the_generator_quick_as_in_the_core() {
    let cycles = |call: &str| {
        let think = format!(
            "volatile long sink;\nvoid think(int moves) {{ if (!moves) delay(3000); sink = {call}; }}"
        );
        let flags = "--boards board.txt --no-save --format json";
        parse(Sketch::thinking(&think).run_with(flags)).cycles.median.unwrap()
    };
    let [nothing, millis, random] = ["0", "millis()", "random(4)"].map(cycles);
    assert!((800..1300).contains(&(millis - nothing)), "{millis} and {nothing}");
    assert!(random.abs_diff(nothing) < 60, "{random} and {nothing}");
}

#[test]
fn the_c_library_works_but_is_said_not_to_be_the_cores() {
    let think = r#"volatile float two = 2;
void think(int moves) {
  static_assert(sizeof sqrt(two) == 4 && sizeof sqrt(moves) == 8, "");
  CHECK(abs(sqrt(two) - 1.4142f) < 0.001f && abs(-two / 4) == 0.5f);
  static String kept;
  srand(moves);
  CHECK(rand() != rand() && strtol("99999999999", 0, 10) == INT32_MAX);
}"#;
    let output = Sketch::thinking(&[CHECK, think].concat()).run();
    assert!(
        output.2.contains("has atexit, rand, sqrtf, srand, strtol from the C library"),
        "{}",
        output.2
    );
    let profile = parse(output);
    let remark = |name| profile.functions.iter().find(|it| it.name == name).unwrap().remark.clone();
    assert_eq!([remark("strtol"), remark("think")], [Some("not the core's code".into()), None]);
    assert!(profile.stack_bytes <= profile.stack_bound_bytes.unwrap());
}

#[test]
fn what_a_sketch_prints_becomes_notes_at_its_move() {
    let think = r#"void think(int moves) {
  Serial.begin(115200);
  if (moves == 2) Serial.print(F("at ")), Serial.print(-moves), Serial.print(' '), Serial.println(255, HEX), Serial.println(1.5);
  if (moves == 3) WebHID.send(0x50, 0x80, 'c', 'o', 'n', 's', 'o', 'l'), WebHID.send(0x50, 0, 'e', '\n');
  if (moves == 4 || moves == 5) printf(" open %d", moves);
}"#;
    let profile = Sketch::thinking(think).profile();
    let notes = Vec::from_iter(profile.games[0].notes.iter().map(|(at, text)| (*at, &text[..])));
    assert_eq!(
        notes,
        [(2, "at -2 FF"), (2, "1.50"), (3, "console"), (4, " open 4"), (5, " open 5")]
    );
}

#[test]
fn printing_waits_for_the_serial_port_and_for_usb() {
    let milliseconds = |print: &str| {
        let think = format!("void think(int moves) {{ if (moves == 4) {{ {print} }} }}");
        Sketch::thinking(&think).profile().cycles.max.unwrap() / 48_000
    };
    assert_eq!(milliseconds(r#"Serial.begin(9600); Serial.print("0123456789abcdef");"#), 15);
    // The computer fetches a report every 10 ms, and the DIR is the fourth.
    assert!(
        (20..=30).contains(&milliseconds("for (int i = 0; i < 3; i++) WebHID.send(0x50, 0, 'x');"))
    );
}
