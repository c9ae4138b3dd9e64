// What the table shows.

layout(["map", "table", "aside", "hand", "headline", "peek"])
    .status(|| [
        `Turn ${game.turn}, ${phase_name()}. DEFCON ${game.defcon}. VP: ${standing()}.`,
        "Countries show (stability), * for a battleground, US/USSR influence, control.",
        if in_force("Chernobyl") { `Chernobyl closes ${effect_data("Chernobyl")} to Soviet placement.` },
    ] + REGIONS.map(|region| region_summary(region)))
    .player_status(|side| {
        let tracks = `Military operations ${side.military} of ${game.defcon}. Space Race ${side.space}.`;
        let facing = if game.china_face_up { "up" } else { "down" };
        if holds_china(side) { `${tracks} China Card, face ${facing}.` } else { tracks }
    });

fn phase_name() {
    if game.turn == 0 { return "set-up"; }
    if game.round == 0 { "headline phase" } else { `${game.current} action round ${game.round}` }
}

fn region_summary(region) {
    let results = survey(region, (), ());
    let words = game.players.map(|side| {
        `${side} ${LEVELS[results[side.seat].level]} (${results[side.seat].points})`
    });
    `${region}: ${words[1]}, ${words[0]}`
}

fn country_face(c) {
    let ruler = if controls(us(), c) { " US" } else if controls(ussr(), c) { " USSR" } else { "" };
    `(${c.stability})${if c.battleground { "*" } else { " " }} ${c.us}/${c.ussr}${ruler}`
}

fn card_face(c) {
    if c.type == "scoring" { return "scoring"; }
    `${c.ops} ${c.side}${if c.starred { " *" } else { "" }}`
}

fn side_colour(side) { switch side { "US" => "blue", "USSR" => "red", _ => "grey" } }

card_look(|c| switch c.type {
    "country" => country_look(c),
    "scoring" => #{ colour: "gold", note: "" },
    _ => #{
        colour: side_colour(c.side), corner: #{ name: "ops", colour: "black" },
        note: if c.starred { "happens once" } else { "" },
    },
});

// A country has the colour of the side that controls it.
fn country_look(c) {
    let ruler = if controls(us(), c) { "US" } else if controls(ussr(), c) { "USSR" } else { "" };
    let stability = `${c.stability}${if c.battleground { "*" } else { "" }}`;
    #{
        colour: if ruler == "" { "white" } else { side_colour(ruler) },
        corner: #{ name: "stability", text: stability, colour: if c.battleground { "purple" } else { "grey" } },
        badges: [
            if c.us > 0 { #{ name: "us", colour: "blue", main: true } },
            if c.ussr > 0 { #{ name: "ussr", colour: "red", main: true } },
        ],
        note: "",
        text: (if c.battleground { "A battleground. " } else { "" })
            + (if ruler == "" { "" } else { `The ${ruler} controls it. ` })
            + `Next to ${c.neighbors.reduce(|all, next| if all == () { next.name } else { `${all}, ${next.name}` })}.`,
    }
}
