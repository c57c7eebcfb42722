//! What a client says about itself and its machine.

use super::prelude::*;

packets! {
    Client 0xD9 fixed "Describes the client's machine."
    pub struct HardwareInfo<'a> {
        /// The revision of this report: 2 from 4.0.1a on.
        pub format: u8 = 2,
        /// A number for this installation.
        pub instance: u32,
        /// The operating system's major, minor and revision numbers.
        pub os_version: [u32; 3],
        /// The processor's maker.
        pub cpu_maker: u8,
        /// Its family.
        pub cpu_family: u32,
        /// Its model.
        pub cpu_model: u32,
        /// Its speed in MHz.
        pub cpu_speed: u32,
        /// How many there are.
        pub cpu_count: u8,
        /// Memory in megabytes.
        pub memory: u32,
        /// The screen's width in pixels.
        pub screen_width: u32,
        /// Its height.
        pub screen_height: u32,
        /// Its bits per pixel.
        pub screen_depth: u32,
        /// The major and minor version of DirectX.
        pub directx_version: [u16; 2],
        /// The video card's name.
        pub video_card: Text<'a> as Padded<WideLe, 128>,
        /// Its vendor id.
        pub video_vendor: u32,
        /// Its device id.
        pub video_device: u32,
        /// Its memory in megabytes.
        pub video_memory: u32,
        /// How the client was distributed.
        pub distribution: u8,
        /// How many clients are running.
        pub clients_running: u8,
        /// How many are installed.
        pub clients_installed: u8,
        /// Whether this one is only partly installed.
        pub partly_installed: u8,
        /// The client's language.
        pub language: Text<'a> as Padded<WideLe, 8>,
        /// Text that servers ignore.
        pub unknown: Text<'a> as Padded<Narrow, 64>,
    }

    Client 0xA4 fixed "Describes the machine of an older client."
    pub struct SystemInfo<'a> {
        /// The processor's type.
        pub cpu_kind: u8,
        /// Its speed in MHz.
        pub cpu_speed: u16,
        /// How many there are.
        pub cpu_count: u8,
        /// Where the client is installed.
        pub directory: Text<'a> as Padded<Narrow, 32>,
        /// The video card's name.
        pub video_card: Text<'a> as Padded<Narrow, 32>,
        /// The modem's maker.
        pub modem_maker: Text<'a> as Padded<Narrow, 32>,
        /// Its model.
        pub modem_model: Text<'a> as Padded<Narrow, 32>,
        /// Memory in megabytes.
        pub memory: u16,
        /// The size of the largest partition, in megabytes.
        pub disk_size: u16,
        /// The time zone's offset in minutes.
        pub timezone: i32,
        /// Servers ignore these.
        pub unknown: [u32; 2],
    }

    Client 0xE1 variable by_hand "States which kind of client this is."
    pub struct ClientKind<'a> {
        /// One from the clients seen.
        pub unknown: u16 = 1,
        /// 2 for Kingdom Reborn, 3 for the Enhanced Client.
        pub kind: u32,
        /// The client's version, in the form that ModernUO reads. It leaves `kind` two bytes.
        pub version: Text<'a> as Terminated<Narrow>,
    }

    Client 0xF4 variable "Reports that the client has crashed."
    pub struct CrashReport<'a> {
        /// The four parts of the client's version.
        pub version: [u8; 4],
        /// Where the player stood.
        pub at: Point,
        /// On which map.
        pub facet: Facet,
        /// The account's name.
        pub account: Text<'a> as Padded<Narrow, 32>,
        /// The character's name.
        pub character: Text<'a> as Padded<Narrow, 32>,
        /// The client's address.
        pub address: Text<'a> as Padded<Narrow, 15>,
        /// Servers ignore this.
        pub unknown: u32,
        /// The code of the exception.
        pub exception: u32,
        /// The name of the process.
        pub process: Text<'a> as Padded<Narrow, 100>,
        /// What went wrong.
        pub report: Text<'a> as Padded<Narrow, 100>,
        pad [0],
        /// Where in the program.
        pub offset: u32,
        /// The return addresses on its stack.
        pub stack: List<'a, u32> as Counted<u8>,
    }
}

impl<'a> Wire<'a> for ClientKind<'a> {
    fn read(reader: &mut Reader<'a, impl Tracer>) -> Result<Self, Error> {
        read!(reader, unknown);
        if let [_, _, 1..=u8::MAX, _, _, ..] = reader.remaining() {
            read!(reader, kind: u16, version as Terminated<Narrow>);
            return Ok(Self { unknown, kind: kind.into(), version });
        }
        read!(reader, kind);
        Ok(Self { unknown, kind, version: Text::default() })
    }

    fn write(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let Self { unknown, kind, version } = *self;
        put!(writer, unknown);
        if version.is_empty() {
            put!(writer, kind);
            return Ok(());
        }
        writer.check(kind <= u16::MAX.into(), &"kind")?;
        writer.u16(kind as u16);
        // Padded so that the shortest version is still longer than the other form.
        put!(writer, version as Terminated<Narrow>);
        writer.zeros(usize::from(version.chars().count() == 1));
        Ok(())
    }
}
