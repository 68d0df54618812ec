//! How `iroh` is set up: with no directory of names, and with a relay only where one is asked for.

use std::{
    error::Error,
    io,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use iroh::{
    Endpoint, RelayMode, SecretKey,
    endpoint::{Builder, QuicTransportConfig, VarInt, presets},
};
use n0_future::time::timeout;

use crate::invitation::Relay;

/// The same in every version, so that two versions get far enough to find that they differ.
pub(super) const PROTOCOL: &[u8] = b"dangerous-deliveries";

/// A connection that is silent for so many milliseconds is lost.
const SILENCE: u32 = 4000;
/// A direct path is given up sooner, so that the relay can take over.
const PATH_SILENCE: Duration = Duration::from_secs(2);
const KEEP_ALIVE: Duration = Duration::from_millis(400);

/// Statuses that cannot be sent yet are dropped beyond so many bytes, since a newer one says it all.
const WAITING_DATAGRAMS: usize = 2400;
const RECEIVE_WINDOW: u32 = 256 << 10;

/// How long leaving waits for its goodbye to be heard.
const GOODBYE: Duration = Duration::from_millis(500);

/// `iroh` calls a host by its key, and someone who types an address cannot know one. So every host has
/// this key at its address. It is no secret, and proves nothing: the traffic's keys are made afresh for each
/// connection, and the room code shows who is at the other end.
pub(super) fn key_at_address() -> SecretKey {
    SecretKey::from_bytes(b"Dangerous Deliveries at address.")
}

pub(super) fn builder(relay: Option<&Relay>) -> Builder {
    let transport = QuicTransportConfig::builder()
        .max_idle_timeout(Some(VarInt::from_u32(SILENCE).into()))
        .keep_alive_interval(KEEP_ALIVE)
        .default_path_max_idle_timeout(PATH_SILENCE)
        .default_path_keep_alive_interval(KEEP_ALIVE)
        .max_concurrent_bidi_streams(1_u32.into())
        .max_concurrent_uni_streams(0_u32.into())
        .receive_window(RECEIVE_WINDOW.into())
        .datagram_receive_buffer_size(Some(RECEIVE_WINDOW as usize))
        .datagram_send_buffer_size(WAITING_DATAGRAMS);
    let builder = Endpoint::builder(presets::Minimal).transport_config(transport.build());
    let Some(relay) = relay else { return builder };
    #[cfg(not(target_family = "wasm"))]
    let builder = builder.ca_tls_config(iroh_relay::tls::CaTlsConfig::system());
    builder.relay_mode(RelayMode::Custom(relay.map()))
}

/// On one address, or else on any port of them all. A browser has none.
pub(super) async fn bind(builder: Builder, address: Option<SocketAddr>) -> io::Result<Endpoint> {
    let builder = match address {
        #[cfg(not(target_family = "wasm"))]
        Some(address) => builder.clear_ip_transports().bind_addr(address).map_err(with_cause)?,
        _ => builder,
    };
    builder.bind().await.map_err(with_cause)
}

/// Where the other end is on this machine, nothing else needs to reach this one.
pub(super) fn loopback_for(other: Option<IpAddr>) -> Option<SocketAddr> {
    other.filter(IpAddr::is_loopback).map(|ip| (ip, 0).into())
}

pub(super) async fn close(endpoint: Endpoint) {
    timeout(GOODBYE, endpoint.close()).await.ok();
}

/// The deepest cause is the one that a player can act on, such as a port in use.
pub(super) fn with_cause(error: impl Error + 'static) -> io::Error {
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    io::Error::other(causes.last().map(ToString::to_string).unwrap_or_default())
}
