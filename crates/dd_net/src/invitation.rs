//! The one line that lets a friend join, and the relay that it may name.

use std::{fmt, net::SocketAddr, str::FromStr};

use dd_game::invitation_code;
use dd_words::{Phrase, ToPhrase, phrase};
use iroh::{EndpointId, RelayMap, RelayUrl};
use serde::{Deserialize, Serialize};

use crate::code::Code;

const VERSION: u8 = 1;

/// A host names so many of its addresses at most.
pub(crate) const MOST_ADDRESSES: usize = 4;
const LONGEST_URL: usize = 200;

/// Where a game is, and its code. As text it is a share code, which is found among other words.
///
/// ```
/// # use dd_net::{Code, Invitation};
/// let invitation = Invitation::at("192.168.1.20:47470".parse()?, Code::random());
/// assert_eq!(Invitation::read(&format!("Come on! {invitation}")), Some(Ok(invitation)));
/// # Ok::<(), std::net::AddrParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub(crate) way: Way,
    pub(crate) code: Code,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Addresses(Vec<SocketAddr>),
    /// It has no address, so that a chat does not learn where the host lives.
    Relayed {
        key: EndpointId,
        relay: RelayUrl,
    },
}

/// What follows the version's byte.
#[derive(Serialize, Deserialize)]
enum Written {
    Addresses { addresses: Vec<SocketAddr>, code: String },
    Relayed { key: [u8; 32], relay: String, code: String },
}

impl Invitation {
    /// To the game at an address.
    pub fn at(address: SocketAddr, code: Code) -> Self {
        Self { way: Way::Addresses(vec![address]), code }
    }

    /// `None` if the text has no code, or one of another kind.
    pub fn read(text: &str) -> Option<Result<Self, Phrase>> {
        let read = |bytes: Vec<u8>| match bytes.split_first() {
            Some((&VERSION, rest)) => {
                Self::from_bytes(rest).ok_or_else(|| phrase!("join-invitation-damaged"))
            }
            _ => Err(phrase!("join-invitation-newer-game")),
        };
        Some(
            invitation_code::read(text)?
                .map_err(|error| error.to_string().to_phrase())
                .and_then(read),
        )
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (way, code) = match postcard::from_bytes(bytes).ok()? {
            Written::Addresses { addresses, code } => {
                let fits = (1..=MOST_ADDRESSES).contains(&addresses.len());
                (fits.then_some(Way::Addresses(addresses))?, code)
            }
            Written::Relayed { key, relay, code } => {
                let (key, relay) = (EndpointId::from_bytes(&key).ok()?, parse_url(&relay)?);
                (Way::Relayed { key, relay }, code)
            }
        };
        Some(Self { way, code: code.parse().ok()? })
    }

    /// The room code.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// Where the host is on its local network, the likeliest first.
    pub fn addresses(&self) -> &[SocketAddr] {
        if let Way::Addresses(addresses) = &self.way { addresses } else { &[] }
    }

    /// The relay that joining contacts, if it contacts one.
    pub fn relay(&self) -> Option<Relay> {
        let Way::Relayed { relay, .. } = &self.way else { return None };
        Some(Relay(Some(relay.clone())))
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = self.code.to_string();
        let written = match self.way.clone() {
            Way::Addresses(addresses) => Written::Addresses { addresses, code },
            Way::Relayed { key, relay } => {
                Written::Relayed { key: *key.as_bytes(), relay: relay.to_string(), code }
            }
        };
        let bytes = postcard::to_extend(&written, vec![VERSION]).map_err(|_| fmt::Error)?;
        f.write_str(&invitation_code::write(&bytes).map_err(|_| fmt::Error)?)
    }
}

/// A server that introduces players behind routers to each other, and carries their encrypted packets
/// where they cannot talk directly. The default is the nearest of those that iroh's makers run.
///
/// It is parsed from a URL, and shown as words that say whose it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Relay(Option<RelayUrl>);

impl Relay {
    pub(crate) fn map(&self) -> RelayMap {
        self.0.clone().map_or_else(iroh::defaults::prod::default_relay_map, RelayMap::from)
    }
}

fn parse_url(text: &str) -> Option<RelayUrl> {
    let url = text.parse::<RelayUrl>().ok()?;
    (url.as_str().len() <= LONGEST_URL && ["http", "https"].contains(&url.scheme())).then_some(url)
}

impl FromStr for Relay {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = parse_url(text).ok_or("a relay is a URL such as https://relay.example.org")?;
        Ok(Self(Some(url)))
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}

impl ToPhrase for Relay {
    fn to_phrase(&self) -> Phrase {
        match self.0.as_ref().filter(|url| !Self::default().map().contains(url)) {
            Some(url) => phrase!("join-own-relay", host = url.host_str().unwrap_or_default()),
            None => phrase!("join-public-relay"),
        }
    }
}
