use std::collections::HashSet;

use foothold::math::Fx;
use foothold_benches::SCENES;

#[test]
fn players_stand_for_about_two_fifths_of_the_time_and_meet_both_kinds_of_platform() {
    for scene in SCENES {
        let did = scene.build().activity();
        println!("{}: {did:?}", scene.name);
        assert!((0.35..0.45).contains(&did.rate(did.grounded_ticks)));
        assert!(did.rate(did.riding_ticks) > 0.01);
        assert!(did.crumbles >= 10 * scene.players as u32);
        assert!(did.rate(did.run_px) > 1.0 && did.rate(did.jumps) > 0.01);
    }
}

#[test]
fn each_room_has_eight_boxes_and_one_platform_of_each_kind() {
    for (scene, rooms) in SCENES.into_iter().zip([8, 64, 1024]) {
        let level = scene.rooms.level(scene.players);
        assert_eq!(scene.rooms.static_boxes().count(), 8 * rooms);
        assert_eq!(level.platforms.len(), 2 * rooms);
        assert_eq!(level.platforms.iter().filter(|it| it.motion.is_some()).count(), rooms);
        assert_eq!(level.platforms.iter().filter(|it| it.crumble.is_some()).count(), rooms);
        let area_px = scene.rooms.static_boxes().map(|it| (it.size().x * it.size().y).floor());
        assert_eq!(area_px.sum::<i64>(), 16 * 16 * level.tiles.iter().count() as i64);
    }
}

#[test]
fn players_start_in_rooms_of_their_own_and_roam() {
    for standard in SCENES {
        let scene = standard.build();
        let mut rooms = vec![HashSet::new(); standard.players];
        let room = |at: foothold::math::Vec2| ((at.x / 320).floor(), (at.y / 160).floor());
        scene.workload().count(|state| {
            for (seen, player) in rooms.iter_mut().zip(state.players()) {
                seen.insert(room(player.body().rect().centre()));
            }
            0
        });
        assert!(rooms.iter().all(|seen| seen.len() >= 3), "{}: {rooms:?}", standard.name);
        let starts: Vec<_> =
            scene.start.players().iter().map(|it| it.body().rect().min.x).collect();
        assert!(starts.windows(2).all(|pair| pair[1] - pair[0] >= Fx::int(640)));
    }
}

#[test]
fn inputs_do_not_loop() {
    let inputs = SCENES[0].build().inputs;
    let last_five_seconds = &inputs[inputs.len() - 2 * 300..];
    assert_eq!(inputs.windows(2 * 300).filter(|&window| window == last_five_seconds).count(), 1);
}
