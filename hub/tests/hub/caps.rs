use runewire_core::ClientVersion;
use runewire_core::connection::ClientConnection;
use runewire_core::packet::ClientPacket;
use runewire_core::packet::login::AccountLogin;
use runewire_core::service::{ConnectionId, Service};
use runewire_hub::transport::{ProxyProtocol, WebSocket};
use runewire_hub::{Game, Hub, Limits, Network};

use crate::rig::*;

const HOME: [u8; 4] = [203, 0, 113, 9];
const PROXY: [u8; 4] = [10, 0, 0, 7];

/// Counts the connections that it has lost.
struct Census(usize);

impl Game for Census {
    fn closed(&mut self, _: &mut Network, _: ConnectionId) {
        self.0 += 1;
    }
}

fn hub(total: u32, per_address: u32) -> Hub<Census> {
    let mut limits = Limits::default();
    (limits.total, limits.per_address) =
        (total.try_into().unwrap(), per_address.try_into().unwrap());
    Hub::new(Census(0), open_doors(), limits)
}

/// Every way to open, with the packet that does it.
fn logins() -> impl Iterator<Item = (ClientConnection, ClientPacket<'static>)> {
    let account = AccountLogin { account: "ada".into(), ..AccountLogin::default() };
    [
        (ClientConnection::login(ClientVersion::MODERN, 1), account.into()),
        (ClientConnection::login(ClientVersion::new(5, 0, 2, 2), 1), account.into()),
        (ClientConnection::game(ClientVersion::MODERN, KEY), game_login().into()),
    ]
    .into_iter()
    .flat_map(|(client, login)| [(client.clone(), login), (client.encrypted(), login)])
}

#[test]
fn a_login_over_either_cap_is_refused_in_a_form_that_it_can_read() {
    for (total, per_address) in [(1, 16), (16, 1)] {
        let mut rig = Rig::new(hub(total, per_address));
        rig.open(HOME);
        for (connection, login) in logins() {
            let mut late = Player { id: rig.open(HOME).unwrap(), connection };
            rig.send(&mut late, login);
            assert_eq!((rig.opcodes(&mut late), rig.socket(late.id).is_closed), (vec![0x82], true));
        }
        let metrics = rig.service.metrics();
        assert_eq!((metrics.accepted_connections(), metrics.open_connections()), (1, 1));
        assert_eq!((metrics.refusals().values().sum::<u64>(), rig.service.game().0), (6, 0));
    }
}

#[test]
fn so_is_one_whose_address_a_proxy_names() {
    let proxies = || [std::net::IpAddr::from(PROXY).into()];
    let mut rig = Rig::new(ProxyProtocol::new(hub(16, 1), proxies()));
    rig.open(HOME);
    for (connection, login) in logins() {
        let mut late = Player { id: rig.open(PROXY).unwrap(), connection };
        rig.write(late.id, b"PROXY TCP4 203.0.113.9 10.0.0.1 1234 2593\r\n");
        rig.send(&mut late, login);
        assert_eq!(rig.opcodes(&mut late), [0x82]);
    }
    let hub = rig.service.get_ref();
    assert_eq!((hub.metrics().open_connections(), hub.game().0), (1, 6));
}

#[test]
fn over_a_websocket_the_refusal_is_a_message_and_then_a_close_frame() {
    const REQUEST: &[u8] = b"GET / HTTP/1.1\r\nHost: shard.example\r\nConnection: Upgrade\r\n\
        Upgrade: websocket\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\
        Sec-WebSocket-Version: 13\r\nX-Forwarded-For: 203.0.113.9\r\n\r\n";
    const CLOSE: [u8; 4] = [0x88, 2, 0x03, 0xE8];
    let proxies = [std::net::IpAddr::from(PROXY).into()];
    let mut rig = Rig::new(WebSocket::new(hub(16, 1)).with_forwarding_proxies(proxies));
    rig.open(HOME);
    for from in [HOME, PROXY] {
        let [late, silent] = [(); 2].map(|()| {
            let id = rig.open(from).unwrap();
            rig.write(id, REQUEST);
            assert!(rig.socket(id).unread.split_off(0).starts_with(b"HTTP/1.1 101"));
            id
        });
        let (mut client, login) = logins().next().unwrap();
        let login = client.send(login, &mut [0; 128]).unwrap().to_vec();
        rig.write(late, &[&[0x82, 0x80 | login.len() as u8, 0, 0, 0, 0][..], &login].concat());
        assert_eq!(rig.socket(late).unread, [[0x82, 2, 0x82, 4], CLOSE].concat());
        rig.pass(2 * SECOND);
        assert_eq!(rig.socket(silent).unread, CLOSE);
    }
}

#[test]
fn only_so_many_wait_for_their_refusal_and_not_for_long() {
    let mut rig = Rig::new(hub(1, 16));
    let first = rig.open(HOME).unwrap();
    assert_eq!((0..100).filter_map(|_| rig.open(HOME)).count(), 16);
    assert_eq!((0..1000).filter_map(|n| rig.open([198, 51, 100, n as u8])).count(), 256 - 16);

    rig.close(first);
    rig.open(HOME).unwrap();
    assert_eq!(rig.service.metrics().accepted_connections(), 2, "they take nobody's place");
    rig.pass(2 * SECOND);
    assert_eq!(rig.sockets.values().filter(|socket| !socket.is_closed).count(), 1);
}

#[test]
fn chatter_or_a_shutdown_ends_the_wait() {
    let mut rig = Rig::new(hub(1, 16));
    let [_, chatty, quiet] = [(); 3].map(|()| rig.open(HOME).unwrap());
    rig.write(chatty, &[1, 2, 3, 4]);
    rig.write(chatty, &[0x73, 0].repeat(510));
    assert!(rig.socket(chatty).is_closed && !rig.socket(quiet).is_closed);
    rig.service.handle_shutdown(rig.now);
    rig.settle();
    assert!(rig.socket(quiet).is_closed);
}
