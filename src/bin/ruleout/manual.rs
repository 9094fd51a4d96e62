//! Shell completions and the man page, made from the same definitions as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(mut command: Command, shell: Shell, out: &mut impl Write) -> io::Result<()> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "ruleout", &mut script);
    out.write_all(&script)
}

/// One page for every verb, since `cargo install` leaves no place for a folder of them.
pub fn man_page(command: Command, out: &mut impl Write) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    for section in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_options_section]
    {
        section(&page, out)?;
    }
    writeln!(out, ".SH EXAMPLES\n{}.SH COMMANDS", verbatim(&command))?;
    verbs(&command, out)
}

fn verbs(parent: &Command, out: &mut impl Write) -> io::Result<()> {
    let mut children: Vec<&Command> = parent.get_subcommands().collect();
    children.sort_by_key(|child| child.get_display_order());
    for verb in children {
        if verb.has_subcommands() {
            verbs(verb, out)?;
            continue;
        }
        let shared = |flag: clap::Arg| {
            if ["help", "threads", "encoding"].contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag }
        };
        let page = Man::new(verb.clone().mut_args(shared));
        let mut roff = Vec::new();
        for section in [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section] {
            section(&page, &mut roff)?;
        }
        writeln!(out, ".SS {}", verb.get_bin_name().unwrap_or_default())?;
        for line in String::from_utf8_lossy(&roff).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        write!(out, ".PP\n{}", verbatim(verb))?;
    }
    Ok(())
}

/// A command's examples, line for line.
fn verbatim(command: &Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(".nf\n{}\n.fi\n", text.trim_start_matches("Examples:\n").replace('-', "\\-"))
}
