use foothold_benches::unfriendly::CASES;

#[test]
fn each_unfriendly_case_passes_its_own_checks_and_has_living_players() {
    for case in CASES {
        let scene = (case.build)();
        let dead = scene
            .workload()
            .count(|state| state.players().iter().filter(|it| !it.is_alive()).count());
        assert!(dead.mean < 0.2, "{}: {dead:?}", case.name);
    }
}
