use std::net::SocketAddr;
use std::time::Duration;

use runewire_client::packet::ClientPacket;
use runewire_client::packet::login::{
    LoginDelay, LoginRefusal, Ping, Pong, ServerEntry, ServerList, VersionRequest,
};
use runewire_client::packet::mobile::MobileMoving;
use runewire_client::{
    FaultKind, Instant, Login, Model, Progress, Redirects, Serial, Session, Stage,
};

use crate::network::{Network, PASSWORD, SERVER, WARDEN};
use crate::script::{HOME, Script, ada, compressed, frame, parsed};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn every_kind_of_client_enters_and_learns_its_name_backpack_and_skills() {
    for version in ["7.0.102.3", "7.0.15.1", "6.0.1.7", "5.0.9.1", "4.0.0a", "2.0.7"] {
        for is_encrypted in [false, true] {
            let mut network = Network::new();
            let client =
                network.dial(ada().version(version.parse().unwrap()).encrypted(is_encrypted));
            assert_eq!(network.clients[client].fault, None, "{version}");
            let world = network[client].world();
            let truth = network.hub.game().world().mobile(world.player().serial()).unwrap();
            assert_eq!((world.player().name(), world.position()), ("Ada", truth.position.at));
            let backpack = world.backpack().unwrap().serial();
            assert_eq!(
                world.carried().count(),
                network.hub.game().world().contents(backpack).count()
            );
            assert_eq!(world.stats().strength, 40);
            assert!(world.skills().iter().any(|skill| skill.base == 400), "{version}");
        }
    }
}

#[test]
fn a_login_can_stop_at_each_list_for_as_long_as_it_likes_and_delete_a_character() {
    let mut network = Network::new();
    let first = network.dial(ada().character("Old Ada"));
    network[first].send_bytes(&[0xFF; 3]).unwrap();
    let client = network.dial(ada().stop_at_shards().stop_at_characters().timeout(SECOND));
    assert_eq!(network.clients[first].failure(), Some((Stage::Playing, FaultKind::Closed)));

    let Some(Progress::Shards(shards)) = network.clients[client].progress.pop() else { panic!() };
    let now = network.now;
    network[client].choose_shard(now, &shards[0]);
    network.pass(200 * SECOND);
    let characters = |network: &mut Network| match network.clients[client].progress.pop() {
        Some(Progress::Characters(lobby)) => Vec::from_iter(lobby.characters().map(String::from)),
        other => panic!("{other:?}"),
    };
    assert_eq!(characters(&mut network), ["Old Ada"]);

    assert!(!network[client].delete("Nobody") && network[client].delete("old ada"));
    network.pass(SECOND);
    assert!(characters(&mut network).is_empty());
    let now = network.now;
    network[client].play(now, "New Ada").unwrap();
    network.pass(SECOND);
    assert_eq!(network[client].world().player().name(), "New Ada");
}

#[test]
fn a_fault_names_its_cause_and_its_stage() {
    let mut network = Network::new();
    let wrong = FaultKind::Refused(LoginRefusal::WRONG_PASSWORD);
    let elsewhere = FaultKind::NoSuchShard("Atlantic".into());
    for (login, expected) in [
        (Login::new(WARDEN, "wrong"), Some((Stage::ShardList, wrong))),
        (ada().shard("Atlantic"), Some((Stage::ShardChoice, elsewhere))),
        (ada().shard("RUNEWIRE"), None),
    ] {
        let client = network.dial(login);
        assert_eq!(network.clients[client].failure(), expected);
    }
    let too_long = Session::new(Instant::START, SERVER, Login::new("ada", PASSWORD.repeat(4)));
    assert!(matches!(too_long.unwrap_err().kind, FaultKind::BadLogin(_)));

    let fault = Script::connected(ada()).feed(b"SSH-2.0-OpenSSH\r\n").unwrap_err();
    assert_eq!(fault.kind, FaultKind::Foreign("\"SSH-2.0-OpenSSH\"".into()));
}

#[test]
fn a_redirect_is_reported_and_then_dialled_refused_or_ignored() {
    let named = SocketAddr::from(([203, 0, 113, 5], 7));
    for (redirects, dialled) in [
        (Redirects::Guarded, None),
        (Redirects::Follow, Some(named)),
        (Redirects::Ignore, Some(SERVER)),
    ] {
        let (mut script, outcome) =
            Script::redirected(ada().redirects(redirects), [203, 0, 113, 5]);
        let expected = [Progress::Redirected(named)].into_iter().chain(dialled.map(Progress::Dial));
        assert_eq!(script.progress(), Vec::from_iter(expected));
        let refusal = dialled.is_none().then_some((FaultKind::Misdirected, named));
        assert_eq!(outcome.err().map(|fault| (fault.kind, fault.peer)), refusal);
    }
}

#[test]
fn a_queue_is_progress_and_silence_is_a_stall() {
    let mut script = Script::connected(ada());
    script.show(LoginDelay { delay: 6 });
    assert_eq!(script.progress().last(), Some(&Progress::Queued(60 * SECOND)));
    script.pass(89 * SECOND).unwrap();
    script.show(ServerList { servers: (&[ServerEntry::default()]).into(), flags: 0 });
    assert_eq!(script.session.deadline(), Some(script.now + 30 * SECOND));
    let fault = script.pass(30 * SECOND).unwrap_err();
    assert_eq!((fault.stage, fault.kind), (Stage::Redirect, FaultKind::Stalled(30 * SECOND)));

    let mut script = Script::playing(ada().model(Model::Off));
    script.pass(1000 * SECOND).unwrap();
    assert!(matches!(parsed(&script.sent())[..], [ClientPacket::Ping(_)]));
    assert_eq!(script.pass(30 * SECOND).unwrap_err().kind, FaultKind::Stalled(30 * SECOND));
}

#[test]
fn version_requests_and_the_servers_pings_are_answered_but_echoes_are_not() {
    let mut script = Script::playing(ada().model(Model::Off));
    script.show(VersionRequest {});
    script.show(Pong { sequence: 9 });
    script.show(Pong { sequence: 9 });
    let sent = script.sent();
    let [ClientPacket::VersionReply(reply), ping] = parsed(&sent)[..] else { panic!() };
    assert_eq!((reply.version, ping), ("7.0.102.3".into(), Ping { sequence: 9 }.into()));
}

#[test]
fn a_crowd_that_moves_costs_no_allocation_with_or_without_the_model() {
    let step = MobileMoving { serial: Serial(2), at: HOME, ..MobileMoving::default() };
    let bytes = compressed(&frame(step)).repeat(100);
    for (model, known) in [(Model::Off, 0), (Model::Active, 1)] {
        let (mut script, mut seen) = (Script::playing(ada().model(model)), 0);
        script.show(step);
        let allocations = allocation_counter::measure(|| {
            script.session.handle_input_with(script.now, &bytes, |_| seen += 1).unwrap();
        });
        let mobiles = script.session.world().mobiles().count();
        assert_eq!((allocations.count_total, seen, mobiles), (0, 100, known));
    }
}
