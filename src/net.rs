//! How we reach a server over HTTP, be it a model's or a tool's.

use std::error::Error as StdError;

use http::{HeaderName, HeaderValue};
use url::{Host, Url};

use crate::error::{Error, Result};

/// It follows no redirect, which could carry a key to another host, and takes no proxy to this machine.
pub fn client_for(url: &Url) -> reqwest::ClientBuilder {
    // Fails only when a provider is installed already.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but spares users a large C build")]
    rustls::crypto::ring::default_provider().install_default().ok();
    let mut client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    if is_loopback(url) {
        client = client.no_proxy();
    }
    if !is_encrypted(url) {
        // Loading the system's certificates would be most of a short run's time.
        client = client.tls_certs_only([]);
    }
    client
}

pub fn is_encrypted(url: &Url) -> bool {
    url.scheme() == "https"
}

pub fn is_loopback(url: &Url) -> bool {
    url.host().is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
        Host::Ipv4(address) => address.is_loopback() || address.is_unspecified(),
        Host::Ipv6(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
    })
}

/// A header that the user wrote, which may hold a secret.
pub fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue)> {
    let (Ok(header), Ok(mut value)) = (HeaderName::try_from(name), HeaderValue::try_from(value.trim())) else {
        return Err(Error::new(format!("the header `{name}` cannot be sent"))
            .help("a header's name has letters, digits and `-`, and its value is one line"));
    };
    value.set_sensitive(true);
    Ok((header, value))
}

/// The outer errors name Rust types, and the whole address.
pub fn root_cause(error: &(dyn StdError + 'static)) -> String {
    std::iter::successors(Some(error), |&cause| cause.source()).last().unwrap_or(error).to_string()
}
