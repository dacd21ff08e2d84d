package io.mzmysql.store;

import java.io.IOException;
import java.time.Duration;

/** The working parts of one open store, which its transactions and loaders share. */
final class Engine<S> {
  private static final Duration MERGE_INTERVAL = Duration.ofMillis(500);
  private static final Duration ON_DEMAND = Duration.ofDays(1);
  private static final long BUSY_NANOS = Duration.ofSeconds(1).toNanos();

  final StoreOptions options;
  final Health health;
  final StoreFile file;
  final WriteBuffer.Usage usage = new WriteBuffer.Usage();
  final Manifest<S> manifest;
  final Publisher<S> publisher;
  final Merger merger;
  final Flusher<S> flusher;
  private final Worker checkpointing;

  /** Makes room in the buffers, which must not wait while a checkpoint syncs the disk. */
  private final Worker flushing;

  private final Worker merging;
  private volatile long busyUntil = System.nanoTime();

  Engine(StoreOptions options, StateFormat<S> format, StoreFile file, Health health)
      throws IOException {
    this.options = options;
    this.file = file;
    this.health = health;
    Timeline timeline = new Timeline(options.retainHistory());
    manifest = new Manifest<>(file, format, timeline, usage);
    publisher = new Publisher<>(manifest.saved());
    merger = new Merger(publisher, file);
    flusher = new Flusher<>(options, file, publisher, merger, manifest, timeline);
    merging = new Worker("mzmysql-merge", MERGE_INTERVAL, health, this::merge);
    checkpointing =
        new Worker("mzmysql-checkpoint", options.flushInterval(), health, this::checkpoint);
    flushing = new Worker("mzmysql-flush", ON_DEMAND, health, flusher::flush);
  }

  void start() {
    options.budget().join();
    // A mirror that has just opened has a copy or a backlog before it.
    noteBusy();
    checkpointing.start();
    flushing.start();
    merging.start();
  }

  private void checkpoint() {
    flusher.checkpoint(false);
    merging.wake();
  }

  private void merge() {
    boolean busy = System.nanoTime() - busyUntil < 0;
    if (merger.mergeOnce(busy)) {
      merging.wake();
    } else if (!busy) {
      file.continueAudit();
    }
  }

  /**
   * Notes that rows are coming in as fast as they can, so that upkeep should leave them the cores.
   */
  void noteBusy() {
    busyUntil = System.nanoTime() + BUSY_NANOS;
  }

  /**
   * Starts a flush if the budget asks for it, and a checkpoint if a limit of the user's is passed.
   */
  void flushIfFull(WriteBuffer buffer) {
    buffer.count();
    EntryLog log = buffer.log();
    long bytes = usage.bytes().get();
    if (options.allBuffers().isPassedBy(usage.rows().get(), bytes)
        || options.tableBuffer().isPassedBy(log.size(), log.bytes())) {
      checkpointing.wake();
    } else if (bytes > options.budget().flushBytes() && !flusher.isFlushing()) {
      noteBusy();
      flushing.wake();
    }
  }

  void close() {
    checkpointing.askToStop();
    flushing.askToStop();
    merging.askToStop();
    try {
      checkpointing.awaitStop();
      flushing.awaitStop();
      if (options.durable() && health.isGood()) {
        flusher.checkpoint(true);
      }
    } finally {
      // A merge under way ends at its next block.
      file.close();
      merging.awaitStop();
      options.budget().leave();
    }
  }
}
