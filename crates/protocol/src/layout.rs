//! Where Muster's files are, in its image and in a training pod.

/// The agent in the operator's image. The shim lies beside it.
pub const AGENT_IN_IMAGE: &str = "/muster-agent";

/// The `emptyDir` that `muster-agent install` fills.
pub const HOME: &str = "/.muster/agent";

/// The agent in a training container.
pub const AGENT: &str = "/.muster/agent/muster-agent";

/// The library that `LD_AUDIT` names when the container has no `command`.
pub const SHIM: &str = "/.muster/agent/libmuster_shim.so";

/// The file in [`HOME`] that is mounted over the training container's `/etc/hosts`.
pub const HOSTS_FILE: &str = "hosts";

/// The downward API volume that carries [`Orders`](crate::Orders).
pub const ORDERS_DIRECTORY: &str = "/.muster/orders";

/// The orders, in [`ORDERS_DIRECTORY`].
pub const ORDERS_FILE: &str = "orders";

/// The pod's UID, in [`ORDERS_DIRECTORY`].
pub const UID_FILE: &str = "uid";

/// The projected volume that holds the parts of a job's code.
pub const CODE_ARCHIVE: &str = "/.muster/code";

/// The `emptyDir` that it is unpacked into. It is not hidden, since some tools skip what is.
pub const CODE: &str = "/muster/code";
