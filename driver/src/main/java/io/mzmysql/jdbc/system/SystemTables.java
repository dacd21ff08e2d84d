package io.mzmysql.jdbc.system;

import io.mzmysql.jdbc.TableReport;
import io.mzmysql.replication.source.Source;
import io.mzmysql.replication.status.ProgressRange;
import io.mzmysql.replication.status.SourceStatistics;
import io.mzmysql.replication.status.SourceStatus;
import io.mzmysql.replication.status.StatusChange;
import io.mzmysql.replication.types.json.Json;
import io.mzmysql.sql.VirtualTable;
import io.mzmysql.sql.VirtualTables;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of {@code mz_internal}, and a source's progress table. */
public final class SystemTables implements VirtualTables {
  private static final String DATABASE = "mz_internal";

  /** Materialize numbers the objects of users in this way. */
  private static final String SOURCE_ID = "u1";

  private final String progressName;
  private final Map<String, VirtualTable> tables;

  public SystemTables(Source source) {
    String sourceName = source.settings().name();
    progressName = folded(sourceName + "_progress");
    tables =
        Map.of(
            "mz_source_statuses",
            statuses(source, sourceName),
            "mz_source_status_history",
            history(source),
            "mz_source_statistics",
            statistics(source),
            "mz_table_statuses",
            tableStatuses(source, sourceName),
            progressName,
            progress(source));
  }

  /** Whether the database is one that the driver makes up rather than mirrors. */
  public static boolean isSystemDatabase(String name) {
    return name.equalsIgnoreCase(DATABASE) || name.equalsIgnoreCase("information_schema");
  }

  @Override
  public @Nullable VirtualTable find(@Nullable String database, String name) {
    boolean here =
        database == null ? folded(name).equals(progressName) : database.equalsIgnoreCase(DATABASE);
    return here ? tables.get(folded(name)) : null;
  }

  private static VirtualTable statuses(Source source, String name) {
    return new SystemTable<SourceStatus>(() -> List.of(source.status()))
        .text("id", status -> SOURCE_ID)
        .text("name", status -> name)
        .text("type", status -> "mysql")
        .text("status", status -> status.last().state().label())
        .text("error", status -> status.last().error())
        .json("details", status -> details(status.last()))
        .instant("last_status_change_at", status -> status.last().occurredAt())
        .text("gtid_executed", SourceStatus::visible)
        .text("upstream_gtid_executed", SourceStatus::upstream)
        .number("transactions_behind", SourceStatus::transactionsBehind)
        .number("lag_ms", status -> status.lag() == null ? null : status.lag().toMillis())
        .instant("last_heartbeat_at", SourceStatus::lastHeartbeatAt);
  }

  private static VirtualTable history(Source source) {
    return new SystemTable<>(source::history)
        .instant("occurred_at", StatusChange::occurredAt)
        .text("source_id", change -> SOURCE_ID)
        .text("status", change -> change.state().label())
        .text("error", StatusChange::error)
        .json("details", SystemTables::details);
  }

  private static VirtualTable statistics(Source source) {
    return new SystemTable<SourceStatistics>(() -> List.of(source.statistics()))
        .text("id", statistics -> SOURCE_ID)
        .number("messages_received", SourceStatistics::messagesReceived)
        .number("bytes_received", SourceStatistics::bytesReceived)
        .number("updates_staged", SourceStatistics::updatesStaged)
        .number("updates_committed", SourceStatistics::updatesCommitted)
        .number("snapshot_records_known", SourceStatistics::snapshotRecordsKnown)
        .number("snapshot_records_staged", SourceStatistics::snapshotRecordsStaged)
        .flag("snapshot_committed", SourceStatistics::snapshotCommitted)
        .number("offset_known", SourceStatistics::offsetKnown)
        .number("offset_committed", SourceStatistics::offsetCommitted)
        .number("binlog_retention_seconds", SourceStatistics::binlogRetentionSeconds);
  }

  private static VirtualTable tableStatuses(Source source, String name) {
    return new SystemTable<>(() -> TableReports.of(source))
        .text("source_name", table -> name)
        .text("table_schema", TableReport::database)
        .text("table_name", TableReport::table)
        .text("status", TableReport::status)
        .text("error", TableReport::error)
        .number("rows_copied", TableReport::rowsCopied)
        .number("rows_estimated", TableReport::rowsEstimated)
        .number("reloads", TableReport::reloads)
        .text("last_reload_reason", TableReport::lastReloadReason)
        .text("sort_key", TableReport::sortKey)
        .number("parts", TableReport::parts)
        .number("bytes_on_disk", TableReport::bytesOnDisk);
  }

  private static VirtualTable progress(Source source) {
    return new SystemTable<>(source::progress)
        .text("source_id_lower", ProgressRange::lower)
        .text("source_id_upper", ProgressRange::upper)
        .number("transaction_id", ProgressRange::nextTransaction);
  }

  private static @Nullable Json details(StatusChange change) {
    String hint = change.hint();
    return hint == null ? null : new Json.Members(Map.of("hint", new Json.Text(hint)));
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
