//! The loopback server that DSH takes for its model provider.

use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::stream;
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderValue, Request, Response, StatusCode};
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, Limited, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;

use super::dialect::Dialect;
use crate::input::limits;
use crate::trace::logs::lenient_json;

/// DSH gives up on a stream that is silent for five minutes, which a slow model with retries can be.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

type Body = BoxBody<Bytes, Infallible>;

/// A model request of DSH that waits for its reply.
pub struct Exchange {
    pub dialect: Dialect,
    pub session: Option<String>,
    pub body: Value,
    /// Takes the whole event stream.
    pub reply: oneshot::Sender<String>,
}

/// Serves until it is dropped.
pub struct Proxy {
    pub url: String,
    /// Keeps other programs on this machine from spending the user's money.
    pub token: String,
    pub exchanges: mpsc::Receiver<Exchange>,
    _server: JoinSet<()>,
}

struct Door {
    token: String,
    exchanges: mpsc::Sender<Exchange>,
}

impl Proxy {
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let token = format!("rehearsal-{:032x}", fastrand::u128(..));
        let url = format!("http://{}", listener.local_addr()?);
        let (sender, exchanges) = mpsc::channel(1);
        let mut server = JoinSet::new();
        server.spawn(serve(listener, Arc::new(Door { token: token.clone(), exchanges: sender })));
        Ok(Self { url, token, exchanges, _server: server })
    }
}

async fn serve(listener: TcpListener, door: Arc<Door>) {
    let mut connections = JoinSet::new();
    while let Ok((socket, _)) = listener.accept().await {
        socket.set_nodelay(true).ok();
        let door = Arc::clone(&door);
        let service = service_fn(move |request| {
            let door = Arc::clone(&door);
            async move { Ok::<_, Infallible>(door.admit(request).await.unwrap_or_else(refusal)) }
        });
        connections.spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

impl Door {
    async fn admit(&self, request: Request<Incoming>) -> Result<Response<Body>, (StatusCode, String)> {
        let header = |name: &str| request.headers().get(name)?.to_str().ok();
        let keys = [header(AUTHORIZATION.as_str()).and_then(|it| it.strip_prefix("Bearer ")), header("x-api-key")];
        if !keys.contains(&Some(&self.token)) {
            return Err((StatusCode::UNAUTHORIZED, "this is not the key that rehearsal gave to DSH".to_owned()));
        }
        let path = request.uri().path();
        let dialect =
            Dialect::at(path).ok_or_else(|| (StatusCode::NOT_FOUND, format!("rehearsal does not serve {path}")))?;
        let session = header("x-deepseek-harness-session-id").map(str::to_owned);

        let bad = |cause: String| (StatusCode::BAD_REQUEST, format!("rehearsal cannot read the request: {cause}"));
        let body = Limited::new(request.into_body(), limits::RECORD_BYTES).collect().await;
        let body = body.map_err(|cause| bad(cause.to_string()))?.to_bytes();
        let body = lenient_json(&String::from_utf8_lossy(&body)).map_err(|cause| bad(cause.to_string()))?;
        let (reply, replied) = oneshot::channel();
        let exchange = Exchange { dialect, session, body, reply };
        self.exchanges.send(exchange).await.map_err(|_| bad("the trial is over".to_owned()))?;

        let frames = stream::unfold(Some(replied), |replied| async {
            let mut replied = replied?;
            let (text, rest) = match tokio::time::timeout(KEEP_ALIVE, &mut replied).await {
                Ok(events) => (events.ok()?, None),
                Err(_) => (": keep-alive\n\n".to_owned(), Some(replied)),
            };
            Some((Ok(Frame::data(Bytes::from(text))), rest))
        });
        let mut response = Response::new(StreamBody::new(frames).boxed());
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/event-stream"));
        Ok(response)
    }
}

fn refusal((status, message): (StatusCode, String)) -> Response<Body> {
    let mut response = Response::new(Full::from(json!({ "error": { "message": message } }).to_string()).boxed());
    *response.status_mut() = status;
    response
}
