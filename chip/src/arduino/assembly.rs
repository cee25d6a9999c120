//! Turns rustc's assembly into a file that the Arduino IDE's GCC takes, and that is the same on
//! every machine.

use std::collections::HashMap;

use crate::symbols::short_name;

/// The file's first words, by which a later export knows that it may replace the file.
pub const START: &str = "/* snakelab's ";
const ENTRY: &str = "snakelab_answer";

/// Directives that an older assembler rejects, or that only describe the build.
const DROPPED: [&str; 5] = [".attribute", ".file", ".ident", ".cfi_", ".hidden"];

pub fn for_gcc(rustc: &str, strategy: &str) -> String {
    let mut text = format!(
        "{START}`{strategy}`, compiled from Rust for RV32EC. Do not edit it:\n   \
         `snakelab-chip sketch {strategy}` writes it. snakelab is under the MIT licence. */\n\n"
    );
    let mut names = HashMap::new();
    for line in rustc.lines().filter(|line| is_kept(line.trim_start())) {
        match line.trim_start().strip_prefix(".section") {
            Some(section) => text += plain_section(section.trim_start()),
            // The core fetches whole words, so a word-aligned loop takes the same time wherever it
            // is linked.
            None if line.split_whitespace().eq([".p2align", "1"]) => text += "\t.p2align\t2",
            None if is_text(line) => text += line,
            None => text += &renamed(line, &mut names),
        }
        text.push('\n');
    }
    text + include_str!("../../arduino/template/memory.S")
}

fn is_kept(line: &str) -> bool {
    let exports_more = line.starts_with(".globl") && !line.ends_with(ENTRY);
    !(line.is_empty() || exports_more || DROPPED.iter().any(|start| line.starts_with(start)))
}

fn is_text(line: &str) -> bool {
    line.trim_start().starts_with(".asci")
}

/// Maps one of rustc's sections to a standard one. The board's linker script would otherwise put
/// small constants (`.srodata`) in RAM.
fn plain_section(name: &str) -> &'static str {
    let is = |kinds: &[&str]| kinds.iter().any(|kind| name.starts_with(kind));
    match () {
        _ if is(&[".bss", ".sbss"]) => "\t.section .bss",
        _ if is(&[".data", ".sdata"]) => "\t.section .data",
        _ if is(&[".rodata", ".srodata"]) => "\t.section .rodata",
        _ => "\n\t.text",
    }
}

/// Replaces Rust's mangled symbols in a line with readable ones. Mangled symbols contain hashes
/// that depend on the build folder, and characters that break the C preprocessor.
fn renamed(line: &str, names: &mut HashMap<String, String>) -> String {
    let is_in_symbol =
        |character: char| character.is_ascii_alphanumeric() || "_.$".contains(character);
    let rename = |piece: &str| {
        let symbol = piece.trim_end_matches(|character| !is_in_symbol(character));
        if !["_ZN", "_R", ".Lanon", ".Lswitch"].iter().any(|start| symbol.starts_with(start)) {
            return piece.to_owned();
        }
        let number = names.len();
        let name = names.entry(symbol.to_owned()).or_insert_with(|| readable(symbol, number));
        format!("{name}{}", &piece[symbol.len()..])
    };
    line.split_inclusive(|character| !is_in_symbol(character)).map(rename).collect()
}

fn readable(symbol: &str, number: usize) -> String {
    if symbol.starts_with(".L") {
        return format!(".Lconstant_{number}");
    }
    let path = short_name(&addr2line::demangle_auto(symbol.into(), None));
    let words =
        path.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    format!("{}_{number}", words[words.len().saturating_sub(2)..].join("_"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_entry_is_exported_and_no_hash_is_left() {
        let rustc = "\t.attribute\t4, 4\n\t.section\t.text._ZN1a1b1c17h0123456789abcdefE,\"ax\"\n\
            \t.globl\t_ZN1a1b1c17h0123456789abcdefE\n_ZN1a1b1c17h0123456789abcdefE:\n\
            \tlui\ta0, %hi(.Lanon.77aa.0+4)\n\t.globl\tsnakelab_answer\n\
            \tcall\t_ZN1a1b1c17h0123456789abcdefE\n\t.section\t.srodata.cst8\n\t.ascii\t\"_R \"\n";
        let expected = "\t.text\nb_c_0:\n\tlui\ta0, %hi(.Lconstant_1+4)\n\t.globl\tsnakelab_answer\n\
            \tcall\tb_c_0\n\t.section .rodata\n\t.ascii\t\"_R \"\n";
        let text = super::for_gcc(rustc, "area");
        assert!(text.contains(expected) && !text.contains("attribute"), "{text}");
    }
}
