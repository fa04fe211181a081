//! A position as it is stored: the name of its game, and its text or the value that it is.

use std::fmt;

use serde::de::{DeserializeSeed, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::value_game::ValueGame;
use super::{GameInfo, Position, find};

const FIELDS: &[&str] = &["game", "position"];

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Position", FIELDS.len())?;
        fields.serialize_field("game", self.game().name())?;
        match self.downcast_ref::<ValueGame>() {
            Some(value) if self.may_loop() => fields.serialize_field("loopy", value)?,
            Some(value) => fields.serialize_field("position", value)?,
            None => fields.serialize_field("position", &self.to_string())?,
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Position", FIELDS, Fields)
    }
}

/// A game, which reads its name and then knows how to read a position.
#[derive(Clone, Copy)]
struct Named(&'static GameInfo);

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let game = find(&String::deserialize(deserializer)?);
        game.map(Self).map_err(D::Error::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Named {
    type Value = Position;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Position, D::Error> {
        if self.0.is_value() {
            return ValueGame::deserialize(deserializer).map(Position::new);
        }
        let position = self.0.parse(&String::deserialize(deserializer)?);
        position.map_err(|error| D::Error::custom(error.message()))
    }
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Position;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game and its position")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Position, A::Error> {
        let missing = |index| A::Error::invalid_length(index, &self);
        let game: Named = fields.next_element()?.ok_or_else(|| missing(0))?;
        fields.next_element_seed(game)?.ok_or_else(|| missing(1))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Position, A::Error> {
        // A position that comes before its game has to wait for it.
        let (mut game, mut position, mut early) = (None::<Named>, None, None::<serde_json::Value>);
        while let Some(key) = fields.next_key::<String>()? {
            match (key.as_str(), game) {
                ("game", Some(_)) => return Err(A::Error::duplicate_field("game")),
                ("game", None) => game = Some(fields.next_value()?),
                ("position" | "loopy", _) if position.is_some() || early.is_some() => {
                    return Err(A::Error::duplicate_field("position"));
                }
                ("position", Some(game)) => position = Some(fields.next_value_seed(game)?),
                ("position", None) => early = Some(fields.next_value()?),
                ("loopy", _) => position = Some(Position::from_loopy_value(&fields.next_value()?)),
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        let game = game.ok_or_else(|| A::Error::missing_field("game"))?;
        if position
            .as_ref()
            .is_some_and(|it| !std::ptr::eq(it.game(), game.0))
        {
            return Err(A::Error::custom(
                "only the game `value` has the key `loopy`",
            ));
        }
        match early {
            Some(early) => game.deserialize(early).map_err(A::Error::custom),
            None => position.ok_or_else(|| A::Error::missing_field("position")),
        }
    }
}
