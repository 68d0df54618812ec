//! Network play. Nothing here reaches beyond loopback, or namespaces of its own.

mod impostors;
mod invitations;
mod loopback;
#[cfg(target_os = "linux")]
mod namespaces;
pub mod process;
mod rooms;
mod virtual_net;
