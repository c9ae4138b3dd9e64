//! What every request must pass, and what every response carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    // A page's address is its key.
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The names under which the server may be reached.
pub struct Names {
    pub listening: IpAddr,
    /// The scheme and the authority of a tunnel or proxy.
    pub public: Option<(String, Authority)>,
}

impl Names {
    /// Another site can point a name of its own at this machine, but not an address.
    fn is_ours(&self, host: &Authority) -> bool {
        match host.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if self
                .public
                .as_ref()
                .is_some_and(|(_, name)| name.host().eq_ignore_ascii_case(host.host())) =>
            {
                true
            }
            Ok(address) => {
                address.is_loopback()
                    || self.listening == address
                    || self.listening.is_unspecified()
            }
            Err(_) => host.host().eq_ignore_ascii_case("localhost"),
        }
    }

    fn objection(&self, headers: &HeaderMap) -> Option<&'static str> {
        let host =
            headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some(host) = host.filter(|host| self.is_ours(host) && !host.as_str().contains('@'))
        else {
            return Some(
                "This server does not go by that name. Behind a tunnel or a proxy, start it with --public-url.\n",
            );
        };
        let public = self.public.iter().map(|(scheme, name)| format!("{scheme}://{name}"));
        let mut ours = public.chain([format!("http://{host}")]);
        let origin = headers.get(header::ORIGIN)?;
        let is_ours = ours.any(|own| own.as_bytes().eq_ignore_ascii_case(origin.as_bytes()));
        (!is_ours).then_some("This server answers only its own pages.\n")
    }
}

pub async fn guard(State(names): State<Arc<Names>>, request: Request, next: Next) -> Response {
    let mut response = match names.objection(request.headers()) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
