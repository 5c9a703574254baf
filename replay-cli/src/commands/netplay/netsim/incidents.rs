//! What `netsim` can be told to bring about.

use std::time::Duration;

use foothold::Tick;
use foothold::net::ClockFault::{Drift, Freeze, Sleep, Throttle};
use foothold::net::{Conditions, End, Incident, NetSimReport};

use super::link::{MAX_LAG_MS, percent};
use crate::commands::netplay::args::seconds;

const SLOW_PERCENT: u8 = 5;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Incidents; all but the last may be repeated")]
pub(super) struct IncidentArgs {
    /// Player P says goodbye and quits
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    leave: Vec<(usize, Tick)>,
    /// Player P stops without a word
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    crash: Vec<(usize, Tick)>,
    /// Player P starts afresh and joins again
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    rejoin: Vec<(usize, Tick)>,
    /// Player P gets a new address
    #[arg(long = "move", value_name = "P@TICK", value_parser = player_at_tick)]
    moves: Vec<(usize, Tick)>,
    /// The link between players A and B is dead from then on
    #[arg(long, value_name = "A-B@TICK", value_parser = link_at_tick)]
    cut: Vec<([usize; 2], Tick)>,
    /// From then on, what A sends to B has this round trip, and this loss if it is given
    #[arg(long, value_name = "A-B@TICK:MS[:PERCENT]", value_parser = changed_link)]
    link: Vec<ChangedLink>,
    /// Nothing reaches or leaves player P [default: for 3 seconds]
    #[arg(long, value_name = "P@TICK[:SECONDS]", value_parser = lasting::<3>)]
    outage: Vec<Lasting>,
    /// Player P's machine does not run [default: for 1 second]
    #[arg(long, value_name = "P@TICK[:SECONDS]", value_parser = lasting::<1>)]
    freeze: Vec<Lasting>,
    /// Neither player P's machine nor its clock runs [default: for 5 seconds]
    #[arg(long, value_name = "P@TICK[:SECONDS]", value_parser = lasting::<5>)]
    sleep: Vec<Lasting>,
    /// Player P's machine runs 5% of the time [default: for 15 seconds]
    #[arg(long, value_name = "P@TICK[:SECONDS]", value_parser = lasting::<15>)]
    slow: Vec<Lasting>,
    /// From then on, player P's clock runs fast, or slow if this is negative
    #[arg(long, value_name = "P@TICK:PERCENT", value_parser = drifting)]
    drift: Vec<(usize, Tick, i16)>,
    /// A spectator arrives
    #[arg(long, value_name = "TICK")]
    watch: Vec<Tick>,
    /// Change the state a little on player P's peer only, to show how a desync is reported
    #[arg(long, value_name = "P@TICK", value_parser = player_at_tick)]
    pub(super) corrupt: Option<(usize, Tick)>,
}

type Lasting = (usize, Tick, Duration);
type ChangedLink = ([usize; 2], Tick, Duration, Option<f64>);

pub(super) struct Planned {
    /// The option, and whom it names.
    label: String,
    pub(super) tick: Tick,
    pub(super) incident: Incident,
}

impl IncidentArgs {
    /// A link that is changed keeps the rest of the `usual` conditions.
    pub(super) fn plan(&self, usual: Conditions) -> Vec<Planned> {
        let mut plan = Vec::new();
        let mut add = |label, tick, incident| plan.push(Planned { label, tick, incident });
        let single = [
            ("leave", &self.leave, Incident::Leave as fn(_) -> _),
            ("crash", &self.crash, Incident::Crash),
            ("rejoin", &self.rejoin, Incident::Rejoin),
            ("move", &self.moves, Incident::Move),
        ];
        for (option, planned, incident) in single {
            planned
                .iter()
                .for_each(|&(p, tick)| add(format!("--{option} {p}@"), tick, incident(p)));
        }
        let lasting = [
            ("outage", &self.outage, Incident::Outage as fn(_, _) -> _),
            ("freeze", &self.freeze, |p, length| Incident::Clock(p, Freeze(length))),
            ("sleep", &self.sleep, |p, length| Incident::Clock(p, Sleep(length))),
            ("slow", &self.slow, |p, length| Incident::Clock(p, Throttle(SLOW_PERCENT, length))),
        ];
        for (option, planned, incident) in lasting {
            for &(p, tick, length) in planned {
                add(format!("--{option} {p}@"), tick, incident(p, length));
            }
        }
        for &([a, b], tick) in &self.cut {
            add(format!("--cut {a}-{b}@"), tick, Incident::Cut(a, b, Duration::MAX));
            add(format!("--cut {a}-{b}@"), tick, Incident::Cut(b, a, Duration::MAX));
        }
        for &([a, b], tick, round_trip, loss) in &self.link {
            let link = loss
                .into_iter()
                .fold(usual.with_round_trip(round_trip), Conditions::with_loss_percent);
            add(format!("--link {a}-{b}@"), tick, Incident::Link(a, b, link));
        }
        for &(p, tick, gain) in &self.drift {
            add(format!("--drift {p}@"), tick, Incident::Clock(p, Drift(gain)));
        }
        self.watch.iter().for_each(|&tick| add("--watch ".to_owned(), tick, Incident::Watch));
        plan
    }

