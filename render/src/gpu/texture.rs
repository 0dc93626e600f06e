//! Making, filling, copying and reading textures.

use image::RgbaImage;
use tilepane_core::glam::IVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::device::Gpu;
use crate::backend::RenderError;

/// A texture that quads can be drawn from.
#[derive(Clone)]
pub(super) struct Texture {
    pub(super) view: wgpu::TextureView,
    pub(super) binding: wgpu::BindGroup,
}

impl Texture {
    pub(super) fn size(&self) -> IVec2 {
        IVec2::new(self.view.texture().width() as i32, self.view.texture().height() as i32)
    }
}

fn extent(size: IVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: 1 }
}

fn corner(view: &wgpu::TextureView, at: IVec2) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: at.x as u32, y: at.y as u32, z: 0 };
    wgpu::TexelCopyTextureInfo { origin, ..view.texture().as_image_copy() }
}

pub(super) fn copy_texture(
    encoder: &mut wgpu::CommandEncoder,
    (source, from): (&wgpu::TextureView, IVec2),
    (target, to): (&wgpu::TextureView, IVec2),
    size: IVec2,
) {
    encoder.copy_texture_to_texture(corner(source, from), corner(target, to), extent(size));
}

impl Gpu {
    pub(super) fn texture(
        &self,
        label: &str,
        size: IVec2,
        format: TextureFormat,
        usage: TextureUsages,
        sample_count: u32,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A texture that is filled by [`write`](Self::write).
    pub(super) fn upload_target(&self, label: &str, size: IVec2, format: TextureFormat) -> wgpu::TextureView {
        self.texture(label, size, format, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, 1)
    }

    pub(super) fn render_target(&self, label: &str, size: IVec2) -> Texture {
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        self.bind(self.texture(label, size, self.format, usage, 1))
    }

    pub(super) fn bind(&self, view: wgpu::TextureView) -> Texture {
        Texture { binding: self.pipelines.bind_source(&self.device, &view), view }
    }

    /// Copies tightly packed rows into part of a texture, before anything that is submitted next.
    pub(super) fn write(&self, view: &wgpu::TextureView, position: IVec2, size: IVec2, bytes: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some((bytes.len() / size.y as usize) as u32),
            ..Default::default()
        };
        self.work.upload(bytes.len());
        self.queue.write_texture(corner(view, position), bytes, layout, extent(size));
    }

    /// Waits for the device, and copies a render target back.
    pub(super) fn read(&self, texture: &Texture) -> Result<RgbaImage, RenderError> {
        let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
        let size = texture.size().as_uvec2();
        let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(
            texture.view.texture().as_image_copy(),
            destination,
            extent(texture.size()),
        );
        self.queue.submit([encoder.finish()]);

        // Another thread that polls the shared device may be the one to run the callback.
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        self.check()?;
        mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;

        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        let mut image = RgbaImage::new(size.x, size.y);
        for (row, padded) in
            image.chunks_exact_mut(size.x as usize * 4).zip(bytes.chunks_exact(stride as usize))
        {
            row.copy_from_slice(&padded[..row.len()]);
        }
        if texture.view.texture().format() == TextureFormat::Bgra8Unorm {
            image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(image)
    }
}
