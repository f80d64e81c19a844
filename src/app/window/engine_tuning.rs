//! Bevy's defaults suit large scenes. These suit a small one, and cost less time and memory.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy::render::render_resource::COPY_BUFFER_ALIGNMENT;
use bevy::render::{ExtractSchedule, RenderApp};

/// Added last, when every schedule exists.
pub fn plugin(app: &mut App) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    keep_freed_memory();
    run_on_one_thread(app.world_mut());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        run_on_one_thread(renderer.world_mut());
        // The renderer had asked this of the executor that was just replaced.
        renderer
            .edit_schedule(ExtractSchedule, |extract| _ = extract.set_apply_final_deferred(false));
        // Each shared buffer has megabytes of bookkeeping, so our few meshes get their own.
        // Bevy's placeholder has two bytes of indices, and only a shared buffer pads those.
        let mut meshes = renderer.world_mut().get_resource_or_init::<MeshAllocatorSettings>();
        meshes.large_threshold = COPY_BUFFER_ALIGNMENT + 1;
    }
}

/// A software adapter allocates and frees megabytes in each frame. glibc would give them back to
/// the system each time, and take a thousand page faults to get them again.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_freed_memory() {
    const KEPT_BYTES: libc::c_int = 8 << 20;
    for setting in [libc::M_TRIM_THRESHOLD, libc::M_MMAP_THRESHOLD] {
        // SAFETY: it only changes when the allocator asks the system for memory.
        unsafe { libc::mallopt(setting, KEPT_BYTES) };
    }
}

/// Handing a system to another thread takes longer than running any of ours.
fn run_on_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
