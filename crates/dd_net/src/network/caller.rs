//! A guest's side of the network: it calls the host, and calls again when the connection breaks.

use std::{net::SocketAddr, time::Duration};

use iroh::{Endpoint, EndpointAddr, TransportAddr, Watcher};
use n0_future::time::{sleep, timeout};
use tokio::sync::mpsc;

use super::{
    carry::{FROM_HOST, Line, cause_of_closing},
    endpoint::{self, PROTOCOL},
    proof,
    task::Task,
};
use crate::{
    code::Code,
    error::RoomError,
    invitation::{Invitation, Relay, Way},
    link::Link,
};

/// How long a host is called, at first and after each break.
const PATIENCE: Duration = Duration::from_secs(12);
/// The same after a break on a way through a relay. Each end calls a lost relay ever more seldom, so one
/// that was away for 10 s may be found again only after 30.
const RELAY_PATIENCE: Duration = Duration::from_secs(40);
const PAUSE: Duration = Duration::from_millis(500);

/// Makes a link for each connection. The last is one that says why there will be no more.
pub(crate) struct Caller {
    pub relay: Option<Relay>,
    links: mpsc::UnboundedReceiver<Link>,
    _task: Option<Task>,
}

impl Caller {
    pub fn start(invitation: Invitation) -> Self {
        let (to_room, links) = mpsc::unbounded_channel();
        let relay = invitation.relay();
        let refuse = {
            let to_room = to_room.clone();
            move |cause| _ = to_room.send(Link::refused(cause))
        };
        if cfg!(target_family = "wasm") && relay.is_none() {
            refuse(RoomError::NeedsRelay);
            return Self { relay, links, _task: None };
        }
        let give_up = refuse.clone();
        let task = Task::spawn(move |stop| async move {
            let (host, own_address) = route(&invitation.way);
            let builder = endpoint::builder(invitation.relay().as_ref());
            let Ok(endpoint) = endpoint::bind(builder, own_address).await else {
                return give_up(RoomError::NoNetwork);
            };
            tokio::select! {
                // The room's last word goes out before this stops.
                biased;
                outcome = stay_connected(&endpoint, &host, &invitation.code, &to_room) => {
                    outcome.unwrap_or_else(give_up);
                }
                _ = stop => {}
            }
            endpoint::close(endpoint).await;
        });
        Self { relay, links, _task: task.map_err(|_| refuse(RoomError::NoNetwork)).ok() }
    }

    pub fn next_link(&mut self) -> Option<Link> {
        self.links.try_recv().ok()
    }
}

/// Whom to call, and from where.
fn route(way: &Way) -> (EndpointAddr, Option<SocketAddr>) {
    match way {
        Way::Addresses(addresses) => {
            let key = endpoint::key_at_address().public();
            let host =
                EndpointAddr::from_parts(key, addresses.iter().copied().map(TransportAddr::Ip));
            (host, endpoint::loopback_for(addresses.first().map(SocketAddr::ip)))
        }
        Way::Relayed { key, relay } => {
            let own = endpoint::loopback_for(relay.host_str().and_then(|host| host.parse().ok()));
            (EndpointAddr::new(*key).with_relay_url(relay.clone()), own)
        }
    }
}

/// Returns once either room has ended the conversation, or with why it could not go on.
async fn stay_connected(
    endpoint: &Endpoint,
    host: &EndpointAddr,
    code: &Code,
    to_room: &mpsc::UnboundedSender<Link>,
) -> Result<(), RoomError> {
    let (is_relayed, mut has_been_in) = (host.relay_urls().next().is_some(), false);
    loop {
        let silence = |_| {
            let is_online = endpoint.home_relay_status().get().iter().any(|it| it.is_connected());
            if is_relayed && !is_online {
                RoomError::NoRelay
            } else if has_been_in {
                RoomError::HostLost
            } else {
                RoomError::NoAnswer
            }
        };
        let patience = if is_relayed && has_been_in { RELAY_PATIENCE } else { PATIENCE };
        let line = timeout(patience, call_until_answered(endpoint, host, code))
            .await
            .map_err(silence)??;
        let [near, far] = Link::pair();
        if to_room.send(near).is_err() || line.carry(far, FROM_HOST).await {
            return Ok(());
        }
        has_been_in = true;
        sleep(PAUSE).await;
    }
}

async fn call_until_answered(
    endpoint: &Endpoint,
    host: &EndpointAddr,
    code: &Code,
) -> Result<Line, RoomError> {
    loop {
        match call(endpoint, host, code).await {
            Some(answer) => return answer,
            None => sleep(PAUSE).await,
        }
    }
}

async fn call(
    endpoint: &Endpoint,
    host: &EndpointAddr,
    code: &Code,
) -> Option<Result<Line, RoomError>> {
    let connection = endpoint.connect(host.clone(), PROTOCOL).await.ok()?;
    let (send, receive) = connection.open_bi().await.ok()?;
    let mut line = Line { connection, send, receive };
    let proof = proof::as_guest(&mut line, code).await;
    Some(proof.or_else(|| cause_of_closing(&line.connection).map(Err))?.map(|()| line))
}
