//! Limits that the system sets, and steps that look at no limit.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use crate::common::{Run, command};

/// Runs a script in which `$0` is the program.
fn script(launcher: &[&str], script: &str) -> Run {
    let mut shell = Command::new(launcher[0]);
    shell.args(&launcher[1..]).args(["-c", script]);
    shell.arg(command().get_program()).output().unwrap().into()
}

#[test]
fn memory_that_the_system_refuses_is_a_limit_like_any_other() {
    for limit in ["-v 150000", "-d 60000"] {
        for line in [
            "solve hackenbush '(LR)^2000000'",
            "solve snort '(0-1,)^3000000 0-1' '(0-1,)^3000000 0-1' '(0-1,)^3000000 0-1' + domineering 8x8",
            "solve toads-and-frogs 't(.)^100000' --no-shortcuts",
            "eval 'birthday(^1000000 + +-1 + Tiny(1))'",
        ] {
            let run = script(&["sh"], &format!("ulimit {limit}; exec \"$0\" {line}"));
            assert_eq!(run.code, 3, "ulimit {limit}; {line}\n{}", run.stderr);
            assert!(run.stderr.contains("memory"), "{line}\n{}", run.stderr);
        }
        let run = script(
            &["sh"],
            &format!("ulimit {limit}; exec \"$0\" eval 'clobber(\"3x3\")'"),
        );
        assert_eq!(run.code, 0, "{}", run.stderr);
    }
}

/// As under Slurm, the limit is on a job, and the process is in a group below that. The groups are
/// plain files, which a mount namespace shows to the program as its own.
#[test]
fn the_default_limit_follows_the_control_group_of_the_job() {
    const NAMESPACE: [&str; 4] = ["unshare", "--map-root-user", "--mount", "sh"];
    let allowed = Command::new(NAMESPACE[0])
        .args(&NAMESPACE[1..])
        .args(["-c", ":"])
        .output();
    if !allowed.is_ok_and(|output| output.status.success()) && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: this system does not let users make a mount namespace");
    }
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().display();
    fs::create_dir_all(folder.path().join("groups/job/task")).unwrap();
    let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
    for (group, limit) in [("", "max"), ("job", "52428800"), ("job/task", "max")] {
        write(&format!("groups/{group}/memory.max"), limit);
        write(&format!("groups/{group}/memory.current"), "0");
        write(&format!("groups/{group}/memory.stat"), "anon 0\n");
    }
    write("cgroup", "0::/job/task\n");
    write(
        "mountinfo",
        &format!("30 24 0:26 / {root}/groups rw - cgroup2 cgroup2 rw\n"),
    );
    let run = script(
        &NAMESPACE,
        &format!(
            "mount --bind '{root}/cgroup' /proc/$$/cgroup && \
             mount --bind '{root}/mountinfo' /proc/$$/mountinfo && \
             exec \"$0\" solve toads-and-frogs '(t)^40(.)^400(f)^40' --timeout 100"
        ),
    );
    assert_eq!(run.code, 3, "{}", run.stderr);
    assert!(run.stderr.contains("limit of 30 MiB"), "{}", run.stderr);
}

/// The text is bad only at its end, so a run that had finished reading it would exit with 2.
#[test]
fn the_time_limit_cuts_the_reading_of_a_huge_position_short() {
    for name in ["solve", "winner", "explain", "play", "draw --out never.svg"] {
        let line = format!("{name} hackenbush '(L)^16000000' '(L)^16000000?' --timeout 0.001");
        assert!(
            crate::common::fails(&line, 3).contains("time limit"),
            "{line}"
        );
    }
}
