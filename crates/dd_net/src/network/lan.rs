//! Finding games on the local network, and this machine's addresses on it.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
    time::Duration,
};

use dd_game::Nickname;
use dd_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use crate::{code::random, invitation::MOST_ADDRESSES};

/// The UDP port that a host uses unless it is given another.
pub const PORT: u16 = 47_470;

/// Where hosts announce themselves.
const ANNOUNCEMENTS: u16 = PORT + 1;
const MARK: &[u8] = b"DDnp2";

const ANNOUNCE_EVERY: Duration = Duration::from_secs(1);
const FORGET_AFTER: Duration = Duration::from_secs(4);
const MOST_LISTED: usize = 8;
/// So many datagrams are read in one poll, however many are waiting.
const MOST_AT_ONCE: usize = 64;

/// What a host says of its game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Listing {
    pub host: Nickname,
    pub players: u8,
    pub seats: u8,
}

#[derive(Serialize, Deserialize)]
struct Announcement {
    /// The same on each of the host's networks.
    game: [u8; 8],
    port: u16,
    listing: Listing,
}

/// An IPv4 address of this machine.
struct Interface {
    address: Ipv4Addr,
    /// A VPN's tunnel has none.
    broadcast: Option<Ipv4Addr>,
}

/// Those that a socket on this address has, loopback aside. It asks only this machine.
#[cfg(not(target_family = "wasm"))]
fn interfaces(bound: IpAddr) -> Vec<Interface> {
    let own = |interface: if_addrs::Interface| match &interface.addr {
        if_addrs::IfAddr::V4(own) if interface.is_oper_up() && !own.is_loopback() => {
            Some(Interface {
                address: own.ip,
                broadcast: own.broadcast.filter(|_| !interface.is_p2p()),
            })
        }
        _ => None,
    };
    let all = if_addrs::get_if_addrs().into_iter().flatten().filter_map(own);
    all.filter(|it| bound == Ipv4Addr::UNSPECIFIED || bound == it.address).collect()
}

#[cfg(target_family = "wasm")]
fn interfaces(_: IpAddr) -> Vec<Interface> {
    Vec::new()
}

/// The addresses to give to others, for a socket that is bound to this one, the likeliest first.
pub(super) fn own_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    let mut interfaces = interfaces(bound.ip());
    // On the adapter of a virtual machine or of containers, this machine is the router, at number 1.
    interfaces.sort_by_key(|it| {
        (it.broadcast.is_none(), it.address.octets()[3] == 1, !it.address.is_private())
    });
    let mut addresses =
        Vec::from_iter(interfaces.iter().take(MOST_ADDRESSES).map(|it| IpAddr::V4(it.address)));
    if addresses.is_empty() {
        addresses.push(match bound.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(std::net::Ipv6Addr::UNSPECIFIED) => std::net::Ipv6Addr::LOCALHOST.into(),
            one => one,
        });
    }
    addresses.into_iter().map(|ip| (ip, bound.port()).into()).collect()
}

/// Tells each network that a host is on about its game. No router passes that on.
pub(super) struct Announcer {
    socket: UdpSocket,
    game: [u8; 8],
    host: SocketAddr,
    due: Duration,
}

impl Announcer {
    /// `None` for a host that nobody nearby could reach.
    pub fn new(host: SocketAddr) -> Option<Self> {
        let ip = Some(host.ip()).filter(|ip| ip.is_ipv4() && !ip.is_loopback())?;
        let socket = UdpSocket::bind((ip, 0)).ok()?;
        socket.set_broadcast(true).and_then(|()| socket.set_nonblocking(true)).ok()?;
        Some(Self { socket, game: random(), host, due: Duration::ZERO })
    }

    pub fn announce(&mut self, now: Duration, listing: impl FnOnce() -> Listing) {
        if now < self.due {
            return;
        }
        self.due = now + ANNOUNCE_EVERY;
        let announcement =
            Announcement { game: self.game, port: self.host.port(), listing: listing() };
        let bytes = postcard::to_extend(&announcement, MARK.to_vec()).unwrap_or_default();
        for broadcast in interfaces(self.host.ip()).iter().filter_map(|it| it.broadcast) {
            self.socket.send_to(&bytes, (broadcast, ANNOUNCEMENTS)).ok();
        }
    }
}

/// A game that can be joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundGame {
    /// Where to join it.
    pub address: SocketAddr,
    /// Whose it is.
    pub host: Nickname,
    /// How many are in it.
    pub players: u8,
    /// How many it has room for.
    pub seats: u8,
}

/// Listens for hosts. It sends nothing.
pub struct Finder {
    socket: UdpSocket,
    found: Vec<Heard>,
}

struct Heard {
    id: [u8; 8],
    game: FoundGame,
    at: Duration,
}

impl Finder {
    /// Fails if another copy of the game on this machine is listening already.
    pub fn open() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, ANNOUNCEMENTS))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, found: Vec::new() })
    }

    /// The games that have been heard of lately, in the order in which they first were.
    pub fn poll(&mut self, now: Duration) -> impl Iterator<Item = &FoundGame> {
        self.found.retain(|heard| now < heard.at + FORGET_AFTER);
        let mut buffer = [0; 256];
        for _ in 0..MOST_AT_ONCE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => self.hear(&buffer[..length], from.ip(), now),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
                // Windows tells of a datagram that was too long or was refused, and more may wait behind it.
                Err(_) => {}
            }
        }
        self.found.iter().map(|heard| &heard.game)
    }

    fn hear(&mut self, bytes: &[u8], from: IpAddr, now: Duration) {
        let announcement = bytes.strip_prefix(MARK).and_then(|it| postcard::from_bytes(it).ok());
        let Some(Announcement { game: id, port, listing }) =
            announcement.filter(|_| is_local(from))
        else {
            return;
        };
        let Listing { host, players, seats } = listing;
        let game = FoundGame { address: (from, port).into(), host, players, seats };
        match self.found.iter().position(|known| known.id == id) {
            Some(index) if self.found[index].game.address == game.address => {
                self.found[index] = Heard { id, game, at: now };
            }
            None if self.found.len() < MOST_LISTED => self.found.push(Heard { id, game, at: now }),
            _ => {}
        }
    }
}

fn is_local(address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(address) if address.is_private() || address.is_link_local() || address.is_loopback())
}

/// Reads an address as players type it, where the usual port may be left out. No name is looked up.
pub fn parse_address(text: &str) -> Result<SocketAddr, Phrase> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(|address| (address, PORT).into()))
        .map_err(|_| phrase!("join-bad-address", port = PORT))
}
