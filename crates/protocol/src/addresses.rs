use std::{collections::BTreeMap, net::IpAddr};

use serde::{Deserialize, Serialize};

/// Where a job's replicas are. Each role has its addresses in order of index, between commas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Addresses(BTreeMap<String, String>);

impl Addresses {
    /// For the installer: the name and the address of its own pod.
    pub const HOST_VARIABLE: &str = "MUSTER_HOST";
    pub const IP_VARIABLE: &str = "MUSTER_POD_IP";

    pub fn set_role(&mut self, role: &str, addresses: impl Iterator<Item = Option<IpAddr>>) {
        let texts: Vec<_> =
            addresses.map(|it| it.map(|ip| ip.to_string()).unwrap_or_default()).collect();
        match texts.join(",").trim_end_matches(',') {
            "" => self.0.remove(role),
            list => self.0.insert(role.to_owned(), list.to_owned()),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The host name and address of each replica of the job whose Service has this name.
    pub fn hosts<'a>(&'a self, service: &'a str) -> impl Iterator<Item = (String, IpAddr)> + 'a {
        self.0.iter().flat_map(move |(role, list)| {
            list.split(',').enumerate().filter_map(move |(index, ip)| {
                Some((format!("{service}-{role}-{index}.{service}"), ip.parse().ok()?))
            })
        })
    }
}
