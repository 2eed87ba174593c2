//! Sends requests, and holds each exchange to the server's own description.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use jsonschema::Validator;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::support::{Client, Reply, TestApp};

pub struct Contract {
    pub document: Value,
    validators: RefCell<HashMap<String, Validator>>,
    /// Each as `GET /api/v1/runs/{id} 200`.
    seen: RefCell<BTreeSet<String>>,
}

impl Contract {
    pub async fn of(app: &TestApp) -> Self {
        let mut document = app.visitor().get("/api/v1/openapi.json").await.expect(200).json();
        forbid_other_fields(&mut document["components"]["schemas"]);
        Self { document, validators: RefCell::default(), seen: RefCell::default() }
    }

    pub async fn get(&self, client: &Client, path: &str) -> Reply {
        self.send(client, client.request(Method::GET, path)).await
    }

    pub async fn post(&self, client: &Client, path: &str, body: Value) -> Reply {
        self.send(client, client.request(Method::POST, path).body(body.to_string())).await
    }

    /// The reply's status must be listed by its number.
    pub async fn send(&self, client: &Client, request: RequestBuilder) -> Reply {
        self.exchange(client, request, None).await
    }

    /// The reply must be one of the errors that any route may give.
    pub async fn send_for_default(&self, client: &Client, request: RequestBuilder) -> Reply {
        self.exchange(client, request, Some("default")).await
    }

    async fn exchange(
        &self,
        client: &Client,
        request: RequestBuilder,
        listed: Option<&str>,
    ) -> Reply {
        let sent = request.try_clone().unwrap().build().unwrap();
        let reply = client.send(request).await;
        let route = self.route_of(sent.url().path());
        let operation = &self.document["paths"][route][sent.method().as_str().to_lowercase()];
        let status = listed.map_or(reply.status.to_string(), str::to_owned);
        let name = format!("{} {route} {status}", sent.method());

        let response = &operation["responses"][&status];
        assert!(response.is_object(), "{name} is not described: {}", reply.text);
        if response["content"].is_object() || !reply.text.is_empty() {
            let schema = &response["content"][reply.header("content-type")]["schema"];
            self.assert_fits(&name, schema, &reply.json());
        }
        let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
        if reply.status < 300 && schema.is_object() {
            let body = serde_json::from_slice(sent.body().unwrap().as_bytes().unwrap()).unwrap();
            self.assert_fits(&format!("the request for {name}"), schema, &body);
        }
        self.seen.borrow_mut().insert(name);
        reply
    }

    fn route_of(&self, path: &str) -> &str {
        let matches = |route: &&String| {
            let mut parts = route.split('/').zip(path.split('/'));
            route.split('/').count() == path.split('/').count()
                && parts.all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
        };
        let mut routes = self.document["paths"].as_object().unwrap().keys();
        routes.find(matches).unwrap_or_else(|| panic!("{path} is not described"))
    }

    pub fn assert_fits(&self, what: &str, schema: &Value, value: &Value) {
        assert!(schema.is_object(), "{what} has no schema for its content type");
        if let Some(fault) = self.fault(schema, value) {
            panic!("{what} does not fit its description: {fault}");
        }
    }

    pub fn fault(&self, schema: &Value, value: &Value) -> Option<String> {
        let mut validators = self.validators.borrow_mut();
        let validator = validators.entry(schema.to_string()).or_insert_with(|| {
            let components = &self.document["components"];
            let root = json!({"allOf": [schema], "unevaluatedProperties": false, "components": components});
            jsonschema::draft202012::options().should_validate_formats(true).build(&root).unwrap()
        });
        let error = validator.validate(value).err()?;
        Some(format!("at {:?}, {error}", error.instance_path().to_string()))
    }

    /// The described replies that no request has had.
    pub fn unseen(&self) -> Vec<String> {
        let mut described = Vec::new();
        for (route, methods) in self.document["paths"].as_object().unwrap() {
            for (method, operation) in methods.as_object().unwrap() {
                let statuses = operation["responses"].as_object().unwrap().keys();
                described.extend(
                    statuses.map(|status| format!("{} {route} {status}", method.to_uppercase())),
                );
            }
        }
        described.retain(|name| !self.seen.borrow().contains(name));
        described
    }
}

pub fn named(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

/// The published description leaves room for later fields. This closes each place where a value
/// stands, and not the schemas themselves, which `allOf` may combine.
fn forbid_other_fields(schema: &mut Value) {
    let children: Vec<(&str, &mut Value)> = match schema {
        Value::Object(keywords) => {
            keywords.iter_mut().map(|(key, child)| (&**key, child)).collect()
        }
        Value::Array(items) => items.iter_mut().map(|child| ("", child)).collect(),
        _ => return,
    };
    for (keyword, child) in children {
        let places = match (keyword, child) {
            ("properties", Value::Object(fields)) => fields.values_mut().collect(),
            ("prefixItems", Value::Array(items)) => items.iter_mut().collect(),
            ("items" | "additionalProperties", item @ Value::Object(_)) => vec![item],
            (_, other) => {
                forbid_other_fields(other);
                continue;
            }
        };
        for place in places {
            forbid_other_fields(place);
            place["unevaluatedProperties"] = false.into();
        }
    }
}
