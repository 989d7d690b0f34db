//! The file behind the training container's `/etc/hosts`, in which the agent keeps a marked block.
//!
//! A name that is not in it is looked up in DNS as usual.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::net::IpAddr;
use std::os::unix::fs::FileExt;
use std::path::Path;

use muster_protocol::Addresses;

use crate::system::files::set_mode;

const BEGIN: &str = "# The job's replicas, as Muster keeps them.";
const END: &str = "# End of the job's replicas.";

/// Starts from the kubelet's entries. The program's user is not known, so anyone may write.
pub fn install(path: &Path, own_name: &str, own_ip: Option<IpAddr>) -> io::Result<()> {
    let kubelets = String::from_utf8_lossy(&fs::read("/etc/hosts")?).into_owned();
    let own_entry = own_ip.map(|ip| entry(own_name, ip)).unwrap_or_default();
    fs::write(path, format!("{}\n{own_entry}", kubelets.trim_end()))?;
    set_mode(path, 0o666)
}

/// The file is a mount, so it can't be replaced, and a look-up must never find it empty.
pub fn update(path: &Path, service: &str, addresses: &Addresses) -> io::Result<()> {
    let old = fs::read(path)?;
    let new = with_block(&String::from_utf8_lossy(&old), service, addresses);
    let mut padded = new.clone().into_bytes();
    padded.resize(old.len().max(new.len()), b'\n');
    let file = File::options().write(true).open(path)?;
    file.write_all_at(&padded, 0)?;
    file.set_len(new.len() as u64)
}

/// Other lines stay, and win.
fn with_block(old: &str, service: &str, addresses: &Addresses) -> String {
    let (before, rest) = old.split_once(BEGIN).unwrap_or((old, ""));
    let after = rest.split_once(END).map_or("", |(_, after)| after);
    let others: String =
        before.lines().chain(after.trim().lines()).flat_map(|it| [it, "\n"]).collect();
    let named: HashSet<_> = others.split_whitespace().collect();
    let hosts = addresses.hosts(service).filter(|(name, _)| !named.contains(name.as_str()));
    let block: String = hosts.map(|(name, ip)| entry(&name, ip)).collect();
    if block.is_empty() { others } else { format!("{others}{BEGIN}\n{block}{END}\n") }
}

/// PyTorch looks up the name of each IPv4 peer of its IPv6 sockets, and glibc would ask DNS for that.
/// The second line answers. With the real name there, a forward look-up would give both families.
fn entry(name: &str, ip: IpAddr) -> String {
    match ip {
        IpAddr::V4(ip) => format!("{ip}\t{name}\n{}\t{ip}\n", ip.to_ipv6_mapped()),
        IpAddr::V6(ip) => format!("{ip}\t{name}\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workers(addresses: &[&str]) -> Addresses {
        let mut all = Addresses::default();
        all.set_role("worker", addresses.iter().map(|it| it.parse().ok()));
        all
    }

    #[test]
    fn only_the_block_changes_and_a_name_that_the_user_gave_is_left_alone() {
        let directory = tempfile::tempdir().unwrap();
        let (path, users) = (directory.path().join("hosts"), "192.0.2.9 a-worker-0.a\n");
        fs::write(&path, users).unwrap();
        update(&path, "a", &workers(&["192.0.2.1", "", "2001:db8::3"])).unwrap();
        let first = fs::read_to_string(&path).unwrap();
        assert_eq!(first, format!("{users}{BEGIN}\n2001:db8::3\ta-worker-2.a\n{END}\n"));

        fs::write(&path, first + "192.0.2.7 added").unwrap();
        update(&path, "a", &workers(&[])).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("{users}192.0.2.7 added\n"));
    }
}
