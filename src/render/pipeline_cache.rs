//! Compiles the pipeline that a frame needs, without stalling a running program.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use super::PassFormat;
use super::binding_layout::BindingLayout;
use super::pipeline::compile_pipeline;
use crate::scene::{ShaderKey, ShaderVariant};

struct SharedCache {
    device: wgpu::Device,
    bindings: BindingLayout,
    format: PassFormat,
    /// `None` while the thread is compiling it.
    pipelines: Mutex<HashMap<ShaderKey, Option<wgpu::RenderPipeline>>>,
    is_cancelled: AtomicBool,
}

struct CompilerThread {
    requests: Sender<ShaderKey>,
    handle: JoinHandle<()>,
}

pub(super) struct PipelineCache {
    shared: Arc<SharedCache>,
    thread: Option<CompilerThread>,
}

impl SharedCache {
    fn lock_pipelines(&self) -> MutexGuard<'_, HashMap<ShaderKey, Option<wgpu::RenderPipeline>>> {
        self.pipelines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn compile_variant(&self, key: ShaderKey) -> wgpu::RenderPipeline {
        let pipeline = compile_pipeline(&self.device, &self.bindings, self.format, key);
        self.lock_pipelines().insert(key, Some(pipeline.clone()));
        pipeline
    }
}

impl PipelineCache {
    pub(super) fn new(device: &wgpu::Device, bindings: &BindingLayout, format: PassFormat) -> Self {
        let (device, bindings) = (device.clone(), bindings.clone());
        let shared = SharedCache {
            device,
            bindings,
            format,
            pipelines: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        };
        Self { shared: Arc::new(shared), thread: None }
    }

    pub(super) fn format(&self) -> PassFormat {
        self.shared.format
    }

    /// The pipeline of `key`, or while that is compiled the general one, which draws the same image.
    pub(super) fn get_pipeline(&self, mut key: ShaderKey) -> wgpu::RenderPipeline {
        // A browser has no compiler thread, so there each new key stalls a frame.
        if cfg!(target_arch = "wasm32") {
            key.add_common_features();
        }
        let find = |key| self.shared.lock_pipelines().get(&key).cloned().flatten();
        let find_general = || {
            // The range table that the general pipeline reads is not uploaded for the basic one.
            let general =
                find(ShaderKey::GENERAL).filter(|_| key.variant() != ShaderVariant::Basic)?;
            self.request_compilation(key);
            Some(general)
        };
        find(key).or_else(find_general).unwrap_or_else(|| self.shared.compile_variant(key))
    }

    /// Starts a thread that compiles the two pipelines that between them draw any scene.
    pub(super) fn start_compiler_thread(&mut self) {
        let (shared, (requests, receiver)) = (self.shared.clone(), channel());
        let compile_requests = move || {
            let keys = receiver.iter().take_while(|_| !shared.is_cancelled.load(Ordering::Relaxed));
            keys.for_each(|key| _ = shared.compile_variant(key));
        };
        // Without a thread, `get` still compiles each on demand.
        let handle = std::thread::Builder::new().name("pipelines".into()).spawn(compile_requests);
        self.thread = handle.ok().map(|handle| CompilerThread { requests, handle });
        self.request_compilation(ShaderKey::GENERAL);
        self.request_compilation(self.format().extend_shader_key(ShaderKey::default()));
    }

    fn request_compilation(&self, key: ShaderKey) {
        if let Some(thread) = &self.thread {
            self.shared.lock_pipelines().entry(key).or_insert_with(|| {
                let _ = thread.requests.send(key);
                None
            });
        }
    }
}

impl Drop for PipelineCache {
    /// The thread must not be inside the driver when the program exits.
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        if let Some(CompilerThread { requests, handle }) = self.thread.take() {
            drop(requests);
            let _ = handle.join();
        }
    }
}
