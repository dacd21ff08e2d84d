package io.mzmysql.replication.mirror;

import static java.util.Objects.requireNonNull;

import io.mzmysql.replication.schema.TableName;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One upstream table and what the mirror holds of it. A running table is replaced by another
 * instance exactly when its definition or storage changes, so a plan is good while the catalog
 * gives the same instance. Until it runs, {@link #layout} is only the last one known.
 *
 * @param storeId its table in the store, or {@link #NOT_STORED}
 * @param excluded for each column that is not stored, by folded name, the pattern that once matched
 *     it; a column stays excluded under a new name
 * @param copy null unless it is copying
 * @param error null unless it failed
 */
public record MirroredTable(
    TableName name,
    Role role,
    TableStatus status,
    @Nullable TableLayout layout,
    long storeId,
    Map<String, String> excluded,
    @Nullable CopyProgress copy,
    @Nullable String error,
    CopyHistory history) {
  public static final long NOT_STORED = -1;

  /** Why the catalog knows the name. */
  public enum Role {
    TABLE,
    /** A view, until its definition is read. */
    VIEW,
    /** Not mirrored. Its definition is followed because its changes cascade into the mirror. */
    PARENT
  }

  public MirroredTable {
    excluded = Map.copyOf(excluded);
  }

  /** A table of which only the name is known. */
  public static MirroredTable named(TableName name, Role role) {
    return new MirroredTable(
        name,
        role,
        TableStatus.COPYING,
        null,
        NOT_STORED,
        Map.of(),
        CopyProgress.waiting(false),
        null,
        CopyHistory.NONE);
  }

  public boolean isRunning() {
    return status == TableStatus.RUNNING;
  }

  public boolean isCopying() {
    return status == TableStatus.COPYING;
  }

  public boolean isStored() {
    return storeId != NOT_STORED;
  }

  /** Whether it is to be copied, and the copy has not begun. */
  public boolean isWaiting() {
    return isCopying() && !isStored();
  }

  /** Whether its copy has begun, and has key ranges left to read. */
  public boolean hasUnreadRows() {
    return copy != null && !copy.remaining().isEmpty();
  }

  void forEachStoreId(LongConsumer action) {
    if (isStored()) {
      action.accept(storeId);
    }
    if (copy != null && copy.spoolId() != NOT_STORED) {
      action.accept(copy.spoolId());
    }
  }

  boolean awaitsDefinition() {
    return isCopying() && layout == null;
  }

  /** The version at which its store table was made, and at which a copy's rows stand. */
  public long firstVersion() {
    return storeId >> Writer.TABLES_PER_VERSION_BITS;
  }

  /** The layout of a table that is running or stored. */
  public TableLayout knownLayout() {
    return requireNonNull(layout);
  }

  /** Whether its copy has to be one snapshot at a proved position. */
  public boolean needsSnapshot() {
    return copy != null && copy.snapshot();
  }

  public int reloads() {
    return history.reloads();
  }

  public @Nullable String lastReloadReason() {
    return history.lastReloadReason();
  }

  public MirroredTable running(long newStoreId) {
    return in(TableStatus.RUNNING, newStoreId, null, null);
  }

  public MirroredTable copying(long newStoreId, CopyProgress progress) {
    return in(TableStatus.COPYING, newStoreId, progress, null);
  }

  public MirroredTable failed(String cause) {
    return in(TableStatus.FAILED, NOT_STORED, null, cause);
  }

  private MirroredTable in(
      TableStatus newStatus,
      long newStoreId,
      @Nullable CopyProgress progress,
      @Nullable String why) {
    return new MirroredTable(
        name, role, newStatus, layout, newStoreId, excluded, progress, why, history);
  }

  public MirroredTable withName(TableName newName, Role newRole) {
    return new MirroredTable(
        newName, newRole, status, layout, storeId, excluded, copy, error, history);
  }

  public MirroredTable withLayout(
      @Nullable TableLayout newLayout, Map<String, String> nowExcluded) {
    return new MirroredTable(
        name, role, status, newLayout, storeId, nowExcluded, copy, error, history);
  }

  public MirroredTable withHistory(CopyHistory newHistory) {
    return new MirroredTable(
        name, role, status, layout, storeId, excluded, copy, error, newHistory);
  }
}
