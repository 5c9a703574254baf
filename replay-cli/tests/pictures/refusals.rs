use crate::common::Folder;
use crate::picture::PLAYERS;

#[test]
fn a_bad_request_is_named_and_leaves_the_old_picture() {
    let folder = Folder::with_everything();
    folder.record("everything.toml", "60 right\n", "run.fhr");
    folder.write("junk.fhr", "not a replay");
    folder.write("old.png", "old");
    folder.write("old.gif", "old");
    let before = folder.files();
    for (arguments, cause) in [
        ("run.fhr -o old.jpg", "must end in .png or .gif"),
        ("run.fhr --tick 61 -o old.png", "ticks 0 to 60, and not 61"),
        ("run.fhr --from 5 -o old.png", "a PNG takes --tick"),
        ("run.fhr --from 9 --to 8 -o old.gif", "before the first tick"),
        ("run.fhr --follow 1 -o old.png", "no player 1"),
        ("run.fhr --size 9000x10 -o old.png", "from 1 to 8192"),
        ("run.fhr --area 0,0,nan,5 -o old.png", "a corner and a size"),
        ("run.fhr -o missing/new.png", "cannot write missing/new.png"),
        ("arena --to 1000000 -o old.gif", "a GIF may have 15000"),
        ("arena --tick 4294967295 -o old.png", "up to tick"),
    ] {
        let remarks = folder.run(&format!("render {arguments}")).exits(2).stderr;
        assert!(remarks.contains(cause), "{arguments}: {remarks}");
    }
    folder.run("render junk.fhr -o old.png").exits(1).remarks("junk.fhr: corrupt");
    assert_eq!(folder.files(), before);
    assert_eq!([folder.read("old.png"), folder.read("old.gif")], [b"old"; 2]);
}

#[test]
fn a_replay_that_is_cut_off_or_oddly_named_is_still_drawn() {
    let folder = Folder::with_everything();
    folder.record("everything.toml", "200 -\n", "run.fhr");
    let bytes = folder.read("run.fhr");
    folder.write("cut", &bytes[..bytes.len() - 5]);
    assert!(folder.run("render cut --size 64x36 -o A.PNG").exits(0).stderr.contains("unfinished"));
    assert!(folder.render("cut --size 320x180").extent(PLAYERS[0]).is_some());
}

#[test]
#[cfg(all(feature = "window", target_os = "linux"))]
fn with_no_display_each_window_says_what_to_do_and_touches_no_file() {
    let folder = Folder::with_everything();
    folder.record("everything.toml", "10 -\n", "old.fhr");
    let before = (folder.files(), folder.read("old.fhr"));
    for (arguments, advice) in [
        ("play -o old.fhr", "foothold render"),
        ("play -o new.fhr", "foothold render"),
        ("view old.fhr", "foothold render"),
        ("host arena --listen 127.0.0.1:0 -o old.fhr", "--headless"),
        ("host arena --listen 127.0.0.1:0 -o new.fhr", "--headless"),
    ] {
        let remarks = folder.run(arguments).exits(2).stderr;
        assert!(remarks.contains("no display") && remarks.contains(advice), "{remarks}");
        assert!(!remarks.contains("panicked"), "{remarks}");
    }
    assert_eq!((folder.files(), folder.read("old.fhr")), before);
}

#[test]
#[cfg(feature = "window")]
fn a_window_that_could_not_work_is_refused_before_it_opens() {
    let folder = Folder::with_everything();
    for (arguments, cause) in [
        ("play arena --watch", "no file to watch"),
        ("play everything.toml -o everything.toml", "the command reads that file"),
        ("host arena --listen 127.0.0.1:0 --players 4 --local-players 3", "2 players at most"),
    ] {
        assert!(folder.run(arguments).exits(2).stderr.contains(cause), "{arguments}");
    }
}
