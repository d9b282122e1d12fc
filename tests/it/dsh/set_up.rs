//! Mistakes that show before DSH has to work.

use crate::support::{Project, Server};

fn project(dsh: &str) -> Project {
    let prompts = format!("tools: {{ dsh: {dsh} }}\ncases: [{{ id: c, prompt: Hello }}]");
    let project = Project::with_suite(&prompts, "cases: { c: [{ answer: { contains: Hi } }] }");
    project.write("prompts/plugin.mjs", "export function apply() {}");
    project
}

#[test]
fn a_wrong_set_up_is_explained_before_any_request() {
    let server = Server::script([]);
    for (dsh, said) in [
        ("{ plugin: nowhere }", "cannot find the plugin"),
        ("{ plugin: . }", "is not a DSH plugin"),
        ("{ plugin: plugin.mjs, command: ./no-such-dsh }", "REHEARSAL_DSH"),
        ("{ plugin: plugin.mjs, pass_env: NOT_SET }", "NOT_SET is not set"),
        ("{ plugin: plugin.mjs, aprove: x }", "did you mean `approve`"),
    ] {
        project(dsh).run("s", &server, &[]).exits(2).says(said).says("s.yaml:1");
    }
    assert!(server.requests().is_empty());
}

#[cfg(unix)]
#[test]
fn a_dsh_that_does_not_come_up_shows_its_standard_error() {
    for (script, said) in [("exit 7", "exit status: 7"), ("sleep 600", "not ready after 1 s")] {
        let dsh = format!("{{ plugin: plugin.mjs, timeout: 1, command: [sh, -c, 'echo out of tea >&2; {script}'] }}");
        project(&dsh).run("s", &Server::script([]), &[]).exits(2).says(said).says("out of tea");
    }
}
