//! libpq's URLs and environment variables.
//!
//! The driver reads most of a URL, but not the environment, the password file or libpq's TLS
//! settings. No error here quotes the URL, since any part of a malformed one may be its password.

use std::collections::BTreeMap;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::Host;

use super::password_file;
use super::tls::Tls;
use crate::error::Error;

const DEFAULT_PORT: &str = "5432";
const DEFAULT_HOST: &str = if cfg!(unix) { "/var/run/postgresql,/tmp" } else { "localhost" };

/// The settings that are understood, and the variable that stands in for each.
const SETTINGS: &[(&str, Option<&str>)] = &[
    ("application_name", Some("PGAPPNAME")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("dbname", Some("PGDATABASE")),
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("keepalives", None),
    ("keepalives_count", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS")),
    ("options", Some("PGOPTIONS")),
    ("passfile", Some("PGPASSFILE")),
    ("password", Some("PGPASSWORD")),
    ("port", Some("PGPORT")),
    ("sslcert", Some("PGSSLCERT")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS")),
    ("tcp_user_timeout", None),
    ("user", Some("PGUSER")),
];

type Settings = BTreeMap<&'static str, String>;
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(crate) struct Url {
    pub(super) config: Config,
    pub(super) tls: Tls,
    pub(super) without_password: String,
}

impl Url {
    pub(crate) fn parse(url: &str, environment: Environment<'_>) -> Result<Self, Error> {
        let (head, query) = url.trim().split_once('?').unwrap_or((url.trim(), ""));
        let mut settings = settings_in_head(head)?;
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            settings.extend([setting_in_query(pair)?]);
        }
        settings.retain(|_, value| !value.is_empty());
        fill_in(&mut settings, environment);

        let mut file =
            |key| settings.remove(key).map(PathBuf::from).or_else(|| usual_file(key, environment));
        let (passwords, roots) = (file("passfile"), file("sslrootcert"));
        let identity = file("sslcert").zip(file("sslkey"));
        let tls = Tls::new(settings.remove("sslmode").as_deref(), roots, identity)?;

        let host = settings.get("host").unwrap_or_else(|| &settings["hostaddr"]).clone();
        let [port, database, user] = ["port", "dbname", "user"].map(|key| settings[key].clone());
        if !settings.contains_key("password") {
            let found = passwords
                .and_then(|file| password_file::find(&file, [&host, &port, &database, &user]));
            settings.extend(found.map(|password| ("password", password)));
        }
        let mut config = driver_config(&settings)?;
        config.ssl_mode(tls.driver_mode());
        Ok(Self {
            config,
            tls,
            without_password: format!("postgres://{user}@{host}:{port}/{database}"),
        })
    }
}

fn invalid(why: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the database URL {why}"))
}

fn malformed() -> Error {
    invalid("is malformed; in a password, write @ as %40, / as %2F, ? as %3F and % as %25")
}

fn settings_in_head(head: &str) -> Result<Settings, Error> {
    if !["postgres://", "postgresql://"].iter().any(|scheme| head.starts_with(scheme)) {
        return Err(invalid("must look like postgres://USER@HOST/DATABASE"));
    }
    let parsed: Config = head.parse().map_err(|_| malformed())?;
    if head.matches('@').count() > 1 {
        return Err(malformed());
    }
    let hosts = parsed.get_hosts().iter().map(|host| match host {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    });
    let mut ports: Vec<_> = parsed.get_ports().iter().map(u16::to_string).collect();
    // The driver fills in the default, which PGPORT outranks.
    if ports.iter().all(|port| port == DEFAULT_PORT) && !head.contains(&format!(":{DEFAULT_PORT}"))
    {
        ports.clear();
    }
    Ok(Settings::from([
        ("host", hosts.collect::<Vec<_>>().join(",")),
        ("port", ports.join(",")),
        ("dbname", parsed.get_dbname().unwrap_or_default().into()),
        ("user", parsed.get_user().unwrap_or_default().into()),
        ("password", String::from_utf8_lossy(parsed.get_password().unwrap_or_default()).into()),
    ]))
}

fn setting_in_query(pair: &str) -> Result<(&'static str, String), Error> {
    let (key, value) = pair.split_once('=').ok_or_else(malformed)?;
    let known = || SETTINGS.iter().map(|(known, _)| *known);
    let Some(key) = known().find(|known| *known == key) else {
        let known = known().collect::<Vec<_>>().join(", ");
        return Err(invalid(format!("has a parameter that is not one of {known}")));
    };
    Ok((key, percent_decode_str(value).decode_utf8().map_err(|_| malformed())?.into()))
}

/// Adds what the environment says, and then the defaults.
fn fill_in(settings: &mut Settings, environment: Environment<'_>) {
    for (key, variable) in SETTINGS {
        if let Some(value) = variable.and_then(environment).filter(|value| !value.is_empty()) {
            settings.entry(key).or_insert(value);
        }
    }
    if !settings.contains_key("hostaddr") {
        settings.entry("host").or_insert(DEFAULT_HOST.into());
    }
    let user =
        settings.entry("user").or_insert_with(|| whoami::username().unwrap_or_default()).clone();
    settings.entry("dbname").or_insert(user);
    settings.entry("port").or_insert(DEFAULT_PORT.into());
    settings.entry("application_name").or_insert("runewire".into());
}

/// The file that libpq uses for a setting that is not given, if it is there.
fn usual_file(key: &str, environment: Environment<'_>) -> Option<PathBuf> {
    let (home, folder) =
        if cfg!(windows) { ("APPDATA", "postgresql") } else { ("HOME", ".postgresql") };
    let home = PathBuf::from(environment(home)?);
    let file = match key {
        "passfile" if cfg!(windows) => home.join(folder).join("pgpass.conf"),
        "passfile" => home.join(".pgpass"),
        "sslrootcert" => home.join(folder).join("root.crt"),
        "sslcert" => home.join(folder).join("postgresql.crt"),
        _ => home.join(folder).join("postgresql.key"),
    };
    file.exists().then_some(file)
}

fn driver_config(settings: &Settings) -> Result<Config, Error> {
    let pairs = settings.iter().map(|(key, value)| {
        let key = if *key == "keepalives_count" { "keepalives_retries" } else { key };
        format!("{key}='{}' ", value.replace('\\', r"\\").replace('\'', r"\'"))
    });
    // The cause names the setting, and never its value.
    pairs.collect::<String>().parse().map_err(|error: tokio_postgres::Error| {
        invalid(
            std::error::Error::source(&error)
                .map_or("is malformed".into(), |why| format!("has an {why}")),
        )
    })
}

#[cfg(test)]
mod tests {
    use tokio_postgres::config::SslMode;

    use super::*;

    fn parse(url: &str, variables: &[(&str, &str)]) -> Result<Url, Error> {
        Url::parse(url, &|name| variables.iter().find(|it| it.0 == name).map(|it| it.1.into()))
    }

    #[test]
    fn the_query_outranks_the_head_which_outranks_the_environment() {
        let variables =
            [("PGPORT", "7"), ("PGUSER", "env"), ("PGPASSWORD", "it's\\"), ("PGHOST", "e")];
        for (url, expected) in [
            ("postgres://", "postgres://env@e:7/env"),
            ("postgresql://ada@db/uo", "postgres://ada@db:7/uo"),
            (" postgres://db:5432/uo?user=a@b\r\n", "postgres://a@b@db:5432/uo"),
            (
                "postgres://ada@db:1/uo?host=other&port=2&keepalives_count=3",
                "postgres://ada@other:2/uo",
            ),
            ("postgres://a:1,b:2/uo", "postgres://env@a,b:1,2/uo"),
        ] {
            let url = parse(url, &variables).unwrap();
            assert_eq!(url.without_password, expected);
            assert_eq!(url.config.get_password(), Some(&b"it's\\"[..]));
        }
        let url = parse("postgres://ada:p%40ss@db/uo?sslmode=require", &variables).unwrap();
        assert_eq!(url.config.get_password(), Some(&b"p@ss"[..]));
        assert_eq!(url.config.get_ssl_mode(), SslMode::Require);
    }

    #[test]
    fn no_refusal_quotes_a_password() {
        for url in [
            "postgres://ada:hunter@hunter@db/uo",
            "postgres://ada:hunter?hunter@db/uo",
            "postgres://ada:1?hunter=hunter@db/uo",
            "postgres://ada:hunter/uo",
            "postgres://ada:hunter@db/uo?sslmode=hunter",
            "postgres://ada:hunter@db/uo?port=hunter",
            "mysql://ada:hunter@db/uo",
            "host=db password=hunter",
        ] {
            let refusal = parse(url, &[]).err().unwrap_or_else(|| panic!("{url} was accepted"));
            assert!(!format!("{refusal} {refusal:?}").contains("hunter"), "{refusal}");
        }
    }
}
