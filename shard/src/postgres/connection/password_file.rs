//! libpq's password file, whose lines are `host:port:database:user:password`.

use std::fs;
use std::path::Path;

/// The password on the first line that matches a host, port, database and user.
pub(super) fn find(file: &Path, wanted: [&str; 4]) -> Option<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&fs::metadata(file).ok()?) & 0o077 != 0 {
        tracing::warn!("{} is ignored, as others may read it; `chmod 600` it", file.display());
        return None;
    }
    find_in(&String::from_utf8_lossy(&fs::read(file).ok()?), wanted)
}

fn find_in(text: &str, [hosts, ports, database, user]: [&str; 4]) -> Option<String> {
    let is_host = |field: &str| {
        hosts.split(',').any(|host| host == field || host.starts_with('/') && field == "localhost")
    };
    let lines = text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.starts_with('#'));
    lines.map(fields).find_map(|fields| {
        let [host, port, its_database, its_user, password, ..] = &fields[..] else { return None };
        let matches = [
            (host, is_host(host)),
            (port, ports.split(',').any(|it| it == port)),
            (its_database, its_database == database),
            (its_user, its_user == user),
        ];
        matches.iter().all(|(field, is_same)| *is_same || *field == "*").then(|| password.clone())
    })
}

/// A backslash keeps the next character from ending its field.
fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut characters) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            other => field.push(other),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_matching_line_gives_the_password() {
        let text =
            "#db:*:*:*:no\r\n\r\ndb:1:*:ada:a\\:b\\\\\r\nlocalhost:*:uo:*:socket\n*:*:*:ada:any";
        for (wanted, password) in [
            (["db", "1", "uo", "ada"], Some("a:b\\")),
            (["db", "2", "uo", "ada"], Some("any")),
            (["/tmp", "2", "uo", "bram"], Some("socket")),
            (["db", "1", "uo", "bram"], None),
        ] {
            assert_eq!(find_in(text, wanted).as_deref(), password);
        }
    }
}
