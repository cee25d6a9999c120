//! The `user:password@` of a URL, which is sent to its server but never kept or shown.

/// What stands for a login in a URL that is kept.
pub const MASK: &str = "***";

/// The login of a URL, if it has one, and the URL without it. The scheme may be missing.
pub fn split(url: &str) -> (Option<&str>, String) {
    let (scheme, rest) = split_scheme(url);
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    match authority.rfind('@') {
        Some(at) => (Some(&rest[..at]), [scheme, &rest[at + 1..]].concat()),
        None => (None, url.to_owned()),
    }
}

/// A URL with [`MASK`] in place of its login.
pub fn masked(url: &str) -> String {
    match split(url) {
        (Some(login), _) => url.replacen(&format!("{login}@"), &format!("{MASK}@"), 1),
        (None, url) => url,
    }
}

/// Text that may be a mistyped URL, without anything that may be a login. A password with a bare `/`
/// makes a URL mean something else, so this masks all up to the last `@`.
pub fn redacted(text: &str) -> String {
    let (scheme, rest) = split_scheme(text);
    rest.rfind('@').map_or_else(|| text.to_owned(), |at| format!("{scheme}{MASK}{}", &rest[at..]))
}

/// Splits `[LABEL=]URL`. The `=` of a query or of a password ends no label.
pub fn split_label(request: &str) -> (Option<&str>, &str) {
    let is_labelled = |(label, url): &(&str, &str)| {
        let has_login = url.contains('@') && !url.contains("://");
        let is_in_login = has_login && (label.contains(':') || url.starts_with(['=', '@']));
        !label.trim().is_empty() && !label.contains(['/', '?']) && !is_in_login
    };
    let labelled = request.split_once('=').filter(is_labelled);
    labelled.map_or((None, request.trim()), |(label, url)| (Some(label.trim()), url.trim()))
}

fn split_scheme(url: &str) -> (&str, &str) {
    let length = url.find("://").filter(|&at| url[..at].chars().all(char::is_alphabetic));
    url.split_at(length.map_or(0, |length| length + "://".len()))
}
