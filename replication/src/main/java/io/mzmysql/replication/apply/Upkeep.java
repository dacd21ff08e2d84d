package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.Layouts;
import io.mzmysql.replication.mirror.Writer;
import io.mzmysql.replication.schema.TableName;
import io.mzmysql.replication.upstream.Upstream;

/** The changes to the catalog that the user causes, for a mirror that follows no binlog. */
public final class Upkeep {
  private final TableChanges tables;

  public Upkeep(Writer writer, Layouts layouts, Upstream upstream) {
    tables = new TableChanges(writer, layouts, new Lookups(upstream));
  }

  /** Brings the catalog in line with the options, which may have changed since it was stored. */
  public void applyOptions() {
    tables.applyOptions();
  }

  /** Must follow the commit of {@link #applyOptions}. */
  public void applyOptionsToHistory() {
    tables.applyOptionsToHistory();
  }

  public void reload(TableName name, String reason) {
    tables.reloadOnRequest(name, reason);
  }
}
