use runewire_client::packet::item::LiftRefusal;
use runewire_client::world::{Item, Place};
use runewire_client::{Action, Destination, Failure, Graphic, Layer, Point, Serial, Target};
use runewire_core::wire::Facet;

use crate::network::{Network, WARDEN};

const GOLD: Graphic = Graphic(0x0EED);
const DAGGER: Graphic = Graphic(0x0F52);
const ALL: u16 = u16::MAX;

fn carried(network: &Network, client: usize, graphic: Graphic) -> Item {
    network[client].world().carried().find(|item| item.graphic() == graphic).unwrap().clone()
}

fn lay(network: &mut Network, kind: &str, amount: u16, at: Point) -> Serial {
    let ground = runewire_shard::Place::Ground { facet: Facet(0), at };
    network.act(|cx| cx.create_item(kind, amount, ground).unwrap())
}

#[test]
fn a_pile_is_split_dropped_seen_by_another_and_merged_again() {
    let mut network = Network::new();
    let (ada, bob) = (network.join("Ada"), network.join("Bob"));
    let gold = carried(&network, ada, GOLD);
    network.perform(ada, Action::Move(gold.serial(), 30, Destination::Nearby)).unwrap();
    assert_eq!(carried(&network, ada, GOLD).amount(), gold.amount() - 30);
    let seen = network.until(|network| network[bob].world().item(gold.serial()).cloned());
    let distance = seen.position().unwrap().distance(network[ada].world().position());
    assert_eq!((seen.amount(), distance), (30, 1));

    network.perform(bob, Action::Move(gold.serial(), ALL, Destination::Backpack)).unwrap();
    assert_eq!(carried(&network, bob, GOLD).amount(), gold.amount() + 30);
    assert_eq!(network[bob].world().stats().gold, u32::from(gold.amount()) + 30);
    let again = Action::Move(gold.serial(), ALL, Destination::Backpack);
    assert_eq!(network.perform(ada, again), Err(Failure::Unknown(gold.serial())));
}

#[test]
fn an_item_goes_into_a_shut_bag_which_is_opened_and_from_there_into_the_hand() {
    let mut network = Network::new();
    let ada = network.join("Ada");
    let (dagger, here) = (carried(&network, ada, DAGGER).serial(), network[ada].world().position());
    let bag = lay(&mut network, "bag", 1, here);
    network.perform(ada, Action::Move(bag, ALL, Destination::Backpack)).unwrap();
    network.perform(ada, Action::Move(dagger, ALL, Destination::Onto(bag))).unwrap();
    network.perform(ada, Action::Open(bag)).unwrap();
    assert_eq!(carried(&network, ada, DAGGER).place().parent(), bag);
    network.perform(ada, Action::Move(dagger, ALL, Destination::Worn)).unwrap();
    let (mobile, layer) = (network[ada].world().player().serial(), Layer::ONE_HANDED);
    assert_eq!(network[ada].world().item(dagger).unwrap().place(), Place::Worn { mobile, layer });
    assert!(matches!(network.perform(ada, Action::Open(dagger)), Err(Failure::Refused(_))));
}

#[test]
fn a_refused_move_or_use_says_why_and_leaves_the_model_as_it_was() {
    let mut network = Network::new();
    let ada = network.join("Ada");
    let far = Point { x: network[ada].world().position().x + 9, ..network[ada].world().position() };
    let bag = lay(&mut network, "bag", 1, far);
    let gold = carried(&network, ada, GOLD);
    let mut reason = |action| network.perform(ada, action).unwrap_err().to_string();
    let too_far = "the server refused: \"That is too far away.\"";
    assert_eq!(reason(Action::Use(bag)), too_far);
    assert_eq!(
        reason(Action::Move(bag, 1, Destination::Backpack)),
        Failure::NotLifted(LiftRefusal::TOO_FAR).to_string()
    );
    assert_eq!(reason(Action::Move(gold.serial(), 5, Destination::Ground(far))), too_far);
    assert_eq!(
        reason(Action::Move(gold.serial(), ALL, Destination::Worn)),
        "the server refused: \"That cannot be worn.\""
    );
    assert_eq!(network[ada].world().locate(bag), Some(far));
    assert_eq!(
        (carried(&network, ada, GOLD).amount(), network[ada].world().held()),
        (gold.amount(), None)
    );
}

#[test]
fn a_cursor_is_answered_and_a_gump_is_read_and_closed() {
    let mut network = Network::new();
    let warden = network.join(WARDEN);
    let dagger = carried(&network, warden, DAGGER).serial();
    assert_eq!(network.perform(warden, Action::Target(dagger.into())), Err(Failure::NoCursor));
    for (target, is_kept) in [(Target::Cancel, true), (dagger.into(), false)] {
        network.say(warden, ".remove");
        network.perform(warden, Action::Target(target)).unwrap();
        let world = network[warden].world();
        assert_eq!((world.cursor(), world.item(dagger).is_some()), (None, is_kept));
    }

    network.say(warden, ".help");
    let gump = network[warden].world().gumps()[0].clone();
    assert!(gump.texts().any(|text| text.contains(".remove")), "{gump:?}");
    let missing = network.perform(warden, Action::Answer(gump.press(999)));
    assert_eq!(missing, Err(Failure::Invalid("the gump has no such button")));
    network.perform(warden, Action::Answer(gump.press(0))).unwrap();
    assert_eq!(network[warden].world().gumps(), []);
}
