//! Putting a server together: its address, its store and its lobby.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use axum::http::Uri;
use axum::http::uri::Authority;
use cardwright_repl::Library;

use crate::doors::Doors;
use crate::lobby::Lobby;
use crate::room::House;
use crate::shelf::{Pictures, Shelf};
use crate::store::{Identity, Store};
use crate::threads;
use crate::web::{self, Names, Site};
use crate::wire::Role;

const USUAL_PORT: u16 = 7878;

/// How a [`Server`] runs. Begin with [`Options::default`] and set what differs.
#[derive(Default)]
#[non_exhaustive]
pub struct Options {
    /// The packs that the lobby offers, each under its name. The first names the folder of the games.
    pub packs: Vec<(String, Box<dyn Library>)>,
    /// The address to listen on. By default only this machine can reach it.
    pub address: Option<IpAddr>,
    /// With 0, or by default, it is the port that it had last time if that is free, and else any.
    pub port: Option<u16>,
    /// Where a tunnel or a proxy makes it appear, such as `https://cards.example`.
    pub public_url: Option<String>,
    /// Where games are kept between runs. Without it they end with the server.
    pub folder: Option<PathBuf>,
}

/// A table server that is listening, and answers once it is [run](Server::run).
pub struct Server {
    listener: TcpListener,
    site: Site,
    names: Names,
    host_link: String,
    warnings: Vec<String>,
}

fn read_url(url: &str) -> io::Result<(String, Authority)> {
    let uri = url.parse::<Uri>().ok().filter(|uri| uri.query().is_none());
    match uri.as_ref().and_then(|uri| uri.scheme_str().zip(uri.authority())) {
        Some((scheme @ ("http" | "https"), authority)) => {
            Ok((scheme.to_owned(), authority.clone()))
        }
        _ => Err(io::Error::other(format!(
            "`{url}` is not an address such as https://cards.example"
        ))),
    }
}

fn listen(address: IpAddr, port: Option<u16>, last_port: u16) -> io::Result<TcpListener> {
    let ports = match port {
        Some(port @ 1..) => vec![port],
        Some(_) => vec![last_port, 0],
        None => vec![if last_port == 0 { USUAL_PORT } else { last_port }, 0],
    };
    let places: Vec<SocketAddr> = ports.into_iter().map(|port| (address, port).into()).collect();
    TcpListener::bind(&places[..]).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot listen on {}: {error}", places[0]))
    })
}

/// This machine's address on its network.
fn outward_address() -> Option<IpAddr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().map(|interface| interface.ip());
    addresses.filter(IpAddr::is_ipv4).find(|address| !address.is_loopback())
}

impl Server {
    /// Starts to listen, and takes up the tables that the last server for these packs left.
    ///
    /// # Errors
    /// If it cannot listen there, the public URL is malformed, or the first pack does not load.
    pub fn bind(options: Options) -> io::Result<Self> {
        let public = options.public_url.as_deref().map(read_url).transpose()?;
        let ((inbox, messages), pictures) = (mpsc::channel(), Arc::new(Pictures::default()));
        let shelf =
            |(name, library)| Shelf::new(name, library, Arc::clone(&pictures), inbox.clone());
        let shelves: Vec<_> = options.packs.into_iter().map(shelf).collect();
        let first = shelves.first().ok_or_else(|| io::Error::other("no pack is on offer"))?;
        first.edition().map_err(io::Error::other)?;

        let mut warnings = Vec::new();
        let folder = options.folder.ok_or_else(|| io::Error::other("there is no folder for them"));
        let store =
            folder.and_then(|folder| Store::take(&folder, &first.name, options.port.unwrap_or(0)));
        let store = store.unwrap_or_else(|error| {
            warnings.push(format!("games cannot be kept, and end with this server: {error}"));
            Store::default()
        });
        let (last, address) =
            (store.identity(), options.address.unwrap_or(Ipv4Addr::LOCALHOST.into()));
        let listener = listen(address, options.port, last.port)?;
        let identity = Identity { port: listener.local_addr()?.port(), ..last };
        warnings.extend(store.keep_identity(&identity).err().map(|error| error.to_string()));

        let url = |address: IpAddr| format!("http://{}", SocketAddr::new(address, identity.port));
        let (near, far) = match address.is_unspecified() {
            true => (
                Ipv4Addr::LOCALHOST.into(),
                outward_address().unwrap_or(Ipv4Addr::LOCALHOST.into()),
            ),
            false => (address, address),
        };
        if !address.is_loopback() {
            warnings.push(format!(
                "listening on {address}, not only on this machine: anyone on the network who has a link can use it, and nothing is encrypted"
            ));
        }
        let base =
            options.public_url.map_or_else(|| url(far), |url| url.trim_end_matches('/').to_owned());
        let doors = Arc::new(Doors::new(base));
        doors.open(&identity.key, Role::Host, &inbox);
        let host_link = format!("{}/t/{}", url(near), identity.key);

        let house =
            House { store, doors: Arc::clone(&doors), lobby: inbox, lobby_key: identity.key };
        let (lobby, problems) = Lobby::new(Arc::new(house), shelves);
        warnings.extend(problems);
        threads::spawn("lobby", move || lobby.run(&messages))?;
        let names = Names { listening: address, public };
        Ok(Self { listener, site: Site { doors, pictures }, names, host_link, warnings })
    }

    /// The link to the lobby. Whoever has it can do all that the REPL can.
    pub fn host_link(&self) -> &str {
        &self.host_link
    }

    /// What its host should know about how it runs.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Answers browsers until the process ends.
    ///
    /// # Errors
    /// If its threads cannot be started.
    pub fn run(self) -> io::Result<()> {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
        runtime.block_on(web::serve(self.listener, self.site, self.names))
    }
}
