//! Where a request comes from, for throttling.

use std::convert::Infallible;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::HeaderMap;
use axum::http::request::Parts;
use ipnet::IpNet;

use super::Site;

/// One IPv4 address, or an IPv6 /64, since one subscriber holds a whole one.
#[derive(Clone, Copy)]
pub struct ClientAddress(IpNet);

impl FromRequestParts<Site> for ClientAddress {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, Infallible> {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
        Ok(Self::resolve(peer, &parts.headers, &site.settings.trusted_proxies))
    }
}

impl ClientAddress {
    /// Reads `X-Forwarded-For` from the right, for as long as a trusted proxy vouches for it.
    fn resolve(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or("").split(',')).rev();
        let mut client = peer.to_canonical();
        while proxies.iter().any(|proxy| proxy.contains(&client)) {
            match hops.next().and_then(|hop| parse_hop(hop.trim())) {
                Some(hop) => client = hop.to_canonical(),
                None => break,
            }
        }
        Self(IpNet::new_assert(client, if client.is_ipv4() { 32 } else { 64 }).trunc())
    }
}

fn parse_hop(hop: &str) -> Option<IpAddr> {
    hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|with_port| with_port.ip())).ok()
}

impl fmt::Display for ClientAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &[&str]) -> String {
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append("x-forwarded-for", line.parse().unwrap());
        }
        let proxies = ["192.0.2.0/24".parse().unwrap()];
        ClientAddress::resolve(peer.parse().unwrap(), &headers, &proxies).to_string()
    }

    #[test]
    fn only_a_trusted_proxy_can_name_the_client() {
        assert_eq!(client("203.0.113.9", &["198.51.100.1"]), "203.0.113.9/32");
        assert_eq!(
            client("192.0.2.1", &["198.51.100.66", "198.51.100.1, 192.0.2.2"]),
            "198.51.100.1/32"
        );
        assert_eq!(client("192.0.2.1", &["junk"]), "192.0.2.1/32");
        assert_eq!(client("2001:db8::1:2", &[]), "2001:db8::/64");
    }
}
