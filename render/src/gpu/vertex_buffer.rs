use super::device::Gpu;

/// A vertex buffer that is filled again for each submission.
#[derive(Default)]
pub(super) struct VertexBuffer(Option<wgpu::Buffer>);

impl VertexBuffer {
    /// Puts the parts in it, one after another.
    pub(super) fn fill(&mut self, gpu: &Gpu, parts: &[&[u8]]) -> &wgpu::Buffer {
        let size = parts.iter().map(|part| part.len() as u64).sum::<u64>();
        self.0.take_if(|buffer| buffer.size() < size);
        let buffer = self.0.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("vertices"),
                size: size.next_power_of_two().max(4096),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let staging =
            wgpu::BufferSize::new(size).and_then(|size| gpu.queue.write_buffer_with(buffer, 0, size));
        if let Some(mut staging) = staging {
            gpu.work.upload(size as usize);
            let mut start = 0;
            for part in parts {
                staging.slice(start..start + part.len()).copy_from_slice(part);
                start += part.len();
            }
        }
        buffer
    }
}
