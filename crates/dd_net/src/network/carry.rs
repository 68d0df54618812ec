//! Passing packets between a room's link and a connection.

use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::{
    error::RoomError,
    link::{Link, Packet, has_place_for_datagram},
};

/// The most bytes of a round's level and constants, as text.
pub(crate) const LARGEST_SETUP: usize = 2_000_000;

/// The most bytes of a message from each side.
pub(super) const FROM_HOST: usize = LARGEST_SETUP + 1000;
pub(super) const FROM_GUEST: usize = 256;

/// A connection, with the one stream that its messages take.
pub(super) struct Line {
    pub connection: Connection,
    pub send: SendStream,
    pub receive: RecvStream,
}

impl Line {
    pub fn close(&self, cause: RoomError) {
        close(&self.connection, cause);
    }

    /// Carries packets until the connection ends. Returns whether that was for good, and not by mishap.
    pub async fn carry(self, link: Link, largest_message: usize) -> bool {
        let (Self { connection, mut send, mut receive }, (to_room, mut from_room)) =
            (self, link.split());
        let sending = async {
            loop {
                match from_room.recv().await? {
                    Packet::Message(bytes) => {
                        send.write_u32(bytes.len() as u32).await.ok()?;
                        send.write_all(&bytes).await.ok()?;
                    }
                    Packet::Datagram(bytes) => _ = connection.send_datagram(bytes.into()),
                    Packet::Closed(cause) => return Some(cause),
                }
            }
        };
        let messages = async {
            loop {
                let length = receive.read_u32().await.ok()? as usize;
                let mut bytes = (length <= largest_message).then(|| vec![0; length])?;
                receive.read_exact(&mut bytes).await.ok()?;
                to_room.send(Packet::Message(bytes)).await.ok()?;
            }
        };
        let datagrams = async {
            while let Ok(bytes) = connection.read_datagram().await {
                if has_place_for_datagram(&to_room) {
                    to_room.try_send(Packet::Datagram(bytes.into())).ok();
                }
            }
        };
        let own_cause = tokio::select! {
            // A room's last word goes out before anything else can end this.
            biased;
            cause = sending => cause,
            none = messages => none,
            () = datagrams => None,
        };
        let their_cause = cause_of_closing(&connection);
        close(&connection, own_cause.unwrap_or(RoomError::HostLost));
        if let Some(cause) = their_cause {
            to_room.send(Packet::Closed(cause)).await.ok();
        }
        own_cause.or(their_cause).is_some()
    }
}

fn close(connection: &Connection, cause: RoomError) {
    connection.close(0_u32.into(), &postcard::to_allocvec(&cause).unwrap_or_default());
}

/// Why the other end closed a connection, unless it did not, or would take another.
pub(super) fn cause_of_closing(connection: &Connection) -> Option<RoomError> {
    let ConnectionError::ApplicationClosed(closed) = connection.close_reason()? else {
        return None;
    };
    postcard::from_bytes(&closed.reason).ok().filter(|cause| *cause != RoomError::HostLost)
}
