//! Finds links of the manual that lead nowhere, and mentions of its pages elsewhere that do.

use std::{fs, path::Path};

use anyhow::ensure;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use xshell::{Shell, cmd};

use crate::root;

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let _in_root = shell.push_dir(root());
    let mut broken = Vec::new();
    for page in cmd!(shell, "git ls-files *.md").read()?.lines() {
        let links = broken_links(&root().join(page))?;
        broken.extend(links.iter().map(|link| format!("{page}: {link}")));
    }
    let mentions = cmd!(shell, "git grep --only-matching -E docs/[a-z/-]+[.]md").read()?;
    let is_missing = |it: &&str| it.split_once(':').is_some_and(|it| !shell.path_exists(it.1));
    broken.extend(mentions.lines().filter(is_missing).map(str::to_owned));
    ensure!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
    Ok(())
}

/// The links of a page to files or headings that do not exist. Those to other sites are not tried.
fn broken_links(page: &Path) -> anyhow::Result<Vec<String>> {
    let text = fs::read_to_string(page)?;
    let links = Parser::new_ext(&text, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let is_broken = |link: &String| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
        let has_anchor = |text: String| anchors(&text).iter().any(|it| it == anchor);
        if anchor.is_empty() {
            !target.exists()
        } else {
            !fs::read_to_string(target).is_ok_and(has_anchor)
        }
    };
    Ok(links.map(String::from).filter(|it| !it.contains("://")).filter(is_broken).collect())
}

/// The anchors that GitHub gives to the headings.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(part) | Event::Code(part) => words += &part.to_lowercase(),
            Event::End(TagEnd::Heading(_)) => {
                words.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(words.replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn it_finds_a_missing_file_and_a_missing_heading() {
    let shell = Shell::new().unwrap();
    let folder = shell.create_temp_dir().unwrap();
    let page = folder.path().join("a.md");
    let text = "# Will `it` fit?\n[a](#will-it-fit) [b](a.md#will-it) ![c](c.png) [d](a.md) [e](https://e)";
    fs::write(&page, text).unwrap();
    assert_eq!(broken_links(&page).unwrap(), ["a.md#will-it", "c.png"]);
}
