//! The `relay` command.

use std::{net::SocketAddr, path::PathBuf, thread};

use dd_net::{Certificate, RelayServer};

use crate::{CliResult, report::tell};

#[derive(Debug, clap::Args)]
pub(crate) struct RelayArgs {
    /// The TCP address to serve on
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0:3340")]
    listen: SocketAddr,
    /// Serve HTTPS with this certificate chain, and help players to reach each other directly
    #[arg(long, value_name = "PEM", requires = "key")]
    cert: Option<PathBuf>,
    /// The certificate's private key
    #[arg(long, value_name = "PEM", requires = "cert")]
    key: Option<PathBuf>,
}

pub(crate) fn run(RelayArgs { listen, cert, key }: RelayArgs) -> CliResult {
    let certificate = cert.zip(key).map(|(chain, key)| Certificate { chain, key });
    let scheme = if certificate.is_some() { "https" } else { "http" };
    let server = RelayServer::start(listen, certificate)
        .map_err(|error| format!("the relay cannot start on {listen}: {error}"))?;
    tell(&format!("relaying at {scheme}://{}", server.address()));
    loop {
        thread::park();
    }
}
