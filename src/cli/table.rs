//! `cardwright table`

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use cardwright::packs::{self, Packs};
use cardwright_repl::files::state_folder;
use cardwright_table::{Options, Server};

use super::{Result, output};

#[derive(clap::Args)]
pub struct Args {
    /// The port; 0 takes a free one. By default it is the same as last time
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets your network in. By default only this machine
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    listen: Option<(IpAddr, Option<u16>)>,
    /// Where a tunnel or a TLS proxy makes the table appear; the links for friends begin with it
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

fn address(text: &str) -> std::result::Result<(IpAddr, Option<u16>), String> {
    let text = text.replacen("localhost", &Ipv4Addr::LOCALHOST.to_string(), 1);
    let with_port = text.parse().map(|place: SocketAddr| (place.ip(), Some(place.port())));
    let alone = || text.trim_matches(['[', ']']).parse().map(|address| (address, None));
    with_port.or_else(|_| alone()).map_err(|_| "it takes an IP address, such as 0.0.0.0".to_owned())
}

pub fn run(args: Args, packs: &Packs) -> Result {
    let mut options = Options::default();
    let own = packs.name();
    for name in packs::built_in_names().into_iter().filter(|name| *name != own) {
        // A folder of that name would be taken for it, and need not be a pack.
        if let Ok(packs) = Packs::resolve([&name]) {
            options.packs.push((name, Box::new(packs)));
        }
    }
    options.packs.insert(0, (own, Box::new(packs.clone())));
    options.address = args.listen.map(|(address, _)| address);
    options.port = args.port.or(args.listen.and_then(|(_, port)| port));
    options.public_url = args.public_url;
    options.folder = state_folder().map(|folder| folder.join("tables"));

    let server = Server::bind(options)?;
    output::line(server.host_link())?;
    server.warnings().iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    output::note(
        "That link is the host's: keep it to yourself. Each table has links for your friends.",
    );
    output::note("Ctrl-C stops the server; the same command brings its games back.");
    if !args.no_open && open::that_detached(server.host_link()).is_err() {
        output::note("No browser could be started, so open the link yourself.");
    }
    Ok(server.run()?)
}
