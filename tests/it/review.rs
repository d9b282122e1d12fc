//! `review`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::Child;
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::labels::{judge_against, kept, play, unjust_night};
use crate::support::Project;

const PROMPT: &str = "q quit";

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<u8>,
}

impl Terminal {
    #[expect(unsafe_code, reason = "the standard library cannot open a pseudo-terminal")]
    fn start(project: &Project, args: &[&str]) -> Self {
        let (mut ours, mut theirs) = (0, 0);
        // SAFETY: the call fills both descriptors, which nothing else owns.
        let [keyboard, device] = unsafe {
            assert_eq!(libc::openpty(&mut ours, &mut theirs, null_mut(), null_mut(), null_mut()), 0);
            // A copy is closed on exec, so the children of other tests do not hold the terminal open.
            [ours, theirs].map(|descriptor| File::from_raw_fd(descriptor).try_clone().unwrap())
        };
        let end = || device.try_clone().unwrap();
        let child =
            project.command(args).env("NO_COLOR", "1").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (reader, (sender, screen)) = (std::io::BufReader::new(keyboard.try_clone().unwrap()), channel());
        std::thread::spawn(move || reader.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        Self { child, keyboard, screen }
    }

    /// Types the keys, and gives what is shown up to the text.
    #[track_caller]
    fn press(&mut self, keys: &str, until: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut shown = Vec::new();
        while !shown.ends_with(until.as_bytes()) {
            let byte = self.screen.recv_timeout(Duration::from_secs(120));
            shown.push(byte.unwrap_or_else(|_| panic!("no `{until}` in\n{}", String::from_utf8_lossy(&shown))));
        }
        String::from_utf8(shown).unwrap().replace('\r', "")
    }

    fn status(mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

#[test]
fn what_failed_the_gate_comes_first_and_a_random_turn_hides_its_verdict() {
    let project = unjust_night();
    let mut terminal = Terminal::start(&project, &["review", "night", "--by", "ann"]);
    insta::assert_snapshot!(terminal.press("", PROMPT));
    assert!(terminal.press("a", PROMPT).contains("You keep a pantry."));
    terminal.press("n", "Note: ");
    terminal.press("写成了 two\r", PROMPT);
    let drawn = terminal.press("xp", PROMPT);
    assert!(drawn.contains("Random sample") && drawn.contains("hidden") && !drawn.contains("was scored"), "{drawn}");
    assert_eq!(kept(&project)[0]["note"], "写成了 two", "a label is kept at once");

    let revealed = terminal.press("f", PROMPT);
    assert!(revealed.contains("The turn was scored pass") && revealed.contains("labelled fail (scored pass)"));
    terminal.press("u", PROMPT);
    terminal.press("p", PROMPT);
    terminal.press("p", PROMPT);
    terminal.press("p", "Kept 4 labels");
    assert_eq!(terminal.status(), Some(0));

    let mut selections: Vec<String> = kept(&project).iter().map(|label| label["selection"].to_string()).collect();
    selections.sort();
    assert_eq!(selections.join(" ").replace('"', ""), "picked-and-random random random random");
    project.rehearsal(&["score", "night"]).exits(0);
    let mut again = Terminal::start(&project, &["review", "night"]);
    again.press("", "nothing left to review");
    assert_eq!(again.status(), Some(0));
}

#[test]
fn a_rule_and_the_judge_that_disagree_come_second_and_a_model_cannot_drive_the_terminal() {
    let project = unjust_night();
    project.write("rubrics/old.yaml", "cases: { count: [{ id: says-two, answer: { contains: '2' } }] }").write(
        "rubrics/s.yaml",
        "include: old\ncases: { where: [{ calls: find }], count: [{ id: says-two, judge: Is the count right? }] }",
    );
    play(&project, "judged", &["2 bags.", "Two\u{1b}[H bags.", "Plenty."]);
    let judge = judge_against(&["Plenty"]);
    project.rehearsal(&["score", "judged", "--judge", "j", "--judge-base-url", &judge.url]).exits(1);
    let mut terminal = Terminal::start(&project, &["review", "judged"]);
    let decisive = terminal.press("", PROMPT);
    assert!(decisive.contains("exit status, 1 of 1") && decisive.contains("Plenty."), "{decisive}");
    let disputed = terminal.press("s", PROMPT);
    assert!(disputed.contains("disagree, 1 of 1") && disputed.contains(r"Two\u{1b}[H"), "{disputed}");
    assert!(terminal.press("t", PROMPT).contains("Random sample, 1 of 6"));
    terminal.press("q", "No label was given");
    assert_eq!(terminal.status(), Some(0));
}

#[test]
fn against_a_baseline_only_what_regressed_decides_and_faithful_can_dispute_a_rule() {
    let project = unjust_night();
    project.write(
        "rubrics/s.yaml",
        "always: [{ id: faithful, faithful: true }, { id: no-sorry, never_says: sorry }]\n\
         cases: { where: [{ answer: { contains: shelf } }], count: [{ answer: { contains: '2' }, critical: true }] }",
    );
    play(&project, "before", &["2 bags.", "2 bags."]);
    play(&project, "after", &["Two bags.", "2 bags, sorry."]);
    let judge = judge_against(&[]);
    project.rehearsal(&["score", "before", "after", "--judge", "j", "--judge-base-url", &judge.url]).exits(1);
    let mut terminal = Terminal::start(&project, &["review", "after", "--baseline", "before", "--sample", "0"]);
    let decisive = terminal.press("", PROMPT);
    assert!(decisive.contains("exit status, 1 of 1") && decisive.contains("Two bags."), "{decisive}");
    let disputed = terminal.press("f", PROMPT);
    assert!(disputed.contains("disagree, 1 of 1") && disputed.contains("fail no-sorry"), "{disputed}");
    terminal.press("p", "Kept 2 labels");
    assert_eq!(terminal.status(), Some(0));
}
