//! A host's place on the network: at its address, and when it is asked for, at a relay.

use std::{io, net::SocketAddr, time::Duration};

use iroh::{Endpoint, Watcher};
use n0_future::time::timeout;
use tokio::sync::{mpsc, oneshot, watch};

use super::{
    admission::serve,
    endpoint::{self, PROTOCOL},
    lan::{self, Announcer, Listing},
    task::Task,
};
use crate::{
    code::Code,
    invitation::{Invitation, Relay, Way},
    link::Link,
};

/// The guests who can be admitted between two polls.
const MOST_WAITING: usize = 8;

/// How long a relay may take to answer before the host is told. It is still tried after that.
const RELAY_PATIENCE: Duration = Duration::from_secs(10);

/// How an invitation over the internet stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RelayState {
    /// The relay is being called.
    Calling,
    /// It does not answer, or no longer does. Guests who are connected directly ride on.
    Unreachable,
    /// Friends anywhere can join with this.
    Ready(Invitation),
}

/// Admits guests to a [`Room`](crate::Room). It contacts nothing beyond the local network until
/// [`invite_through`](Self::invite_through) is called.
pub struct Listener {
    address: SocketAddr,
    invitation: Invitation,
    to_room: mpsc::Sender<Link>,
    links: mpsc::Receiver<Link>,
    announcer: Option<Announcer>,
    relayed: Option<(watch::Receiver<RelayState>, Task)>,
    _at_address: Task,
}

impl Listener {
    /// Listens on a UDP address, for guests who know the code. Unless that is on loopback, the game is
    /// announced to the local network.
    pub fn open(address: SocketAddr, code: Code) -> io::Result<Self> {
        let ((to_room, links), (tell, bound)) = (mpsc::channel(MOST_WAITING), oneshot::channel());
        let (room, own_code) = (to_room.clone(), code.clone());
        let task = Task::spawn(move |stop| async move {
            let builder = endpoint::builder(None).secret_key(endpoint::key_at_address());
            match endpoint::bind(builder.alpns(vec![PROTOCOL.to_vec()]), Some(address)).await {
                Ok(endpoint) => {
                    tell.send(Ok(port_of(&endpoint))).ok();
                    serve(&endpoint, &own_code, &room, stop).await;
                    endpoint::close(endpoint).await;
                }
                Err(error) => _ = tell.send(Err(error)),
            }
        })?;
        let address =
            SocketAddr::new(address.ip(), bound.blocking_recv().map_err(io::Error::other)??);
        Ok(Self {
            address,
            invitation: Invitation { way: Way::Addresses(lan::own_addresses(address)), code },
            to_room,
            links,
            announcer: Announcer::new(address),
            relayed: None,
            _at_address: task,
        })
    }

    /// For friends on the local network.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// Calls a relay, for an invitation that works anywhere. See [`relay_state`](Self::relay_state).
    pub fn invite_through(&mut self, relay: Relay) -> io::Result<()> {
        let (tell, state) = watch::channel(RelayState::Calling);
        let (room, code) = (self.to_room.clone(), self.invitation.code.clone());
        let address =
            Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).map(|ip| (ip, 0).into());
        let task = Task::spawn(move |stop| async move {
            let builder = endpoint::builder(Some(&relay)).alpns(vec![PROTOCOL.to_vec()]);
            let Ok(endpoint) = endpoint::bind(builder, address).await else {
                tell.send_replace(RelayState::Unreachable);
                return;
            };
            tokio::select! {
                () = serve(&endpoint, &code, &room, stop) => {}
                () = watch_relay(&endpoint, &relay, &code, &tell) => {}
            }
            endpoint::close(endpoint).await;
        })?;
        self.relayed = Some((state, task));
        Ok(())
    }

    /// `None` while no relay has been asked for.
    pub fn relay_state(&self) -> Option<RelayState> {
        self.relayed.as_ref().map(|(state, _)| state.borrow().clone())
    }

    pub(crate) fn next_link(&mut self) -> Option<Link> {
        self.links.try_recv().ok()
    }

    pub(crate) fn announce(&mut self, now: Duration, listing: impl FnOnce() -> Listing) {
        if let Some(announcer) = &mut self.announcer {
            announcer.announce(now, listing);
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn port_of(endpoint: &Endpoint) -> u16 {
    endpoint.bound_sockets().first().map_or(0, SocketAddr::port)
}

#[cfg(target_family = "wasm")]
fn port_of(_: &Endpoint) -> u16 {
    0
}

/// Keeps the state true for as long as the endpoint is open.
async fn watch_relay(
    endpoint: &Endpoint,
    relay: &Relay,
    code: &Code,
    tell: &watch::Sender<RelayState>,
) {
    if timeout(RELAY_PATIENCE, endpoint.online()).await.is_err() {
        tell.send_replace(RelayState::Unreachable);
    }
    let mut statuses = endpoint.home_relay_status();
    loop {
        let home =
            statuses.get().into_iter().find(|it| it.is_connected()).map(|it| it.url().clone());
        if let Some(home) = &home {
            // An invitation names this relay, so the host must not move to a nearer one.
            for other in relay.map().urls::<Vec<_>>().iter().filter(|other| *other != home) {
                endpoint.remove_relay(other).await;
            }
        }
        let invitation = |relay| Invitation {
            way: Way::Relayed { key: endpoint.id(), relay },
            code: code.clone(),
        };
        tell.send_replace(home.map(invitation).map_or(RelayState::Unreachable, RelayState::Ready));
        if statuses.updated().await.is_err() {
            return;
        }
    }
}
