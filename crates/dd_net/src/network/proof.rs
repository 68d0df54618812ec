//! Both ends show that they know the room code, by SPAKE2. Nothing that either sends helps to guess it: a
//! stranger, as guest or as host, can try one code in a connection and learns only that it was wrong.

use blake3::Hash;
use iroh::endpoint::Connection;
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::carry::Line;
use crate::{code::Code, error::RoomError};

/// Raise it when a message changes, or a rule does without a new version of the game.
const MESSAGES: u32 = 2;

/// The length of SPAKE2's one message.
const SHARE: usize = 33;

fn version() -> [u8; 32] {
    let version = format!("{} {MESSAGES} {}", env!("CARGO_PKG_VERSION"), dd_physics::RULES_VERSION);
    blake3::hash(version.as_bytes()).into()
}

/// What each end sends to show that it came to the same key as the other.
struct Proofs {
    guest: Hash,
    host: Hash,
}

/// `None` is a connection that ended.
async fn agree(line: &mut Line, code: &Code) -> Option<Result<Proofs, RoomError>> {
    let (spake, share) = Spake2::<Ed25519Group>::start_symmetric(
        &Password::new(code.to_string()),
        &identity(&line.connection)?,
    );
    line.send.write_all(&[&version(), &share[..]].concat()).await.ok()?;
    if read(line).await? != version() {
        return Some(Err(RoomError::OtherVersion));
    }
    let key = spake.finish(&read::<SHARE>(line).await?).ok()?;
    let proof = |side| Hash::from(blake3::derive_key(side, &key));
    Some(Ok(Proofs {
        guest: proof("Dangerous Deliveries guest"),
        host: proof("Dangerous Deliveries host"),
    }))
}

/// It differs for every connection, so someone in the middle cannot pass proofs between two.
fn identity(connection: &Connection) -> Option<Identity> {
    let mut bytes = [0; 32];
    connection.export_keying_material(&mut bytes, b"EXPORTER-room-code", &[]).ok()?;
    Some(Identity::new(&bytes))
}

async fn read<const N: usize>(line: &mut Line) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    line.receive.read_exact(&mut bytes).await.ok().map(|()| bytes)
}

/// The guest goes first, so that the host has counted a try before it gives anything away.
pub(super) async fn as_guest(line: &mut Line, code: &Code) -> Option<Result<(), RoomError>> {
    let proofs = match agree(line, code).await? {
        Ok(proofs) => proofs,
        Err(fault) => return Some(Err(fault)),
    };
    line.send.write_all(proofs.guest.as_bytes()).await.ok()?;
    // Hashes compare in constant time.
    Some(if proofs.host == read::<32>(line).await? { Ok(()) } else { Err(RoomError::WrongCode) })
}

/// `judge` is told whether the guest's code was right, and decides.
pub(super) async fn as_host(
    line: &mut Line,
    code: &Code,
    judge: impl FnOnce(bool) -> Result<(), RoomError>,
) -> Option<Result<(), RoomError>> {
    let proofs = match agree(line, code).await? {
        Ok(proofs) => proofs,
        Err(fault) => return Some(Err(fault)),
    };
    let verdict = judge(proofs.guest == read::<32>(line).await?);
    if verdict.is_ok() {
        line.send.write_all(proofs.host.as_bytes()).await.ok()?;
    }
    Some(verdict)
}