    /// What was planned and did not happen, so that a run is not taken for proof of it.
    pub(super) fn missed_in(&self, plan: &[Planned], report: &NetSimReport) -> Vec<String> {
        let has_finished = report.peers.iter().any(|peer| peer.end == Some(End::Finished));
        let why_missed = |&Planned { tick, incident, .. }: &Planned| match incident {
            Incident::Rejoin(player) => {
                let earlier =
                    self.rejoin.iter().filter(|it| it.0 == player && it.1 <= tick).count();
                let rejoiner =
                    report.peers.iter().filter(|peer| peer.slots == [player]).nth(earlier);
                rejoiner
                    .is_none_or(|peer| peer.played.is_zero())
                    .then(|| "the player did not get back in".to_owned())
            }
            _ => {
                let is_too_late = !report.incidents.contains(&(tick, incident))
                    || (has_finished && tick >= report.ticks);
                is_too_late.then(|| format!("the match ended at tick {}", report.ticks))
            }
        };
        let missed = plan.iter().filter_map(|it| {
            Some(format!("{}{} was not tested: {}", it.label, it.tick, why_missed(it)?))
        });
        let mut missed: Vec<_> = missed.collect();
        missed.dedup();
        if let Some((player, tick)) = self.corrupt.filter(|_| report.in_sync) {
            missed.push(format!("--corrupt {player}@{tick} was not tested: the player did not play that tick with anyone"));
        }
        missed
    }
}

fn player_at_tick(text: &str) -> Result<(usize, Tick), &'static str> {
    let parts = text.split_once('@');
    let parsed = parts.and_then(|(player, tick)| Some((player.parse().ok()?, tick.parse().ok()?)));
    parsed.ok_or("write a player and a tick, such as 1@600")
}

fn link_at_tick(text: &str) -> Result<([usize; 2], Tick), &'static str> {
    let parse = |(a, rest): (&str, &str)| Some((a.parse().ok()?, player_at_tick(rest).ok()?));
    let parsed = text.split_once('-').and_then(parse).filter(|&(a, (b, _))| a != b);
    parsed
        .map(|(a, (b, tick))| ([a, b], tick))
        .ok_or("write two players and a tick, such as 0-2@600")
}

fn lasting<const USUAL_SECONDS: u64>(text: &str) -> Result<Lasting, &'static str> {
    let (when, length) = text.split_once(':').map_or((text, None), |(when, it)| (when, Some(it)));
    let (player, tick) = player_at_tick(when)?;
    Ok((player, tick, length.map_or(Ok(Duration::from_secs(USUAL_SECONDS)), seconds)?))
}

fn drifting(text: &str) -> Result<(usize, Tick, i16), &'static str> {
    let how = "write a player, a tick and a percentage from -50 to 50, such as 1@600:-2.5";
    let (when, gain) = text.split_once(':').ok_or(how)?;
    let gain = gain
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|gain: &f64| gain.abs() <= 50.0)
        .ok_or(how)?;
    player_at_tick(when).map(|(player, tick)| (player, tick, (gain * 10.0).round() as i16))
}

fn changed_link(text: &str) -> Result<ChangedLink, &'static str> {
    let mut parts = text.splitn(3, ':');
    let (players, tick) = link_at_tick(parts.next().unwrap_or_default())?;
    let ms = parts.next().and_then(|ms| ms.parse().ok()).filter(|&ms| ms <= MAX_LAG_MS);
    let ms = ms.ok_or("add a round trip of up to 10000 ms, such as 0-2@600:360")?;
    Ok((players, tick, Duration::from_millis(ms), parts.next().map(percent).transpose()?))
}
