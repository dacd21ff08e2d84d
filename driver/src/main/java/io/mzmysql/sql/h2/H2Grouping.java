package io.mzmysql.sql.h2;

import java.util.ArrayList;
import java.util.List;
import org.h2.api.Aggregate;
import org.h2.command.query.Select;
import org.h2.result.ResultInterface;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/** GROUP BY, with H2 finding each row's group and calling our aggregates on it. */
public final class H2Grouping {
  private static final String SQL =
      "SELECT FOLD(ROW_NO) FROM " + InputTable.reference(0) + " GROUP BY ROW_KEY";

  /** H2 makes aggregates by class name, so they find their query through the thread. */
  private static final ThreadLocal<@Nullable Groups> RUNNING = new ThreadLocal<>();

  /** The rows to group, and the state of each group. */
  public interface Groups {
    boolean nextRow();

    /** Equal for the rows of one group. */
    byte[] key();

    /** Starts a group at the current row, and returns its number. */
    int start();

    /** Adds the current row to a group. */
    void add(int group);
  }

  private final Groups groups;
  private final Select statement;

  public H2Grouping(Groups groups) {
    this.groups = groups;
    statement = InputTable.prepare(SQL, List.of(new Rows()));
  }

  /** Reads all rows, and returns the numbers of the groups in the order of their keys. */
  public List<Integer> run() {
    Groups enclosing = RUNNING.get();
    RUNNING.set(groups);
    try (ResultInterface result = statement.query(0)) {
      var order = new ArrayList<Integer>();
      while (result.next()) {
        order.add(result.currentRow()[0].getInt());
      }
      return order;
    } finally {
      if (enclosing == null) {
        RUNNING.remove();
      } else {
        RUNNING.set(enclosing);
      }
    }
  }

  private final class Rows implements Input {
    @Override
    public void open() {}

    @Override
    public boolean next() {
      return groups.nextRow();
    }

    @Override
    public byte[] key() {
      return groups.key();
    }
  }

  /** The aggregate {@code FOLD}: one instance per group, whose result is the group's number. */
  public static final class Fold implements Aggregate {
    private final @Nullable Groups groups = RUNNING.get();
    private int group = -1;

    @Override
    public int getInternalType(int[] argumentTypes) {
      return Value.INTEGER;
    }

    @Override
    public void add(Object rowNumber) {
      if (groups == null) {
        throw new IllegalStateException("FOLD was called outside a grouping");
      }
      if (group < 0) {
        group = groups.start();
      }
      groups.add(group);
    }

    @Override
    public Object getResult() {
      return group;
    }
  }
}
