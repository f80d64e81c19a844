//! `coil generate`: shell completions and the manual page, from the definition of the options.

use std::io::{self, Write};

use clap::{Command, CommandFactory, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, Failure};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    #[command(subcommand)]
    what: What,
}

#[derive(Subcommand)]
enum What {
    /// Print a completion script
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page, in roff
    Manual,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    // Gathered first, because clap_complete panics on a closed pipe.
    let mut text = Vec::new();
    match options.what {
        What::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "coil", &mut text);
        }
        What::Manual => manual(&mut text)?,
    }
    Ok(io::stdout().write_all(&text)?)
}

/// One page for the game and all its subcommands.
fn manual(page: &mut impl Write) -> io::Result<()> {
    let mut coil = Cli::command().disable_help_subcommand(true);
    coil.build();
    let man = Man::new(coil.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;
    writeln!(page, ".SH SUBCOMMANDS")?;
    subcommands(&coil, page)?;
    man.render_version_section(page)
}

fn subcommands(parent: &Command, page: &mut impl Write) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            subcommands(command, page)?;
            continue;
        }
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SS {}", command.get_bin_name().unwrap_or(command.get_name()))?;
        // Within a subsection, each of those sections is a paragraph.
        for line in String::from_utf8_lossy(&sections).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(())
}
