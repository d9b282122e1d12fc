//! Who plays: each model under each variant.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::RunRequest;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::model::{self, Gateway, ModelSettings};
use crate::run::{ConnectedSide, HostedSuite};
use crate::tools::Variant;
use crate::trace::Side;

pub struct Sides {
    models: Vec<(String, ModelSettings)>,
    variants: Vec<Variant>,
    /// A key variable that was named for no model in particular.
    shared_key: Option<String>,
}

impl Sides {
    pub fn choose(request: &RunRequest, hosted: &HostedSuite, engine: &Engine) -> Result<Self> {
        let settings = &engine.settings;
        let models: Vec<&String> =
            if request.models.is_empty() { settings.model.iter().collect() } else { request.models.iter().collect() };
        if models.is_empty() {
            return Err(model::no_model_configured());
        }
        let variants: Vec<Variant> = if request.variants.is_empty() {
            vec![hosted.variant("")?]
        } else {
            request.variants.iter().map(|name| hosted.variant(name)).try_collect()?
        };
        if let Some(name) =
            models.iter().copied().duplicates().chain(variants.iter().map(|variant| &variant.name).duplicates()).next()
        {
            return Err(Error::new(format!("`{name}` is given twice"))
                .help("name each model and variant once; for more goes at it, use `--trials`"));
        }
        if request.compare && models.len() * variants.len() < 2 {
            return Err(Error::new("`--compare` needs two sides").help(
                "give `--model OLD --model NEW`, or `--variant base --variant NAME`; for a stored run, use `--baseline`",
            ));
        }
        models.iter().try_for_each(|model| engine.require_prices(model))?;
        let with_settings = |name: &String| (name.clone(), settings.for_model(name, request.provider.clone()));
        Ok(Self {
            models: models.into_iter().map(with_settings).collect(),
            variants,
            shared_key: request.provider.clone().or(&settings.provider).api_key_env,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (Side, &Variant)> {
        iproduct!(&self.models, &self.variants).map(|((name, settings), variant)| {
            let side = Side {
                model: name.clone(),
                variant: variant.name.clone(),
                parameters: settings.parameters(),
                changes: variant.digest(),
            };
            (side, variant)
        })
    }

    /// Finds each model's endpoint and key. The order is that of `iter`.
    pub fn connect(self, concurrency: usize) -> Result<(Vec<ConnectedSide>, Vec<Arc<Gateway>>)> {
        let Self { models, variants, shared_key } = self;
        let open =
            |(name, settings): &(String, ModelSettings)| Gateway::open(name, settings, concurrency).map(Arc::new);
        let gateways: Vec<Arc<Gateway>> = models.iter().map(open).try_collect()?;
        if let Some(variable) = shared_key
            && !gateways.iter().filter_map(|gateway| gateway.recipient_of(&variable)).all_equal()
        {
            return Err(Error::new(format!("the key in {variable} would go to more than one host"))
                .help("give each model its own `api_key_env`, under [models.\"NAME\"] in rehearsal.toml"));
        }
        let sides = iproduct!(models.iter().zip(&gateways), &variants).map(|(((name, _), gateway), variant)| {
            ConnectedSide { name: name.clone(), model: gateway.clone(), variant: variant.clone() }
        });
        Ok((sides.collect(), gateways))
    }
}
