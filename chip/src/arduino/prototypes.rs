//! Declares a sketch's functions before the first of them, as the Arduino IDE does, so that one can
//! be called above its definition.

use anyhow::Context;
use tree_sitter::{Node, Parser};

/// Adds prototypes to the preprocessor's output for the joined tabs.
pub fn add(preprocessed: &str) -> anyhow::Result<String> {
    let tabs = Tabs::of(preprocessed);
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_cpp::LANGUAGE.into())?;
    let tree = parser.parse(&tabs.code, None).context("cannot parse the sketch")?;
    let root = tree.root_node();
    let items: Vec<Node<'_>> = root.named_children(&mut root.walk()).collect();
    let text = |node: Node<'_>| &tabs.code[node.byte_range()];
    let functions: Vec<Function<'_>> =
        items.iter().filter_map(|&item| Function::of(item)).collect();

    let mut prototypes = String::new();
    for function in &functions {
        let start = function.item.start_byte();
        let prototype = format!("{};", &tabs.code[start..function.body.start_byte()]);
        let is_it = |&item: &Node<'_>| {
            let declaration = text(item).trim_start_matches("extern \"C\"");
            visible(declaration).eq(visible(&prototype))
        };
        let is_needed = || {
            let mut words = tabs.code[..start].split(|it: char| !it.is_alphanumeric() && it != '_');
            words.any(|word| word == text(function.name))
        };
        // The IDE takes any `=` for a default argument, which must not be given twice.
        if !prototype.contains('=')
            && !items.iter().any(is_it)
            && (function.is_plain || is_needed())
        {
            prototypes += &(tabs.line_marker(start) + &prototype);
        }
    }
    // The IDE also looks for a function's address in the variables before the first function.
    let needs_prototypes = |item: &&Node<'_>| {
        functions.iter().any(|function| {
            let name = text(function.name);
            let uses = [format!("&{name}"), format!("({name})")];
            let is_used = || uses.iter().any(|it| text(**item).contains(it));
            function.item == **item || item.kind() == "declaration" && is_used()
        })
    };
    let Some(first) = items.iter().find(needs_prototypes) else {
        return Ok(preprocessed.to_owned());
    };
    let (before, after) = preprocessed.split_at(first.start_byte());
    Ok([before, &prototypes, &tabs.line_marker(before.len()), after].concat())
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}

/// The tabs' own part of the preprocessor's output.
struct Tabs<'a> {
    /// The output with spaces in place of headers and directives, so that offsets are unchanged.
    code: String,
    /// The quoted file and the number of each line of the output.
    origins: Vec<(&'a str, u32)>,
}

impl<'a> Tabs<'a> {
    fn of(preprocessed: &'a str) -> Self {
        let mut tabs = Self { code: String::new(), origins: Vec::new() };
        let mut origin = ("\"\"", 1);
        let mut include_depth = 0;
        for line in preprocessed.split_terminator('\n') {
            tabs.origins.push(origin);
            origin.1 += 1;
            if let Some((number, file, flags)) = parse_line_marker(line) {
                origin = (file, number);
                // GCC's flag 1 enters a header, and its flag 2 leaves one.
                include_depth += i32::from(flags.contains('1')) - i32::from(flags.contains('2'));
            }
            match include_depth == 0 && !line.starts_with('#') {
                true => tabs.code += line,
                false => tabs.code += &" ".repeat(line.len()),
            }
            tabs.code.push('\n');
        }
        tabs
    }

    /// A directive, on a line of its own, that gives what follows the line of the code at `offset`.
    fn line_marker(&self, offset: usize) -> String {
        let (file, number) = self.origins[self.code[..offset].matches('\n').count()];
        format!("\n# {number} {file}\n")
    }
}

/// Splits `# 12 "file" 1 3` into its number, quoted file and flags.
fn parse_line_marker(line: &str) -> Option<(u32, &str, &str)> {
    let (number, rest) = line.strip_prefix("# ")?.split_once(' ')?;
    let (file, flags) = rest.split_at(rest.rfind('"')? + 1);
    Some((number.parse().ok()?, file, flags))
}

/// The definition of a function that is in no class or namespace.
struct Function<'tree> {
    /// The definition, with any `template` or `extern "C"` before it.
    item: Node<'tree>,
    name: Node<'tree>,
    body: Node<'tree>,
    /// The IDE overlooks a function whose name is not on its first line. It gets a prototype here if
    /// it needs one, since another version of the IDE may not overlook it.
    is_plain: bool,
}

impl<'tree> Function<'tree> {
    fn of(item: Node<'tree>) -> Option<Self> {
        let last_child = |node: Node<'tree>| node.named_children(&mut node.walk()).last();
        let definition = match item.kind() {
            "template_declaration" | "linkage_specification" => last_child(item)?,
            _ => item,
        };
        if definition.kind() != "function_definition" {
            return None;
        }
        // The `*` or `&` of the result's type wraps the function's declarator.
        let mut declarator = definition.child_by_field_name("declarator")?;
        while declarator.kind() != "function_declarator" {
            declarator = last_child(declarator)?;
        }
        let name = declarator.child_by_field_name("declarator")?;
        let is_plain = name.start_position().row == definition.start_position().row;
        let body = definition.child_by_field_name("body")?;
        let is_free = ["identifier", "operator_name"].contains(&name.kind());
        is_free.then_some(Self { item, name, body, is_plain })
    }
}
