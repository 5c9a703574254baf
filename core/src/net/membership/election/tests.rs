use super::*;
use crate::math::Random;
use crate::net::wire::envelope::PeerId;

/// The rosters that are decided when members stand at random, believe anything about who is there,
/// and get their votes in any order, any number of times.
fn decisions(seed: u64) -> Vec<Roster> {
    let mut random = Random::new(seed);
    let count = 2 + random.below(4) as usize;
    let member = |place| Member { id: PeerId([place as u8; 8]), slots: Set::of(place), since: 0 };
    let members = (0..count).map(member).collect();
    let roster = Roster { number: 0, start: 0, idle_until: 0, last_tick: 999, members };
    let mut elections: Vec<_> = (0..count).map(|_| Election::default()).collect();
    let (mut post, mut decided) = (Vec::<(usize, usize, Vote)>::new(), Vec::new());
    for step in 0..400 {
        let letter = post.get(post.len().wrapping_sub(1 + random.below(12) as usize)).cloned();
        let me = letter.as_ref().map_or(random.below(count as u32) as usize, |letter| letter.1);
        let reachable: Set = (0..count).filter(|&at| at == me || random.chance(1, 2)).collect();
        let view = View {
            now: Duration::from_millis(100) * step,
            me,
            standing: Standing {
                confirmed: step,
                tick: step,
                unheard: roster.everyone() - reachable,
            },
            voters: roster.everyone(),
            reachable,
            applicant: None,
            idle_ticks: 0,
            max_idle_ticks: 0,
        };
        let election = &mut elections[me];
        if let Some((from, _, vote)) = letter {
            post.extend(election.receive(from, vote, &view).map(|answer| (me, from, answer)));
        }
        if random.chance(1, 8) {
            election.busy_at = None;
            election.stand(Duration::ZERO, &view);
        }
        decided.extend(election.decide(&view, &roster));
        let to = random.below(count as u32) as usize;
        post.extend(election.request().filter(|_| to != me).map(|vote| (me, to, vote)));
    }
    decided
}

#[test]
fn rival_candidates_never_decide_on_different_rounds() {
    let mut settled = 0;
    for seed in 0..300 {
        let decided = decisions(seed);
        assert!(decided.iter().all(|roster| *roster == decided[0]), "seed {seed}");
        settled += u32::from(!decided.is_empty());
    }
    assert!(settled > 150, "{settled}");
}
