//! A game's own schemas, and the references by which the engine's types stand for any game's.

use utoipa::openapi::{Array, Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::rules::game::Game;
use crate::web::api::Schemas;

pub struct GameSchemas {
    pub view: Ref,
    pub action: Ref,
    pub event: Ref,
    /// Those three, and all that they refer to.
    pub all: Schemas,
}

impl GameSchemas {
    pub fn of<G: Game>() -> Self {
        let mut all = Schemas::new();
        Self {
            view: collect::<G::View>(&mut all),
            action: collect::<G::Action>(&mut all),
            event: collect::<G::Event>(&mut all),
            all,
        }
    }
}

fn collect<T: ToSchema>(schemas: &mut Schemas) -> Ref {
    schemas.push((T::name().into(), T::schema()));
    T::schemas(schemas);
    Ref::from_schema_name(T::name())
}

pub fn runs() -> Array {
    Array::new(Ref::from_schema_name("Run"))
}

pub fn any_events() -> Array {
    Array::new(Ref::from_schema_name("AnyEvent"))
}

/// A type, because an enum's variant can name its schema in no other way.
pub enum PostedAction {}

impl ToSchema for PostedAction {}

impl PartialSchema for PostedAction {
    fn schema() -> RefOr<Schema> {
        Ref::from_schema_name("AnyAction").into()
    }
}
