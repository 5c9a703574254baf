use std::net::SocketAddr;
use std::time::{Duration, Instant};

use foothold::net::{Address, ClockFault, Conditions, SimulatedNetwork, Transport, UdpTransport};

use crate::support::{SECOND, link};

/// Sends 2,000 numbers, one a millisecond, and returns each arrival's number and delay.
fn deliveries(conditions: Conditions, seed: u64) -> Vec<(u64, u64)> {
    let network = SimulatedNetwork::new(conditions, seed);
    let (mut from, mut to) = (network.transport(), network.transport());
    let (mut arrivals, mut buffer) = (Vec::new(), [0; 8]);
    for ms in 0..2500 {
        network.set_time(Duration::from_millis(ms));
        if ms < 2000 {
            from.send(&to.address(), &ms.to_le_bytes());
        }
        while to.receive(&mut buffer).is_some() {
            let sent = u64::from_le_bytes(buffer);
            arrivals.push((sent, ms - sent));
        }
    }
    arrivals
}

#[test]
fn the_simulated_link_is_as_bad_as_it_is_told_to_be() {
    let perfect = Conditions::default();
    assert!(deliveries(perfect, 0).into_iter().eq((0..2000).map(|sent| (sent, 0))));
    assert!((1520..1680).contains(&deliveries(perfect.with_loss_percent(20.0), 0).len()));
    assert!((2140..2260).contains(&deliveries(perfect.with_duplication_percent(10.0), 0).len()));
    assert!(!deliveries(perfect.with_reordering_percent(5.0), 0).is_sorted());
    let delays = || deliveries(link(100, 0), 0).into_iter().map(|(_, delay)| delay);
    assert!(delays().min() <= Some(41) && delays().min() >= Some(40) && delays().max() == Some(60));
    assert_eq!(deliveries(link(100, 10), 1), deliveries(link(100, 10), 1));
    assert_ne!(deliveries(link(100, 10), 1), deliveries(link(100, 10), 2));
}

#[test]
fn a_burst_loses_all_for_its_length() {
    let bursty = Conditions::default().with_loss_bursts(SECOND / 10, SECOND / 2);
    let sent: Vec<_> = deliveries(bursty, 3).into_iter().map(|(sent, _)| sent).collect();
    assert_eq!(sent.len(), 1600);
    assert!(sent.windows(2).all(|pair| [1, 101, 201].contains(&(pair[1] - pair[0]))));
}

#[test]
fn a_link_has_its_own_conditions_in_one_direction_and_keeps_them_when_an_end_moves() {
    let network = SimulatedNetwork::new(Conditions::default(), 0);
    let (mut a, mut b, buffer) = (network.transport(), network.transport(), &mut [0; 1]);
    network.set_link(&a.address(), &b.address(), link(0, 100));
    let (old, new) = (a.address(), network.change_address(&a.address()).unwrap());
    a.send(&b.address(), b"x");
    b.send(&old, b"y");
    b.send(&new, b"z");
    assert_eq!(
        (b.receive(buffer), a.receive(buffer), a.receive(buffer)),
        (None, Some((b.address(), 1)), None)
    );
    assert_eq!((buffer[0], a.address()), (b'z', new));
}

#[test]
fn a_machines_clock_stops_runs_on_or_drifts_as_it_is_told_to() {
    // In how many of 2,000 milliseconds it ran, and what its clock showed at the end.
    let run = |fault| {
        let network = SimulatedNetwork::new(Conditions::default(), 0);
        let node = network.transport();
        network.add_clock_fault(&node.address(), fault);
        let readings = (1..=2000).filter_map(|ms| {
            network.set_time(Duration::from_millis(ms));
            network.clock(&node.address())
        });
        readings.fold((0, 0), |(count, _), reading| (count + 1, reading.as_millis()))
    };
    assert_eq!(run(ClockFault::Freeze(SECOND)), (1001, 2000));
    assert_eq!(run(ClockFault::Sleep(SECOND)), (1001, 1000));
    assert_eq!(run(ClockFault::Throttle(5, 2 * SECOND)), (101, 2000));
    assert_eq!(run(ClockFault::Drift(-20)), (2000, 1960));
}

#[test]
fn an_address_keeps_what_it_was_made_from() {
    for text in ["127.0.0.1:7777", "[2001:db8::1]:1", "[fe80::1%3]:7777"] {
        let socket: SocketAddr = text.parse().unwrap();
        assert_eq!(Address::from(socket).to_socket_addr(), Some(socket));
        assert_eq!(Address::from(socket).to_string(), text);
    }
    assert_eq!(Address::try_from(vec![7; 64]).unwrap().as_bytes(), [7; 64]);
    assert!(Address::try_from(vec![7; 65]).is_err());
}

#[test]
fn udp_carries_a_datagram_and_names_its_sender() {
    let [mut a, mut b] = [(); 2].map(|()| UdpTransport::bind("127.0.0.1:0").unwrap());
    let (mut buffer, started) = ([0; 16], Instant::now());
    assert_eq!(b.receive(&mut buffer), None);
    a.send(&b.local_addr().into(), b"hello");
    let mut tries = std::iter::repeat_with(|| b.receive(&mut buffer));
    let arrival = tries.find(|arrival| arrival.is_some() || started.elapsed().as_secs() > 10);
    assert_eq!(arrival.flatten(), Some((a.local_addr().into(), 5)));
    assert_eq!(&buffer[..5], b"hello");
}
