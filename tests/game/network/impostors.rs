//! Someone else at a host's address, with the key that every host has there.

use std::{net::SocketAddr, thread, time::Duration};

use dd_game::Entrant;
use dd_net::{Invitation, Listener, Room, RoomError};
use iroh::{
    Endpoint, EndpointAddr, SecretKey,
    endpoint::{Connection, presets},
};

use super::process::eventually;

const PROTOCOL: &[u8] = b"dangerous-deliveries";

fn key() -> SecretKey {
    SecretKey::from_bytes(b"Dangerous Deliveries at address.")
}

async fn on_loopback(key: SecretKey) -> Endpoint {
    let builder = Endpoint::builder(presets::Minimal).clear_ip_transports().secret_key(key);
    builder.alpns(vec![PROTOCOL.to_vec()]).bind_addr("127.0.0.1:0").unwrap().bind().await.unwrap()
}

/// What a guest with the code "tea" is told, when this is done with its call.
fn fault_with(answer: impl AsyncFnOnce(Connection)) -> RoomError {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let endpoint = runtime.block_on(on_loopback(key()));
    let invitation = Invitation::at(endpoint.bound_sockets()[0], "tea".parse().unwrap());
    let guest = thread::spawn(move || {
        let mut room = Room::join(invitation, Entrant::new("Bo", 0));
        eventually("refusal", || {
            room.poll(Duration::ZERO, &Default::default());
            room.fault()
        })
    });
    runtime.block_on(async {
        answer(endpoint.accept().await.unwrap().await.unwrap()).await;
        endpoint.close().await;
    });
    guest.join().unwrap()
}

#[test]
fn someone_in_the_middle_who_passes_every_byte_on_gets_nobody_in() {
    let listener = Listener::open("127.0.0.1:0".parse().unwrap(), "tea".parse().unwrap()).unwrap();
    let address: SocketAddr = listener.invitation().addresses()[0];
    let fault = fault_with(async |guest| {
        let endpoint = on_loopback(SecretKey::generate()).await;
        let host = EndpointAddr::new(key().public()).with_ip_addr(address);
        let host = endpoint.connect(host, PROTOCOL).await.unwrap();
        let (mut to_guest, mut from_guest) = guest.accept_bi().await.unwrap();
        let (mut to_host, mut from_host) = host.open_bi().await.unwrap();
        tokio::select! {
            _ = tokio::io::copy(&mut from_guest, &mut to_host) => {}
            _ = tokio::io::copy(&mut from_host, &mut to_guest) => {}
            () = tokio::time::sleep(Duration::from_secs(30)) => panic!("the host took the guest's proof"),
        }
        let iroh::endpoint::ConnectionError::ApplicationClosed(closed) = host.closed().await else {
            panic!("the host gave no reason");
        };
        guest.close(closed.error_code, &closed.reason);
        endpoint.close().await;
    });
    assert_eq!(fault, RoomError::WrongCode);
}

#[test]
fn a_false_host_that_echoes_the_guest_is_not_believed_and_hears_no_code_or_name() {
    let fault = fault_with(async |guest| {
        let (mut to_guest, mut from_guest) = guest.accept_bi().await.unwrap();
        let (mut buffer, mut heard) = ([0; 256], 0);
        while let Ok(Some(length)) = from_guest.read(&mut buffer).await {
            heard += length;
            to_guest.write_all(&buffer[..length]).await.ok();
        }
        // A version, SPAKE2's share and a proof.
        assert_eq!(heard, 32 + 33 + 32);
    });
    assert_eq!(fault, RoomError::WrongCode);
}

#[test]
fn another_version_is_named_as_the_cause() {
    let fault = fault_with(async |guest| {
        let (mut to_guest, _from_guest) = guest.accept_bi().await.unwrap();
        to_guest.write_all(&[7; 32]).await.unwrap();
        guest.closed().await;
    });
    assert_eq!(fault, RoomError::OtherVersion);
}
