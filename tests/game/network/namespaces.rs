//! Homes behind routers, in network namespaces with no way out. Each test runs again inside its own, where
//! it is the internet between them. `scripts/network-test` runs these, since not every system allows it.

use std::{
    env,
    net::{SocketAddr, UdpSocket},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use dd_net::Finder;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::process::{Process, agree, eventually};
use crate::{
    contests::city,
    shell::{BINARY, Shell},
};

const RELAY: &str = "198.51.100.1";
const HOST: &str = "host city.ron --mode rush";

struct Internet(Shell);

impl Internet {
    /// `None` outside, once the test has passed inside.
    fn enter() -> Option<Self> {
        if env::var_os("DD_IN_NAMESPACE").is_none() {
            let mut inside = Command::new("unshare");
            inside.args(["--map-root-user", "--net", "--mount", "--pid", "--kill-child"]);
            inside.arg(env::current_exe().unwrap()).env("DD_IN_NAMESPACE", "1");
            let name = thread::current().name().unwrap().to_owned();
            let run = inside.args([&name, "--exact", "--ignored", "--nocapture"]).output().unwrap();
            let printed = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
            println!("{printed}");
            assert!(printed.contains("1 passed"));
            return None;
        }
        let internet = Self(Shell::new());
        internet.0.write("city.ron", &city(2).to_ron());
        internet.sh(&format!(
            "mount -t tmpfs none /run; ip link set lo up; ip address add {RELAY} dev lo
            nft 'add table ip net; add counter ip net direct
                add chain ip net between {{ type filter hook forward priority 0; }}
                add rule ip net between counter name direct'
            echo 1 > /proc/sys/net/ipv4/ip_forward
            openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=relay \
                -addext subjectAltName=IP:{RELAY} -addext basicConstraints=CA:FALSE -out cert.pem -keyout key.pem"
        ));
        Some(internet)
    }

    fn sh(&self, script: &str) -> String {
        let mut command = Command::new("sh");
        let script = format!("PATH=$PATH:/sbin:/usr/sbin\n{script}");
        let run = command.args(["-ec", &script]).current_dir(self.0.folder()).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        String::from_utf8(run.stdout).unwrap()
    }

    /// A machine at 192.168.N.20, behind a router that lets in only answers.
    fn add_home(&self, n: u8) {
        self.sh(&format!(
            "ip netns add router{n}; ip netns add home{n}
            ip link add to{n} type veth peer name wan netns router{n}
            ip address add 203.0.113.{n}1 peer 203.0.113.{n}2 dev to{n}; ip link set to{n} up
            router='ip netns exec router{n}' home='ip netns exec home{n}'
            $router ip address add 203.0.113.{n}2 peer 203.0.113.{n}1 dev wan; $router ip link set wan up
            $router ip route add default via 203.0.113.{n}1
            $router ip link add lan type veth peer name eth netns home{n}
            $router ip address add 192.168.{n}.1/24 dev lan; $router ip link set lan up
            $router sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
            $router nft 'add table ip nat
                add chain ip nat out {{ type nat hook postrouting priority 100; }}
                add rule ip nat out oifname wan masquerade
                add chain ip nat in {{ type filter hook input priority 0; policy drop; }}'
            $home ip address add 192.168.{n}.20/24 dev eth; $home ip link set eth up; $home ip link set lo up
            $home ip route add default via 192.168.{n}.1"
        ));
    }

    /// The game in a namespace, or with none on the internet itself.
    fn run(&self, namespace: Option<&str>, line: &str) -> Process {
        let within = namespace.into_iter().flat_map(|name| ["ip", "netns", "exec", name]);
        let mut command = Command::new("env");
        command.args(within).arg(BINARY).args(line.split(' ')).current_dir(self.0.folder());
        command.env("SSL_CERT_FILE", "cert.pem").env("HOME", self.0.folder());
        for proxy in ["http_proxy", "https_proxy", "all_proxy"] {
            command.env_remove(proxy).env_remove(proxy.to_uppercase());
        }
        Process::of(command)
    }

    fn relay(&self) -> Process {
        let mut relay =
            self.run(None, &format!("relay --listen {RELAY}:443 --cert cert.pem --key key.pem"));
        relay.until("relaying");
        relay
    }

    /// A host and a guest in two homes, in a round of so many seconds.
    fn ride(&self, seconds: u16) -> [Process; 2] {
        [1, 2].into_iter().for_each(|home| self.add_home(home));
        let flags = format!("--relay https://{RELAY} --seconds {seconds} --inputs E*9999");
        let mut host = self.run(Some("home1"), &format!("{HOST} {flags}"));
        let join = format!("join {} --inputs N*9999", host.last_word_of("invitation"));
        let mut guest = self.run(Some("home2"), &join);
        guest.until("riding");
        [host, guest]
    }

    fn packets(&self, command: &str) -> u32 {
        let listed = self.sh(command);
        listed.split_whitespace().skip_while(|it| *it != "packets").nth(1).unwrap().parse().unwrap()
    }

    fn until_direct(&self) {
        eventually("direct path", || {
            (self.packets("nft list counter ip net direct") > 500).then_some(())
        });
    }

    fn block_direct(&self) {
        self.sh("nft insert rule ip net between drop");
    }
}

#[test]
#[ignore = "it needs namespaces"]
fn players_behind_two_routers_reach_each_other_and_ride_on_when_the_relay_is_lost() {
    let Some(internet) = Internet::enter() else { return };
    let (relay, players) = (internet.relay(), internet.ride(15));
    internet.until_direct();
    drop(relay);
    assert!(!agree(players).told.contains("has gone"));
}

#[test]
#[ignore = "it needs namespaces"]
fn the_relay_takes_over_when_the_direct_path_is_cut() {
    let Some(internet) = Internet::enter() else { return };
    let (_relay, players) = (internet.relay(), internet.ride(15));
    internet.until_direct();
    internet.block_direct();
    assert!(!agree(players).told.contains("has gone"));
}

#[test]
#[ignore = "it needs namespaces"]
fn with_no_direct_path_the_relay_carries_the_round_and_a_guest_is_back_when_it_is() {
    let Some(internet) = Internet::enter() else { return };
    internet.block_direct();
    // The round outlasts the longest wait before a lost relay is called again.
    let (relay, [mut host, guest]) = (internet.relay(), internet.ride(45));
    drop(relay);
    host.until("seat 1 has gone");
    let _relay = internet.relay();
    assert!(agree([host, guest]).told.contains("seat 1 is back"));
    assert_eq!(internet.packets("nft list counter ip net direct"), 0);
}

#[test]
#[ignore = "it needs namespaces"]
fn a_local_game_is_found_past_a_vpn_and_a_virtual_adapter_and_sends_nothing_out() {
    let Some(internet) = Internet::enter() else { return };
    // The test is a neighbour. The host's way out is a tunnel, where whatever leaves is counted.
    internet.sh("ip netns add home; home='ip netns exec home'
        $home ip link add virtual type veth peer name guest
        $home ip address add 172.17.0.1/16 brd + dev virtual
        $home ip tuntap add vpn mode tun; $home ip address add 10.8.0.6 peer 10.8.0.5 dev vpn
        ip link add lan type veth peer name eth netns home
        ip address add 192.168.1.30/24 brd + dev lan; ip link set lan up
        $home ip address add 192.168.1.20/24 brd + dev eth
        for link in lo virtual guest vpn eth; do $home ip link set $link up; done
        $home ip route add default dev vpn
        $home nft 'add table ip home; add counter ip home out
            add chain ip home leaving { type filter hook output priority 0; }
            add rule ip home leaving oifname vpn counter name out'");
    let (mut finder, began) = (Finder::open().unwrap(), Instant::now());
    let mut host =
        internet.run(Some("home"), &format!("{HOST} --name Ada --seconds 8 --inputs E*9999"));
    let address: SocketAddr = "192.168.1.20:47470".parse().unwrap();
    assert_eq!(host.address(), address);
    let mut listed = || finder.poll(began.elapsed()).next().cloned();
    let game = eventually("listing", &mut listed);
    assert_eq!((game.address, game.host.to_string(), game.players), (address, "Ada".to_owned(), 1));

    let guest =
        internet.run(None, &format!("join {} --inputs N*9999", host.last_word_of("invitation")));
    eventually("end of the listing", || listed().is_none().then_some(()));
    agree([host, guest]);
    assert_eq!(internet.packets("ip netns exec home nft list counter ip home out"), 0);
}

/// Passes datagrams between a host and one guest, 75 ms late each way, and loses one in twenty. No name
/// or code can be read in any.
fn bad_line(port: u16, host: SocketAddr) {
    let socket = UdpSocket::bind((RELAY, port)).unwrap();
    let (mut rng, mut buffer) = (ChaCha8Rng::seed_from_u64(port.into()), [0; 2048]);
    let (mut guest, mut held) = (None, Vec::new());
    socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
    loop {
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            let bytes = buffer[..length].to_vec();
            assert!(!bytes.windows(8).any(|it| it.eq_ignore_ascii_case(b"Marigold")));
            let to = if from == host { guest } else { guest.replace(from).and(Some(host)) };
            let due = Instant::now() + Duration::from_millis(75);
            held.extend(to.filter(|_| !rng.random_bool(0.05)).map(|to| (due, to, bytes)));
        }
        for (_, to, bytes) in held.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            socket.send_to(&bytes, to).ok();
        }
    }
}

