//! Our names for the fields of the reference vectors, where they differ.

use runewire_core::packet::Side;

/// The renamings that apply to one opcode, each `theirs=ours` or `theirs=ours|or_ours`.
pub(crate) struct Names(Vec<(&'static str, &'static str)>);

impl Names {
    /// The dotted paths at which to look for a field; the first that exists is compared.
    pub(crate) fn for_field<'n>(&'n self, field: &'n str) -> impl Iterator<Item = &'n str> {
        let renamed = self.0.iter().find(|(theirs, _)| *theirs == field);
        renamed.map_or(field, |(_, ours)| ours).split('|')
    }
}

pub(crate) fn of(side: Side, opcode: u8) -> Names {
    let table = if side == Side::Client { CLIENT } else { SERVER };
    let rows = table.iter().filter(|(opcodes, _)| opcodes.is_empty() || opcodes.contains(&opcode));
    let pairs = rows.flat_map(|(_, pairs)| pairs.split(' '));
    Names(pairs.map(|pair| pair.split_once('=').unwrap()).collect())
}

/// A row with no opcodes applies to all, after the others.
type Table = &'static [(&'static [u8], &'static str)];

const CLIENT: Table = &[
    (&[0x00, 0xF8], "sex_race=sex_and_race female=is_female city_index=city"),
    (&[0x00, 0xF8, 0xBF], "hair_style=hair beard_style=beard"),
    (&[0x02], "direction=facing running=is_running"),
    (&[0x03, 0xAD], "message_type=kind encoded=encoded|has_keywords"),
    (&[0x05], "serial=target"),
    (&[0x07, 0x08, 0x13], "serial=item grid_index=slot container=into"),
    (&[0x12, 0x3F], "command=code book_kind=school"),
    (&[0x66], "page=number"),
    (&[0x6C], "target_type=kind cursor_id=cursor cursor_type=purpose"),
    (&[0x6F], "action=code serial=container"),
    (&[0x71], "reply_to=parent message=post"),
    (&[0x91], "auth_key=key"),
    (&[0xA7], "tip_id=tip"),
    (&[0xAC], "parent_id=parent button_id=button"),
    (&[0xB1], "gump_id=gump button_id=button text_entries=entries"),
    (&[0xB3, 0xB8], "action=code mode=code"),
    (&[0xBF], "party_command=request.code can_loot=allowed serial=serial|item"),
    (&[0xEC], "serials=items"),
    (&[], "subcommand=code map=facet menu_id=menu prompt_id=prompt"),
];

const SERVER: Table = &[
    (&[0x11], "enhanced_extra=enhanced"),
    (&[0x15], "serial1=leader serial2=follower"),
    (&[0x1B, 0x76], "x=at.x y=at.y map_width=width map_height=height"),
    (&[0x1C, 0xAE, 0xC1, 0xCC], "graphic=body affix_flags=flags"),
    (&[0x23, 0x70, 0xC0, 0xC7], "source_x=from.x source_y=from.y source_z=from.z"),
    (&[0x23, 0x70, 0xC0, 0xC7], "target_x=to.x target_y=to.y target_z=to.z"),
    (&[0x24, 0x8B, 0x90, 0xF5], "gump_id=gump container_type=kind"),
    (&[0x25, 0x3C], "grid=slot"),
    (&[0x3A], "type=code"),
    (&[0x56], "command=action number=pin"),
    (&[0x6C, 0x99], "allow_ground=kind cursor_id=cursor cursor_flags=purpose multi_id=multi"),
    (&[0x6F], "action=code serial=partner|container"),
    (&[0x6F], "first=accepted|gold|container second=partner_accepted|platinum|partner_container"),
    (&[0x71], "message=post"),
    (&[0x8C], "auth_key=key"),
    (&[0x93], "flag=writable writable=flag"),
    (&[0xA9], "cliloc=description"),
    (&[0xB2], "command=code param1=first param2=second"),
    (&[0xBE], "value=allowed"),
    (&[0xBF], "party_command=update.code kind=extra.code spell_bits=spells"),
    (&[0xBF], "strength_lock=strength dexterity_lock=dexterity intelligence_lock=intelligence"),
    (&[0xC7], "effect=particles explode_effect=explode_particles"),
    (&[0xD6, 0xDC], "hash=revision"),
    (&[0xDF], "seconds=effects.0.seconds arguments=effects.0.arguments.description"),
    (&[0xDF], "title_cliloc=effects.0.title description_cliloc=effects.0.description"),
    (&[0xF0], "locations=guild.code"),
    (&[0xF2], "ticks=ticks.0"),
    (&[0xF3, 0xF7], "data_type=kind objects=items"),
    (&[0xF6], "entities=aboard"),
    (&[], "subcommand=code type=kind map=facet type_id=gump menu_id=menu prompt_id=prompt"),
];
