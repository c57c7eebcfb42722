//! Holds many bots, each with its model of the world, on one thread, and says what memory they take.
//!
//! They spread out from the start cities, then stroll and talk. It makes the accounts `crowd0`,
//! `crowd1` and so on, so aim it only at a server of your own.
//!
//! `cargo run --release -p runewire-client --example crowd -- 127.0.0.1:2593 1000 60`

use std::error::Error;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;
use std::{env, fs, thread};

use runewire_client::packet::speech::SpeechKind;
use runewire_client::{Action, Instant, Login, Point, Progress, Session, Stage, resolve};

const CITIES: usize = 5;
const LOGINS_AT_ONCE: usize = 8;
/// Tiles between neighbours, which puts up to 80 others in each bot's view.
const SPACING: u16 = 4;
const REST: Duration = Duration::from_secs(20);

struct Player {
    number: usize,
    session: Session,
    socket: Option<TcpStream>,
    place: Option<Point>,
    next_errand: Instant,
    errands: u16,
}

impl Player {
    /// One turn of the loop. A bigger crowd would ask `mio` which sockets are ready.
    fn turn(&mut self, now: Instant, buffer: &mut [u8]) -> Result<(), Box<dyn Error>> {
        while let Some(progress) = self.session.poll_progress() {
            if let Progress::Dial(address) = progress {
                self.socket.insert(TcpStream::connect(address)?).set_nonblocking(true)?;
                self.session.handle_connected(now);
            }
        }
        let Some(socket) = &mut self.socket else { return Ok(()) };
        match socket.read(buffer) {
            Ok(count @ 1..) => self.session.handle_input(now, &buffer[..count])?,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.session.handle_closed()?,
        }
        self.session.handle_time(now)?;
        if !self.session.output().is_empty() {
            let count = socket.write(self.session.output()).unwrap_or(0);
            self.session.consume_output(count);
        }
        if self.session.stage() == Stage::Playing && !self.session.is_busy() {
            self.run_errand(now)?;
        }
        Ok(())
    }

    fn run_errand(&mut self, now: Instant) -> Result<(), Box<dyn Error>> {
        self.session.poll_outcome().transpose()?;
        if self.next_errand > now {
            return Ok(());
        }
        let (start, cell) = (self.session.world().position(), (self.number / CITIES) as u16);
        let (x, y) = (start.x + cell % 15 * SPACING, start.y + cell / 15 * SPACING);
        let place = *self.place.get_or_insert(Point::new(x, y, 0));
        let action = match self.errands % 3 {
            2 => Action::Speak(SpeechKind::SAY, "Hail, and well met!".into()),
            leg => Action::WalkTo(place.x + 2 * leg, place.y),
        };
        self.session.start(now, action);
        (self.errands, self.next_errand) = (self.errands + 1, now + REST);
        Ok(())
    }
}

/// The most that this process has had resident, in KiB. Only Linux tells it this way.
fn peak_memory() -> Result<usize, Box<dyn Error>> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, address, count, seconds] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: crowd ADDRESS BOTS SECONDS".into());
    };
    let (server, count) = (resolve(address)?[0], count.parse::<usize>()?.max(1));
    let (stay, started) = (Duration::from_secs(seconds.parse()?), std::time::Instant::now());
    let (mut players, mut buffer, mut end) = (Vec::<Player>::new(), vec![0; 1 << 16], None);
    while end.is_none_or(|end| started.elapsed() < end) {
        let now = Instant::START + started.elapsed();
        let waiting = players.iter().filter(|it| it.session.stage() != Stage::Playing).count();
        if players.len() < count && waiting < LOGINS_AT_ONCE {
            let number = players.len();
            let login =
                Login::new(format!("crowd{number}"), "crowd-password").city(number % CITIES);
            let session = Session::new(now, server, login)?;
            players.push(Player {
                number,
                session,
                socket: None,
                place: None,
                next_errand: now,
                errands: 0,
            });
        } else if waiting == 0 {
            end.get_or_insert(started.elapsed() + stay);
        }
        players.iter_mut().try_for_each(|player| player.turn(now, &mut buffer))?;
        thread::sleep(Duration::from_millis(20));
    }
    let worlds = || players.iter().map(|player| player.session.world());
    let mobiles = worlds().map(|world| world.mobiles().count()).sum::<usize>() / count;
    let items = worlds().map(|world| world.items().count()).sum::<usize>() / count;
    let messages = worlds().map(|world| world.journal().count()).sum::<usize>() / count;
    println!("{count} bots know {mobiles} mobiles, {items} items and {messages} messages each");
    println!("peak resident memory: {} KiB for each", peak_memory()? / count);
    Ok(())
}
