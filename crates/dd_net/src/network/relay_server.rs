//! A relay of one's own.

use std::{io, net::SocketAddr, num::NonZeroU32, path::PathBuf, sync::Arc};

use iroh_relay::{
    defaults::DEFAULT_RELAY_QUIC_PORT,
    server::{
        CertConfig, ClientRateLimit, DEFAULT_CERT_RELOAD_INTERVAL, QuicConfig, RelayConfig, Server,
        ServerConfig, TlsConfig, reloading_resolver,
    },
};
use tokio::sync::oneshot;

use super::{endpoint::with_cause, task::Task};

/// What each player may send through it in a second. A host of four sends about 40 kB.
const BYTES_A_SECOND: NonZeroU32 = NonZeroU32::new(1_000_000).unwrap();
const KEYS_CACHED: usize = 1024;

/// Two PEM files, which are read again each day.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// The certificate, and those that vouch for it.
    pub chain: PathBuf,
    /// Its private key.
    pub key: PathBuf,
}

/// A running [`Relay`](crate::Relay). Dropping it stops it.
pub struct RelayServer {
    address: SocketAddr,
    _task: Task,
}

impl RelayServer {
    /// Serves on a TCP address. With a certificate that is by HTTPS, and on UDP port 7842 it also tells
    /// players their outside addresses, by which they get through routers to each other.
    pub fn start(address: SocketAddr, certificate: Option<Certificate>) -> io::Result<Self> {
        let (tell, bound) = oneshot::channel();
        let task = Task::spawn(move |stop| async move {
            match serve(address, certificate).await {
                Ok(server) => {
                    tell.send(Ok(server.https_addr().or(server.http_addr()).unwrap_or(address)))
                        .ok();
                    stop.await.ok();
                    server.shutdown().await.ok();
                }
                Err(error) => _ = tell.send(Err(error)),
            }
        })?;
        Ok(Self { address: bound.blocking_recv().map_err(io::Error::other)??, _task: task })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

async fn serve(address: SocketAddr, certificate: Option<Certificate>) -> io::Result<Server> {
    let (mut config, mut relay) = (ServerConfig::default(), RelayConfig::new(address));
    relay.limits.client_rx = Some(ClientRateLimit::new(BYTES_A_SECOND));
    relay.key_cache_capacity = Some(KEYS_CACHED);
    if let Some(certificate) = certificate {
        let server_config = tls(certificate).await?;
        relay.tls = Some(TlsConfig::new(address, CertConfig::Manual { server_config }));
        // The library also wants a port for plain HTTP, which nobody here needs.
        relay.http_bind_addr = ([127, 0, 0, 1], 0).into();
        config.quic = Some(QuicConfig::new((address.ip(), DEFAULT_RELAY_QUIC_PORT)));
    }
    config.relay = Some(relay);
    Server::spawn(config).await.map_err(with_cause)
}

async fn tls(Certificate { chain, key }: Certificate) -> io::Result<rustls::ServerConfig> {
    let provider = iroh_relay::tls::default_provider();
    let unreadable = |error| {
        let (chain, key) = (chain.display(), key.display());
        io::Error::other(format!(
            "{chain} and {key} are no certificate and key: {}",
            with_cause(error)
        ))
    };
    let resolver =
        reloading_resolver(&provider, chain.clone(), key.clone(), DEFAULT_CERT_RELOAD_INTERVAL);
    let resolver = resolver.await.map_err(unreadable)?;
    let builder = rustls::ServerConfig::builder_with_provider(Arc::clone(&provider));
    let builder = builder.with_safe_default_protocol_versions().map_err(io::Error::other)?;
    Ok(builder.with_no_client_auth().with_cert_resolver(resolver))
}
