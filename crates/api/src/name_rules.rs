//! Kubernetes' rules for names and labels.

pub const MAX_LABEL_LEN: usize = 63;
const MAX_SUBDOMAIN_LEN: usize = 253;

/// The name of most objects, a job among them.
pub fn is_dns_subdomain(text: &str) -> bool {
    text.len() <= MAX_SUBDOMAIN_LEN
        && !text.contains(char::is_uppercase)
        && text.split('.').all(|part| is_alphanumeric_around(part, "-"))
}

/// The name of a namespace or a container.
pub fn is_dns_label(text: &str) -> bool {
    is_dns_subdomain(text) && text.len() <= MAX_LABEL_LEN && !text.contains('.')
}

/// A `generateName`, which may end in a dash.
pub fn is_name_prefix(text: &str) -> bool {
    is_dns_subdomain(&text.strip_suffix('-').map_or(text.into(), |it| format!("{it}x")))
}

pub fn is_label_key(key: &str) -> bool {
    let (domain, name) = key.split_once('/').map_or((None, key), |(it, name)| (Some(it), name));
    domain.is_none_or(is_dns_subdomain) && !name.is_empty() && is_label_value(name)
}

pub fn is_label_value(text: &str) -> bool {
    text.is_empty() || text.len() <= MAX_LABEL_LEN && is_alphanumeric_around(text, "-_.")
}

fn is_alphanumeric_around(text: &str, inner: &str) -> bool {
    let is_alphanumeric = |it: char| it.is_ascii_alphanumeric();
    text.starts_with(is_alphanumeric)
        && text.ends_with(is_alphanumeric)
        && text.chars().all(|it| is_alphanumeric(it) || inner.contains(it))
}
