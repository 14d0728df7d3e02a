//! How long a sheet takes to load, at two sizes. The time for each frame should be about the same.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use spritebatch::{Assets, Gpu};
use std::time::Duration;
use support::files::large_sheets;

fn loading(criterion: &mut Criterion) {
    let gpu = Gpu::headless().unwrap();
    let mut group = criterion.benchmark_group("load");
    group.sample_size(10).warm_up_time(Duration::from_millis(300));
    group.measurement_time(Duration::from_secs(2));
    for count in [1_000, 10_000] {
        let page: &[u8] = large_sheets::page(count).leak();
        group.throughput(Throughput::Elements(count.into()));
        for (format, bytes) in large_sheets::files(count) {
            let files = [("sheet.data", &*bytes.leak()), ("sheet.png", page)];
            group.bench_function(BenchmarkId::new(format, count), |bencher| {
                bencher.iter(|| {
                    let sheet = Assets::embedded(&gpu, &files).sheet("sheet.data").unwrap();
                    assert_eq!(sheet.frames().len(), count as usize);
                    // Uploads are held in memory until a submit.
                    gpu.queue().submit([]);
                });
            });
        }
    }
}

criterion_group!(benches, loading);
criterion_main!(benches);
