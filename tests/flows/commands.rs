use runewire::testing::{TestPlayer, TestShard};
use runewire_core::packet::container::ContainerItem;
use runewire_core::packet::effect::{Effect, HuedEffect, ParticleEffect};
use runewire_core::packet::extended::{ServerCommand, ServerExtended};
use runewire_core::packet::gump::CompressedGump;
use runewire_core::packet::help::HelpRequest;
use runewire_core::packet::item::WorldItem;
use runewire_core::packet::menu::{Menu, MenuReply};
use runewire_core::packet::mobile::{HealthBars, MobileIncoming, PlayerUpdate};
use runewire_core::packet::target::{TargetReply, TargetRequest};
use runewire_core::packet::world::{PlaySound, RemoveEntity, ServerChange, SetWeather, Weather};
use runewire_core::wire::{Direction, Facet, Graphic, Point, Sound};

use crate::client::NOTHING;
use crate::gumps::lines_of;

#[test]
fn commands_for_all_answer_the_speaker_alone() {
    let shard = TestShard::standard();
    let (mut ada, mut bram) = (shard.join("Ada"), shard.join("Bram"));
    assert_eq!(ada.say(".WHERE").messages(), ["You are at 633 858 0 on facet 0."]);
    assert_eq!(ada.say(".who").messages(), ["2 online: Ada, Bram"]);
    let help = lines_of(&ada.say(".help").one::<CompressedGump>()).concat();
    assert!(help.contains(".where") && !help.contains(".kick"));
    for refused in [".nonsense", ".add gold", ".kick Bram", ".go 1 1"] {
        assert_eq!(
            ada.say(refused).messages(),
            ["There is no such command. Say .help for a list."]
        );
    }
    ada.say("...well");
    assert_eq!(bram.sync().messages(), ["...well"]);
}

#[test]
pub(crate) fn the_help_button_and_stuck_rescue_a_player() {
    let mut ada = TestShard::standard().join("Ada");
    assert!(lines_of(&ada.ask(HelpRequest {}).one::<CompressedGump>()).concat().contains(".stuck"));
    let start = ada.position();
    ada.run(Direction::EAST, 3);
    assert_eq!(ada.say(".stuck").one::<PlayerUpdate>().at, start);
}

#[test]
fn staff_add_and_remove_items() {
    let mut warden = TestShard::standard().join_as_staff();
    assert_eq!(warden.say(".add GOLD 500").one::<ContainerItem>().amount, 1500);
    assert_eq!(warden.say(".add 0x0f52").messages(), ["Added dagger."]);
    assert_eq!(warden.say(".add 0x1234").one::<ContainerItem>().graphic, Graphic(0x1234));
    assert_eq!(warden.say(".add dagger 2").messages(), ["That amount does not make one pile."]);
    assert!(warden.say(".add gold lots").messages()[0].starts_with("Usage: .add [KIND"));

    let board = warden.say(".add bulletin_board").one::<WorldItem>().serial;
    let remove = |warden: &mut TestPlayer, serial| {
        let cursor = warden.say(".remove").one::<TargetRequest>().cursor;
        warden.ask(TargetReply { cursor, serial, ..TargetReply::default() })
    };
    assert_eq!(remove(&mut warden, board).one::<RemoveEntity>().serial, board);
    for kept in [warden.backpack(), warden.serial()] {
        assert_eq!(remove(&mut warden, kept).opcodes(), [0xAE]);
    }
}

#[test]
pub(crate) fn going_to_another_facet_changes_the_map_in_order() {
    let shard = TestShard::standard();
    let (mut ada, mut warden) = (shard.join("Ada"), shard.join_as_staff());
    let heard = warden.say(".go 100 200 5 2");
    assert_eq!(heard.opcodes()[..10], [0x1D, 0x1D, 0xBF, 0xBF, 0xBC, 0x20, 0x76, 0x4F, 0x4E, 0x78]);
    assert_eq!(
        heard.all::<ServerExtended>()[0].command,
        ServerCommand::MapChange { facet: Facet(2) }
    );
    let change = heard.one::<ServerChange>();
    assert_eq!(
        (change.at, change.area.width, change.area.height),
        (Point::new(100, 200, 5), 2304, 1600)
    );
    assert_eq!(ada.sync().one::<RemoveEntity>().serial, warden.serial());

    assert_eq!(warden.say(".go 9000 1").messages(), ["There is nowhere to stand there."]);
    warden.say(".go yew");
    assert_eq!(ada.sync().one::<MobileIncoming>().mobile.serial, warden.serial());
}

#[test]
pub(crate) fn a_menu_is_answered_once_and_an_index_out_of_range_cancels() {
    let mut warden = TestShard::standard().join_as_staff();
    let open = |warden: &mut TestPlayer, index| {
        let heard = warden.say(".go");
        MenuReply {
            serial: heard.one::<Menu>().serial,
            menu: heard.one::<Menu>().menu,
            index,
            ..MenuReply::default()
        }
    };
    assert_eq!(
        warden
            .ask(MenuReply { serial: warden.serial(), index: 1, ..MenuReply::default() })
            .opcodes(),
        NOTHING
    );
    for index in [0, 6] {
        let cancel = open(&mut warden, index);
        assert_eq!(warden.ask(cancel).opcodes(), NOTHING);
    }
    let minoc = open(&mut warden, 2);
    assert_eq!(warden.ask(minoc).one::<PlayerUpdate>().at, Point::new(2476, 413, 15));
    assert_eq!(warden.ask(minoc).opcodes(), NOTHING);
}

#[test]
pub(crate) fn staff_stage_weather_sounds_and_effects_for_others() {
    let shard = TestShard::standard();
    let (mut warden, mut ada) = (shard.join_as_staff(), shard.join("Ada"));
    for line in [
        ".weather snow 9",
        ".sound 0x57",
        ".effect 0x376A",
        ".effect 0x376A 33",
        ".effect 0x376A 33 5030",
        ".bar green",
        ".broadcast Hear ye",
    ] {
        warden.say(line);
    }
    let heard = ada.sync();
    assert_eq!(
        (heard.one::<SetWeather>().kind, heard.one::<SetWeather>().density),
        (Weather::SNOW, 9)
    );
    assert_eq!(heard.one::<PlaySound>().sound, Sound(0x57));
    assert_eq!(
        (heard.one::<Effect>().graphic, heard.one::<HuedEffect>().hue),
        (Graphic(0x376A), 33)
    );
    assert_eq!(heard.one::<ParticleEffect>().particles, 5030);
    assert!(heard.one::<HealthBars>().bars.iter().map(|bar| bar.level).eq([1, 0]));
    assert_eq!(heard.messages(), ["Hear ye"]);

    warden.say(".kick ada");
    assert_eq!(ada.until_closed().messages(), ["You have been disconnected by staff."]);
    assert_eq!(warden.say(".kick ada").messages(), ["Nobody of that name is online."]);
}
