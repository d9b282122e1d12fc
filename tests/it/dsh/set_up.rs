//! Mistakes that show before DSH has to work.

use crate::support::{Outcome, Project, Server};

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
fn every_spelling_of_the_plugins_folder_is_found() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = project("");
    project.write("package.json", r#"{ "name": "dsh-jars" }"#).write("own-dsh", "#!/bin/sh\necho found it >&2; exit 1");
    std::fs::set_permissions(project.path("own-dsh"), PermissionsExt::from_mode(0o755)).unwrap();
    symlink(project.path(""), project.path("prompts/link")).unwrap();
    let absolute = project.path("").display().to_string();
    let found = |mut command: std::process::Command| {
        Outcome::from(command.env("HOME", &absolute).output().unwrap()).exits(2).says("found it");
    };
    for plugin in ["..", "../", "./..", "../.", "../prompts/..", "../package.json", "link", "~", "~/", &absolute] {
        let dsh = format!("{{ plugin: '{plugin}', command: ../own-dsh }}");
        project.write("prompts/s.yaml", format!("tools: {{ dsh: {dsh} }}\ncases: [{{ id: c, prompt: Hello }}]"));
        found(project.command(&["tools", "s"]));
    }
    for plugin in [".", "./", "prompts/..", "package.json"] {
        found(project.command(&["tools", "s", "--tools", &format!("dsh: {{ plugin: {plugin}, command: ./own-dsh }}")]));
    }
}

#[cfg(unix)]
#[test]
fn a_dsh_that_does_not_come_up_is_a_set_up_error() {
    let server = Server::script([]);
    let exits = project("{ plugin: plugin.mjs, command: [sh, -c, 'echo $((6 * 7)) teapots >&2; exit 7'] }");
    exits.run("s", &server, &[]).exits(2).says("42 teapots");
    let hangs = project("{ plugin: plugin.mjs, timeout: 1, command: [sh, -c, 'sleep 600'] }");
    hangs.run("s", &server, &[]).exits(2).says("not ready after 1 s");
    let other = project("{ plugin: plugin.mjs, command: [echo, a distributed shell] }");
    other.run("s", &server, &[]).exits(2).says("echo does not work as DSH");
}
