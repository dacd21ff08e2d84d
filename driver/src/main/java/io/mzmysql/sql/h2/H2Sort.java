package io.mzmysql.sql.h2;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.h2.command.query.Select;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/** Sorts items by the unsigned bytes of their keys. Items with equal keys keep their order. */
public final class H2Sort<T> {
  private static final String SQL =
      "SELECT ROW_NO FROM " + InputTable.reference(0) + " ORDER BY ROW_KEY";

  private final Function<T, byte[]> key;
  private @Nullable Select statement;
  private List<T> items = List.of();

  public H2Sort(Function<T, byte[]> key) {
    this.key = key;
  }

  public List<T> sorted(List<T> unsorted) {
    if (unsorted.size() < 2) {
      return unsorted;
    }
    if (statement == null) {
      statement = InputTable.prepare(SQL, List.of(new Items()));
    }
    items = unsorted;
    try (ResultInterface result = statement.query(0)) {
      var sorted = new ArrayList<T>(items.size());
      while (result.next()) {
        sorted.add(items.get(result.currentRow()[0].getInt()));
      }
      return sorted;
    } finally {
      items = List.of();
    }
  }

  private final class Items implements Input {
    private int current;

    @Override
    public void open() {
      current = -1;
    }

    @Override
    public boolean next() {
      return ++current < items.size();
    }

    @Override
    public byte[] key() {
      return key.apply(items.get(current));
    }
  }
}
