//! A database's URL, whose password must never be shown.

use std::fmt;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Deserialize;

/// It is checked only when it is used, as a parser's complaint would quote it.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(transparent)]
pub(crate) struct DatabaseUrl(pub(crate) String);

impl DatabaseUrl {
    pub(super) fn from_environment() -> Option<Self> {
        let url = std::env::var_os("RUNEWIRE_DATABASE")?;
        Some(Self(url.to_string_lossy().into())).filter(|url| !url.is_empty())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }
}

impl From<String> for DatabaseUrl {
    fn from(url: String) -> Self {
        Self(url)
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DatabaseUrl").finish_non_exhaustive()
    }
}

/// Reads a folder's path. A URL in its place would otherwise become a folder, password and all.
pub(crate) fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_string_lossy() {
        text if text.starts_with("postgres") && text.contains("://") => {
            Err("this must be a folder; a URL goes after --database")
        }
        _ => Ok(path.clone()),
    })
}

/// Blanks the password of any URL that a message quotes from an argument or a config file.
pub(crate) fn without_passwords(message: &str) -> String {
    message.split_inclusive('\n').map(line_without_password).collect()
}

fn line_without_password(line: &str) -> String {
    let mut line = line.to_owned();
    if let Some(start) = line.find("password=").map(|at| at + "password=".len()) {
        line.replace_range(start..line.trim_end().len(), "***");
    }
    if let Some(user) = line.find("://").map(|at| at + "://".len())
        && let Some(colon) = line[user..].find([':', '@']).map(|at| user + at)
        && line[colon..].starts_with(':')
        && let Some(end) = line.rfind('@').filter(|end| *end > colon)
    {
        line.replace_range(colon + 1..end, "***");
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_passwords_are_blanked() {
        for (message, safe) in [
            ("3 | db = \"postgres://a:p@s:s@db/uo\n  ^", "3 | db = \"postgres://a:***@db/uo\n  ^"),
            ("'postgres://db/uo?password=p@ss' found\n", "'postgres://db/uo?password=***\n"),
            ("postgres://a@db:5432/uo: user \"a@b\"", "postgres://a@db:5432/uo: user \"a@b\""),
            ("http://127.0.0.1:9593/metrics", "http://127.0.0.1:9593/metrics"),
        ] {
            assert_eq!(without_passwords(message), safe);
        }
    }
}
