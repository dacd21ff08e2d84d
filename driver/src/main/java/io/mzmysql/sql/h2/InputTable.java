package io.mzmysql.sql.h2;

import java.util.List;
import org.h2.api.TableEngine;
import org.h2.command.ddl.CreateTableData;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.PlanItem;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.TableType;
import org.h2.table.VirtualTable;
import org.jspecify.annotations.Nullable;

/**
 * The one table that H2 knows. Each reference to it, {@code INPUT I0}, {@code INPUT I1} and so on,
 * is tied to an {@link Input} when the statement is prepared. Mirrored tables therefore cost H2
 * nothing, and upstream DDL never changes H2's catalog.
 */
final class InputTable extends VirtualTable {
  private static final ThreadLocal<References> PREPARING = new ThreadLocal<>();

  /** The references in the statement being prepared, and the one that H2 last asked about. */
  private static final class References {
    final List<InputIndex> all;
    int current;

    References(List<InputIndex> all) {
      this.all = all;
    }
  }

  /** Named in the table's definition, and made by H2. */
  public static final class Engine implements TableEngine {
    @Override
    public Table createTable(CreateTableData data) {
      return new InputTable(data);
    }
  }

  private InputTable(CreateTableData data) {
    super(data.schema, data.id, data.tableName);
    setColumns(data.columns.toArray(new Column[0]));
    setTemporary(true);
  }

  /** The text by which a statement refers to its input of that number. */
  static String reference(int input) {
    return "INPUT I" + input;
  }

  static int inputOf(TableFilter reference) {
    String alias = reference.getTableAlias();
    return Integer.parseInt(alias, 1, alias.length(), 10);
  }

  static Select prepare(String sql, List<? extends Input> inputs) {
    SessionLocal session = H2Database.newSession();
    Table table = session.getDatabase().getMainSchema().getTableOrView(session, "INPUT");
    PREPARING.set(
        new References(inputs.stream().map(each -> new InputIndex(table, each)).toList()));
    try {
      return (Select) session.prepare(sql);
    } finally {
      PREPARING.remove();
    }
  }

  @Override
  public Index getScanIndex(SessionLocal session) {
    References references = PREPARING.get();
    return references.all.get(references.current);
  }

  @Override
  public Index getScanIndex(
      SessionLocal session,
      int @Nullable [] masks,
      TableFilter[] filters,
      int filter,
      @Nullable SortOrder order,
      AllColumnsForPlan columns) {
    PREPARING.get().current = inputOf(filters[filter]);
    return getScanIndex(session);
  }

  @Override
  public PlanItem getBestPlanItem(
      SessionLocal session,
      int[] masks,
      TableFilter[] filters,
      int filter,
      @Nullable SortOrder order,
      AllColumnsForPlan columns,
      boolean select) {
    PREPARING.get().current = inputOf(filters[filter]);
    return super.getBestPlanItem(session, null, filters, filter, order, columns, select);
  }

  @Override
  public TableType getTableType() {
    return TableType.EXTERNAL_TABLE_ENGINE;
  }

  @Override
  public long getMaxDataModificationId() {
    return Long.MAX_VALUE;
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public boolean canGetRowCount(SessionLocal session) {
    return false;
  }

  @Override
  public long getRowCount(SessionLocal session) {
    return Long.MAX_VALUE;
  }

  @Override
  public long getRowCountApproximation(SessionLocal session) {
    return Long.MAX_VALUE;
  }
}
