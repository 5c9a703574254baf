use super::*;
use crate::math::Random;
use crate::net::membership::applicants::Applicant;
use crate::net::wire::envelope::PeerId;
use crate::net::wire::message::Terms;

/// The rosters that are decided when members stand at random, believe anything about who is there,
/// and get their votes in any order, any number of times.
fn decisions(seed: u64, carry_on: bool) -> Vec<Roster> {
    let mut random = Random::new(seed);
    let count = 2 + random.below(4) as usize;
    let seat =
        |place| Applicant { id: PeerId([place as u8; 8]), slots: Set::of(place), players: vec![] };
    let seated: Vec<_> = (0..count).map(seat).collect();
    let roster = Roster::first(Terms { last_tick: 999, longest_pause_ms: 0 }, &seated);
    let mut elections: Vec<_> = (0..count).map(|_| Election::default()).collect();
    let (mut post, mut decided) = (Vec::<(usize, usize, Vote)>::new(), Vec::new());
    for step in 0..400 {
        let letter = post.get(post.len().wrapping_sub(1 + random.below(12) as usize)).cloned();
        let me = letter.as_ref().map_or(random.below(count as u32) as usize, |letter| letter.1);
        let reachable: Set = (0..count).filter(|&at| at == me || random.chance(1, 2)).collect();
        let view = View {
            now: Duration::from_millis(100) * step,
            me,
            committed: 0,
            standing: Standing {
                complete: step,
                failing: Set::EMPTY,
                would_carry_on: carry_on,
                tick: step,
                unheard: roster.everyone() - reachable,
            },
            voters: roster.everyone(),
            reachable,
            seniors: Set::below(me),
            barred: Set::EMPTY,
            applicants: Vec::new(),
            inherited: Set::EMPTY,
            may_fork: carry_on && random.chance(1, 20),
            fresh_branch: step + 2,
            silence_timeout: Duration::from_secs(1),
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
        let decided = decisions(seed, false);
        assert!(decided.iter().all(|roster| *roster == decided[0]), "seed {seed}");
        settled += u32::from(!decided.is_empty());
    }
    assert!(settled > 150, "{settled}");
}

#[test]
fn where_minorities_carry_on_at_most_one_round_claims_a_majority() {
    let mut forks = 0;
    for seed in 0..300 {
        let (sound, forked): (Vec<_>, Vec<_>) =
            decisions(seed, true).into_iter().partition(|roster| roster.no_majority_from.is_none());
        assert!(sound.iter().all(|roster| *roster == sound[0]), "seed {seed}");
        forks += u32::from(!sound.is_empty() && !forked.is_empty());
    }
    assert!(forks > 10, "{forks}");
}
