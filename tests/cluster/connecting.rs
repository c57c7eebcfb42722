//! URLs, passwords and TLS, against a real server.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::postgres::{DATABASE_PASSWORD, TestDatabase};
use crate::processes::run;
use crate::server::closed_port;

#[test]
fn no_mistake_shows_the_password() {
    let (folder, (_socket, address)) = (tempfile::tempdir().unwrap(), closed_port());
    let url = format!("postgres://ada:hunter2@{address}/uo");
    fs::write(folder.path().join("open.toml"), format!("[server]\ndatabase = \"{url}")).unwrap();
    fs::write(folder.path().join("misspelt.toml"), format!("[server]\ndatabse = '{url}'")).unwrap();
    for (arguments, phrase) in [
        ("serve --listen 127.0.0.1:0".into(), format!("postgres://ada@{address}/uo")),
        ("serve --help".into(), "RUNEWIRE_DATABASE".into()),
        ("config".into(), "takeover_seconds".into()),
        ("account list --config open.toml".into(), "line 2".into()),
        ("account list --config misspelt.toml".into(), "databse".into()),
        (format!("account list --data {url}"), "--database".into()),
        (format!("backup {url}"), "--database".into()),
        (format!("migrate {url}"), "unexpected argument".into()),
    ] {
        let ran = run(folder.path(), &url, &arguments);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains(&phrase) && !said.contains("hunter2"), "{arguments}: {said}");
    }
    run(folder.path(), "", "serve --standby").assert(false, &["need a database"]);
}

#[test]
fn libpqs_password_file_and_tls_modes_are_followed() {
    let Some(database) = TestDatabase::on_own_server() else { return };
    let home = tempfile::tempdir().unwrap();
    let list = |url: &str| run(home.path(), url, "account list");

    let bare = database.url.replace(&format!(":{DATABASE_PASSWORD}"), "");
    list(&bare).assert(false, &["password"]);
    let file = home.path().join(".pgpass");
    fs::write(&file, format!("*:*:*:runewire:{DATABASE_PASSWORD}\n")).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    list(&bare).assert(true, &[]);
    list(&format!("{bare}?sslmode=require")).assert(false, &["does not support TLS"]);

    // As PostgreSQL's manual makes them.
    for name in ["server", "other"] {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
        database.run("openssl", &format!("req -x509 -nodes {key} -subj /CN=localhost -out data/{name}.crt -keyout data/{name}.key"));
    }
    database.configure("ssl = on");
    fs::write(database.folder().join("data/pg_hba.conf"), "hostssl all all all scram-sha-256\n")
        .unwrap();
    database.crash();
    database.start();
    let root = |name| format!("sslrootcert={}/data/{name}.crt", database.folder().display());
    let named = bare.replace("127.0.0.1", "localhost");
    for (url, complaint) in [
        (bare.clone(), None),
        (format!("{bare}?sslmode=require"), None),
        (format!("{bare}?sslmode=verify-ca&{}", root("server")), None),
        (format!("{named}?sslmode=verify-full&{}", root("server")), None),
        (format!("{bare}?sslmode=disable"), Some("no encryption")),
        (format!("{bare}?sslmode=verify-full&{}", root("server")), Some("not valid for name")),
        (format!("{bare}?sslmode=require&{}", root("other")), Some("invalid peer certificate")),
        (format!("{named}?sslmode=verify-full"), Some("sslrootcert")),
    ] {
        list(&url).assert(complaint.is_none(), complaint.as_slice());
    }
}

#[test]
fn a_database_from_a_later_release_is_left_alone() {
    let Some(database) = TestDatabase::new() else { return };
    let home = tempfile::tempdir().unwrap();
    run(home.path(), &database.url, "account list").assert(true, &[]);
    database.sql("UPDATE runewire_format SET version = 99");
    run(home.path(), &database.url, "account add ada").assert(false, &["format 99", "newer"]);
    assert_eq!(database.sql("SELECT count(*) FROM accounts"), "0");
}

#[test]
fn tables_go_to_the_schema_that_is_named_or_else_to_one_that_the_role_may_use() {
    let Some(database) = TestDatabase::on_own_server() else { return };
    let home = tempfile::tempdir().unwrap();
    database.sql(&format!(
        "CREATE ROLE humble LOGIN PASSWORD '{DATABASE_PASSWORD}'; GRANT CREATE ON SCHEMA public TO humble"
    ));
    for (url, schema) in [
        (format!("{}?options=-c%20search_path%3Dgame", database.url), "game"),
        (database.url.replace("//runewire:", "//humble:"), "public"),
    ] {
        run(home.path(), &url, "account add ada").assert(true, &[]);
        assert_eq!(database.sql(&format!("SELECT name FROM {schema}.accounts")), "ada");
    }
}
