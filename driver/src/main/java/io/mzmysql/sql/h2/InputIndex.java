package io.mzmysql.sql.h2;

import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.VirtualTableIndex;
import org.h2.result.DefaultRow;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.IndexColumn;
import org.h2.table.Table;
import org.h2.table.TableFilter;
import org.h2.table.VirtualTable;
import org.h2.value.Value;
import org.h2.value.ValueInteger;
import org.h2.value.ValueVarbinary;
import org.jspecify.annotations.Nullable;

/** H2's way into one {@link Input}. It is its own cursor, and makes a value only when asked. */
final class InputIndex extends VirtualTableIndex implements Cursor {
  private final Input input;
  private int rowNumber;

  private final Row row =
      new DefaultRow(new Value[2]) {
        @Override
        public Value getValue(int column) {
          return column == 0 ? ValueInteger.get(rowNumber) : ValueVarbinary.getNoCopy(input.key());
        }
      };

  InputIndex(Table table, Input input) {
    super((VirtualTable) table, "SCAN", new IndexColumn[0]);
    this.input = input;
  }

  @Override
  public Cursor find(
      SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
    rowNumber = -1;
    input.open();
    return this;
  }

  @Override
  public double getCost(
      SessionLocal session,
      int @Nullable [] masks,
      TableFilter[] filters,
      int filter,
      @Nullable SortOrder order,
      AllColumnsForPlan columns,
      boolean select) {
    return input.cost(filter);
  }

  @Override
  public boolean next() {
    rowNumber++;
    return input.next();
  }

  @Override
  public Row get() {
    return row;
  }

  @Override
  public SearchRow getSearchRow() {
    return row;
  }

  @Override
  public boolean previous() {
    throw new IllegalStateException("An input is read forwards only");
  }
}
