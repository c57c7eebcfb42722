use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;

use runewire::testing::internals::Host;

use crate::server::{Server, Setup, Signal};
use crate::socket::connect;

fn start() -> (Server, SocketAddr) {
    let server = Setup::new().args(&["--metrics", "127.0.0.1:0"]).start();
    let address = server.metrics_address();
    (server, address)
}

fn request(address: SocketAddr, line: &str) -> String {
    let (mut socket, mut page) = (connect(address), String::new());
    socket.write_all(format!("{line} HTTP/1.1\r\nHost: test\r\n\r\n").as_bytes()).unwrap();
    socket.read_to_string(&mut page).unwrap();
    page
}

#[test]
fn metrics_count_what_happened_and_a_storm_of_refusals_is_logged_briefly() {
    let (mut server, address) = start();
    let mut ada = server.join("Ada");
    (0..100).for_each(|_| ada.send_bytes(&[0xAD, 0, 4, 0]));
    ada.sync();

    let page = request(address, "GET /metrics");
    for line in [
        "runewire_accepted_connections_total 2",
        "runewire_packets_total{from=\"server\",opcode=\"0x1B\"} 1",
        "runewire_packet_bytes_total{from=\"client\",opcode=\"0xAD\"} 400",
        "runewire_refusals_total{reason=\"malformed packet\"} 100",
        "runewire_save_lag_seconds ",
        "runewire_connections ",
    ] {
        assert!(page.contains(line), "no {line} in {page}");
    }
    server.stop(Signal::SIGTERM);
    assert!((1..100).contains(&server.log().matches("malformed packet").count()));
}

#[test]
fn a_head_request_gets_the_length_and_no_body() {
    let (_server, address) = start();
    let head = request(address, "HEAD /metrics");
    assert!(head.starts_with("HTTP/1.1 200") && head.ends_with("\r\n\r\n"), "{head}");
    assert!(head.contains("Content-Length: ") && !head.contains("Content-Length: 0"), "{head}");
    assert!(request(address, "GET /other").starts_with("HTTP/1.1 404"));
}

#[test]
fn a_scrape_does_not_wait_for_idle_sockets() {
    let (_server, address) = start();
    let idle: Vec<_> = (0..50).map(|_| connect(address)).collect();
    assert!(request(address, "GET /metrics").ends_with("# EOF\n"));
    idle[49].set_nonblocking(true).unwrap();
    let still_open = idle[49].peek(&mut [0]).map_err(|error| error.kind());
    assert_eq!(still_open, Err(ErrorKind::WouldBlock), "the scrape was answered first");
    assert_eq!(idle[0].peek(&mut [0]).unwrap_or(0), 0, "the oldest made room");
}
