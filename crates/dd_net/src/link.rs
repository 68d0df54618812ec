//! A line between a host and one guest, as a room sees it.

use tokio::sync::mpsc::{self, error::TryRecvError};

use crate::error::RoomError;

/// The packets that can wait in each direction. Datagrams may take half of the places.
const CAPACITY: usize = 512;

/// What travels on a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    /// It arrives once, and after the messages before it.
    Message(Vec<u8>),
    /// It may be lost or overtaken, and holds nothing else up.
    Datagram(Vec<u8>),
    /// The sender has ended the conversation for good.
    Closed(RoomError),
}

/// One end of a line. A room has one, and whatever carries its packets has the other.
#[derive(Debug)]
pub struct Link {
    outgoing: mpsc::Sender<Packet>,
    incoming: mpsc::Receiver<Packet>,
    is_broken: bool,
}

impl Link {
    /// Two ends, each of which receives what the other sends.
    pub fn pair() -> [Self; 2] {
        let ((to_second, from_first), (to_first, from_second)) =
            (mpsc::channel(CAPACITY), mpsc::channel(CAPACITY));
        [(to_second, from_second), (to_first, from_first)].map(|(outgoing, incoming)| Self {
            outgoing,
            incoming,
            is_broken: false,
        })
    }

    /// A link that says why there is no conversation.
    pub(crate) fn refused(cause: RoomError) -> Self {
        let [near, mut far] = Self::pair();
        far.send(Packet::Closed(cause));
        near
    }

    /// Never waits. If the other end has not been reading, a datagram is lost, and a message breaks the link.
    pub fn send(&mut self, packet: Packet) {
        if !matches!(packet, Packet::Datagram(_)) || has_place_for_datagram(&self.outgoing) {
            let sent = self.outgoing.try_send(packet);
            self.is_broken |= matches!(sent, Err(mpsc::error::TrySendError::Full(_)));
        }
    }

    /// What has come since the last call.
    pub fn receive(&mut self) -> Vec<Packet> {
        let next = || {
            let packet = self.incoming.try_recv();
            self.is_broken |= packet == Err(TryRecvError::Disconnected);
            packet.ok()
        };
        std::iter::from_fn(next).take(CAPACITY).collect()
    }

    /// Whether nothing more will come, as of the latest [`receive`](Self::receive).
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// For a carrier that can wait.
    pub(crate) fn split(self) -> (mpsc::Sender<Packet>, mpsc::Receiver<Packet>) {
        (self.outgoing, self.incoming)
    }
}

pub(crate) fn has_place_for_datagram(queue: &mpsc::Sender<Packet>) -> bool {
    queue.capacity() > CAPACITY / 2
}
