package io.mzmysql.jdbc.system;

import io.mzmysql.jdbc.declare.DeclaredSource;
import io.mzmysql.jdbc.declare.SystemDatabases;
import io.mzmysql.jdbc.mount.Mount;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.status.ProgressRange;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.VirtualTables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables of {@code mz_internal}, and each source's progress table. */
public final class SystemTables implements VirtualTables {
  private static final String PROGRESS = "_progress";

  /** A row, and the source that it tells of. */
  private record Of<T>(Mount mount, T row) {
    /** Materialize numbers the objects of users in this way. */
    String id() {
      return "u" + mount.id();
    }
  }

  private final Supplier<List<Mount>> mounts;
  private final Map<String, VirtualTable> tables;

  /** By the source's id, so that a bound query finds the same instance again. */
  private final Map<Long, VirtualTable> progressTables = new ConcurrentHashMap<>();

  public SystemTables(Supplier<List<Mount>> mounts) {
    this.mounts = mounts;
    tables =
        Map.of(
            "mz_source_statuses",
            statuses(),
            "mz_source_status_history",
            history(),
            "mz_source_statistics",
            statistics(),
            "mz_table_statuses",
            tableStatuses());
  }

  @Override
  public @Nullable VirtualTable find(@Nullable String database, String name) {
    boolean internal = SystemDatabases.INTERNAL.equalsIgnoreCase(database);
    if (internal && tables.containsKey(folded(name))) {
      return tables.get(folded(name));
    }
    for (Mount mount : mounts.get()) {
      DeclaredSource declared = mount.declaration();
      boolean atHome = declared != null && declared.database().equals(database);
      boolean exposed =
          declared != null
              && database != null
              && new TableName(database, name).equals(declared.progress());
      if (exposed
          || ((database == null || internal || atHome)
              && name.equalsIgnoreCase(mount.name() + PROGRESS))) {
        return progressTables.computeIfAbsent(mount.id(), this::progress);
      }
    }
    return null;
  }

  private <T> SystemTable<Of<T>> table(Function<Mount, List<T>> rows) {
    return new SystemTable<>(
        () ->
            mounts.get().stream()
                .flatMap(mount -> rows.apply(mount).stream().map(row -> new Of<>(mount, row)))
                .toList());
  }

  private VirtualTable statuses() {
    return table(mount -> List.of(mount.source().status()))
        .text("id", Of::id)
        .text("name", of -> of.mount.name())
        .text("type", of -> "mysql")
        .text("status", of -> of.row.last().state().label())
        .text("error", of -> of.row.last().error())
        .json("details", of -> details(of.row.last()))
        .instant("last_status_change_at", of -> of.row.last().occurredAt())
        .text("gtid_executed", of -> of.row.visible())
        .text("upstream_gtid_executed", of -> of.row.upstream())
        .number("transactions_behind", of -> of.row.transactionsBehind())
        .number("lag_ms", of -> of.row.lag() == null ? null : of.row.lag().toMillis())
        .instant("last_heartbeat_at", of -> of.row.lastHeartbeatAt());
  }

  private VirtualTable history() {
    return table(mount -> mount.source().history())
        .instant("occurred_at", of -> of.row.occurredAt())
        .text("source_id", Of::id)
        .text("status", of -> of.row.state().label())
        .text("error", of -> of.row.error())
        .json("details", of -> details(of.row));
  }

  private VirtualTable statistics() {
    return table(mount -> List.of(mount.source().statistics()))
        .text("id", Of::id)
        .number("messages_received", of -> of.row.messagesReceived())
        .number("bytes_received", of -> of.row.bytesReceived())
        .number("updates_staged", of -> of.row.updatesStaged())
        .number("updates_committed", of -> of.row.updatesCommitted())
        .number("snapshot_records_known", of -> of.row.snapshotRecordsKnown())
        .number("snapshot_records_staged", of -> of.row.snapshotRecordsStaged())
        .flag("snapshot_committed", of -> of.row.snapshotCommitted())
        .number("offset_known", of -> of.row.offsetKnown())
        .number("offset_committed", of -> of.row.offsetCommitted())
        .number("binlog_retention_seconds", of -> of.row.binlogRetentionSeconds())
        .number("statements_local", of -> RouteCounts.of(of.mount.source()).local())
        .number("statements_forwarded", of -> RouteCounts.of(of.mount.source()).forwarded());
  }

  private VirtualTable tableStatuses() {
    return table(TableReports::of)
        .text("source_name", of -> of.mount.name())
        .text("table_schema", of -> of.row.database())
        .text("table_name", of -> of.row.table())
        .text("status", of -> of.row.status())
        .text("error", of -> of.row.error())
        .number("rows_copied", of -> of.row.rowsCopied())
        .number("rows_estimated", of -> of.row.rowsEstimated())
        .number("reloads", of -> of.row.reloads())
        .text("last_reload_reason", of -> of.row.lastReloadReason())
        .text("sort_key", of -> of.row.sortKey())
        .number("parts", of -> of.row.parts())
        .number("bytes_on_disk", of -> of.row.bytesOnDisk());
  }

  private VirtualTable progress(long id) {
    return table(mount -> mount.id() == id ? mount.source().progress() : List.<ProgressRange>of())
        .text("source_id_lower", of -> of.row.lower())
        .text("source_id_upper", of -> of.row.upper())
        .number("transaction_id", of -> of.row.nextTransaction());
  }

  private static @Nullable Json details(StatusChange change) {
    String hint = change.hint();
    return hint == null ? null : new Json.Members(Map.of("hint", new Json.Text(hint)));
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
