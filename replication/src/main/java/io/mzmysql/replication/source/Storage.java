package io.mzmysql.replication.source;

import io.mzmysql.replication.apply.Mirror;
import io.mzmysql.replication.settings.MirrorSettings;
import io.mzmysql.replication.status.SourceState;
import io.mzmysql.replication.status.StatusHistory;
import io.mzmysql.store.StoreException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds the mirror, and opens it again after its file has failed. */
final class Storage implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

  private static final String FILE = "mirror.mv.db";

  private final DataFolder folder;
  private final MirrorSettings settings;
  private final StatusHistory history;
  private volatile Mirror mirror;
  private volatile @Nullable StoreException fault;
  private volatile Consumer<StoreException> onFault = ignored -> {};

  /**
   * Opens the folder's mirror.
   *
   * @param known whether the folder says whose store it holds; one of unknown origin is not used
   */
  Storage(DataFolder folder, MirrorSettings settings, StatusHistory history, boolean known)
      throws SQLException {
    this.folder = folder;
    this.settings = settings;
    this.history = history;
    this.mirror =
        open(!known && folder.hasStore() ? "the record of its source is unreadable" : null);
  }

  Mirror mirror() {
    return mirror;
  }

  /** Sets who hears, on any thread, that the store has failed. */
  void onFault(Consumer<StoreException> listener) {
    onFault = listener;
  }

  /** Words a failure of the store, or of anything else that the mirror did not expect. */
  SQLException describe(Throwable failure) {
    Throwable cause = Objects.requireNonNullElse(fault, failure);
    if (cause instanceof StoreException store) {
      return SourceErrors.ofStore(folder.root(), store);
    }
    if (cause instanceof SQLException sql) {
      return sql;
    }
    return SourceErrors.unexpected(cause);
  }

  /** Goes back to the last durable state, or to nothing if the file is damaged. */
  void reopen(boolean damaged) throws SQLException {
    close();
    if (folder.isTemporary()) {
      // No checkpoint is written there, so there is nothing to go back to.
      folder.deleteStore();
    }
    mirror = open(damaged && !folder.isTemporary() ? "a block fails its checksum" : null);
  }

  private Mirror open(@Nullable String damage) throws SQLException {
    try {
      if (damage != null) {
        setAside(damage);
      }
      Mirror opened =
          Mirror.open(folder.store().resolve(FILE), !folder.isTemporary(), settings, this::failed);
      fault = null;
      PrivateFiles.restrictTree(folder.store());
      return opened;
    } catch (IOException e) {
      throw SourceErrors.folderUnusable(folder.root(), e);
    } catch (StoreException e) {
      if (e.reason() == StoreException.Reason.DAMAGED && damage == null) {
        return open(String.valueOf(e.getMessage()));
      }
      throw SourceErrors.ofStore(folder.root(), e);
    }
  }

  private void failed(StoreException e) {
    fault = e;
    onFault.accept(e);
  }

  private void setAside(String damage) throws IOException {
    history.record(
        SourceState.STALLED,
        "The store is damaged: " + damage,
        "It is kept as %s, which you may delete. The mirror copies all tables again."
            .formatted(folder.setStoreAside()));
  }

  @Override
  public void close() {
    try {
      mirror.close();
    } catch (StoreException e) {
      LOG.warn("The store did not close cleanly; it resumes from its last durable state", e);
    }
  }
}
