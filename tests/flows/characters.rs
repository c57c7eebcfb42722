use runewire::testing::{TestPlayer, TestShard};
use runewire_core::Capabilities;
use runewire_core::packet::character::{
    CharacterList, CharacterListUpdate, DeleteCharacter, DeleteRefusal, DeleteRejected,
    PlayCharacter, Popup, PopupMessage,
};
use runewire_core::packet::creation::{
    Appearance, CreateCharacter, CreateCharacterEnhanced, NewCharacter, Race, SexAndRace, Style,
};
use runewire_core::packet::item::WorldItem;
use runewire_core::packet::mobile::MobileIncoming;
use runewire_core::packet::status::MobileStatus;
use runewire_core::wire::{Body, Direction, Graphic, Hue, Layer, Point};

use crate::client::{DAGGER, NOTHING, Visitor};

fn popup(mut client: TestPlayer) -> Popup {
    client.until_closed().one::<PopupMessage>().reason
}

#[test]
pub(crate) fn a_new_character_enters_in_order_dressed_as_chosen() {
    let visitor = Visitor::named("Elowen");
    let mut client = visitor.lobby(&TestShard::standard());
    let appearance = Appearance {
        skin_hue: Hue(0x4DE),
        hair: Graphic(0x2FC0),
        hair_hue: Hue(0x34),
        ..Default::default()
    };
    let sex_and_race = SexAndRace::new(true, Race::ELF, Capabilities::MODERN);
    let character = NewCharacter {
        sex_and_race,
        appearance,
        city: 2,
        shirt_hue: Hue(33),
        pants_hue: Hue(44),
        ..visitor.character()
    };
    let heard = client.enter(CreateCharacter { character });

    let order = [
        0x1B, 0xBF, 0xBF, 0xBC, 0xB9, 0x20, 0x4F, 0x4E, 0x78, 0x17, 0xDC, 0xF3, 0xDC, 0x11, 0xBF,
        0x72, 0x55, 0x5B, 0xAE, 0x6D,
    ];
    assert_eq!(heard.opcodes(), order);
    let me = heard.one::<MobileIncoming>();
    assert_eq!(
        (me.mobile.body, me.mobile.hue, me.mobile.at),
        (Body::ELF_FEMALE, Hue(0x84DE), Point::new(1496, 1628, 10))
    );
    let worn = |layer| me.equipment.iter().find(|item| item.layer == layer).unwrap();
    assert_eq!((worn(Layer::HAIR).graphic, worn(Layer::HAIR).hue), (Graphic(0x2FC0), Hue(0x34)));
    assert_eq!((worn(Layer::SHIRT).hue, worn(Layer::OUTER_LEGS).hue), (Hue(33), Hue(44)));
    assert!(heard.one::<WorldItem>().at.distance(me.mobile.at) <= 2, "a board stands at the start");
}

#[test]
pub(crate) fn impossible_characters_are_refused() {
    let (shard, visitor) = (TestShard::standard(), Visitor::named("Ada"));
    let refusal = |change: &dyn Fn(&mut NewCharacter<'_>)| {
        let (mut client, mut character) = (visitor.lobby(&shard), visitor.character());
        change(&mut character);
        client.send(CreateCharacter { character });
        popup(client)
    };
    for name in ["A", "Seventeen letters", "Ada  Two", "-Ada", "Ada..", "Ada2", "<b>Ada"] {
        assert_eq!(refusal(&|it| it.name = name.into()), Popup::INVALID_NAME, "{name}");
    }
    assert_eq!(refusal(&|it| it.dexterity = 60), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| (it.strength, it.dexterity) = (70, 10)), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| it.skills[0].value = 51), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| it.skills[0].id = 40), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| it.skills[0].id = 200), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| it.skills[2].value = 21), Popup::SYNC_ERROR);
    assert_eq!(refusal(&|it| it.city = 5), Popup::SYNC_ERROR);
    assert_eq!(shard.act(|cx| cx.world().mobiles().len()), 0);
}

#[test]
pub(crate) fn the_enhanced_client_creates_from_a_profession_alone() {
    let mut client = Visitor::named("Bob").on("67.0.59.0").lobby(&TestShard::standard());
    let hair = Style { graphic: Graphic(0x203B), hue: Hue(1110), ..Style::default() };
    let (name, female) = ("Bob Jr.".into(), true);
    let heard = client.enter(CreateCharacterEnhanced {
        name,
        female,
        hair,
        profession: 1,
        ..Default::default()
    });
    let (me, status) = (heard.one::<MobileIncoming>(), heard.one::<MobileStatus>());
    assert_eq!((me.mobile.body, status.name), (Body::HUMAN_FEMALE, name));
    assert_eq!(status.stats.map(|stats| stats.strength), Some(30));
    assert!(me.equipment.iter().any(|worn| (worn.graphic, worn.hue) == (hair.graphic, hair.hue)));
}