fn four_ride_a_rush_on_bad_lines(seconds: u16) {
    let Some(internet) = Internet::enter() else { return };
    internet.block_direct();
    let turns = ["E*37", "N+*21", "brake*9", "W*44", "SW*13", "S+*29", "NE*17"];
    for seat in 0..4 {
        let script = turns.iter().cycle().skip(seat).step_by(seat + 1).take(2000);
        internet.0.write(&seat.to_string(), &Vec::from_iter(script.copied()).join(" "));
    }
    let player = |seat| format!("--code Marigold --name Marigold{seat} --inputs @{seat}");
    let flags = format!("--listen {RELAY}:47470 --players 4 --seconds {seconds} {}", player(0));
    // Or the players would find a way round the lines.
    internet.sh("nft 'add chain ip net in { type filter hook input priority 0; }
        add rule ip net in iifname != lo udp dport 47470 drop
        add chain ip net out { type filter hook output priority 0; }
        add rule ip net out oifname != lo udp sport 47470 drop'");
    let mut host = internet.run(None, &format!("{HOST} {flags}"));
    let address = host.address();
    let guests = [1, 2, 3].map(|seat| {
        internet.add_home(seat);
        let port = 5000 + u16::from(seat);
        thread::spawn(move || bad_line(port, address));
        internet.run(Some(&format!("home{seat}")), &format!("join {RELAY}:{port} {}", player(seat)))
    });
    host.until("riding");
    let began = Instant::now();
    let ending = agree([host].into_iter().chain(guests));
    println!("{} in {:.1?}, with the countdown", ending.printed.trim(), began.elapsed());
    let ticks = format!(r#""ticks":{}"#, u32::from(seconds) * 64);
    assert!(ending.printed.contains(&ticks) && !ending.told.contains("has gone"), "{ending:?}");
}

#[test]
#[ignore = "it needs namespaces"]
fn a_rush_at_150_ms_with_5_percent_loss_ends_with_one_hash() {
    four_ride_a_rush_on_bad_lines(15);
}

#[test]
#[ignore = "it needs namespaces, and ten minutes"]
fn ten_minutes_at_150_ms_with_5_percent_loss_end_with_one_hash() {
    four_ride_a_rush_on_bad_lines(600);
}
