package io.mzmysql.jdbc.system;

import io.mzmysql.jdbc.TableReport;
import io.mzmysql.jdbc.mount.Mount;
import io.mzmysql.replication.mirror.CopyHistory;
import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.source.Source;
import io.mzmysql.store.TableView;
import io.mzmysql.store.View;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reports on the tables of a source. */
public final class TableReports {
  private TableReports() {}

  public static List<TableReport> of(Mount mount) {
    Source source = mount.source();
    try (View<MirrorState> view = source.pinForStatus()) {
      MirrorState state = view == null ? source.state() : view.state();
      return mount.served(state.catalog()).stream()
          .sorted(Comparator.comparing(MirroredTable::name))
          .map(table -> report(table, view))
          .toList();
    }
  }

  private static TableReport report(MirroredTable table, @Nullable View<MirrorState> view) {
    TableView stored =
        view != null && view.has(table.storeId()) ? view.table(table.storeId()) : null;
    TableLayout layout = table.layout();
    CopyHistory history = table.history();
    return new TableReport(
        table.name().database(),
        table.name().table(),
        table.status().name().toLowerCase(Locale.ROOT),
        table.error(),
        history.rowsCopied(),
        history.rowsEstimated(),
        history.reloads(),
        history.lastReloadReason(),
        layout == null ? null : layout.sortKey(),
        stored == null ? 0 : stored.partCount(),
        stored == null ? 0 : stored.bytesOnDisk());
  }
}
