//! Adapter selection, for windows and for off-screen targets.

#![cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "a browser has no list of adapters"))]

use wgpu::{DeviceType, PowerPreference};

use super::{GpuError, GpuOptions};

/// Restrictions on adapter selection that result from earlier device failures.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AdapterConstraints {
    pub exclude_software: bool,
    /// One adapter name for each failure. Adapters with fewer failures are tried first.
    pub failed_adapters: Vec<String>,
}

struct Candidate<A> {
    name: String,
    device_type: DeviceType,
    adapter: A,
}

/// The adapter's name and backend, which `GpuOptions::adapter` is matched against.
pub(super) fn describe_adapter(info: &wgpu::AdapterInfo) -> String {
    // A browser can withhold the name.
    let name = if info.name.is_empty() { "unnamed adapter" } else { &info.name };
    format!("{name}, {:?}", info.backend)
}

#[cfg(target_arch = "wasm32")]
pub(super) fn create_browser_instance(backend: wgpu::Backend) -> wgpu::Instance {
    use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle};

    #[derive(Debug)]
    struct BrowserDisplay;

    impl HasDisplayHandle for BrowserDisplay {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Ok(DisplayHandle::web())
        }
    }

    let mut descriptor =
        wgpu::InstanceDescriptor::new_with_display_handle(Box::new(BrowserDisplay));
    descriptor.backends = backend.into();
    // WebGL's fences advance only between tasks, and it orders every command without them.
    descriptor.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
    wgpu::Instance::new(descriptor)
}

#[cfg(target_arch = "wasm32")]
pub(super) async fn request_browser_adapter(
    instance: &wgpu::Instance,
    surface: Option<wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, GpuError> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: PowerPreference::HighPerformance,
        compatible_surface: surface.as_ref(),
        ..Default::default()
    };
    instance.request_adapter(&options).await.or(Err(GpuError::NoAdapter))
}

/// Calls `initialize` with each adapter in order of preference, until a call succeeds.
pub(super) fn initialize_first_usable_adapter<T>(
    instance: &wgpu::Instance,
    options: &GpuOptions,
    constraints: &AdapterConstraints,
    initialize: impl FnMut(wgpu::Adapter) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let candidates = adapters.into_iter().map(|adapter| {
        let info = adapter.get_info();
        Candidate { name: describe_adapter(&info), device_type: info.device_type, adapter }
    });
    let mut candidates = filter_by_name(candidates.collect(), options.adapter.as_deref())?;
    let preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    rank_candidates(&mut candidates, preference, constraints);
    try_candidates(candidates, initialize)
}

fn filter_by_name<A>(
    mut candidates: Vec<Candidate<A>>,
    requested: Option<&str>,
) -> Result<Vec<Candidate<A>>, GpuError> {
    let Some(requested) = requested else { return Ok(candidates) };
    let available: Vec<String> = candidates.iter().map(|entry| entry.name.clone()).collect();
    candidates.retain(|entry| entry.name.to_lowercase().contains(&requested.to_lowercase()));
    if candidates.is_empty() && !available.is_empty() {
        return Err(GpuError::NoSuchAdapter { requested: requested.into(), available });
    }
    Ok(candidates)
}

/// The sort is stable, and wgpu lists its primary backends before OpenGL.
fn rank_candidates<A>(
    candidates: &mut Vec<Candidate<A>>,
    preference: PowerPreference,
    constraints: &AdapterConstraints,
) {
    candidates
        .retain(|entry| !constraints.exclude_software || entry.device_type != DeviceType::Cpu);
    candidates.sort_by_key(|entry| {
        let failures = constraints.failed_adapters.iter().filter(|name| **name == entry.name);
        let type_rank = match (entry.device_type, preference) {
            (DeviceType::DiscreteGpu, PowerPreference::HighPerformance)
            | (DeviceType::IntegratedGpu, PowerPreference::LowPower) => 0,
            (DeviceType::DiscreteGpu | DeviceType::IntegratedGpu, _) => 1,
            // OpenGL reports most GPUs as `Other`.
            (DeviceType::Other, _) => 2,
            (DeviceType::VirtualGpu, _) => 3,
            (DeviceType::Cpu, _) => 4,
        };
        (failures.count(), type_rank)
    });
}

