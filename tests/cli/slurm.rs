//! Slurm's job arrays.

use std::process::Command;

use crate::Lab;

/// The exit status of `submit.sh`, with an `sbatch` that only writes its arguments down.
fn submit(lab: &Lab, arguments: &str) -> i32 {
    lab.write_script("sbatch", "echo \"$*\" >> submitted; echo 7");
    let path = format!("{}:{}", lab.path().display(), std::env::var("PATH").unwrap());
    let mut submit = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/slurm/submit.sh"));
    submit.args(arguments.split(' ')).current_dir(lab.path()).env("PATH", path);
    submit.output().unwrap().status.code().unwrap()
}

#[test]
fn a_slurm_folder_holds_one_study() {
    let lab = Lab::with_boards("@.\n..");
    let study = "study 3 --boards boards.txt -s bfs";
    assert_eq!([submit(&lab, study), submit(&lab, study)], [0, 0]);
    assert_eq!(submit(&lab, "study 3 --boards boards.txt -s area"), 2);
    assert_eq!(submit(&lab, "study 4 --boards boards.txt -s bfs"), 2);
    lab.write("boards.txt", "@..\n...");
    assert_eq!(submit(&lab, study), 2);
    assert_eq!(lab.read("submitted").lines().count(), 4);
}

#[test]
fn options_reach_sbatch() {
    let lab = Lab::new();
    assert_eq!(submit(&lab, "study 3 -s bfs -- --cpus-per-task 8"), 0);
    let submitted = lab.read("submitted");
    let (options, arguments) = submitted.lines().next().unwrap().split_once("shard.sh").unwrap();
    assert!(
        options.contains(" --cpus-per-task 8 ") && arguments == " study 3 -s bfs",
        "{submitted}"
    );
}
