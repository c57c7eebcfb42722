//! The part of the packet page that holds every layout.

use std::fmt::{Result, Write};
use std::{env, fs};

use runewire_core::ClientVersion;
use runewire_core::packet::{Descriptor, descriptors, second_forms};
use runewire_inspect::{Field, Form, Layout};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/packets.md");

const PREAMBLE: &str = "
## Layouts

These are for client 7.0.102.3, with what older clients have otherwise noted below each.
`runewire packets 0x11 --client-version 5.0.2b` prints a layout for any one version. The opcode and
the length are left out here. Numbers are big-endian, and a dash means that an offset or a size
varies. A list's row is its count, if it has one; the rows with `[]` repeat for each element. A bold
row begins a sub-command, whose number is in the `code` above it.

A type such as `Serial` or `Hue` is a number of the size shown. A `Point` is `x` and `y` in two bytes
each, and then a signed `z` in one, or in two if it is `WideZ`. After `as` comes the layout:

| layout | on the wire |
|---|---|
| `Narrow`, `Utf8`, `Wide`, `WideLe` | Windows-1252, UTF-8, and UTF-16 big- and little-endian |
| `Padded<C, N>` | N bytes of text, filled up with zeros |
| `Terminated<C, N>` | Text, and then N NULs |
| `Prefixed<L, C, N>` | A length of type L in code units, and then text that ends with N NULs |
| `Counted<L>`, `ToEnd`, `UntilZero<N>` | A list after its count, up to the packet's end, or up to N zeros |
| `OrDefault`, `Option` | The packet may end before it. It then reads as 0, or as `null` |
| `NonZero` | A number that cannot be 0, since that would end its list |
| `Decimal` | A number in ASCII digits |
| `Tagged` | A zero, and then the number |
| `ByVersion` | Its size or byte order depends on the client's version |
| Any other | Peculiar to its packet, and described beside the declaration in `core/src/packet/` |

Three opcodes from the client have a second form, which is told from the first by its bytes.
";

#[test]
fn the_packet_page_has_every_layout() {
    let current = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let mut page = current.split("\n## Layouts").next().unwrap().to_owned() + PREAMBLE;
    let mut packets = Vec::from_iter(descriptors().chain(second_forms()));
    packets.sort_by_key(|packet| (packet.side(), packet.opcode()));
    packets.into_iter().try_for_each(|packet| write_packet(&mut page, packet)).unwrap();
    match env::var_os("RUNEWIRE_BLESS") {
        Some(_) => fs::write(PAGE, page).unwrap(),
        None => assert!(current == page, "docs/packets.md is stale; see its top"),
    }
}

fn write_packet(page: &mut String, packet: &Descriptor) -> Result {
    let (opcode, name, from) = (packet.opcode(), packet.name(), packet.side());
    writeln!(page, "\n### {opcode} {name}, from the {from}\n\n{}", packet.description())?;
    let mut newer = Layout::of(packet, ClientVersion::MODERN);
    write_table(page, &newer.forms)?;

    let mut versions = Layout::landmarks();
    versions.insert(0, ClientVersion::new(1, 26, 0, 0));
    for pair in versions.windows(2).rev().filter(|pair| pair[1] <= ClientVersion::MODERN) {
        let older = Layout::of(packet, pair[0]);
        let changes = Vec::from_iter(newer.forms.iter().zip(&older.forms).flat_map(changes));
        if !changes.is_empty() {
            writeln!(page, "\nBefore {}: {}.", pair[1], changes.join("; "))?;
        }
        newer = older;
    }
    Ok(())
}

fn body(form: &Form) -> impl Iterator<Item = &Field> + Clone {
    form.fields.iter().filter(|field| !["(opcode)", "(length)"].contains(&&*field.name))
}

fn write_table(page: &mut String, forms: &[Form]) -> Result {
    if body(&forms[0]).next().is_some() {
        writeln!(page, "\n| offset | size | field | type | meaning |\n|---|---|---|---|---|")?;
    }
    // Up to the outermost code, every sub-command has the same rows.
    let shared = body(&forms[0]).position(|it| it.name.ends_with(".code")).map_or(0, |at| at + 1);
    body(&forms[0]).take(shared).try_for_each(|field| write_row(page, field))?;
    for form in forms {
        if shared > 0 {
            writeln!(page, "| | | **{}** | | {} |", form.subcommand, form.description)?;
        }
        body(form).skip(shared).try_for_each(|field| write_row(page, field))?;
    }
    Ok(())
}

fn write_row(page: &mut String, field: &Field) -> Result {
    let [offset, size] =
        [field.offset, field.size].map(|it| it.map_or("-".into(), |it| it.to_string()));
    let kind = if field.kind.is_empty() { String::new() } else { format!("`{}`", field.kind) };
    let optional = if field.optional { "Optional. " } else { "" };
    let meaning = field.description.replace('|', "\\|");
    writeln!(page, "| {offset} | {size} | {} | {kind} | {optional}{meaning} |", field.name)
}

/// How the older form differs from the newer.
fn changes((newer, older): (&Form, &Form)) -> Vec<String> {
    let shape =
        |field: &Field| (field.name.clone(), field.kind.clone(), field.size, field.optional);
    let has = |form: &Form, name: &str| body(form).any(|field| field.name == name);
    let gone = Vec::from_iter(body(newer).filter(|it| !has(older, &it.name)).map(|it| &*it.name));
    let changed = body(older).filter(|old| !body(newer).any(|new| shape(new) == shape(old)));
    let changed = changed.map(|Field { name, kind, size, optional, .. }| {
        let optional = if *optional { ", optional" } else { "" };
        format!(
            "{name} is `{kind}`, size {}{optional}",
            size.map_or("-".into(), |it| it.to_string())
        )
    });
    let gone = (!gone.is_empty()).then(|| format!("no {}", gone.join(", ")));
    let order =
        |form, other| Vec::from_iter(body(form).map(|it| &*it.name).filter(|it| has(other, it)));
    let moved = (order(newer, older) != order(older, newer))
        .then(|| format!("the order is {}", order(older, newer).join(", ")));
    gone.into_iter().chain(changed).chain(moved).collect()
}
