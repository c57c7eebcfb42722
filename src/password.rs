//! Asking for a password, so that it need not stand in a command line.

use std::io::{self, BufRead, BufReader, IsTerminal};

use anyhow::{Context, ensure};
use encoding_rs_io::DecodeReaderBytes;

/// Prompts without echo at a terminal, or else reads one line of standard input.
pub(crate) fn read(prompt: &str) -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        return rpassword::prompt_password(prompt)
            .context("cannot read a password from the terminal");
    }
    let mut line = String::new();
    BufReader::new(DecodeReaderBytes::new(io::stdin()))
        .read_line(&mut line)
        .context("cannot read a password from standard input")?;
    let password = line.trim_end_matches(['\r', '\n']);
    ensure!(!password.is_empty(), "standard input held no password");
    Ok(password.into())
}
