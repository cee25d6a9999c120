//! `cargo bench -p xtask`: emulated instructions a second, on the firmware of a real strategy.

#![allow(missing_docs, reason = "criterion's macros write no docs")]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use snakelab_chip::probe::script::Script;
use snakelab_emulator::Chip;
use snakelab_simulator::{Arena, Settings, Span};
use xtask::bare_chip;

fn emulator(criterion: &mut Criterion) {
    let prison = xtask::strategy("prison").unwrap();
    let image = prison.chip.build().unwrap();
    let side = Some(Span::only(16));
    let settings = Settings { width: side, height: side, ..Settings::default() };
    let requests =
        Script::play(&prison.host, &Arena::seeded(settings).unwrap().board(0)).unwrap().requests;
    let play = |mut chip: Chip| {
        bare_chip::serve(&mut chip, &image, &requests, |chip| chip.run_to_trap(u64::MAX)).unwrap();
        chip.instructions()
    };
    let fresh = || Chip::with_program(&image.flash);
    let mut group = criterion.benchmark_group("emulator");
    group.sample_size(10).throughput(Throughput::Elements(play(fresh())));
    group.bench_function("prison", |bencher| {
        bencher.iter_batched(fresh, play, BatchSize::PerIteration)
    });
}

criterion_group!(benches, emulator);
criterion_main!(benches);