fn try_candidates<A, T>(
    candidates: Vec<Candidate<A>>,
    mut initialize: impl FnMut(A) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    let (mut causes, mut errors) = (Vec::new(), Vec::new());
    for Candidate { name, device_type, adapter } in candidates {
        match initialize(adapter) {
            Ok(value) => {
                log::info!("selected adapter {name} ({device_type:?})");
                return Ok(value);
            }
            Err(error) => {
                log::warn!("adapter {name} is unusable: {}", error.describe_cause());
                causes.push(format!("{name}: {}", error.describe_cause()));
                errors.push(error);
            }
        }
    }
    // If only the size is at fault, callers can match on that and on the highest limit.
    let get_limit = |error: &GpuError| match error {
        GpuError::InvalidSize { limit, .. } => Some(*limit),
        _ => None,
    };
    if errors.iter().all(|error| get_limit(error).is_some()) {
        return Err(errors.into_iter().max_by_key(get_limit).unwrap_or(GpuError::NoAdapter));
    }
    Err(GpuError::NoDevice(causes.join("; ")))
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use glam::UVec2;

    use super::*;

    fn create_candidates() -> Vec<Candidate<&'static str>> {
        [
            ("software", DeviceType::Cpu),
            ("integrated", DeviceType::IntegratedGpu),
            ("discrete", DeviceType::DiscreteGpu),
            ("discrete, Gl", DeviceType::Other),
        ]
        .map(|(name, device_type)| Candidate { name: name.into(), device_type, adapter: name })
        .into()
    }

    fn get_order(
        preference: PowerPreference,
        constraints: AdapterConstraints,
    ) -> Vec<&'static str> {
        let mut candidates = create_candidates();
        rank_candidates(&mut candidates, preference, &constraints);
        candidates.iter().map(|entry| entry.adapter).collect()
    }

    #[test]
    fn ranking_follows_power_preference() {
        assert_eq!(
            get_order(PowerPreference::HighPerformance, AdapterConstraints::default()),
            ["discrete", "integrated", "discrete, Gl", "software"]
        );
        assert_eq!(
            get_order(PowerPreference::LowPower, AdapterConstraints::default()),
            ["integrated", "discrete", "discrete, Gl", "software"]
        );
    }

    #[test]
    fn ranking_applies_constraints() {
        let constraints =
            AdapterConstraints { exclude_software: true, failed_adapters: vec!["discrete".into()] };
        assert_eq!(
            get_order(PowerPreference::HighPerformance, constraints),
            ["integrated", "discrete, Gl", "discrete"]
        );
    }

    #[test]
    fn name_filter_keeps_every_match() {
        assert_eq!(filter_by_name(create_candidates(), Some("DISCRETE")).unwrap().len(), 2);
    }

    #[test]
    fn selection_stops_at_first_usable_adapter() {
        let mut attempts = Vec::new();
        let selected = try_candidates(create_candidates(), |name| {
            attempts.push(name);
            if name == "discrete" { Ok(name) } else { Err(GpuError::from_cause("injected")) }
        });
        assert_eq!(selected.unwrap(), "discrete");
        assert_eq!(attempts, ["software", "integrated", "discrete"]);
    }

    #[test]
    fn selection_error_lists_every_cause() {
        let result = try_candidates::<_, ()>(create_candidates(), |name| {
            Err(GpuError::from_cause(format_args!("error {}", name.len())))
        });
        let expected =
            "software: error 8; integrated: error 10; discrete: error 8; discrete, Gl: error 12";
        assert_matches!(result, Err(GpuError::NoDevice(causes)) if causes == expected);
    }

    #[test]
    fn size_error_reports_highest_limit() {
        let result = try_candidates::<_, ()>(create_candidates(), |name| {
            let limit = if name == "discrete" { 16_384 } else { 8192 };
            Err(GpuError::InvalidSize { size: UVec2::MAX, limit })
        });
        assert_matches!(result, Err(GpuError::InvalidSize { limit: 16_384, .. }));
    }
}
