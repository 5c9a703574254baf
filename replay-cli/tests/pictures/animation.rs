use crate::common::Folder;
use crate::picture::{MOVING, PLAYERS, Picture};

/// What a viewer shows after each frame, and for how many centiseconds.
fn frames(gif: &[u8]) -> Vec<(Picture, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut shown = Picture { width, pixels: vec![[0; 3]; width * height] };
    let show = |frame: gif::Frame<'_>| {
        for (row, y) in frame.buffer.chunks(4 * usize::from(frame.width)).zip(frame.top..) {
            for (pixel, x) in row.chunks(4).zip(frame.left..).filter(|(pixel, _)| pixel[3] != 0) {
                shown.pixels[usize::from(y) * width + usize::from(x)].copy_from_slice(&pixel[..3]);
            }
        }
        (shown.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_gif_starts_and_ends_on_the_stills_of_its_ticks_and_leaves_no_trail() {
    let (folder, view) = (Folder::with_everything(), "--area 0,128,320,160 --size 320x160");
    folder.record("everything.toml", "30 right\n30 right jump\n", "run.fhr");
    folder.run(&format!("render run.fhr --from 7 --to 50 {view} -o run.gif")).exits(0);
    let frames = frames(&folder.read("run.gif"));
    for ((frame, _), tick) in [(&frames[0], 7), (frames.last().unwrap(), 50)] {
        let still = folder.render(&format!("run.fhr --tick {tick} {view}"));
        let channels = frame.pixels.as_flattened().iter().zip(still.pixels.as_flattened());
        let wrong = channels.filter(|(a, b)| a.abs_diff(**b) > 24).count();
        assert!(wrong < 30, "tick {tick}: {wrong} channels are off");
        assert_eq!(frame.extent(PLAYERS[0]).unwrap()[3], still.extent(PLAYERS[0]).unwrap()[3]);
    }
}

#[test]
fn a_gif_plays_at_the_speed_of_the_game_at_any_frame_rate() {
    let folder = Folder::with_everything();
    for fps in [7, 25, 30] {
        folder
            .run(&format!("render everything.toml --to 60 --fps {fps} --size 64x32 -o a.gif"))
            .exits(0);
        let centiseconds: u16 = frames(&folder.read("a.gif")).iter().map(|frame| frame.1).sum();
        assert_eq!(centiseconds, 100 + 100 / fps, "{fps} a second");
    }
}

#[test]
fn motion_is_even_between_slow_ticks() {
    let folder = Folder::with_everything();
    let platform =
        "[[platform]]\nat = [0, 0]\nsize = [16, 8]\nmove = { offset = [200, 0], speed = 100 }";
    folder.write("slow.toml", format!("tick_rate = 10\n[[spawn]]\nat = [0, 100]\n{platform}"));
    folder.run("render slow.toml --to 4 --area 0,0,64,8 --size 64x8 -o a.gif").exits(0);
    let frames = frames(&folder.read("a.gif"));
    let lefts: Vec<_> = frames.iter().map(|(frame, _)| frame.extent(MOVING).unwrap()[0]).collect();
    assert_eq!(lefts, (0..=40).step_by(4).collect::<Vec<_>>());
}

#[test]
fn a_scene_that_stands_still_is_one_long_frame() {
    let folder = Folder::with_everything();
    folder.write("still.toml", "tiles = '''\nP\n#\n'''");
    folder.run("render still.toml --from 10 --to 70 -o a.gif").exits(0);
    assert_eq!(frames(&folder.read("a.gif")).iter().map(|it| it.1).collect::<Vec<_>>(), [104]);
}
