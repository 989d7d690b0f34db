//! What `run --working-dir` would send, with no cluster.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, Read},
    os::unix::{ffi::OsStrExt, fs::PermissionsExt, fs::symlink},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::{json, muster, outcome_of};

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[&str]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|name| drop(folder.write(name, name)));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// Bytes that can't be compressed.
    pub fn write_noise(&self, name: &str, kibibytes: u64) {
        let mut noise = File::open("/dev/urandom").unwrap().take(kibibytes << 10);
        io::copy(&mut noise, &mut File::create(self.write(name, "")).unwrap()).unwrap();
    }

    fn dry_run(&self, within: &str) -> Command {
        let mut run = muster();
        run.current_dir(self.path().join(within));
        run.args(["run", "--dry-run", "--working-dir=.", "--image=x"]);
        run
    }

    fn outcome(&self, within: &str) -> (i32, String, String) {
        outcome_of(self.dry_run(within).args(["--", "true"]), b"")
    }

    fn sent(&self, within: &str) -> Vec<String> {
        let (code, stdout, stderr) = self.outcome(within);
        assert_eq!(code, 0, "{stderr}");
        let lines = stdout.lines().filter(|it| it.starts_with('#')).skip(1);
        lines.map(|it| it.chars().skip(14).collect()).collect()
    }

    fn digest(&self) -> String {
        let stdout = self.outcome("").1;
        stdout.lines().find(|it| it.contains("digest")).unwrap().to_owned()
    }
}

#[test]
fn ignore_files_are_heeded_however_they_were_saved() {
    let text = "*.ckpt\n# caf\u{e9}\nsecrets/\n!keep.ckpt\n";
    let windows = text.replace('\n', "\r\n");
    let utf16 = "\u{feff}".encode_utf16().chain(windows.encode_utf16()).flat_map(u16::to_le_bytes);
    for bytes in [
        text.into(),
        windows.clone().into(),
        format!("\u{feff}{windows}").into(),
        text.chars().map(|it| it as u8).collect(),
        Vec::from_iter(utf16),
    ] {
        let folder = Folder::with(&[
            ".env",
            "a.ckpt",
            "keep.ckpt",
            "lib/b.ckpt",
            "lib/c.tmp",
            "secrets/key",
            "d.tmp",
        ]);
        folder.write("lib/.gitignore", "*.tmp");
        folder.write(".gitignore", &bytes);
        assert_eq!(
            folder.sent(""),
            [".env", ".gitignore", "d.tmp", "keep.ckpt", "lib/.gitignore"],
            "{bytes:?}"
        );
    }
}

#[test]
fn a_repositorys_rules_hold_below_its_top_and_none_from_above_it() {
    let folder = Folder::with(&[
        "repo/.git/HEAD",
        "repo/app/a.py",
        "repo/app/b.log",
        "repo/app/c.mine",
        "repo/app/sub/.git",
        "plain/a.py",
    ]);
    folder.write(".gitignore", "*.py");
    folder.write("repo/.gitignore", "*.log");
    folder.write("repo/.git/info/exclude", "*.mine");
    assert_eq!(folder.sent("repo"), [".gitignore", "app/a.py"]);
    assert_eq!([folder.sent("repo/app"), folder.sent("plain")], [["a.py"]; 2]);
}

#[test]
fn a_worktree_and_the_repositorys_own_settings_hide_what_they_hide_from_git() {
    let folder = Folder::with(&["main/a.pem"]);
    let script = "git init -q main && cd main && git add . &&
                  git -c user.name=t -c user.email=t@example.com commit -qm t &&
                  git worktree add -q ../tree && git config core.excludesFile $PWD/../mine &&
                  mkdir -p .git/info && echo .env >.git/info/exclude &&
                  printf 'token\n*.{pem,key}' >../mine && touch ../tree/.env ../tree/token";
    let mut shell = Command::new("sh");
    shell.env_clear().current_dir(folder.path());
    assert!(shell.args(["-c", script]).status().unwrap().success());
    assert_eq!(folder.sent("tree"), ["a.pem"]);
}

#[test]
fn links_are_sent_as_links_and_odd_names_stay_text() {
    let folder = Folder::with(&["outside/key", "app/lib/a.py", "app/two\nlines\u{1b}"]);
    folder.write(OsStr::from_bytes(b"app/caf\xe9"), "");
    let app = folder.path().canonicalize().unwrap().join("app");
    symlink("../outside", app.join("out")).unwrap();
    symlink(app.join("lib/a.py"), app.join("lib/in")).unwrap();
    let expected = [
        "caf\u{fffd}",
        "lib/a.py",
        "lib/in -> ./../lib/a.py",
        "out -> ../outside",
        r"two\u000alines\u001b",
    ];
    assert_eq!(folder.sent("app"), expected);
    assert!(folder.outcome("app").2.contains("out leads out of the folder"));
}

#[test]
fn equal_folders_have_one_digest_and_a_byte_or_a_mode_changes_it() {
    let [one, other] = [["a", "b/c"], ["b/c", "a"]].map(|it| Folder::with(&it));
    File::open(other.path().join("a")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let digest = one.digest();
    assert_eq!(other.digest(), digest);
    one.write("a", "b");
    fs::set_permissions(other.path().join("a"), PermissionsExt::from_mode(0o755)).unwrap();
    assert!(one.digest() != digest && other.digest() != digest);
}

#[test]
fn a_folder_past_a_limit_is_refused_with_its_largest_files() {
    let refusal = |folder: &Folder| {
        let (code, stdout, stderr) = folder.outcome("");
        assert_eq!((code, &*stdout), (1, ""));
        stderr
    };
    let folder = Folder::with(&[]);
    assert!(refusal(&folder).contains("is empty"));
    folder.write_noise("data/train.bin", 11 << 10);
    let said = "limit of 10.00 MiB compressed. The largest files are data/train.bin (11.00 MiB).";
    assert!(refusal(&folder).contains(said), "{}", refusal(&folder));
    File::create(folder.write("model.pt", "")).unwrap().set_len(1 << 40).unwrap();
    assert!(
        refusal(&folder)
            .contains("limit of 200.00 MiB. The largest files are model.pt (1.00 TiB).")
    );
}

#[test]
fn a_file_gets_the_folder_too() {
    let folder = Folder::with(&["train.py"]);
    let job = "\u{feff}apiVersion: muster.dev/v1\r\nkind: TrainingJob\r\nmetadata: {name: a}\r\nspec: {roles: {}}\r\n";
    let mut run = muster();
    run.args(["run", "--dry-run", "-l", "lr=0.1", "-f"]).arg(folder.write("job.yaml", job));
    let job = json(run.arg("--working-dir").arg(folder.path()));
    assert_eq!(
        (&job["spec"]["code"]["parts"], &job["metadata"]["labels"]["lr"]),
        (&1.into(), &"0.1".into())
    );
}
