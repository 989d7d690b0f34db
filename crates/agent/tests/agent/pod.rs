//! A directory laid out as a pod's volumes are, and the containers that run in it.

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use muster_e2e::process::Run;
use muster_protocol::{ExitReport, Orders, Settings};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(150);

/// Outlasts [`TIMEOUT`], so that a test which waits for it fails.
pub const FOR_EVER: &str = "sleep 300";

static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shim");
    Command::new(env!("CARGO"))
        .args([
            "build",
            "--release",
            "--locked",
            "--manifest-path",
            "../shim/Cargo.toml",
            "--target-dir",
        ])
        .arg(&target)
        .read()
        .unwrap();
    target.join("release/libmuster_shim.so")
});

pub struct Pod {
    root: TempDir,
    image: TempDir,
    pub settings: Settings,
}

impl Pod {
    /// A pod whose init container has run.
    pub fn new() -> Self {
        let pod = Self::uninstalled();
        pod.installer().read().unwrap();
        pod
    }

    pub fn uninstalled() -> Self {
        // Links, because a file that one thread has just written is "busy" when another has forked.
        let image = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::hard_link(env!("CARGO_BIN_EXE_muster-agent"), image.path().join("muster-agent"))
            .unwrap();
        fs::hard_link(&*SHIM, image.path().join("libmuster_shim.so")).unwrap();

        let root = TempDir::new().unwrap();
        fs::set_permissions(&root, Permissions::from_mode(0o755)).unwrap();
        let termination_path = Some(root.path().join("termination-log").display().to_string());
        let settings =
            Settings { termination_path, termination_bytes: 4096, ..Settings::default() };
        Self { root, image, settings }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn write_script(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        Command::new("sh")
            .args(["-c", r#"cat >"$0" && chmod 755 "$0""#])
            .arg(&path)
            .feed(text)
            .unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    pub fn order_start(&self) {
        self.write(
            "orders/orders",
            &Orders { serial: 1, start: true, ..Orders::default() }.encode(),
        );
    }

    /// `program`, as the container's runtime would start it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env(Settings::VARIABLE, self.settings.encode())
            .env_remove("PYTHONPATH")
            .stdin(Stdio::null());
        command
    }

    pub fn installer(&self) -> Command {
        let mut command = self.command(self.image.path().join("muster-agent"));
        command.arg("install").arg(self.path("agent"));
        command
    }

    /// `program`, prefixed as the operator prefixes it.
    pub fn agent(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.command(self.path("agent/muster-agent"));
        command.args(["run", "--"]).arg(program);
        command
    }

    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.agent("sh");
        command.args(["-c", script]);
        command
    }

    /// Not a shell, which can't trap a signal that it inherits as ignored, as under nohup.
    pub fn exiting_on(&self, signal: Signal, code: u8) -> Command {
        let script = format!(
            "import os, signal, time; signal.signal({}, lambda *_: os._exit({code})); print('up')\n\
             for _ in range(3000): time.sleep(0.1)",
            signal as i32
        );
        let mut command = self.agent("python3");
        command.args(["-uc", &script]);
        command
    }

    pub fn start(&self, command: &mut Command) -> Container<'_> {
        let log = |name| File::create(self.path(name)).unwrap();
        self.start_as_is(command.stdout(log("stdout")).stderr(log("stderr")))
    }

    pub fn start_as_is(&self, command: &mut Command) -> Container<'_> {
        self.write("termination-log", "");
        Container { pod: self, child: command.spawn().unwrap() }
    }

    pub fn run(&self, command: &mut Command) -> Ended {
        self.start(command).wait()
    }
}

pub struct Container<'a> {
    pub pod: &'a Pod,
    pub child: Child,
}

#[derive(Debug)]
pub struct Ended {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    pub report: Option<ExitReport>,
    /// The termination message after the report.
    pub text: String,
}

impl Container<'_> {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        self.pod.read("stdout") + &self.pod.read("stderr")
    }

    pub fn until<T>(&self, what: &str, probe: impl FnMut() -> Option<T>) -> T {
        poll(probe)
            .unwrap_or_else(|| panic!("gave up waiting for {what}; the log:\n{}", self.log()))
    }

    pub fn until_logged(&self, text: &str) -> &Self {
        let has_ended = || status_of(self.child.id(), "State").is_none_or(|it| it.starts_with('Z'));
        self.until(text, || (has_ended() || self.log().contains(text)).then_some(()));
        assert!(self.log().contains(text), "it ended without {text:?}; the log:\n{}", self.log());
        self
    }

    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id().cast_signed()), signal).unwrap();
    }

    pub fn wait(mut self) -> Ended {
        let status = poll(|| self.child.try_wait().unwrap())
            .unwrap_or_else(|| panic!("it did not end; the log:\n{}", self.log()));
        let message = self.pod.read("termination-log");
        let (report, text) = ExitReport::split(&message);
        let (stdout, stderr) = (self.pod.read("stdout"), self.pod.read("stderr"));
        Ended {
            code: status.code().expect("it was killed"),
            stdout,
            stderr,
            report,
            text: text.into(),
        }
    }
}

impl Ended {
    pub fn told_to_go(&self) -> bool {
        self.report.as_ref().expect("no exit report").told_to_go
    }
}

impl Drop for Container<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A field of `/proc/PID/status`, while the process exists.
pub fn status_of(pid: impl std::fmt::Display, field: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().into()))
}

pub fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    while began.elapsed() < TIMEOUT {
        if let Some(found) = probe() {
            return Some(found);
        }
        thread::sleep(Duration::from_millis(20));
    }
    None
}
