package io.mzmysql.replication.apply;

import static java.util.Objects.requireNonNullElse;

import io.mzmysql.replication.mirror.CatalogWatcher;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.StateRecords;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.MemoryBudget;
import io.mzmysql.store.Store;
import io.mzmysql.store.StoreException;
import io.mzmysql.store.StoreOptions;
import io.mzmysql.store.View;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.InstantSource;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One source's store. It can be read at any time; a {@link Follower} keeps it up to date. */
public final class Mirror implements AutoCloseable {
  private final Store<MirrorState> store;

  private Mirror(Store<MirrorState> store) {
    this.store = store;
  }

  /**
   * Opens or creates the store's file.
   *
   * @param durable whether the file will be opened again
   * @param onFailure told once, from any thread, that the store is of no more use
   */
  public static Mirror open(
      Path file, boolean durable, MirrorSettings settings, Consumer<StoreException> onFailure) {
    Long memory = settings.memoryLimit();
    StoreOptions options =
        new StoreOptions(
            file,
            durable,
            memory == null ? MemoryBudget.shared() : new MemoryBudget(memory),
            settings.maxFlushDataTime(),
            settings.retainHistory(),
            limit(settings.perTable()),
            limit(settings.perSource()),
            InstantSource.system(),
            onFailure);
    return new Mirror(Store.open(options, new StateRecords()));
  }

  private static StoreOptions.Limit limit(MirrorSettings.BufferLimit limit) {
    return new StoreOptions.Limit(
        requireNonNullElse(limit.rows(), Long.MAX_VALUE),
        requireNonNullElse(limit.bytes(), Long.MAX_VALUE));
  }

  public MirrorState state() {
    return store.state();
  }

  public View<MirrorState> pin() {
    return store.pin();
  }

  public Store<MirrorState> store() {
    return store;
  }

  /**
   * Follows a server from the stored position; the first time, from its present one. The previous
   * follower must be closed.
   *
   * @param startOverReason null to resume; otherwise why every table is to be copied again
   * @param onFatal hears, on any thread, that the follower cannot go on; it must not block
   */
  public Follower follow(
      Upstream upstream,
      MirrorSettings settings,
      @Nullable String startOverReason,
      CatalogWatcher watcher,
      Consumer<Exception> onFatal)
      throws SQLException {
    boolean resumes = startOverReason == null && state().position() != null;
    try (Connection anew = resumes ? null : upstream.connect()) {
      Follower follower = new Follower(store, settings, upstream, watcher, onFatal);
      follower.open(anew, requireNonNullElse(startOverReason, ""));
      return follower;
    }
  }

  /** Writes a last checkpoint. The follower must be closed. */
  @Override
  public void close() {
    store.close();
  }
}
