//! Which packets the shard handles and sends, each with the scenario that shows it. The packet
//! page in the docs is generated from these rows and core's table.

use std::fmt::Write;
use std::{env, fs};

use runewire::testing::internals::last_metrics;
use runewire_core::Capabilities;
use runewire_core::packet::{Descriptor, Length, Opcode, Side, descriptors};

use crate::{
    boards, books, characters, chat, commands, dye, gumps, items, login, movement, speech, town,
    windows,
};

/// The scenario checks the packet's effect, and this that the packet really crossed the wire.
fn check(side: Side, opcode: u8, scenario: fn()) {
    scenario();
    let metrics = last_metrics().unwrap();
    let has_crossed =
        metrics.traffic().any(|seen| (seen.from, seen.opcode) == (side, Opcode(opcode)));
    assert!(has_crossed, "the scenario has no {side} {opcode:#04X}");
}

macro_rules! rows {
    ($($status:ident from $side:ident { $($scenario:path: $($name:ident $opcode:literal),+;)* })*) => {
        $(mod $status {
            use super::*;
            $($(#[test] fn $name() { check(Side::$side, $opcode, $scenario) })+)*
        })*
        const ROWS: &[(Side, u8, &str)] = &[$($($((Side::$side, $opcode, stringify!($status)),)+)*)*];
    };
}

rows! {
    handled from Client {
        login::a_new_account_reaches_an_empty_character_list: seed 0xEF, login 0x80, select 0xA0, game_login 0x91;
        login::pings_logouts_and_goodbyes_are_answered: ping 0x73, logout 0xD1, disconnect 0x01;
        login::hardware_reports_stay_with_the_connection: hardware 0xD9;
        login::the_status_poll_counts_players_and_not_itself: status_poll 0xF1;
        characters::a_new_character_enters_in_order_dressed_as_chosen: create 0xF8;
        characters::clients_of_every_era_share_one_world: create_old 0x00, version 0xBD;
        characters::the_enhanced_client_creates_from_a_profession_alone: create_enhanced 0x8D;
        characters::playing_again_takes_over_but_a_second_character_is_refused: play 0x5D;
        characters::deleting_leaves_the_other_slots_where_they_were: delete 0x83;
        movement::a_new_direction_only_turns_and_others_see_both: step 0x02;
        movement::a_resync_shows_everything_again_and_restarts_the_numbers: resync 0x22;
        movement::things_come_and_go_at_the_edge_of_each_players_own_view: view_range 0xC8;
        speech::every_form_of_speech_is_heard_in_any_script: speech 0xAD, old_speech 0x03;
        speech::gestures_animate_and_what_nobody_takes_gets_a_message: action 0x12;
        chat::general_always_exists_and_names_default_to_the_characters: open_chat 0xB5, chat_text 0xB3;
        items::a_new_backpack_holds_the_starting_kit: double_click 0x06;
        items::a_pile_splits_under_its_own_serial_and_merges_again: lift 0x07, drop 0x08;
        items::what_is_worn_shows_to_all_and_a_layer_holds_one_item: wear 0x13;
        windows::status_follows_what_is_worn_and_carried: status 0x34;
        windows::others_show_only_a_name_and_only_in_view: single_click 0x09, name 0x98;
        windows::skills_come_in_order_with_their_locks_and_no_caps: skill_lock 0x3A;
        windows::war_mode_is_confirmed_and_shown: war_mode 0x72;
        windows::a_tooltips_revision_changes_with_its_text: tooltip 0xD6;
        windows::a_context_menu_is_answered_once_with_one_of_its_entries: extended 0xBF;
        books::a_book_keeps_its_cover_and_pages_in_any_script: cover 0xD4, pages 0x66;
        books::an_old_client_gets_the_old_header: old_cover 0x93;
        boards::a_post_and_its_reply_are_listed_summarized_and_read: board 0x71;
        dye::an_undyed_tub_asks_for_a_hue_and_a_dyed_one_gives_its_own: target 0x6C, hue 0x95;
        gumps::a_reply_counts_once_and_only_if_the_gump_could_have_given_it: gump_reply 0xB1;
        commands::a_menu_is_answered_once_and_an_index_out_of_range_cancels: menu_reply 0x7D;
        town::trade::the_goods_change_hands_when_both_accept: trade 0x6F;
        town::vendors::two_cannot_buy_the_same_stock_and_nothing_else_is_for_sale: buy 0x3B;
        town::vendors::a_sale_is_checked_again_with_repeats_summed: sell 0x9F;
        town::profiles::anyone_reads_a_profile_and_only_its_owner_writes_it: profile 0xB8;
        town::profiles::buttons_with_nothing_behind_them_say_so: encoded 0xD7, store 0xFA;
        commands::the_help_button_and_stuck_rescue_a_player: help 0x9B;
    }
    ignored from Client {
        login::packets_with_no_listener_and_malformed_ones_cost_nothing: group_change 0x39;
    }
    sent from Server {
        login::a_new_account_reaches_an_empty_character_list: shards 0xA8, redirect 0x8C, features 0xB9, list 0xA9;
        login::a_wrong_password_is_refused_whatever_the_case_of_the_name: login_rejected 0x82;
        login::pings_logouts_and_goodbyes_are_answered: pong 0x73, logout 0xD1;
        characters::a_new_character_enters_in_order_dressed_as_chosen:
            confirm 0x1B, season 0xBC, light 0x4F, own_light 0x4E, incoming 0x78, complete 0x55, time 0x5B;
        characters::impossible_characters_are_refused: popup 0x53;
        characters::deleting_leaves_the_other_slots_where_they_were: delete_rejected 0x85, new_list 0x86;
        characters::clients_of_every_era_share_one_world: version 0xBD, old_item 0x1A, enhanced_bars 0x16;
        movement::a_new_direction_only_turns_and_others_see_both: ack 0x22, moving 0x77;
        movement::a_step_off_the_map_is_denied_with_those_in_flight_behind_it: deny 0x21;
        movement::a_resync_shows_everything_again_and_restarts_the_numbers: player 0x20;
        movement::things_come_and_go_at_the_edge_of_each_players_own_view: view_range 0xC8, remove 0x1D;
        speech::every_form_of_speech_is_heard_in_any_script: message 0xAE;
        speech::gestures_animate_and_what_nobody_takes_gets_a_message: animation 0x6E;
        chat::general_always_exists_and_names_default_to_the_characters: chat_message 0xB2;
        items::a_new_backpack_holds_the_starting_kit: container 0x24, contents 0x3C;
        items::a_pile_splits_under_its_own_serial_and_merges_again: contained 0x25;
        items::a_dropped_item_flies_for_bystanders_who_can_then_take_it: drag 0x23, item 0xF3;
        items::what_is_worn_shows_to_all_and_a_layer_holds_one_item: worn 0x2E;
        items::anothers_belongings_can_be_neither_taken_nor_seen: lift_rejected 0x27;
        characters::clients_of_every_era_share_one_world: drop_accepted 0x29;
        windows::status_follows_what_is_worn_and_carried: status 0x11;
        windows::others_show_only_a_name_and_only_in_view: paperdoll 0x88, name 0x98;
        windows::skills_come_in_order_with_their_locks_and_no_caps: skills 0x3A;
        windows::war_mode_is_confirmed_and_shown: war_mode 0x72;
        windows::a_tooltips_revision_changes_with_its_text: tooltip 0xD6, revision 0xDC;
        windows::a_context_menu_is_answered_once_with_one_of_its_entries: extended 0xBF;
        books::a_book_keeps_its_cover_and_pages_in_any_script: cover 0xD4, pages 0x66;
        books::an_old_client_gets_the_old_header: old_cover 0x93;
        boards::a_post_and_its_reply_are_listed_summarized_and_read: board 0x71;
        dye::an_undyed_tub_asks_for_a_hue_and_a_dyed_one_gives_its_own: target 0x6C, hue 0x95;
        gumps::players_text_stays_text_in_either_form_of_gump: gump 0xB0, compressed_gump 0xDD;
        commands::a_menu_is_answered_once_and_an_index_out_of_range_cancels: menu 0x7C;
        town::trade::the_goods_change_hands_when_both_accept: trade 0x6F;
        town::vendors::two_cannot_buy_the_same_stock_and_nothing_else_is_for_sale: prices 0x74, close_vendor 0x3B;
        town::vendors::a_sale_is_checked_again_with_repeats_summed: offers 0x9E;
        town::profiles::anyone_reads_a_profile_and_only_its_owner_writes_it: profile 0xB8;
        town::party::members_see_all_three_bars_and_others_only_hits: hits 0xA1, mana 0xA2, stamina 0xA3;
        town::ambience::an_area_has_its_own_music_season_and_light_for_those_in_it: music 0x6D;
        commands::going_to_another_facet_changes_the_map_in_order: server_change 0x76;
        commands::staff_stage_weather_sounds_and_effects_for_others:
            weather 0x65, sound 0x54, effect 0x70, hued_effect 0xC0, particle_effect 0xC7, bars 0x17;
    }
}

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/packets.md");

const PREAMBLE: &str = "\
# Packets

Core parses and writes every packet here; `runewire packets` prints the same table. Lengths are for
client 7.0.102.3. The status says what the standard shard does with a packet:

- **handled** or **sent**: a test sees a running shard do so.
- **ignored** or **codec only**: nothing. A client's packet still reaches any listener of yours.

Most layouts were checked against bytes from real clients and servers. For rare packets of which
there are no such bytes, they follow other implementations' readers, or are unconfirmed.

After the two tables comes [every layout](#layouts).

This page is generated: `RUNEWIRE_BLESS=1 cargo test --test flows --test inspect packet_page`
rewrites it.
";

fn line(packet: &Descriptor) -> String {
    let row = ROWS
        .iter()
        .find(|(side, opcode, _)| (*side, Opcode(*opcode)) == (packet.side(), packet.opcode()));
    let length = match packet.length(Capabilities::MODERN) {
        Length::Fixed(bytes) => bytes.to_string(),
        Length::Variable => "varies".into(),
    };
    let status = row.map_or("codec only", |(.., status)| status);
    format!(
        "| {} | {} | {length} | {status} | {} |\n",
        packet.opcode(),
        packet.name(),
        packet.description()
    )
}

#[test]
fn the_packet_page_is_current() {
    let mut page = PREAMBLE.to_owned();
    for side in [Side::Client, Side::Server] {
        write!(page, "\n## From the {side}\n\n| opcode | name | length | status | description |\n|---|---|---|---|---|\n").unwrap();
        page.extend(descriptors().filter(|packet| packet.side() == side).map(line));
    }
    // The layouts are written by tests/inspect/reference.rs.
    let current = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    page += current.find("\n## Layouts").map_or("", |start| &current[start..]);
    if env::var_os("RUNEWIRE_BLESS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(
        env::var_os("RUNEWIRE_BLESS").is_some() || current == page,
        "docs/packets.md is stale; see its top"
    );
}
