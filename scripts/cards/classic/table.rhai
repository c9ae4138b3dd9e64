// How the table is worded and drawn.

layout(["hero", "weapon", "power", "secrets", "board", "hand"]).player_status(|p|
    `mana ${p.mana}/${p.max_mana}` + noted("locked", p.locked) + noted("overload", p.overload)
        + noted("spell damage", p.spell_damage) + noted("fatigue", p.fatigue) + noted("seconds a turn", p.time_limit));

card_type("hero").face(|c| `${c.health} health` + noted("armor", c.armor) + noted("attack", c.attack) + readiness(c));
card_type("minion").face(|c| `${c.attack}/${c.health}` + readiness(c));
card_type("hero power").face(|c| `(${c.cost})` + if c.has("used") { " used" } else { "" });

fn noted(name, amount) { if amount == 0 { "" } else { `, ${amount} ${name}` } }

fn readiness(c) { if c.can_attack { " ready" } else { "" } }

card_look(|c| #{
    colour: switch c.class {
        "druid" => "brown", "hunter" => "green", "mage" => "blue", "paladin" => "gold", "priest" => "white",
        "rogue" => "black", "shaman" => "teal", "warlock" => "purple", "warrior" => "red", _ => "grey",
    },
    note: if c.type == "hero" { "" } else if c.type == "hero power" { if c.has("used") { "used" } else { "" } },
    badges: if c.type == "hero" {
        [
            if c.attack > 0 { #{ name: "attack", colour: "gold", main: true } },
            if c.armor > 0 { `${c.armor} armor` },
            #{ name: "health", colour: "red", main: true },
        ]
    },
});
