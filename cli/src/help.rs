//! The layout of `--help`. These methods are meant for `#[command(…)]`.

use std::fmt::Write;

use anyhow::Context;
use clap::Command;

/// A heading, and the names of the commands below it.
pub type Job = (&'static str, &'static [&'static str]);

/// Additions to a command's help.
pub trait Help {
    /// Shows these command lines before the flags.
    #[must_use]
    fn examples<const N: usize>(self, lines: [&str; N]) -> Self;

    /// Lists the commands by job, where clap would give one list.
    #[must_use]
    fn jobs(self, jobs: &[Job]) -> Self;
}

impl Help for Command {
    fn examples<const N: usize>(self, lines: [&str; N]) -> Self {
        let examples = format!("{}\n  {}", heading(&self, "Examples"), lines.join("\n  "));
        self.before_help(examples).help_template(
            "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}",
        )
    }

    fn jobs(self, jobs: &[Job]) -> Self {
        let width = self.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
        let literal = self.get_styles().get_literal();
        let mut list = String::new();
        for (job, names) in jobs {
            _ = writeln!(list, "{}", heading(&self, job));
            for name in *names {
                let about = self.find_subcommand(name).and_then(Self::get_about);
                let about = about.expect("a job lists only commands that say what they do");
                _ = writeln!(list, "  {literal}{name:width$}{literal:#}  {about}");
            }
            list.push('\n');
        }
        let options = heading(&self, "Options");
        self.help_template(format!(
            "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{options}\n{{options}}{{after-help}}"
        ))
    }
}

fn heading(command: &Command, text: &str) -> String {
    let style = command.get_styles().get_header();
    format!("{style}{text}:{style:#}")
}

/// Checks that each of a program's commands has examples, and that the program takes them.
pub fn check_examples(program: &Command) -> anyhow::Result<()> {
    for command in program.get_subcommands() {
        let examples = command.get_before_help().with_context(|| format!("{command} has none"))?;
        for line in examples.to_string().lines().skip(1) {
            let words = shlex::split(line).with_context(|| format!("`{line}` is badly quoted"))?;
            program.clone().try_get_matches_from(words.into_iter().take_while(|it| it != ">"))?;
        }
    }
    Ok(())
}
