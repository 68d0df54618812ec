//! Taking calls: few at a time from any one place, and none from where wrong codes keep coming.

use std::{cell::RefCell, net::IpAddr, time::Duration};

use iroh::{
    Endpoint, EndpointId,
    endpoint::{Incoming, IncomingAddr},
};
use n0_future::{
    FuturesUnordered, StreamExt,
    time::{Instant, timeout},
};
use tokio::sync::mpsc;

use super::{
    carry::{FROM_GUEST, Line},
    proof,
    task::Stop,
};
use crate::{code::Code, error::RoomError, link::Link};

/// After so many wrong codes within the time, a source is turned away whatever it says, and after so
/// many from all sources, everyone is.
const MOST_TRIES: usize = 5;
const MOST_TRIES_IN_ALL: usize = 256;
const MEMORY: Duration = Duration::from_secs(10);

/// With so many handshakes under way, a caller must first show that it is at the address that it gives.
const BUSY: usize = 4;
const MOST_HANDSHAKES: usize = 8;
const MOST_HANDSHAKES_IN_ALL: usize = 64;
const HANDSHAKE: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Address(IpAddr),
    Relayed(EndpointId),
}

#[derive(Default)]
struct Admission {
    handshakes: Vec<Source>,
    wrong_codes: Vec<(Source, Instant)>,
}

impl Admission {
    /// Answers a call that is worth a handshake.
    fn screen(&mut self, incoming: Incoming) -> Option<(Source, Incoming)> {
        let source = match incoming.remote_addr() {
            IncomingAddr::Ip(address) => Source::Address(address.ip()),
            IncomingAddr::Relay { endpoint_id, .. } => Source::Relayed(endpoint_id),
            _ => return None,
        };
        let own = self.handshakes.iter().filter(|other| **other == source).count();
        if own >= MOST_HANDSHAKES || self.handshakes.len() >= MOST_HANDSHAKES_IN_ALL {
            incoming.ignore();
        } else if self.handshakes.len() >= BUSY && !incoming.remote_addr_validated() {
            incoming.retry().ok();
        } else {
            self.handshakes.push(source);
            return Some((source, incoming));
        }
        None
    }

    fn end_handshake(&mut self, source: Source) {
        let index = self.handshakes.iter().position(|other| *other == source);
        index.map(|index| self.handshakes.swap_remove(index));
    }

    fn judge(&mut self, source: Source, is_right: bool) -> Result<(), RoomError> {
        self.wrong_codes.retain(|(_, when)| when.elapsed() < MEMORY);
        let tries = self.wrong_codes.iter().filter(|(other, _)| *other == source).count();
        if tries >= MOST_TRIES || self.wrong_codes.len() >= MOST_TRIES_IN_ALL {
            return Err(RoomError::TooManyTries);
        }
        self.wrong_codes.extend((!is_right).then(|| (source, Instant::now())));
        if is_right { Ok(()) } else { Err(RoomError::WrongCode) }
    }
}

/// Hands the room a link for each caller who knows the code, and carries those until it is stopped.
pub(super) async fn serve(
    endpoint: &Endpoint,
    code: &Code,
    room: &mpsc::Sender<Link>,
    mut stop: Stop,
) {
    let admission = RefCell::new(Admission::default());
    let take_call = async |source, incoming| {
        let judge = |is_right| admission.borrow_mut().judge(source, is_right);
        let line = timeout(HANDSHAKE, admit(incoming, code, judge)).await;
        admission.borrow_mut().end_handshake(source);
        let [near, far] = Link::pair();
        if let Ok(Some(line)) = line
            && room.try_send(near).is_ok()
        {
            line.carry(far, FROM_GUEST).await;
        }
    };
    let mut calls = FuturesUnordered::new();
    loop {
        tokio::select! {
            // The room's last words go out before this stops.
            biased;
            Some(()) = calls.next() => {}
            _ = &mut stop => return,
            Some(incoming) = endpoint.accept() => {
                let call = admission.borrow_mut().screen(incoming);
                call.into_iter().for_each(|(source, incoming)| calls.push(take_call(source, incoming)));
            }
        }
    }
}

async fn admit(
    incoming: Incoming,
    code: &Code,
    judge: impl FnOnce(bool) -> Result<(), RoomError>,
) -> Option<Line> {
    let connection = incoming.await.ok()?;
    let (send, receive) = connection.accept_bi().await.ok()?;
    let mut line = Line { connection, send, receive };
    proof::as_host(&mut line, code, judge).await?.map_err(|cause| line.close(cause)).ok()?;
    Some(line)
}