#[test]
fn an_account_has_six_slots() {
    let shard = TestShard::standard();
    (0..6).for_each(|_| drop(Visitor::named("Ada").create(&shard)));
    let mut client = Visitor::named("Ada").lobby(&shard);
    client.send(CreateCharacter { character: Visitor::named("Ada").character() });
    assert_eq!(popup(client), Popup::CHARACTER_EXISTS);
}

#[test]
pub(crate) fn deleting_leaves_the_other_slots_where_they_were() {
    let shard = TestShard::standard();
    drop(shard.join("Ada"));
    let second = Visitor::named("Ada").create(&shard);
    let mut lobby = Visitor::named("Ada").lobby(&shard);
    let mut delete = |slot| lobby.ask(DeleteCharacter { slot, ..DeleteCharacter::default() });

    for (slot, reason) in [(1, DeleteRefusal::BEING_PLAYED), (2, DeleteRefusal::NO_SUCH_CHARACTER)]
    {
        let heard = delete(slot);
        assert_eq!(
            (heard.opcodes(), heard.one::<DeleteRejected>().reason),
            (vec![0x85, 0x86], reason)
        );
    }
    let heard = delete(0);
    let names: Vec<_> =
        heard.one::<CharacterListUpdate>().characters.iter().map(|name| name.to_string()).collect();
    assert_eq!(names, ["", "Ada", "", "", "", ""]);
    let owners: Vec<_> = shard
        .act(|cx| cx.world().items().filter_map(|item| cx.world().owner(item.place)).collect());
    assert_eq!(owners, [second.serial(); 10], "its belongings went with it");
}

#[test]
pub(crate) fn playing_again_takes_over_but_a_second_character_is_refused() {
    let shard = TestShard::standard();
    let mut old = shard.join("Ada");
    old.run(Direction::EAST, 2);
    let new = shard.rejoin("Ada");
    assert_eq!((new.serial(), new.position()), (old.serial(), old.position()));
    assert_eq!(old.until_closed().opcodes(), NOTHING);

    let mut another = Visitor::named("Ada").lobby(&shard);
    another.send(CreateCharacter { character: Visitor::named("Ada").character() });
    assert_eq!(popup(another), Popup::CHARACTER_IN_WORLD);

    let mut nobody = Visitor::named("Ada").lobby(&shard);
    nobody.send(PlayCharacter { slot: 3, ..PlayCharacter::default() });
    assert_eq!(popup(nobody), Popup::NO_SUCH_CHARACTER);
}

#[test]
pub(crate) fn clients_of_every_era_share_one_world() {
    let shard = TestShard::standard();
    let eras = [
        ("Ada", "5.0.2b"),
        ("Bram", "6.0.1.7"),
        ("Cora", "6.0.14.2"),
        ("Dara", "7.0.8.2"),
        ("Edda", "7.0.15.1"),
        ("Finn", "7.0.102.3"),
        ("Gale", "67.0.59.0"),
    ];
    let join = |(index, (name, version))| {
        Visitor { is_encrypted: index % 2 == 0, ..Visitor::named(name).on(version) }.create(&shard)
    };
    let mut clients: Vec<_> = eras.into_iter().enumerate().map(join).collect();

    let mut late = shard.join("Hale");
    let (dagger, at) = (late.find(DAGGER), late.position());
    late.drag_to_ground(dagger, at);
    for (client, (_, version)) in clients.iter_mut().zip(eras) {
        let opcodes = client.sync().opcodes();
        let expected = match version.split('.').next() {
            Some("5" | "6") => [0x78, 0x1A],
            Some("7") => [0x17, 0xF3],
            _ => [0x16, 0xF3],
        };
        assert!(
            expected.iter().all(|opcode| opcodes.contains(opcode)),
            "{version} got {opcodes:02X?}"
        );
        client.drag_onto(dagger, client.backpack());
        assert_eq!(client.find(DAGGER), dagger, "{version}");
        client.drag_to_ground(dagger, at);
    }
}

#[test]
fn a_gargoyle_starts_in_clothes_that_have_art_for_its_body() {
    let mut ada = Visitor::named("Ada").lobby(&TestShard::standard());
    let sex_and_race = SexAndRace::new(true, Race::GARGOYLE, Capabilities::MODERN);
    let character = NewCharacter { sex_and_race, ..Visitor::named("Ada").character() };
    ada.enter(CreateCharacter { character });
    let worn = ada.world().contents(ada.serial()).filter(|it| it.serial() != ada.backpack());
    assert_eq!(Vec::from_iter(worn.map(|it| it.graphic())), [Graphic(0x4000)]);
    assert_eq!(ada.world().player().body(), Body::GARGOYLE_FEMALE);
}

#[test]
fn only_the_enhanced_client_gets_its_two_flags_with_the_list() {
    let shard = TestShard::standard();
    for (version, bits) in [("67.0.102.0", 0x600), ("7.0.102.3", 0)] {
        let lobby = Visitor::named("Ada").on(version).lobby(&shard);
        assert_eq!(lobby.arrival().one::<CharacterList>().flags.0 & 0x600, bits);
    }
}
