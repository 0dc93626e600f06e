use tilepane_core::Lru;
use wgpu::TextureView;

/// Drivers do not say how large a pipeline is, so each counts as this.
pub(super) const PIPELINE_BYTES: usize = 256 << 10;
const MOST_PIPELINES: usize = 64;
const IMAGE_BYTES: usize = 64 << 20;

/// What effects keep on one device.
pub(super) struct EffectCache {
    /// By the program's id.
    pub(super) pipelines: Lru<u64, Option<wgpu::RenderPipeline>>,
    pub(super) images: Lru<u64, TextureView>,
    /// One that clamps, and one that repeats.
    pub(super) samplers: [wgpu::Sampler; 2],
    pub(super) depth: Option<TextureView>,
}

impl EffectCache {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let sampler = |mode| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            pipelines: Lru::new(MOST_PIPELINES * PIPELINE_BYTES),
            images: Lru::new(IMAGE_BYTES),
            samplers: [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(sampler),
            depth: None,
        }
    }

    /// The memory of its pipelines and pictures.
    pub(super) fn bytes(&self) -> usize {
        self.pipelines.bytes() + self.images.bytes()
    }
}
